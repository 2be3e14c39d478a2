/* Exactly the right picture, while paused: opening at a time, seeks, steps, and files in step. */
#include "media/support/clips.h"

/* Each has frames 0 to 99, at 25 a second. */
static const char *const numbered[] = {"numbered.mp4",      "numbered.mkv",     "numbered.ts",
                                       "numbered.h264",     "numbered.y4m",     "numbered.yuv",
                                       "numbered.avi",      "numbered.mpg",     "numbered.webm",
                                       "numbered-hevc.mkv", "numbered-av1.mkv", "untimed.ivf"};

static vw_media *open_numbered(vw_wall *wall, const char *name, vw_time start, bool loop)
{
    vw_media_desc desc = {
        .input = clip(name), .paused = true, .start = start, .loop = loop, .sound = VW_SOUND_OFF};
    if (strstr(name, ".yuv")) {
        desc.raw_format = VW_FORMAT_I420;
        desc.raw_width = 64;
        desc.raw_height = 48;
    }
    test_context("%s opened at %.3f s", name, (double)start / VW_SECOND);
    return open_media(wall, desc);
}

static void opens_at_the_picture_that_is_due(void **state)
{
    (void)state;
    static const struct {
        vw_time start;
        bool loop;
        int frame;
    } cases[] = {
        {0, false, 0},           {-VW_SECOND, false, 0},   {50 * FRAME - VW_MILLISECOND, false, 49},
        {50 * FRAME, false, 50}, {100 * FRAME, false, 99}, {VW_FOREVER, false, 99},
        {100 * FRAME, true, 0},  {1037 * FRAME, true, 37}};
    vw_wall *wall = test_wall(64, 48);
    for (size_t file = 0; file < COUNT_OF(numbered); file++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            vw_media *media = open_numbered(wall, numbered[file], cases[i].start, cases[i].loop);
            test_draw(wall); /* at a made-up time, and without waiting */
            assert_near(frame_showing(wall, media), cases[i].frame, 0);
            assert_string_equal(status_of(media)->message, "");
            vw_media_close(media);
        }
    }
    vw_wall_destroy(wall);
}

static void seeks_and_steps_are_exact(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    for (size_t file = 0; file < COUNT_OF(numbered); file++) {
        vw_media *media = open_numbered(wall, numbered[file], 0, false);
        int expected = 0;
        for (int round = 0; round < test_rounds(25); round++) {
            const int frames = random_int(-3, 3);
            const vw_time position = random_int(0, 4100) * VW_MILLISECOND;
            test_context("%s, round %d, from frame %d", numbered[file], round, expected);
            if (random_int(0, 1)) {
                assert_ok(vw_media_seek(media, position));
                expected = (int)MIN(position / FRAME, 99);
            }
            if (random_int(0, 1)) { /* perhaps while the seek is under way */
                assert_ok(vw_media_step(media, frames));
                expected = CLAMP(expected + frames, 0, 99);
            }
            assert_near(frame_of(wall, media), expected, 0);
            assert_int_equal(MIN(status_of(media)->position / FRAME, 99), expected);
        }
        assert_string_equal(status_of(media)->message, "");
        vw_media_close(media);
    }
    vw_wall_destroy(wall);
}

static void the_last_of_many_seeks_wins(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_still(wall, "numbered.ts", 0);
    for (int round = 0; round < test_rounds(10); round++) {
        int frame = 0;
        for (int i = 0; i < 20; i++) {
            frame = random_int(0, 99);
            assert_ok(vw_media_seek(media, frame * FRAME));
            nap(random_int(0, 500) * 1000);
        }
        assert_int_equal(frame_of(wall, media), frame);
    }
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void a_variable_rate_holds_each_picture_until_the_next(void **state)
{
    (void)state;
    const vw_time hundredth = 10 * VW_MILLISECOND;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_still(wall, "variable.mkv", 0);
    for (int frame = 49; frame > 0; frame -= 6) {
        assert_ok(vw_media_seek(media, frame * frame * hundredth - VW_MILLISECOND));
        assert_int_equal(frame_of(wall, media), frame - 1);
        assert_ok(vw_media_step(media, 1));
        assert_int_equal(frame_of(wall, media), frame);
        assert_int_equal(status_of(media)->position, frame * frame * hundredth);
    }
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void a_file_cut_in_mid_gop_starts_at_its_first_whole_picture(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_still(wall, "mid-gop.ts", 0);
    assert_int_equal(frame_of(wall, media), 25);
    assert_ok(vw_media_seek(media, 40 * FRAME));
    assert_int_equal(frame_of(wall, media), 65);
    assert_string_equal(status_of(media)->message, "");
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void files_in_step_share_seeks_and_steps(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(128, 48);
    vw_media *longer = open_still(wall, "numbered.ts", 10 * FRAME);
    vw_media *shorter =
        open_media(wall, (vw_media_desc){.input = clip("short.mp4"), .in_step_with = longer});
    assert_int_equal(frame_of(wall, shorter), 10);
    CHECK(status_of(shorter)->paused);
    assert_int_equal(stats_of(longer).received, 1);
    assert_near((double)status_of(shorter)->duration, 4e9, 1e8);

    assert_ok(vw_media_step(shorter, -2));
    assert_int_equal(frame_of(wall, longer), 8);
    assert_int_equal(frame_showing(wall, shorter), 8);

    assert_ok(vw_media_seek(shorter, 60 * FRAME));
    assert_int_equal(frame_of(wall, longer), 60);
    assert_int_equal(frame_showing(wall, shorter), 24);

    assert_ok(vw_media_set_loop(longer, true));
    assert_ok(vw_media_seek(longer, 105 * FRAME));
    assert_int_equal(frame_of(wall, longer), 5);
    assert_int_equal(frame_showing(wall, shorter), 5);

    assert_ok(vw_media_seek(longer, 20 * FRAME));
    vw_media_close(longer);
    assert_int_equal(frame_of(wall, shorter), 20);
    vw_media_close(shorter);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(opens_at_the_picture_that_is_due),
        TEST(seeks_and_steps_are_exact),
        TEST(the_last_of_many_seeks_wins),
        TEST(a_variable_rate_holds_each_picture_until_the_next),
        TEST(a_file_cut_in_mid_gop_starts_at_its_first_whole_picture),
        TEST(files_in_step_share_seeks_and_steps)};
    return RUN_TESTS(tests, argc, argv);
}
