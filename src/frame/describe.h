/* Checks a caller's vw_frame and puts it in one normal form: every default filled in, every plane
 * pointing at its top row, and every pitch signed. */
#ifndef VIDWALL_FRAME_DESCRIBE_H
#define VIDWALL_FRAME_DESCRIBE_H

#include "frame/format.h"

/* Timestamps and clock positions stay within this of zero, so that their sums cannot overflow. */
#define TIME_LIMIT (INT64_C(1) << 61)

/* Spare bytes behind a frame's last row, wherever shaders read it: they fetch whole words. */
enum { FRAME_SLACK = 64 };

/* All but the planes and the marks. */
vw_result describe_picture(vw_frame *frame);

/* After describe_picture(). */
vw_result describe_planes(vw_frame *frame);

/* Fails unless the described planes lie within that memory. */
vw_result describe_check_inside(const vw_frame *frame, const void *memory, size_t bytes);

/* Lays out new memory for a frame's format and size: fills in the pitches that are zero, with
 * multiples of `row_alignment`, and the lengths. Gives each plane's offset and the total. */
vw_result describe_new_layout(vw_frame *frame, size_t row_alignment, size_t offsets[VW_MAX_PLANES],
                              size_t *bytes);

/* The lowest address of `rows` rows from `first`, and the bytes from there to the end of the
 * highest. */
const uint8_t *describe_span(const vw_frame *frame, int plane, int32_t first, int32_t rows,
                             size_t *bytes);

#endif
