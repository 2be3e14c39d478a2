/* FFmpeg's log lines go, without secrets, to the media whose thread wrote them, or nowhere. */
#ifndef VIDWALL_MEDIA_FFMPEG_LOG_H
#define VIDWALL_MEDIA_FFMPEG_LOG_H

#include <vidwall/media.h>

void ffmpeg_log_install(void);

/* The calling thread works for `media` from now on, and ends before it is freed. */
void ffmpeg_log_adopt_thread(vw_media *media);

/* The first error that this thread logged since the last call, or NULL. It often says more than the
 * error code. It lasts until the thread next calls FFmpeg. */
const char *ffmpeg_log_take_error(void);

#endif
