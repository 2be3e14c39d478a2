/* A camera's thread: connects to one URL, decodes what comes, and connects again. */
#ifndef VIDWALL_MEDIA_FEED_H
#define VIDWALL_MEDIA_FEED_H

/* Takes a feed, which it frees, and a reference to its media. */
void feed_run(void *user);

#endif
