/* The tools that the other tests trust. */
#include "support/guard.h"
#include "support/image.h"

static void comparing_finds_the_worst_pixel_and_the_extent(void **state)
{
    (void)state;
    vw_color first[3][4] = {0}, second[3][4] = {0};
    second[0][0].r = 1;
    second[1][3].a = 2;
    second[2][1].b = 9;
    const vw_image a = {.data = first, .width = 4, .height = 3};
    const vw_image b = {.data = second, .width = 4, .height = 3};
    const test_difference difference = test_compare(&a, &b, 1);
    assert_int_equal(difference.largest, 9);
    CHECK(difference.x == 1 && difference.y == 2 && difference.count == 2);
    assert_memory_equal(&difference.bounds, (&(vw_rect){1, 1, 3, 2}), sizeof(vw_rect));
}

static void random_numbers_reach_both_ends_and_repeat(void **state)
{
    (void)state;
    unsigned seen = 0;
    for (int i = 0; i < 1000; i++)
        seen |= 1U << (random_int(-2, 2) + 3);
    assert_int_equal(seen, 0x3e);
    random_seed(7);
    const uint64_t first = random_bits();
    random_seed(7);
    CHECK(random_bits() == first);
}

static void guarded_memory_touches_its_guard(void **state)
{
    (void)state;
    guarded after = guarded_alloc(33, GUARD_AFTER), before = guarded_alloc(33, GUARD_BEFORE);
    random_fill(after.bytes, after.count);
    random_fill(before.bytes, before.count);
    CHECK((uintptr_t)(after.bytes + after.count) % OS_PAGE_BYTES == 0);
    CHECK((uintptr_t)before.bytes % OS_PAGE_BYTES == 0);
    guarded_free(&after);
    guarded_free(&before);
}

static void only_the_debug_layers_messages_count(void **state)
{
    (void)state;
    test_log(NULL, VW_LOG_ERROR, "an ordinary message");
    test_log(NULL, VW_LOG_WARNING, "validation: made up by this test");
    assert_int_equal(test_take_validation_messages(), 1);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(comparing_finds_the_worst_pixel_and_the_extent),
        TEST(random_numbers_reach_both_ends_and_repeat),
        TEST(guarded_memory_touches_its_guard),
        TEST(only_the_debug_layers_messages_count),
    };
    return RUN_TESTS(tests, argc, argv);
}
