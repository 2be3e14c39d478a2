/* What the library writes on a media's tile: a file's subtitle, or a camera's trouble. */
#ifndef VIDWALL_MEDIA_CAPTIONS_H
#define VIDWALL_MEDIA_CAPTIONS_H

#include "os/thread.h"

#include <vidwall/media.h>

enum { SUBTITLE_BYTES = 2048 };

typedef struct captions {
    os_mutex lock; /* taken before the group's */
    vw_id shade, text;
    uint64_t shown; /* a hash of what the two overlays show */
    vw_time checked_at;
    bool incomplete; /* for lack of memory, so it is tried again */
} captions;

/* Both work on any thread, without the group's lock. The second is cheap to call often. */
void captions_update(vw_media *media);
void captions_follow_tile(vw_media *media);

/* For the closing thread, once no other can enter the media. */
void captions_remove(vw_media *media);

#endif
