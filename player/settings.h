/* The one table of settings, from which come the options, the keys of a layout file and --help. */
#ifndef PLAYER_SETTINGS_H
#define PLAYER_SETTINGS_H

#include "text.h"

#include <vidwall/media.h>
#include <vidwall/vidwall.h>

typedef struct extent {
    int32_t width, height;
} extent;

typedef struct raw_frames {
    vw_format format;
    extent size;
    double rate;
} raw_frames;

typedef enum flip { FLIP_NONE = 0, FLIP_X = 1, FLIP_Y = 2, FLIP_BOTH = 3 } flip;

/* Zero is the default of every setting, here and in `options`. */
typedef struct picture_settings {
    vw_tile_desc tile;
    flip flip;
    vw_matrix matrix;
    vw_range range;
    raw_frames raw;
} picture_settings;

typedef struct options {
    extent size;
    extent grid;
    int32_t gap;
    vw_color background;
    bool no_labels;
    bool fullscreen;
    bool loop;

    const char *layout;
    const char *output;
    const char *statistics;
    const char *adapter;
    const char *certificates;
    vw_backend backend;
    vw_hwdec hwdec;
    vw_time at;
    vw_time duration;
    vw_time loss_interval;
    float speed;
    bool pause;
    bool mute;
    bool keep_open;
    bool no_subtitles;
    bool insecure;
    bool verbose;
    bool debug;
    bool list_adapters;
    bool help;
    bool version;
} options;

typedef enum setting_scope {
    SCOPE_PICTURE, /* a field of picture_settings; a layout sets it for one tile or for all */
    SCOPE_WALL,    /* a field of options, which a layout can set */
    SCOPE_COMMAND, /* a field of options, for the command line only */
    SCOPE_INPUT    /* a text field of a source; the option is repeated, once for each input */
} setting_scope;

typedef struct choice {
    const char *name;
    int value;
} choice;

typedef struct setting setting;

/* A kind of value. On failure `read` leaves the field alone and says what it expected. */
typedef bool (*value_reader)(const setting *which, const char *text, void *field, phrase *expected);

struct setting {
    const char *name;
    const char *placeholder; /* for the value; NULL for a switch, and where there are choices */
    const char *help;
    value_reader read;
    size_t offset;
    setting_scope scope;
    double least, most;
    const choice *choices; /* ends with a NULL name */
    const char *heading;   /* starts a section of --help */
};

extern const setting all_settings[];
extern const int setting_count;

/* NULL if there is none. */
const setting *setting_named(const char *name);

/* A switch is given without a value on the command line, and then reads "on". */
bool setting_is_switch(const setting *which);

/* "contain|cover|stretch", or the placeholder. */
phrase setting_values(const setting *which);

/* Sets the field in the struct that its scope names, or says what is wrong with the text. */
bool setting_apply(const setting *which, const char *text, void *target, phrase *problem);

#endif
