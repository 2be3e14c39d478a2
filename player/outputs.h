/* The files that the command writes, and the rule that they never replace what it reads. */
#ifndef PLAYER_OUTPUTS_H
#define PLAYER_OUTPUTS_H

#include "source.h"

/* Complains if writing -o or --stats would destroy something. Ask again once the sources are
 * open, as they may have found subtitle files. */
bool outputs_are_safe(const options *chosen, const source_list *sources);

/* The first of vidwall-0001.png, vidwall-0002.png and so on that does not exist. */
phrase outputs_snapshot_name(void);

#endif
