/* Any text as a URL, and as the secret in one. Nothing is opened. */
#include "fuzz/fuzz.h"
#include "media/url.h"

#include <ctype.h>

static void expect_redacted(const char *before, const char *secret, const char *after,
                            const char *wanted)
{
    char *url = NULL;
    EXPECT(asprintf(&url, "%s%s%s", before, secret, after) >= 0);
    char shown[128];
    vw_media_redact(url, shown, sizeof shown);
    EXPECT(strcmp(shown, wanted) == 0);
    free(url);
}

static char *percent_encode(const char *text)
{
    char *encoded = calloc(3 * strlen(text) + 1, 1);
    EXPECT(encoded);
    for (char *at = encoded; *text; text++)
        at += isalnum((uint8_t)*text) ? sprintf(at, "%c", *text)
                                      : sprintf(at, "%%%02X", (uint8_t)*text);
    return encoded;
}

static void expect_redacted_when_encoded(const char *secret)
{
    char *encoded = percent_encode(secret);
    if (!strpbrk(secret, "=%"))
        expect_redacted("http://relay/?src=rtsp%3A%2F%2Fadmin%3A", encoded, "%40door&n=1",
                        "http://relay/?src=rtsp%3A%2F%2F***%40door&n=1");
    if (*secret && !strpbrk(secret, "@%") && !(strchr(secret, '&') && strchr(secret, '=')))
        expect_redacted("http://relay/?src=http%3A%2F%2Fdoor%3Fpwd%3D", encoded, "%26n%3D1",
                        "http://relay/?src=http%3A%2F%2Fdoor%3Fpwd%3D***%26n%3D1");
    free(encoded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    char *copy = fuzz_text(data, size);
    const size_t room = strlen(text) + 1;
    (void)vw_media_kind_of(text);
    url_blot_secrets(text, copy);
    url_blot_mistyped(copy, room);
    vw_media_redact(text, copy, room);
    EXPECT(strlen(copy) < room);

    /* With both, a password can look just like a host and its parameters. */
    if (!strchr(text, '=') || !strpbrk(text, "/?#"))
        expect_redacted("rtsp://admin:", text, "@door/main", "rtsp://door/main");
    /* In an inner URL, what looks like a parameter takes the host away too. */
    if (!strpbrk(text, "=%"))
        expect_redacted("http://relay/?src=rtsp://admin:", text, "@door/main",
                        "http://relay/?src=rtsp://***@door/main");
    const char *ampersand = strchr(text, '&');
    if (*text && !(ampersand && strchr(ampersand, '=')))
        expect_redacted("http://door:80/a?token=", text, "&n=1", "http://door:80/a?token=***&n=1");
    if (*text)
        expect_redacted("rtsp://door:554/user=a_password=", text, "_channel=2",
                        "rtsp://door:554/user=a_password=***_channel=2");
    expect_redacted_when_encoded(text);
    free(copy);
    free(text);
    return 0;
}
