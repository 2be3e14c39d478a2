/* Opens FFmpeg's decoders. Video is decoded straight into the stream's frame memory. All times are
 * in nanoseconds. Free a decoder with avcodec_free_context(). */
#ifndef VIDWALL_MEDIA_DECODER_H
#define VIDWALL_MEDIA_DECODER_H

#include "media/hardware.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <vidwall/media.h>

/* For sound and subtitles. */
vw_result decoder_open(const AVStream *stream, AVCodecContext **decoder);

/* Each thread past the first holds a frame more, and delays all by one, so `threaded` takes only as
 * many as pictures of that size need. Frames come out uncropped. With `hardware`, it decodes on the
 * GPU if it can. */
vw_result decoder_open_video(vw_media *media, const AVStream *stream, bool threaded,
                             hardware_output *hardware, AVCodecContext **decoder);

/* The frame memory that holds the frame, or NULL if the decoder kept it in its own. */
vw_buffer *decoder_buffer_of(const AVFrame *frame);

bool decoder_is_damaged(const AVFrame *frame);
bool decoder_is_over_limit(enum AVPixelFormat format, int width, int height);

#endif
