/* The render thread's choice of times, against a made-up display. */
#include "support/test.h"
#include "wall/pacer.h"

#include <math.h>

#define START (1000 * VW_SECOND)

static void a_fixed_rate_does_not_drift(void **state)
{
    (void)state;
    const double period = 1e9 * 1001 / 30000;
    pacer pace = {0};
    pacer_set_period(&pace, period, START);
    vw_time now = START;
    for (int slot = 0; slot < 2600000; slot++) { /* a day */
        const vw_time time = pacer_next_slot(&pace, now, 0);
        if (fabs((double)(time - START) - slot * period) > 1)
            FAIL("slot %d is at %lld", slot, (long long)(time - START));
        now = time + random_int(0, 40) * VW_MILLISECOND;
    }
}

static void slots_missed_in_a_stall_are_skipped(void **state)
{
    (void)state;
    pacer pace = {0};
    pacer_set_period(&pace, 1e7, START);
    assert_int_equal(pacer_next_slot(&pace, START, 0), START);
    assert_int_equal(pacer_next_slot(&pace, START + VW_SECOND, 0), START + VW_SECOND);
    assert_int_equal(pacer_next_slot(&pace, START + VW_SECOND, 0), START + VW_SECOND + 10000000);
}

/* Draws for some seconds, and checks that the last slots fall one on each refresh. */
static void assert_follows(pacer *pace, vw_time *now, uint64_t *count, double period)
{
    const vw_time first_refresh = *now + 3 * VW_MILLISECOND;
    const uint64_t first_count = *count;
    double refresh_before = 0;
    for (int draw = 0; draw < 1500; draw++) {
        const vw_time lead = (vw_time)(pace->period * 7 / 8);
        const vw_time slot = pacer_next_slot(pace, *now, lead);
        *now = MAX(*now, slot - lead) + VW_MILLISECOND;
        const double refresh = (double)(slot - first_refresh) / period;
        if (draw > 1200) {
            assert_near(refresh, round(refresh), 0.05);
            assert_near(refresh - refresh_before, 1, 0.05);
        }
        refresh_before = refresh;
        const double past = fmax(floor((double)(*now - first_refresh) / period), 0);
        *count = first_count ? first_count + (uint64_t)past + 1 : 0;
        pacer_observe(
            pace, first_refresh + (vw_time)(past * period) + (vw_time)fmod(past * 7919, 200) * 1000,
            *count);
    }
    assert_near(pace->period, period, period / 2000);
}

static void the_refresh_is_learned_and_learned_again(void **state)
{
    (void)state;
    for (uint64_t counted = 0; counted < 2; counted++) {
        pacer pace = {0};
        vw_time now = START;
        uint64_t count = counted;
        pacer_set_period(&pace, 1e9 / 60, now);
        assert_follows(&pace, &now, &count, 1e9 / 59.94);
        pacer_set_period(&pace, 1e9 / 144, now);
        assert_follows(&pace, &now, &count, 1e9 / 143.9);
        pacer_set_period(&pace, 1e9 / 50, now);
        assert_follows(&pace, &now, &count, 1e9 / 50);
        /* Counted refreshes show even a change that the window did not tell of. */
        if (counted)
            assert_follows(&pace, &now, &count, 1e9 / 75);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(a_fixed_rate_does_not_drift),
        TEST(slots_missed_in_a_stall_are_skipped),
        TEST(the_refresh_is_learned_and_learned_again),
    };
    return RUN_TESTS(tests, argc, argv);
}
