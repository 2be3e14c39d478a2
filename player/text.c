#include "text.h"

#include "system.h"

#include <SDL.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <vidwall/media.h>

/* A file's name may hold any bytes, and cutting a text may split a character. */
static void mend_encoding(phrase *mended)
{
    SDL_iconv_t converter = SDL_iconv_open("UTF-16LE", "UTF-8");
    const char *next = mended->text;
    size_t left = strlen(next);
    while (left > 0) {
        char scratch[2 * sizeof mended->text];
        char *out = scratch;
        size_t room = sizeof scratch;
        SDL_iconv(converter, &next, &left, &out, &room);
        if (left > 0) {
            mended->text[next++ - mended->text] = '?';
            left--;
        }
    }
    SDL_iconv_close(converter);
}

#define FORMAT_INTO(result, format)                                                                \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        (void)vsnprintf((result).text, sizeof(result).text, format, arguments);                    \
        va_end(arguments);                                                                         \
        mend_encoding(&(result));                                                                  \
    } while (0)

phrase phrase_of(const char *format, ...)
{
    phrase result;
    FORMAT_INTO(result, format);
    return result;
}

phrase phrase_safe(const char *text)
{
    phrase redacted;
    vw_media_redact(text, redacted.text, sizeof redacted.text);
    mend_encoding(&redacted);
    return redacted;
}

phrase phrase_of_time(vw_time time, vw_time longest)
{
    long long seconds = time > 0 ? time / VW_SECOND : 0;
    if (seconds < 3600 && longest < 3600 * VW_SECOND)
        return phrase_of("%lld:%02lld", seconds / 60, seconds % 60);
    return phrase_of("%lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

/* One write for the line, as threads share the stream. Control characters in a name would be
 * commands to a terminal. */
static void write_line(FILE *stream, const char *prefix, phrase *line)
{
    for (unsigned char *at = (unsigned char *)line->text; *at; at++) {
        if (at[0] == 0xC2 && at[1] < 0xA0)
            at[0] = at[1] = '?';
        else if (*at < ' ' || *at == 0x7F)
            *at = '?';
    }
    char whole[sizeof line->text + 16];
    (void)snprintf(whole, sizeof whole, "%s%s\n", prefix, line->text);
    system_write(stream, whole);
}

bool complain(const char *format, ...)
{
    phrase line;
    FORMAT_INTO(line, format);
    write_line(stderr, "vidwall: ", &line);
    (void)fflush(stderr);
    return false;
}

void print_line(const char *format, ...)
{
    phrase line;
    FORMAT_INTO(line, format);
    write_line(stdout, "", &line);
}

bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && SDL_strcasecmp(dot, extension) == 0;
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory) {
        system_write(stderr, "vidwall: out of memory\n");
        _Exit(EXIT_FAILURE);
    }
    return memory;
}

char *text_copy(const char *text)
{
    if (!text)
        return NULL;
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}
