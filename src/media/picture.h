/* Gives decoded frames to the media's stream, with everything that their tags say. */
#ifndef VIDWALL_MEDIA_PICTURE_H
#define VIDWALL_MEDIA_PICTURE_H

#include "media/convert.h"
#include "media/hardware.h"

#include <libavformat/avformat.h>
#include <vidwall/media.h>

/* Zeroed is ready for picture_read_stream(). */
typedef struct picture_source {
    vw_frame tags; /* the container's, and those that only some frames carry */
    converter converter;
    hardware_output hardware;
} picture_source;

void picture_read_stream(picture_source *source, const AVStream *stream);

/* For every decoded frame, shown or not. */
void picture_read_frame(picture_source *source, const AVFrame *frame);

vw_scan picture_scan(const AVFrame *frame);

/* Waits while a file's queue is full. Errors: those of vw_stream_push(). */
vw_result picture_give(picture_source *source, vw_media *media, const AVFrame *frame, vw_time pts);

void picture_close(picture_source *source);

#endif
