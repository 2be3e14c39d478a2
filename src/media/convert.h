/* Turns a pixel format that the library lacks into the nearest that loses nothing, up to 12 bits.
 */
#ifndef VIDWALL_MEDIA_CONVERT_H
#define VIDWALL_MEDIA_CONVERT_H

#include <libavutil/frame.h>
#include <vidwall/stream.h>

/* Zeroed is ready. */
typedef struct converter {
    struct SwsContext *scaler;
    int format, width, height;
} converter;

bool convert_is_rgb(enum AVPixelFormat format);

/* Converts into new frame memory, and sets the format and planes of `frame`. Deep RGB becomes YUV,
 * so then it sets the matrix and range too. */
vw_result convert_frame(converter *tool, vw_stream *stream, const AVFrame *from, vw_frame *frame,
                        vw_buffer **buffer);

void convert_close(converter *tool);

#endif
