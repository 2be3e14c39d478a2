/* Plays the camera's part for the demo: turns a painted picture into a frame. */
#ifndef PLAYER_DEMO_FORMATS_H
#define PLAYER_DEMO_FORMATS_H

#include <vidwall/vidwall.h>

/* Fills the planes of an NV12, YV12, P010, YUY2, RGB24 or RGB32 frame from a canvas's image of the
 * same even size. YUV is BT.601 in limited range, with chroma at the top left. */
void demo_fill_frame(const vw_frame *frame, const vw_image *image);

#endif
