/* Telling URLs from paths, and keeping their secrets out of text. */
#ifndef VIDWALL_MEDIA_URL_H
#define VIDWALL_MEDIA_URL_H

#include <vidwall/media.h>

bool url_is_url(const char *input);

/* `schemes` is a list with commas. */
bool url_has_scheme(const char *input, const char *schemes);

/* Overwrites with stars wherever `text` has a secret of `url`, or a piece of one. FFmpeg takes a
 * URL apart before it complains about it, so the pieces turn up outside any URL. */
void url_blot_secrets(const char *url, char *text);

/* For a path that names no file, and so may be a mistyped URL: changes "user:password@" in it to
 * "user:***@", and takes out the values of secret parameters. */
void url_blot_mistyped(char *path, size_t size);

/* Copies as much as fits, and never half a character. */
void text_copy(char *to, size_t size, const char *from);

#endif
