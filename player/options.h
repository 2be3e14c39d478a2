/* The command line. */
#ifndef PLAYER_OPTIONS_H
#define PLAYER_OPTIONS_H

#include "source.h"

/* Fills in the options, the sources of the layout and the command line, and the settings for
 * pictures that come later. The command line wins over the layout. Complains if it fails. */
bool options_read(int argc, char **argv, options *chosen, picture_settings *picture,
                  source_list *sources);

#endif
