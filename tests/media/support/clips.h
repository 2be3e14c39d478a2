/* Playing the clips of make-clips. Every function fails the test if its call fails. */
#ifndef VIDWALL_TEST_CLIPS_H
#define VIDWALL_TEST_CLIPS_H

#include "os/thread.h"
#include "support/image.h"
#include "support/wall.h"

#include <string.h>
#include <vidwall/media.h>

/* Far longer than anything takes, even on a loaded machine. */
#define PATIENCE (30 * VW_SECOND)
#define FRAME (40 * VW_MILLISECOND)

/* Draws the wall, at the real time, until the condition holds. */
#define PLAY_UNTIL(wall, condition)                                                                \
    for (const vw_time give_up = os_deadline(PATIENCE); draw_now(wall), !(condition);              \
         nap(5 * VW_MILLISECOND))                                                                  \
    (os_now() < give_up ? (void)0 : FAIL("%s never came true", #condition))

#define assert_says(text, words)                                                                   \
    (strstr(text, words) ? (void)0 : FAIL("\"%s\" lacks \"%s\"", text, words))

/* Lasts for a few calls. */
const char *clip(const char *name);

void nap(vw_time duration);
void draw_now(vw_wall *wall);
void play_for(vw_wall *wall, vw_time duration);

/* Decodes in software, so that formats are the same on every machine. */
vw_media *open_media(vw_wall *wall, vw_media_desc desc);

/* Paused, and without sound. */
vw_media *open_still(vw_wall *wall, const char *name, vw_time position);

/* Both last until the next call. */
const vw_media_status *status_of(vw_media *media);
const char *subtitle_of(vw_media *media);

vw_stream_stats stats_of(vw_media *media);

/* Waits for the media, draws once, and gives its picture. */
vw_image picture_of(vw_wall *wall, vw_media *media);

/* The number of the frame: after waiting for the media, and as it is. */
int frame_of(vw_wall *wall, vw_media *media);
int frame_showing(vw_wall *wall, vw_media *media);

/* A log callback that keeps every line, and whether any has held these words. */
void keep_log(void *user, vw_log_level level, const char *message);
bool log_has(const char *words);

#endif
