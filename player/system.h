/* What differs between Linux and Windows. Every string is UTF-8. */
#ifndef PLAYER_SYSTEM_H
#define PLAYER_SYSTEM_H

#include "text.h"

#include <stdio.h>

typedef struct file_facts {
    bool exists;
    bool regular; /* not a folder, device or pipe */
    bool folder;
    uint64_t device, number; /* equal for every name of one file */
    uint64_t size;
} file_facts;

/* Follows links. "-" is standard input. */
file_facts system_examine(const char *path);

FILE *system_open(const char *path, const char *mode);

void system_remove(const char *path);

/* To stdout or stderr, which may be a console. */
void system_write(FILE *stream, const char *text);

/* The length of the path up to and with its last separator. */
size_t system_folder_length(const char *path);

bool system_is_absolute(const char *path);

/* The full name of a file that exists, for people. */
phrase system_full_path(const char *path);

/* False if there is certainly no display. */
bool system_may_have_display(void);

/* From now on Ctrl+C and requests to terminate call `interrupted`, on another thread. Call it
 * before any thread is started. */
void system_catch_interrupts(void (*interrupted)(void));

#endif
