#include "command.h"
#include "system.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static sigset_t interrupts;
static void (*on_interrupt)(void);

file_facts system_examine(const char *path)
{
    struct stat status;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0)
        return (file_facts){0};
    return (file_facts){.exists = true,
                        .regular = S_ISREG(status.st_mode),
                        .folder = S_ISDIR(status.st_mode),
                        .device = status.st_dev,
                        .number = status.st_ino,
                        .size = (uint64_t)status.st_size};
}

FILE *system_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

void system_remove(const char *path)
{
    (void)remove(path);
}

void system_write(FILE *stream, const char *text)
{
    (void)fputs(text, stream);
}

size_t system_folder_length(const char *path)
{
    const char *separator = strrchr(path, '/');
    return separator ? (size_t)(separator + 1 - path) : 0;
}

bool system_is_absolute(const char *path)
{
    return path[0] == '/';
}

phrase system_full_path(const char *path)
{
    char *resolved = realpath(path, NULL);
    phrase full = phrase_of("%s", resolved ? resolved : path);
    free(resolved);
    return full;
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

bool system_may_have_display(void)
{
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

static void *await_interrupts(void *unused)
{
    int number = 0;
    while (sigwait(&interrupts, &number) == 0)
        on_interrupt();
    return unused;
}

void system_catch_interrupts(void (*interrupted)(void))
{
    on_interrupt = interrupted;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
    pthread_t thread;
    if (pthread_create(&thread, NULL, await_interrupts, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
}

int main(int argc, char **argv)
{
    /* A closed pipe and a file size limit become errors of the write, which are reported. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return command_run(argc, argv);
}
