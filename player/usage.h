#ifndef PLAYER_USAGE_H
#define PLAYER_USAGE_H

/* The text of --help. */
void usage_print(void);

#endif
