/* Which of FFmpeg's pixel formats are the library's own. */
#ifndef VIDWALL_MEDIA_FORMATS_H
#define VIDWALL_MEDIA_FORMATS_H

#include <libavutil/pixfmt.h>
#include <vidwall/frame.h>

/* VW_FORMAT_NONE if it needs converting. Alpha is ignored. */
vw_format format_from_ffmpeg(enum AVPixelFormat format);

/* YV12 gives I420, whose planes differ only in meaning. */
enum AVPixelFormat format_to_ffmpeg(vw_format format);

#endif
