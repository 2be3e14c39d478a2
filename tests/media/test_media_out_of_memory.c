/* Each allocation of opening, playing and closing a file fails in turn, on whichever thread makes
 * it. The file then fails with that cause, or plays as it should have; and nothing leaks. */
#include "media/support/clips.h"
#include "os/memory.h"
#include "support/failing_memory.h"

#include <stdatomic.h>

enum { FIRST_FRAME = 30, LAST_FRAME = 99 };

static atomic_bool closed;

static void note_closing(void *user, const vw_media_event *event)
{
    (void)user;
    closed = event->kind == VW_MEDIA_EVENT_CLOSED;
}

static bool has_failed(vw_media *media)
{
    const vw_media_status *status = status_of(media);
    if (status->state != VW_MEDIA_FAILED)
        return false;
    assert_says(status->message, "memory");
    assert_int_equal(status->error, VW_ERROR_MEMORY);
    return true;
}

static uint64_t hash_picture(vw_wall *wall)
{
    vw_image image = {0};
    assert_ok(vw_wall_snapshot(wall, &image));
    const uint64_t hash = os_hash(0, image.data, (size_t)image.pitch * (size_t)image.height);
    vw_image_free(&image);
    return hash;
}

static void close_and_wait(vw_wall *wall, vw_media *media)
{
    memory_spare_this_thread(false);
    vw_media_close(media);
    memory_spare_this_thread(true);
    PLAY_UNTIL(wall, atomic_exchange(&closed, false));
}

/* `picture` is that of the first frame with its subtitle. */
static void play(vw_wall *wall, vw_media *media, uint64_t picture, bool has_subtitle_file)
{
    PLAY_UNTIL(wall, has_failed(media) || hash_picture(wall) == picture);
    assert_ok(vw_media_set_speed(media, 4));
    assert_ok(vw_media_seek(media, (LAST_FRAME - 5) * FRAME));
    assert_ok(vw_media_set_paused(media, false));
    PLAY_UNTIL(wall, has_failed(media) || status_of(media)->state == VW_MEDIA_ENDED);
    if (has_failed(media))
        return;
    assert_int_equal(frame_showing(wall, media), LAST_FRAME);
    assert_int_equal(status_of(media)->error, VW_OK);
    CHECK(vw_media_subtitle_file(media) || !has_subtitle_file);
}

/* Whether the allocation has failed. */
static bool try_failing(vw_wall *wall, const vw_media_desc *desc, uint64_t picture, int nth)
{
    test_context("allocation %d", nth);
    vw_media *media = NULL;
    (void)memory_fail_on_any_thread(nth);
    memory_spare_this_thread(false);
    const vw_result result = vw_media_open(wall, desc, &media);
    memory_spare_this_thread(true); /* drawing has a test of its own */
    if (result == VW_OK) {
        play(wall, media, picture, desc->subtitle_file);
        close_and_wait(wall, media);
    } else {
        assert_says(vw_last_error(), "memory");
        assert_int_equal(result, VW_ERROR_MEMORY);
    }
    const bool fired = memory_fail_on_any_thread(0);
    CHECK(fired || result == VW_OK);
    return fired;
}

static uint64_t first_picture(vw_media_desc desc)
{
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_media(wall, desc);
    assert_int_equal(frame_of(wall, media), FIRST_FRAME);
    CHECK(subtitle_of(media)[0]);
    const uint64_t picture = hash_picture(wall);
    close_and_wait(wall, media);
    vw_wall_destroy(wall);
    return picture;
}

static void fail_each(vw_media_desc desc)
{
    desc.paused = true;
    desc.start = FIRST_FRAME * FRAME;
    desc.hwdec = VW_HWDEC_OFF;
    desc.on_event = note_closing;
    const uint64_t picture = first_picture(desc);
    /* What is made once for the process has been made by now. */
    const int blocks = memory_live_blocks();
    vw_wall *wall = test_wall(64, 48);
    int nth = 1;
    while (try_failing(wall, &desc, picture, nth))
        nth++;
    CHECK(nth > 15);
    vw_wall_destroy(wall);
    /* A media's thread frees it after its last event. */
    for (const vw_time end = os_deadline(PATIENCE);
         memory_live_blocks() > blocks && os_now() < end;)
        nap(VW_MILLISECOND);
    CHECK(memory_live_blocks() <= blocks);
}

static void a_file_with_subtitles(void **state)
{
    (void)state;
    fail_each((vw_media_desc){.input = clip("subtitled.mkv")});
}

static void a_file_with_sound_and_a_subtitle_file(void **state)
{
    (void)state;
    fail_each((vw_media_desc){.input = clip("numbered.mkv"), .subtitle_file = clip("lines.srt")});
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(a_file_with_subtitles),
                                       TEST(a_file_with_sound_and_a_subtitle_file)};
    return RUN_TESTS(tests, argc, argv);
}
