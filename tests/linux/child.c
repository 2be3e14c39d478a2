#include "linux/child.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/events.h"

pid_t child_start(const char *const arguments[], int output)
{
    const pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (output >= 0)
            dup2(output, STDOUT_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    return child;
}

int child_end(pid_t child, int signal)
{
    int status = 0;
    CHECK(child > 0);
    /* Xvfb misses a signal that comes just as it goes to sleep. */
    REPEAT_UNTIL (waitpid(child, &status, WNOHANG) == child)
        CHECK(kill(child, signal) == 0);
    return status;
}
