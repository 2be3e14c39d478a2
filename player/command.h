#ifndef PLAYER_COMMAND_H
#define PLAYER_COMMAND_H

/* The whole command, given UTF-8 arguments. Returns its exit status. */
int command_run(int argc, char **argv);

#endif
