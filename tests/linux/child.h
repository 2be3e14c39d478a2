/* Other programs that a test runs. They die with it, however it ends. */
#ifndef VIDWALL_TEST_CHILD_H
#define VIDWALL_TEST_CHILD_H

#include <sys/types.h>

/* `arguments` ends in NULL. `output` becomes the child's standard output, unless it is -1. */
pid_t child_start(const char *const arguments[], int output);

/* Sends the signal, unless it is zero, until the child has ended, and gives its status. */
int child_end(pid_t child, int signal);

#endif
