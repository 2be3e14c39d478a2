/* The kinds of value that settings have. Each is a value_reader. */
#ifndef PLAYER_VALUES_H
#define PLAYER_VALUES_H

#include "settings.h"

#define VALUE_READER(name)                                                                         \
    bool name(const setting *which, const char *text, void *field, phrase *expected)

VALUE_READER(read_text);    /* const char *, which points at `text` */
VALUE_READER(read_switch);  /* bool */
VALUE_READER(read_choice);  /* an enum */
VALUE_READER(read_integer); /* int32_t */
VALUE_READER(read_number);  /* float */
VALUE_READER(read_ratio);   /* float */
VALUE_READER(read_time);    /* vw_time */
VALUE_READER(read_extent);  /* extent */
VALUE_READER(read_color);   /* vw_color */
VALUE_READER(read_raw);     /* raw_frames */

#endif
