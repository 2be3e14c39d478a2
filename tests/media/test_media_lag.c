/* When a camera counts as behind, by a made-up clock. */
#include "media/lag.h"
#include "support/test.h"

#define FRAME (40 * VW_MILLISECOND)
#define LIMIT (500 * VW_MILLISECOND)

typedef struct simulation {
    lag meter;
    vw_time now, timestamp, arrival;
    int shown, hidden, dropped;
    vw_time worst_delay; /* from a packet's arrival to its being shown */
} simulation;

/* Packets arrive `interval` apart, and each takes `cost` to decode. */
static void run(simulation *sim, int packets, vw_time interval, vw_time cost)
{
    for (int i = 0; i < packets; i++) {
        sim->timestamp += FRAME;
        sim->arrival += interval;
        const vw_time waited = MAX(sim->arrival - sim->now, 0);
        sim->now += waited;
        const lag_verdict verdict = lag_judge(&sim->meter, sim->timestamp, sim->now, waited, LIMIT);
        if (verdict == LAG_NONE)
            sim->worst_delay = MAX(sim->worst_delay, sim->now - sim->arrival);
        sim->shown += verdict == LAG_NONE;
        sim->hidden += verdict == LAG_CATCHING_UP;
        sim->dropped += verdict == LAG_HOPELESS;
        sim->now += verdict == LAG_HOPELESS ? 0 : cost;
    }
}

static void a_drifting_clock_is_not_lag(void **state)
{
    (void)state;
    for (int percent = 99; percent <= 101; percent++) {
        simulation sim = {0};
        run(&sim, 100000, FRAME * percent / 100, 5 * VW_MILLISECOND);
        assert_int_equal(sim.shown, 100000);
    }
}

static void a_burst_after_a_stall_is_passed_over(void **state)
{
    (void)state;
    simulation sim = {0};
    run(&sim, 100, FRAME, VW_MILLISECOND);
    sim.arrival += 125 * FRAME;
    run(&sim, 125, 0, VW_MILLISECOND);
    CHECK(sim.hidden > 110 && sim.dropped == 0);
    sim.shown = 0;
    run(&sim, 100, FRAME, VW_MILLISECOND);
    CHECK(sim.shown >= 95);
}

static void a_jump_in_timestamps_costs_a_frame(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        simulation sim = {0};
        run(&sim, 100, FRAME, VW_MILLISECOND);
        sim.timestamp += sign * 36000 * VW_SECOND;
        run(&sim, 100, FRAME, VW_MILLISECOND);
        CHECK(sim.shown >= 199 && sim.dropped == 0);
    }
}

static void a_slow_decoder_drops_rather_than_lags(void **state)
{
    (void)state;
    simulation sim = {0};
    run(&sim, 10000, FRAME, 50 * VW_MILLISECOND);
    CHECK(sim.dropped > 0 && sim.shown > 5000);
    CHECK(sim.worst_delay <= LIMIT + FRAME);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(a_drifting_clock_is_not_lag), TEST(a_burst_after_a_stall_is_passed_over),
        TEST(a_jump_in_timestamps_costs_a_frame), TEST(a_slow_decoder_drops_rather_than_lags)};
    return RUN_TESTS(tests, argc, argv);
}
