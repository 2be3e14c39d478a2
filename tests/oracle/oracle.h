/* A slow, plain renderer in double precision, by which every back end is judged. It is written from
 * the standards and docs/formats.md, and shares no code with the library. */
#ifndef VIDWALL_ORACLE_H
#define VIDWALL_ORACLE_H

#include <vidwall/vidwall.h>

enum { ORACLE_FORMATS = VW_FORMAT_BGR565, ORACLE_MAX_TILES = 64 };

/* Frames in memory: memory.c. Components are Y, Cb, Cr or R, G, B. */

typedef struct oracle_component {
    int plane;
    int offset, step; /* in bytes, to a row's first sample and between samples */
    int shift, bits;  /* within the little-endian word there */
} oracle_component;

typedef struct oracle_format {
    const char *name;
    bool rgb;
    bool halved[2]; /* chroma, across and down */
    int planes, components;
    oracle_component component[3];
} oracle_format;

typedef struct oracle_plane {
    uint8_t *top; /* the picture's top row, however it is stored */
    ptrdiff_t pitch;
    int row_bytes, rows;
} oracle_plane;

const oracle_format *oracle_format_of(const vw_frame *frame);

/* Applies the defaults. Without memory in the frame, `top` is NULL. */
oracle_plane oracle_plane_of(const vw_frame *frame, int plane);

/* How many samples of a component lie along an axis (0 across, 1 down). */
int oracle_samples(const vw_frame *frame, int component, int axis);

int oracle_read(const oracle_plane *plane, const oracle_component *component, int x, int y);
void oracle_write(const oracle_plane *plane, const oracle_component *component, int x, int y,
                  int code);

/* Where things are: geometry.c. */

typedef struct oracle_tile {
    vw_tile_desc desc;
    const vw_frame *frame;          /* NULL while there is no picture */
    const vw_frame *before, *after; /* around an interlaced frame; either may be NULL */
    bool second_field;
} oracle_tile;

typedef struct oracle_wall {
    int width, height;
    vw_wall_style style;
    int tile_count;
    oracle_tile tiles[ORACLE_MAX_TILES]; /* the oldest first */
} oracle_wall;

typedef struct oracle_point {
    double at[2];
} oracle_point;

vw_rect oracle_crop(const vw_frame *frame);
bool oracle_is_sideways(const oracle_tile *tile);
vw_placement oracle_place(const oracle_wall *wall, int tile);

/* `placements` has one for each tile. Gives the top tile at the point, or -1; with `pictures`, the
 * top one whose picture is there. */
int oracle_tile_at(const oracle_wall *wall, const vw_placement *placements, oracle_point point,
                   bool pictures);

/* From the wall's pixels to the frame's. */
oracle_point oracle_to_source(const oracle_tile *tile, vw_rect picture, oracle_point point);

/* Frame pixels for each pixel of the wall, along the frame's axes. */
oracle_point oracle_scale(const oracle_tile *tile, vw_rect picture);

/* Colour: colour.c and filter.c. */

typedef struct oracle_color {
    double channels[4]; /* R, G, B and A from 0 to 1 */
} oracle_color;

/* A point at the edge between two samples may take either. Each tie break is one way of choosing,
 * for luma and chroma on both axes; 0 is the exact one. */
enum { ORACLE_TIE_BREAKS = 17 };

/* One component's code value at a point of the wall. */
double oracle_filter(const oracle_tile *tile, vw_rect picture, oracle_point point, int component,
                     int tie_break);

oracle_color oracle_convert(const oracle_tile *tile, const double codes[3]);

/* HDR, wide gamut and gamma: light.c. */

/* What the display is sent for R'G'B' in the frame's own transfer and primaries. */
oracle_color oracle_display(const oracle_tile *tile, oracle_color color);
double oracle_pq_signal(double nits);

/* Deinterlacing: fields.c. */

bool oracle_has_fields(const oracle_tile *tile);
/* A sample of the whole plane that is made from the field being shown. */
double oracle_field_sample(const oracle_tile *tile, int component, int x, int y);

/* The whole renderer: render.c. */

oracle_color oracle_pixel(const oracle_wall *wall, const vw_placement *placements, int x, int y,
                          int tie_break);

#endif
