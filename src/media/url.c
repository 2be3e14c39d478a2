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

/* A character, with any layers of percent-encoding taken off. */
typedef struct symbol {
    int value;
    int layers;
    const char *end;
} symbol;

static int hex_value(char digit)
{
    return av_isdigit(digit) ? digit - '0' : av_tolower(digit) - 'a' + 10;
}

static symbol symbol_at(const char *at)
{
    symbol read = {*at, 0, at + (*at != '\0')};
    while (read.value == '%' && av_isxdigit(read.end[0]) && av_isxdigit(read.end[1]))
        read = (symbol){16 * hex_value(read.end[0]) + hex_value(read.end[1]), read.layers + 1,
                        read.end + 2};
    return read;
}

/* What follows "://" there, encoded or not; else NULL. */
static const char *after_slashes(const char *at)
{
    for (const char *wanted = "://"; *wanted; wanted++) {
        const symbol next = symbol_at(at);
        if (next.value != *wanted)
            return NULL;
        at = next.end;
    }
    return at;
}

/* An "&" that is encoded further than the "=" was, or that no name and "=" follow, is part of the
 * value. */
static const char *end_of_value(span text, int layers)
{
    const char *separator = text.end;
    for (const char *at = text.start; at < text.end; at = symbol_at(at).end) {
        const symbol next = symbol_at(at);
        if (next.value == '&' && next.layers <= layers)
            separator = at;
        else if (next.value == '=' && next.layers <= layers && separator < at)
            return separator;
    }
    return text.end;
}

/* Many recorders have "user=a_password=b_channel=1" for a path, and only the channel tells their
 * cameras apart. NULL if there is none. */
static const char *find_channel(span text)
{
    for (const char *at = text.end; at > text.start; at--)
        if (ends_with_any((span){text.start, at}, &(const char *){"_channel="}, 1))
            return at - strlen("_channel=");
    return NULL;
}

/* If there is an "=" at `at`, after a name that tells of a secret, its value; else empty. Some
 * cameras put parameters in the path. */
static span secret_value_at(span text, const char *at)
{
    static const char *const names[] = {
        "pass", "passwd",    "password",   "passphrase", "passcode", "pw",
        "pwd",  "psw",       "?p",         "&p",         "%3Fp",     "%26p",
        "auth", "authbasic", "loginpas",   "token",      "secret",   "key",
        "sig",  "signature", "credential", "jwt"};
    const symbol sign = symbol_at(at);
    const span name = {text.start, at};
    if (sign.value != '=' || !ends_with_any(name, names, COUNT_OF(names)))
        return (span){at, at};
    const span rest = {sign.end, text.end};
    const char *channel =
        ends_with_any(name, &(const char *){"_password"}, 1) ? find_channel(rest) : NULL;
    return (span){rest.start, channel ? channel : end_of_value(rest, sign.layers)};
}

/* The user and password of a URL that is a parameter of another; may be empty. */
static span inner_login(span url, bool is_encoded)
{
    const char *host = find_host(url);
    span login = {url.start, host > url.start ? host - 1 : host};
    for (const char *at = host; at < url.end && *at != '&'; at = symbol_at(at).end)
        if (symbol_at(at).value == '@' && (is_encoded || *at == '%'))
            login.end = at;
    /* That "@" may have been in the middle of another secret. */
    const char *last = login.end;
    for (const char *at = url.start; at < last; at = symbol_at(at).end) {
        const span value = secret_value_at(url, at);
        login.end = MAX(login.end, value.end);
    }
    return login;
}

/* Empty at the end if there is none. */
static span next_secret(span text)
{
    for (const char *at = text.start; at < text.end; at = symbol_at(at).end) {
        span secret = secret_value_at(text, at);
        const char *inner = after_slashes(at);
        if (inner)
            secret = inner_login((span){inner, text.end}, inner - at > 3);
        if (secret.end > secret.start)
            return secret;
    }
    return (span){text.end, text.end};
}

static void append(AVBPrint *out, const char *start, const char *end)
{
    av_bprint_append_data(out, start, (unsigned)(end - start));
}

static void append_redacted(AVBPrint *out, span url)
{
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
    for (const char *mark = rest; mark < end; mark = MAX(mark + 1, rest)) {
        if (!after_slashes(mark))
            continue;
        span url = {mark, find_any((span){mark, end}, separators)};
        const bool is_plain = av_strstart(mark, "://", &url.start);
        append(&out, rest, url.start);
        url.start = is_plain ? find_host(url) : url.start;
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
        const char *end = find_any(secret, "@/?#:[]& ");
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
    const size_t drive = path[0] && path[1] == ':' ? 2 : 0;
    const char *first_colon = strchr(path + drive, ':');
    const bool had_login = first_colon && strchr(first_colon, '@');

    AVBPrint out;
    av_bprint_init(&out, 0, AV_BPRINT_SIZE_UNLIMITED);
    append_redacted(&out, (span){path, path + strlen(path)});
    text_copy(path, size, out.str);
    av_bprint_finalize(&out, NULL);

    char *colon = had_login ? strchr(path + drive, ':') : NULL;
    if (!colon)
        return;
    /* A password that looks like a parameter has taken the "@" with it. */
    const char *at = strrchr(colon, '@');
    char *rest = av_asprintf(":***%s", at ? at : "");
    text_copy(colon, size - (size_t)(colon - path), rest ? rest : "");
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
