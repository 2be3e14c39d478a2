/* What the libFuzzer targets share. */
#ifndef VIDWALL_TEST_FUZZ_H
#define VIDWALL_TEST_FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vidwall/vidwall.h>

#define EXPECT(condition) ((condition) ? (void)0 : fuzz_fail(#condition))

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

_Noreturn static inline void fuzz_fail(const char *condition)
{
    (void)fprintf(stderr, "%s is false; the last error is \"%s\"\n", condition, vw_last_error());
    abort();
}

/* Ends at the first zero byte. Free it. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    EXPECT(text);
    return text;
}

/* A small manual wall, which lasts as long as the process. */
static inline vw_wall *fuzz_wall(void)
{
    static vw_wall *wall;
    if (!wall)
        EXPECT(vw_wall_create(&(vw_wall_desc){.width = 12, .height = 8, .manual = true}, &wall) ==
               VW_OK);
    return wall;
}

#endif
