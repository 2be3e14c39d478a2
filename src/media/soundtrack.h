/* Keeps a file's sound playing along the group's timeline, and the timeline on the sound card. */
#ifndef VIDWALL_MEDIA_SOUNDTRACK_H
#define VIDWALL_MEDIA_SOUNDTRACK_H

#include "media/demux.h"
#include "media/group.h"
#include "media/sound.h"

/* Zeroed is ready. */
typedef struct soundtrack {
    sound out;
    bool playing;
    uint64_t breaks; /* of the timeline, when it started */
} soundtrack;

/* Does the slow part of starting at `time` while the timeline still waits. */
void soundtrack_prepare(soundtrack *audio, demux *file, vw_time time);

/* Call it often. True if it has more to do at once. */
bool soundtrack_play(soundtrack *audio, demux *file, const moment *now);

void soundtrack_halt(soundtrack *audio, vw_media *media);
void soundtrack_close(soundtrack *audio);

#endif
