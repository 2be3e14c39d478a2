/* Going from a hardware decoder to software and back, with a double for the decoder. */
#include "media/linux/decoder_double.h"
#include "media/support/clips.h"

static vw_media *open_file(vw_wall *wall, const char *name, vw_media *in_step_with)
{
    const vw_media_desc desc = {.input = clip(name),
                                .sound = VW_SOUND_OFF,
                                .paused = true,
                                .in_step_with = in_step_with,
                                .log = test_log};
    vw_media *media = NULL;
    assert_ok(vw_media_open(wall, &desc, &media));
    CHECK(status_of(media)->hardware);
    return media;
}

static void lose_device(vw_wall *wall)
{
    assert_ok(vw_wall_simulate_loss(wall));
    assert_fails(vw_wall_draw(wall, vw_now()), VW_ERROR_DEVICE_LOST, "lost");
    const vw_time give_up = os_deadline(PATIENCE);
    while (vw_wall_draw(wall, vw_now()) != VW_OK && os_now() < give_up)
        nap(5 * VW_MILLISECOND);
}

static void assert_unharmed(vw_media *media)
{
    const vw_media_status *status = status_of(media);
    assert_string_equal(status->message, "");
    assert_int_equal(status->decode_errors, 0);
    CHECK(status->duration > 99 * FRAME);
}

static void a_file_plays_on_in_software_when_its_decoder_fails(void **state)
{
    (void)state;
    decoder_double_reset();
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_file(wall, "numbered.mp4", NULL);
    the_decoder.refuses_packets = true;
    assert_ok(vw_media_set_speed(media, 4));
    assert_ok(vw_media_set_paused(media, false));
    PLAY_UNTIL(wall, status_of(media)->state == VW_MEDIA_ENDED);
    assert_unharmed(media);
    assert_int_equal(frame_of(wall, media), 99);
    CHECK(!status_of(media)->hardware);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void seeks_and_steps_are_exact_when_the_decoder_fails_in_them(void **state)
{
    (void)state;
    atomic_bool *const faults[] = {&the_decoder.refuses_packets, &the_decoder.loses_frames};
    for (int i = 0; i < 4; i++) {
        test_context("fault %d, in a %s", i / 2, i % 2 ? "step" : "seek");
        decoder_double_reset();
        vw_wall *wall = test_wall(64, 48);
        vw_media *media = open_file(wall, "numbered.mp4", NULL);
        *faults[i / 2] = true;
        assert_ok(i % 2 ? vw_media_step(media, 61) : vw_media_seek(media, 61 * FRAME));
        assert_int_equal(frame_of(wall, media), 61);
        assert_unharmed(media);
        vw_media_close(media);
        vw_wall_destroy(wall);
    }
}

static void a_file_outlives_a_decoder_that_fails_as_it_is_reopened(void **state)
{
    (void)state;
    decoder_double_reset();
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_file(wall, "numbered.mp4", NULL);
    the_decoder.refuses_packets = true;
    lose_device(wall);
    PLAY_UNTIL(wall, !status_of(media)->hardware);
    assert_ok(vw_media_seek(media, 30 * FRAME));
    assert_int_equal(frame_of(wall, media), 30);
    assert_unharmed(media);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

/* A real loss can reach the decoder before the wall has noticed. */
static void a_failed_decoder_is_tried_again_on_the_next_device(void **state)
{
    (void)state;
    decoder_double_reset();
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_file(wall, "numbered.mp4", NULL);
    the_decoder.loses_frames = true;
    assert_ok(vw_media_seek(media, 30 * FRAME));
    PLAY_UNTIL(wall, !status_of(media)->hardware);
    the_decoder.loses_frames = false;
    lose_device(wall);
    PLAY_UNTIL(wall, status_of(media)->hardware);
    assert_int_equal(frame_of(wall, media), 30);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void decoding_returns_to_the_gpu_when_the_wall_does(void **state)
{
    (void)state;
    decoder_double_reset();
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_file(wall, "numbered.mp4", NULL);
    the_decoder.wall_is_in_software = true;
    lose_device(wall);
    PLAY_UNTIL(wall, !status_of(media)->hardware);
    /* Served only after the news of the recovery. */
    assert_ok(vw_media_seek(media, 30 * FRAME));
    assert_int_equal(frame_of(wall, media), 30);
    the_decoder.wall_is_in_software = false;
    lose_device(wall);
    PLAY_UNTIL(wall, status_of(media)->hardware);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void files_in_step_play_through_loss_after_loss(void **state)
{
    (void)state;
    for (int survives = 0; survives < 2; survives++) {
        decoder_double_reset();
        the_decoder.survives_losses = survives;
        vw_wall *wall = test_wall(128, 96);
        vw_media *files[8];
        for (size_t i = 0; i < COUNT_OF(files); i++)
            files[i] = open_file(wall, "numbered.ts", i ? files[0] : NULL);
        assert_ok(vw_media_set_loop(files[0], true));
        assert_ok(vw_media_set_paused(files[0], false));
        for (int loss = 0; loss < 5; loss++) {
            lose_device(wall);
            for (size_t i = 0; i < COUNT_OF(files); i++) {
                const uint64_t shown = stats_of(files[i]).shown;
                PLAY_UNTIL(wall, stats_of(files[i]).shown > shown && status_of(files[i])->hardware);
            }
        }
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            assert_unharmed(files[i]);
            vw_media_close(files[i]);
        }
        vw_wall_destroy(wall);
    }
}

static void a_camera_plays_in_software_when_its_decoder_fails(void **state)
{
    (void)state;
    decoder_double_reset();
    the_decoder.refuses_packets = true;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = NULL;
    const vw_media_desc desc = {
        .input = clip("camera.mp4"), .kind = VW_MEDIA_CAMERA, .log = test_log};
    assert_ok(vw_media_open(wall, &desc, &media));
    PLAY_UNTIL(wall, stats_of(media).shown > 3);
    CHECK(!status_of(media)->hardware);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void a_picture_without_frame_memory_is_reported(void **state)
{
    (void)state;
    decoder_double_reset();
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_still(wall, "numbered.mp4", 0);
    the_decoder.acquisitions_to_failure = 2;
    assert_ok(vw_media_seek(media, 10 * FRAME));
    assert_fails(vw_media_wait(media, PATIENCE), VW_ERROR_MEMORY, "out of memory");
    vw_media_close(media);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(a_file_plays_on_in_software_when_its_decoder_fails),
        TEST(seeks_and_steps_are_exact_when_the_decoder_fails_in_them),
        TEST(a_file_outlives_a_decoder_that_fails_as_it_is_reopened),
        TEST(a_failed_decoder_is_tried_again_on_the_next_device),
        TEST(decoding_returns_to_the_gpu_when_the_wall_does),
        TEST(files_in_step_play_through_loss_after_loss),
        TEST(a_camera_plays_in_software_when_its_decoder_fails),
        TEST(a_picture_without_frame_memory_is_reported),
    };
    return RUN_TESTS(tests, argc, argv);
}
