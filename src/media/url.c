#include "media/url.h"

#include "os/memory.h"

#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/bprint.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

/* Shorter pieces would be found in every other word. */
enum { SHORTEST_BLOT = 3 };

typedef struct span {
    const char *start, *end;
} span;

static const char *find_any(span text, const char *characters)
{
    while (text.start < text.end && !strchr(characters, *text.start))
        text.start++;
    return text.start;
}

static bool ends_with_any(span text, const char *const *endings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(endings[i]);
        if ((size_t)(text.end - text.start) >= length &&
            av_strncasecmp(text.end - length, endings[i], length) == 0)
            return true;
    }
    return false;
}

/* One letter before the colon is a drive. */
static size_t scheme_length(const char *input)
{
    const size_t length = strspn(input, LETTERS DIGITS "+-.");
    return length > 1 && av_strstart(input + length, "://", NULL) ? length : 0;
}

bool url_is_url(const char *input)
{
    return scheme_length(input) > 0;
}

bool url_has_scheme(const char *input, const char *schemes)
{
    char scheme[16];
    av_strlcpy(scheme, input, MIN(scheme_length(input) + 1, sizeof scheme));
    return scheme[0] && av_match_name(scheme, schemes);
}

static span after_scheme(const char *url)
{
    return (span){url + scheme_length(url) + strlen("://"), url + strlen(url)};
}

/* People paste passwords with "/", "?", "#" and "@" in them unescaped. So after a colon any "@" may
 * end one, except in the parameters of a URL that has a well-formed host. */
static const char *find_host(span url)
{
    const char *limit = find_any(url, "/?#");
    if (find_any(url, ":") < limit) {
        const char *port = limit;
        while (port[-1] != ':')
            port--;
        const bool has_host = (port < limit && port + strspn(port, DIGITS) == limit) ||
                              find_any(url, "@") < limit || limit[-1] == ']';
        limit = has_host ? find_any((span){limit, url.end}, "=") : url.end;
    }
    while (limit > url.start && limit[-1] != '@')
        limit--;
    return limit;
}

/* The value of the next parameter whose name tells of a secret, or the user and password of a URL
 * inside this one; empty at the end if there is none. Some cameras put parameters in the path. */
static span next_secret(span text)
{
    static const char *const names[] = {
        "pass", "passwd", "password", "passphrase", "pw",  "pwd",       "psw",        "loginpas",
        "auth", "token",  "secret",   "key",        "sig", "signature", "credential", "jwt"};
    for (const char *at = text.start; at < text.end; at++) {
        if (*at == '=' && ends_with_any((span){text.start, at}, names, COUNT_OF(names)))
            return (span){at + 1, find_any((span){at + 1, text.end}, "&")};
        const char *inner = NULL;
        const char *host =
            av_strstart(at, "://", &inner) ? find_host((span){inner, text.end}) : NULL;
        if (host && host > inner)
            return (span){inner, host - 1};
    }
    return (span){text.end, text.end};
}

static void append(AVBPrint *out, const char *start, const char *end)
{
    av_bprint_append_data(out, start, (unsigned)(end - start));
}

static void append_redacted(AVBPrint *out, span url)
{
    url.start = find_host(url);
    while (url.start < url.end) {
        const span secret = next_secret(url);
        append(out, url.start, secret.start);
        if (secret.end > secret.start)
            av_bprintf(out, "***");
        url.start = secret.end;
    }
}

void text_copy(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    while (length && (from[length] & 0xC0) == 0x80)
        length--;
    memcpy(to, from, length);
    to[length] = '\0';
}

void vw_media_redact(const char *input, char *text, size_t size)
{
    if (!text || !size)
        return;
    const char *rest = input ? input : "";
    const char *end = rest + strlen(rest);
    const char *separators = url_is_url(rest) ? "" : " \t\r\n";
    AVBPrint out;
    av_bprint_init(&out, 0, AV_BPRINT_SIZE_UNLIMITED);
    for (const char *mark = strstr(rest, "://"); mark; mark = strstr(rest, "://")) {
        span url = {mark + strlen("://"), end};
        url.end = find_any(url, separators);
        append(&out, rest, url.start);
        append_redacted(&out, url);
        rest = url.end;
    }
    append(&out, rest, end);
    text_copy(text, size, out.str);
    av_bprint_finalize(&out, NULL);
}

static void blot(span secret, char *text)
{
    while (secret.start < secret.end) {
        const char *end = find_any(secret, "@/?#:[] ");
        const size_t length = (size_t)(end - secret.start);
        for (char *at = text; *at && length >= SHORTEST_BLOT; at++)
            if (strncmp(at, secret.start, length) == 0)
                memset(at, '*', length);
        secret.start = end + 1;
    }
}

void url_blot_secrets(const char *url, char *text)
{
    if (!url || !url_is_url(url))
        return;
    span rest = after_scheme(url);
    const char *host = find_host(rest);
    blot((span){rest.start, host}, text);
    for (rest.start = host; rest.start < rest.end;) {
        const span secret = next_secret(rest);
        blot(secret, text);
        rest.start = secret.end;
    }
}

void url_blot_mistyped(char *path, size_t size)
{
    const bool has_drive = path[0] && path[1] == ':';
    char *colon = strchr(path + (has_drive ? 2 : 0), ':');
    const char *at = colon ? strrchr(colon, '@') : NULL;
    char *rest = at ? av_asprintf(":***%s", at) : NULL;
    if (rest)
        text_copy(colon, size - (size_t)(colon - path), rest);
    av_free(rest);
}

vw_media_kind vw_media_kind_of(const char *input)
{
    static const char *const files[] = {".mp4", ".m4v", ".mov", ".mkv",  ".webm", ".avi",
                                        ".ogv", ".ivf", ".y4m", ".m3u8", ".mpd"};
    if (!input || !url_is_url(input) || url_has_scheme(input, "file"))
        return VW_MEDIA_FILE;
    span path = after_scheme(input);
    path.end = find_any(path, "?#");
    return url_has_scheme(input, "http,https") && ends_with_any(path, files, COUNT_OF(files))
               ? VW_MEDIA_FILE
               : VW_MEDIA_CAMERA;
}
