/* Any text as a URL, and as the secret in one. Nothing is opened. */
#include "fuzz/fuzz.h"
#include "media/url.h"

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
    if (!strchr(text, '=') || !strpbrk(text, "/?#")) {
        expect_redacted("rtsp://admin:", text, "@door/main", "rtsp://door/main");
        expect_redacted("http://relay/?src=rtsp://admin:", text, "@door/main",
                        "http://relay/?src=rtsp://***@door/main");
    }
    if (*text && !strchr(text, '&'))
        expect_redacted("http://door:80/a?token=", text, "&n=1", "http://door:80/a?token=***&n=1");
    free(copy);
    free(text);
    return 0;
}
