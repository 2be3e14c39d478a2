/* Large copies take a path of their own, which small test frames never reach. */
#include <string.h>

#include "frame/frame.h"
#include "support/guard.h"
#include "support/random.h"
#include "support/test.h"

enum { MARGIN = 128, UNTOUCHED = 0xA5 };

static void copies_exactly_at_any_size_and_alignment(void **state)
{
    (void)state;
    for (int round = 0; round < test_rounds(20); round++) {
        test_context("round %d", round);
        const size_t row_bytes = (size_t)random_int(500, 1100);
        const int rows = random_int(300, 700);
        const size_t bytes = row_bytes * (size_t)rows;
        const size_t start = (size_t)random_int(0, MARGIN);
        guarded from = guarded_alloc(bytes, round % 2 ? GUARD_AFTER : GUARD_BEFORE);
        for (size_t i = 0; i < bytes; i++)
            from.bytes[i] = (uint8_t)(i * 2654435761U >> 13);
        uint8_t *to = test_malloc(bytes + 2 * MARGIN);
        memset(to, UNTOUCHED, bytes + 2 * MARGIN);

        frame_copy_rows(to + start, (ptrdiff_t)row_bytes, from.bytes, (ptrdiff_t)row_bytes,
                        row_bytes, rows);
        assert_true(memcmp(to + start, from.bytes, bytes) == 0);
        for (size_t i = 0; i < 2 * MARGIN; i++)
            assert_int_equal(to[i < start ? i : i + bytes], UNTOUCHED);
        test_free(to);
        guarded_free(&from);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(copies_exactly_at_any_size_and_alignment)};
    return RUN_TESTS(tests, argc, argv);
}
