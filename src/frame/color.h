/* Colour maths: every matrix is derived from its standard's constants. */
#ifndef VIDWALL_FRAME_COLOR_H
#define VIDWALL_FRAME_COLOR_H

#include "frame/format.h"

/* Each output is the dot product of a row with (a, b, c, 1). */
typedef struct color_matrix {
    double rows[3][4];
} color_matrix;

/* As in vw_tile_desc. */
typedef struct color_adjustment {
    float brightness, contrast, saturation, hue;
} color_adjustment;

/* From a described frame's code values to R'G'B' between 0 and 1. */
color_matrix color_decoding(const vw_frame *frame, const color_adjustment *adjustment);

/* From linear light in those primaries to linear light in BT.709's. */
color_matrix color_gamut_to_bt709(vw_primaries primaries);

/* How much each of linear R, G and B adds to luminance. */
void color_luminance(vw_primaries primaries, double weights[3]);

/* The brightest that a described PQ or HLG frame gets, in cd/m2. */
double color_peak(const vw_frame *frame);

/* SMPTE ST 2084: from cd/m2 to a signal between 0 and 1. */
double color_pq_encode(double nits);

#endif
