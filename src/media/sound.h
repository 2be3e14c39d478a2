/* Decodes packets of sound onto a speaker, for files and cameras alike. */
#ifndef VIDWALL_MEDIA_SOUND_H
#define VIDWALL_MEDIA_SOUND_H

#include "media/tempo.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <vidwall/media.h>

/* Zeroed is closed. */
typedef struct sound {
    speaker *speaker;
    AVCodecContext *decoder;
    struct SwrContext *resampler;
    tempo tempo;
    bool unavailable; /* not tried again until the host turns the sound off and on */

    vw_time origin; /* the time at the speaker's place zero */
    double speed;
    vw_time expected; /* of the next sample; VW_NO_TIME before the first */
    int64_t place;    /* of that on the speaker */
} sound;

/* Opens or closes the device, and sets the volume, as the host wants. `stream` may be NULL. True if
 * the device is open. */
bool sound_follow_host(sound *out, vw_media *media, const AVStream *stream);
void sound_close(sound *out);

/* The rest need an open device. */

/* Stops the speaker, to be started at `origin`. */
void sound_restart(sound *out, vw_time origin, double speed);

/* Puts the packet where its timestamp says. */
void sound_play(sound *out, const AVPacket *packet);

/* Puts it behind the one before, and keeps the delay short. */
void sound_play_live(sound *out, const AVPacket *packet);

/* The time being heard, or VW_NO_TIME. */
vw_time sound_heard(sound *out);

#endif
