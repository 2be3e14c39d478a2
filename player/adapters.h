/* Listing and choosing GPUs. Both complain if they fail. */
#ifndef PLAYER_ADAPTERS_H
#define PLAYER_ADAPTERS_H

#include <vidwall/wall.h>

bool adapters_print(vw_backend backend);

/* By its number in the list, or by part of its name in any letter case. */
bool adapters_find(vw_backend backend, const char *wanted, uint64_t *id);

#endif
