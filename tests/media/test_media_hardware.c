/* Whichever decoder a machine ends up with, and whatever happens to its GPU, the pictures are the
 * same. Only a machine with a hardware decoder takes these through one. */
#include "media/support/clips.h"

static vw_media *open_on_gpu(vw_wall *wall, const char *name)
{
    const vw_media_desc desc = {
        .input = clip(name), .sound = VW_SOUND_OFF, .paused = true, .loop = true, .log = test_log};
    vw_media *media = NULL;
    assert_ok(vw_media_open(wall, &desc, &media));
    return media;
}

static void either_decoder_gives_the_same_picture(void **state)
{
    (void)state;
    /* The last is in a codec that no GPU has. */
    static const char *const names[] = {"numbered.ts", "cropped.h264", "hdr.mkv",
                                        "yuv410p-limited.mkv"};
    vw_wall *wall = test_wall(64, 48);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_context("%s", names[i]);
        vw_media *software = open_still(wall, names[i], 0);
        vw_media *either = open_on_gpu(wall, names[i]);
        vw_image expected = picture_of(wall, software);
        vw_image actual = picture_of(wall, either);
        assert_false(status_of(software)->hardware);
        assert_images_match(&actual, &expected, 1);
        vw_image_free(&expected);
        vw_image_free(&actual);
        vw_media_close(software);
        vw_media_close(either);
    }
    vw_wall_destroy(wall);
}

static void playing_goes_on_in_hardware_after_a_lost_device(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_on_gpu(wall, "numbered.ts");
    if (!status_of(media)->hardware) {
        vw_media_close(media);
        vw_wall_destroy(wall);
        test_skip("this machine has no hardware decoder for the clip");
    }
    assert_ok(vw_media_set_paused(media, false));
    PLAY_UNTIL(wall, stats_of(media).shown > 5);
    assert_ok(vw_wall_simulate_loss(wall));
    assert_fails(vw_wall_draw(wall, vw_now()), VW_ERROR_DEVICE_LOST, "lost");
    const uint64_t shown = stats_of(media).shown;
    PLAY_UNTIL(wall, stats_of(media).shown > shown + 10 && status_of(media)->hardware);
    assert_ok(vw_media_set_paused(media, true));
    assert_ok(vw_media_seek(media, 7 * FRAME));
    assert_int_equal(frame_of(wall, media), 7);
    assert_int_equal(stats_of(media).error, VW_OK);
    assert_int_equal(status_of(media)->decode_errors, 0);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void an_unknown_choice_is_refused(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = NULL;
    const vw_media_desc desc = {.input = clip("numbered.ts"), .hwdec = (vw_hwdec)2};
    assert_fails(vw_media_open(wall, &desc, &media), VW_ERROR_ARGUMENT, "hwdec");
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(either_decoder_gives_the_same_picture),
        TEST(playing_goes_on_in_hardware_after_a_lost_device),
        TEST(an_unknown_choice_is_refused),
    };
    return RUN_TESTS(tests, argc, argv);
}
