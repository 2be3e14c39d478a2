/* Layout files. docs/command.md has the format; a file that opens today must always open. */
#ifndef PLAYER_LAYOUT_H
#define PLAYER_LAYOUT_H

#include "source.h"

/* Sets what the file sets, and adds its tiles. Complains if it fails, naming the place. */
bool layout_read(const char *path, options *wall, picture_settings *picture, source_list *sources);

#endif
