/* Short texts for people, and the console that they go to. */
#ifndef PLAYER_TEXT_H
#define PLAYER_TEXT_H

#include <stdbool.h>
#include <stdio.h>
#include <vidwall/base.h>

#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_LIKE(at) __attribute__((format(__MINGW_PRINTF_FORMAT, at, (at) + 1)))
#else
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Valid UTF-8, cut to fit. Passed by value, so that nobody owns it. */
typedef struct phrase {
    char text[1024];
} phrase;

PRINTF_LIKE(1) phrase phrase_of(const char *format, ...);

/* The user's text without the password of a URL in it. Whatever is shown or written of the command
 * line or a layout passes through here. */
phrase phrase_safe(const char *text);

/* "0:07" or "1:02:03"; with hours whenever `longest` has them. */
phrase phrase_of_time(vw_time time, vw_time longest);

/* A line on stderr after the command's name. Returns false, for functions that fail with it. */
PRINTF_LIKE(1) bool complain(const char *format, ...);

/* A line on stdout. */
PRINTF_LIKE(1) void print_line(const char *format, ...);

/* Whether the name ends in `extension`, such as ".png", in any letter case. */
bool has_extension(const char *name, const char *extension);

/* Zeroed memory for free(). These two end the command when there is none. */
void *allocate(size_t count, size_t size);

/* NULL for NULL. */
char *text_copy(const char *text);

#endif
