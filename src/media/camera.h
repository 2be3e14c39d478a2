/* Decides which connection a camera shows, and what its state is.
 *
 * A feed is a thread that keeps connecting to one URL. A camera has a current feed, and for a while
 * a second, which replaces it on getting a picture. That is how it changes to or from its substream
 * without a gap, and how it gets around a connection that has gone silent. */
#ifndef VIDWALL_MEDIA_CAMERA_H
#define VIDWALL_MEDIA_CAMERA_H

#include <stdatomic.h>
#include <vidwall/media.h>

/* Its thread owns it. */
typedef struct feed {
    vw_media *media;
    bool is_substream;
    atomic_bool cancelled;
    /* Under the media's lock. */
    bool delivering;  /* its connection has had a picture */
    vw_time alive_at; /* its last picture, or when it last lost its connection */
} feed;

/* Under the media's lock. */
typedef struct camera {
    feed *current, *next;
    vw_feed choice;
    double substream_pixels; /* zero until it has played */
    bool lost;               /* it has had a picture, and then frozen or gone */
    vw_time watched_at;
} camera;

/* Needs the media's lock. */
vw_result camera_start(vw_media *media);

/* The rest are for a feed's thread, without the lock. */

/* Call it at least ten times a second, also while waiting. */
void camera_watch(feed *own);

/* Says that the feed has a picture. False if it is no longer wanted. */
bool camera_claim(feed *own);

/* Says that the picture has been given to the stream, or passed over to catch up. */
void camera_note_alive(feed *own);

/* The cause is vw_last_error(). True if the feed is in the background of one that plays. */
bool camera_note_loss(feed *own, vw_result error, bool for_good);

bool camera_is_current(feed *own);

/* Before the feed is freed. */
void camera_forget(feed *own);

#endif
