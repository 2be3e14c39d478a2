/* The one thread that plays a file: it decodes pictures and sound, serves seeks, and times
 * subtitles. */
#ifndef VIDWALL_MEDIA_FILE_H
#define VIDWALL_MEDIA_FILE_H

#include <vidwall/media.h>

/* Needs the media's lock. */
vw_result file_start(vw_media *media);

#endif
