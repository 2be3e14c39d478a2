/* The control bar: where its parts lie, and how it looks. In pixels at 96 DPI from its top left. */
#ifndef PLAYER_BAR_H
#define PLAYER_BAR_H

#include "pen.h"
#include "text.h"

#define BAR_HEIGHT 44.0F

/* From left to right. */
typedef enum bar_part {
    PART_NONE = 0,
    PART_PLAY,
    PART_POSITION,
    PART_SEEK,
    PART_DURATION,
    PART_PREVIOUS,
    PART_PAGE,
    PART_NEXT,
    PART_MUTE,
    PART_VOLUME,
    PART_HELP,
    PART_FULLSCREEN,
    PART_COUNT
} bar_part;

typedef struct bar {
    bool has_files, has_sound;
    bool paused, muted, fullscreen;
    vw_time position, duration; /* the duration is zero if it is not known */
    float volume;
    int page, page_count;
    bar_part hovered;

    /* Set by bar_arrange(). A part of no width is left out. */
    float width;
    float left[PART_COUNT], widths[PART_COUNT];
} bar;

/* Leaves out the least useful parts where `room` is short. */
void bar_arrange(bar *arranged, float room);

bar_part bar_part_at(const bar *which, float x);

/* How far along a slider `x` is, from 0 to 1. */
float bar_slider_value(const bar *which, bar_part slider, float x);

/* Equal for two bars that look the same. */
phrase bar_signature(const bar *which, float scale);

void bar_draw(const bar *which, const pen *drawing);

#endif
