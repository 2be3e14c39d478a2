/* A thousand lost devices under sixteen playing streams, with memory watched. */
#include "soak/usage.h"
#include "support/image.h"
#include "support/wall.h"

enum { STREAMS = 16, LOSSES = 1000, SETTLED_AFTER = 100, ALLOWED_GROWTH_KIB = 16 * 1024 };

static vw_color color_of(int loss, int stream)
{
    return (vw_color){(uint8_t)loss, (uint8_t)(stream * 16), 90, 255};
}

static void memory_stays_flat_through_a_thousand_losses(void **state)
{
    (void)state;
    vw_wall_desc desc = test_wall_desc(320, 180);
    desc.debug = false;
    vw_wall *wall = test_wall_from(&desc);
    vw_stream *streams[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        streams[i] = test_stream(wall);
    long settled = 0;
    for (int loss = 1; loss <= LOSSES; loss++) {
        test_watchdog(60);
        /* Far enough apart that the wall does not back off. */
        const vw_time time = loss * 11 * VW_SECOND;
        assert_ok(vw_wall_simulate_loss(wall));
        assert_fails(vw_wall_draw(wall, time), VW_ERROR_DEVICE_LOST, "lost");
        for (int i = 0; i < STREAMS; i++)
            test_push_color(streams[i], 320, 180, color_of(loss, i), VW_NO_TIME);
        assert_ok(vw_wall_draw(wall, time));
        vw_image image = test_snapshot(wall);
        for (int i = 0; i < STREAMS; i++)
            assert_pixel(&image, i % 4 * 80 + 40, i / 4 * 45 + 22, color_of(loss, i), 0);
        vw_image_free(&image);
        if (loss % SETTLED_AFTER == 0)
            print_message("%4d losses: %ld KiB resident\n", loss, resident_kib());
        settled = loss == SETTLED_AFTER ? resident_kib() : settled;
    }
    assert_int_equal(test_wall_stats(wall).recoveries, LOSSES);
    assert_in_range(resident_kib(), 0, settled + ALLOWED_GROWTH_KIB);
    for (int i = 0; i < STREAMS; i++)
        vw_stream_destroy(streams[i]);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(memory_stays_flat_through_a_thousand_losses)};
    return RUN_TESTS(tests, argc, argv);
}
