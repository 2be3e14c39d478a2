/* The file of --stats. Both functions complain if they fail. */
#ifndef PLAYER_STATISTICS_H
#define PLAYER_STATISTICS_H

#include "show.h"

/* Before the run, so that a wrong path does not come to light a month later. It leaves an
 * older file as it is. */
bool statistics_can_be_written(const char *path);

bool statistics_write(const show *shown, const char *path);

/* "playing", "frozen" and so on. */
const char *statistics_state_name(vw_media_state state);

#endif
