/* Text subtitles, as plain text with times. */
#ifndef VIDWALL_MEDIA_SUBTITLES_H
#define VIDWALL_MEDIA_SUBTITLES_H

#include "media/captions.h"
#include "os/memory.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

typedef struct cue {
    vw_time start, end;
    char *text;
} cue;

/* Zeroed is empty. */
typedef struct subtitles {
    AVCodecContext *decoder;
    ARRAY(cue) cues; /* by start */
    bool from_file;
} subtitles;

/* Reads all of the subtitle file that the media was given, or has beside it. Having none is no
 * failure. */
vw_result subtitles_load(subtitles *track, vw_media *media, AVIOInterruptCB interrupt);

/* The text track to show, or NULL. */
AVStream *subtitles_find_stream(const AVFormatContext *format);

/* Takes in a packet of the decoder's stream. One that it has seen before adds nothing. */
void subtitles_decode(subtitles *track, vw_media *media, const AVPacket *packet);

void subtitles_at(const subtitles *track, vw_time time, char text[SUBTITLE_BYTES]);

void subtitles_close(subtitles *track);

#endif
