/* What the C side and the shaders agree on. Both languages include this file.
 *
 * A pass works through jobs: records of 16-byte rows in a table. A job fills one rectangle of the
 * target. The pass's constants are the table's first row, the rows in a job, the job count, the
 * work groups in a line, and the target's width and height. */
#ifndef VIDWALL_RENDER_SHADERS_LAYOUT_H
#define VIDWALL_RENDER_SHADERS_LAYOUT_H

/* The pixels that one work group fills. */
#define BLOCK_WIDTH 32
#ifdef ENLARGE
#define BLOCK_HEIGHT ENLARGING_BLOCK_HEIGHT
#else
#define BLOCK_HEIGHT 16
#endif
#define ENLARGING_BLOCK_HEIGHT BLOCK_WIDTH

/* Every job. */
#define JOB_RECT 0u /* x, y, width, height */
/* Its first work group, its work groups in a line, then the x and y from which its pixels count. */
#define JOB_PLACE 1u

/* A component is one row. In a buffer: the byte address of sample (0, 0), the pitch, step | shift
 * << 8, and the mask. In an image: only the third, which is the channel. */

/* Tiles. A plane is two rows: the sample position at the job's origin (x, y) and its change for
 * each pixel (x, y); then the filter's radius (x, y; zero takes the nearest sample), and the first
 * and the last sample that count, each as x | y << 16. */
#define TILE_LUMA 2u
#define TILE_CHROMA 4u
#define TILE_COMPONENTS 6u
#define TILE_MATRIX 9u   /* three rows, from samples to R, G and B */
#define TILE_OPTIONS 12u /* flags, alpha, the step to dither by, sharpening */
#define TILE_PLAIN_ROWS 13u
#define TILE_TONE 13u  /* the knee and the span above it as PQ signals, SDR white, gamma */
#define TILE_GAMUT 14u /* three rows: the matrix, and in w the source's luminance weights */
#define TILE_FULL_ROWS 17u

#define TILE_SWAP_AXES 1u
#define TILE_NO_LUMA 2u
#define TILE_NO_CHROMA 4u
#define TILE_SHARP 8u
#define TILE_RGB 16u
#define TILE_MANAGE_COLOR 32u
#define TILE_PQ 64u
#define TILE_HLG 128u
#define TILE_SUBSAMPLED 256u

/* Deinterlacing one or two components of a plane. */
#define FIELD_OPTIONS 2u /* flags, the first and the last sample that count, the output's scale */
#define FIELD_COMPONENTS 3u /* two each for this frame, the one before and the one after */
#define FIELD_ROWS 9u

#define FIELD_ODD_ROWS 1u /* the field being shown is the odd rows */
#define FIELD_SECOND 2u
#define FIELD_PAIR 4u
#define FIELD_ADAPTIVE 8u
#define FIELD_ONE_SIDED 16u /* the missing rows are known only from before, or only from after */
#define FIELD_ALONE 32u     /* there is no other frame, so motion cannot be told */

/* Quads, which only fragment shaders draw. */
#define QUAD_WHOLE 1u   /* x, y, width and height of the uncut quad */
#define QUAD_CONTENT 2u /* flags, opacity, a colour or a word address, width | height << 16 */
#define QUAD_ROWS 3u

#define QUAD_BITMAP 1u
#define QUAD_IMAGE 2u
#define QUAD_BLUE_FIRST 4u
#define QUAD_STRAIGHT 8u

#endif
