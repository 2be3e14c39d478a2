/* vidwall: shows decoded video frames, one stream or hundreds, on the GPU.
 *
 * A stream is a queue of frames. A tile shows a stream in a rectangle. A wall is tiles and overlays
 * on one target. This header includes the whole of libvidwall; base.h gives the rules that every
 * function follows. */
#ifndef VIDWALL_VIDWALL_H
#define VIDWALL_VIDWALL_H

#include <vidwall/base.h>
#include <vidwall/canvas.h>
#include <vidwall/clock.h>
#include <vidwall/frame.h>
#include <vidwall/image.h>
#include <vidwall/mark.h>
#include <vidwall/native.h>
#include <vidwall/overlay.h>
#include <vidwall/stream.h>
#include <vidwall/tile.h>
#include <vidwall/wall.h>

#endif
