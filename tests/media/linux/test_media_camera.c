/* Cameras that are killed, frozen, resized and missing, on a real RTSP server. */
#include "media/support/servers.h"

#include <signal.h>
#include <stdatomic.h>

static server rtsp;

static void need_server(void)
{
    if (!rtsp.process)
        start_server(&rtsp);
}

static vw_media *open_camera(vw_wall *wall, const char *path)
{
    return open_media(wall, (vw_media_desc){.input = camera_url(&rtsp, path)});
}

static void await_state(vw_wall *wall, vw_media *media, vw_media_state state)
{
    test_context("awaiting state %d", (int)state);
    PLAY_UNTIL(wall, status_of(media)->state == state);
}

static void assert_moving(vw_wall *wall, vw_media *media, int width)
{
    await_state(wall, media, VW_MEDIA_PLAYING);
    const uint64_t shown = stats_of(media).shown;
    PLAY_UNTIL(wall, stats_of(media).shown > shown + 3 && stats_of(media).width == width);
}

/* The pictures are flat from top to bottom, so anything else was written over them. */
static bool has_writing(vw_wall *wall, vw_media *media)
{
    vw_placement place;
    assert_ok(vw_tile_get_placement(wall, vw_stream_tile(vw_media_stream(media)), &place));
    vw_image image = test_snapshot(wall);
    const vw_rect tile = place.tile;
    int marked = 0;
    for (int x = tile.x; x < tile.x + tile.width; x++)
        marked += test_pixel_at(&image, x, tile.y + tile.height / 2).channels[1] >
                  test_pixel_at(&image, x, tile.y + 2).channels[1] + 60;
    vw_image_free(&image);
    return marked > 5;
}

static void a_missing_camera_troubles_its_own_tile_and_joins_later(void **state)
{
    (void)state;
    need_server();
    const pid_t there = start_camera(&rtsp, "there", "camera.mp4");
    vw_wall *wall = test_wall(640, 240);
    vw_media *present = open_camera(wall, "there");
    vw_media *missing = open_camera(wall, "late");
    await_state(wall, missing, VW_MEDIA_RECONNECTING);
    assert_fails(vw_media_wait(missing, PATIENCE), VW_ERROR_NOT_FOUND, "no such stream");
    assert_moving(wall, present, 128);
    PLAY_UNTIL(wall, has_writing(wall, missing) && !has_writing(wall, present));

    const pid_t late = start_camera(&rtsp, "late", "camera.mp4");
    assert_moving(wall, missing, 128);
    PLAY_UNTIL(wall, !has_writing(wall, missing));
    CHECK(status_of(missing)->reconnects == 0 && status_of(missing)->message[0] == '\0');
    assert_fails(vw_media_seek(present, 0), VW_ERROR_UNSUPPORTED, "camera");
    vw_media_close(present);
    vw_media_close(missing);
    vw_wall_destroy(wall);
    kill_process(there);
    kill_process(late);
}

static void a_killed_camera_keeps_its_picture_and_returns_at_another_size(void **state)
{
    (void)state;
    need_server();
    pid_t camera = start_camera(&rtsp, "killed", "camera.mp4");
    vw_wall *wall = test_wall(320, 240);
    vw_media *media = open_camera(wall, "killed");
    assert_moving(wall, media, 128);

    kill_process(camera);
    await_state(wall, media, VW_MEDIA_RECONNECTING);
    assert_says(status_of(media)->message, "Reconnecting");
    PLAY_UNTIL(wall, has_writing(wall, media));
    assert_int_equal(stats_of(media).width, 128);
    camera = start_camera(&rtsp, "killed", "camera-large.mp4");
    assert_moving(wall, media, 320);
    assert_int_equal(status_of(media)->reconnects, 1);

    kill_process(rtsp.process);
    kill_process(camera);
    PLAY_UNTIL(wall, strstr(status_of(media)->message, "refused"));
    start_server(&rtsp);
    camera = start_camera(&rtsp, "killed", "camera-hevc.mp4");
    assert_moving(wall, media, 128);
    assert_int_equal(status_of(media)->reconnects, 2);
    assert_string_equal(status_of(media)->codec, "hevc");
    vw_media_close(media);
    vw_wall_destroy(wall);
    kill_process(camera);
}

static void a_frozen_camera_says_so_and_comes_back_live(void **state)
{
    (void)state;
    need_server();
    const pid_t cameras[] = {start_camera(&rtsp, "frozen", "camera.mp4"),
                             start_camera(&rtsp, "fine", "camera.mp4")};
    vw_wall *wall = test_wall(640, 240);
    vw_media *frozen = open_camera(wall, "frozen");
    vw_media *fine = open_camera(wall, "fine");
    assert_moving(wall, frozen, 128);

    kill(cameras[0], SIGSTOP);
    await_state(wall, frozen, VW_MEDIA_FROZEN);
    assert_says(status_of(frozen)->message, "Frozen");
    assert_moving(wall, fine, 128);
    PLAY_UNTIL(wall, has_writing(wall, frozen) && !has_writing(wall, fine));

    /* It now sends all that it missed, over two seconds of it, in a burst. */
    const int last = frame_showing(wall, frozen);
    const uint64_t received = stats_of(frozen).received;
    kill(cameras[0], SIGCONT);
    PLAY_UNTIL(wall, frame_showing(wall, frozen) != last);
    const vw_stream_stats stats = stats_of(frozen);
    const int passed = (frame_showing(wall, frozen) - last + 200) % 200;
    CHECK(passed > (int)(stats.received - received) - stats.queued);
    assert_moving(wall, frozen, 128);
    PLAY_UNTIL(wall, !has_writing(wall, frozen));

    vw_media_close(frozen);
    vw_media_close(fine);
    vw_wall_destroy(wall);
    kill_process(cameras[0]);
    kill_process(cameras[1]);
}

static void joining_in_mid_gop_shows_nothing_before_a_key_frame(void **state)
{
    (void)state;
    need_server();
    const pid_t camera = start_camera(&rtsp, "joined", "camera-hevc.mp4");
    vw_wall *wall = test_wall(64, 48);
    vw_media *early = open_camera(wall, "joined");
    assert_moving(wall, early, 128);

    vw_media *late = open_camera(wall, "joined");
    PLAY_UNTIL(wall, stats_of(late).shown > 0);
    /* A key frame comes every fifty, and this one is as far past it as there were frames. */
    const vw_stream_stats stats = stats_of(late);
    if (stats.received < 50)
        CHECK(frame_showing(wall, late) % 50 < (int)stats.received + 25);
    PLAY_UNTIL(wall, frame_showing(wall, late) == frame_showing(wall, early));
    assert_int_equal(status_of(late)->decode_errors, 0);
    vw_media_close(early);
    vw_media_close(late);
    vw_wall_destroy(wall);
    kill_process(camera);
}

static void await_feed(vw_wall *wall, vw_media *media, int width)
{
    PLAY_UNTIL(wall, (CHECK(stats_of(media).format != VW_FORMAT_NONE),
                      CHECK(status_of(media)->state == VW_MEDIA_PLAYING),
                      stats_of(media).width == width));
    CHECK(status_of(media)->on_substream == (width == 128));
}

static void the_substream_plays_while_the_tile_is_small(void **state)
{
    (void)state;
    need_server();
    const pid_t small = start_camera(&rtsp, "small", "camera.mp4");
    const pid_t large = start_camera(&rtsp, "large", "camera-large.mp4");
    vw_wall *wall = test_wall(128, 96);
    vw_media *media = open_media(wall, (vw_media_desc){.input = camera_url(&rtsp, "large"),
                                                       .substream = camera_url(&rtsp, "small"),
                                                       .frozen_after = PATIENCE});
    assert_moving(wall, media, 128);
    assert_ok(vw_wall_resize(wall, 320, 240));
    await_feed(wall, media, 320);
    assert_ok(vw_media_set_feed(media, VW_FEED_SUBSTREAM));
    await_feed(wall, media, 128);
    assert_int_equal(status_of(media)->reconnects, 0);

    assert_ok(vw_wall_resize(wall, 128, 96));
    assert_ok(vw_media_set_feed(media, VW_FEED_AUTO));
    kill_process(small);
    PLAY_UNTIL(wall, stats_of(media).width == 320);
    vw_media_close(media);
    vw_wall_destroy(wall);
    kill_process(large);
}

static void a_camera_can_be_heard_and_paused(void **state)
{
    (void)state;
    need_server();
    const pid_t camera = start_camera(&rtsp, "heard", "camera.mp4");
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_camera(wall, "heard");
    assert_moving(wall, media, 128);
    CHECK(status_of(media)->has_sound && !status_of(media)->audible);
    assert_ok(vw_media_set_sound(media, true));
    PLAY_UNTIL(wall, status_of(media)->audible);

    assert_ok(vw_media_set_paused(media, true));
    const int held = frame_of(wall, media);
    const uint64_t received = stats_of(media).received;
    PLAY_UNTIL(wall, stats_of(media).received > received + 10);
    assert_int_equal(frame_showing(wall, media), held);
    assert_ok(vw_media_set_paused(media, false));
    assert_moving(wall, media, 128);
    vw_media_close(media);
    vw_wall_destroy(wall);
    kill_process(camera);
}

static void close_when_frozen(void *closed, const vw_media_event *event)
{
    if (event->kind == VW_MEDIA_EVENT_CLOSED)
        *(atomic_bool *)closed = true;
    else if (event->state == VW_MEDIA_FROZEN)
        vw_media_close(event->media);
}

static void closes_from_its_callback_during_a_stalled_read(void **state)
{
    (void)state;
    static atomic_bool closed;
    need_server();
    const pid_t camera = start_camera(&rtsp, "stalled", "camera.mp4");
    vw_wall *wall = test_wall(64, 48);
    vw_media *witness = open_camera(wall, "stalled");
    (void)open_media(wall, (vw_media_desc){.input = camera_url(&rtsp, "stalled"),
                                           .frozen_after = VW_MILLISECOND,
                                           .on_event = close_when_frozen,
                                           .user = &closed});
    assert_moving(wall, witness, 128);
    PLAY_UNTIL(wall, closed);
    kill(camera, SIGSTOP);
    vw_media_close(witness);
    vw_wall_destroy(wall);
    kill_process(camera);
}

static void a_camera_with_a_substream_takes_masks_only_in_fractions(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    const vw_media_desc desc = {
        .input = "missing-main", .substream = "missing-sub", .kind = VW_MEDIA_CAMERA};
    vw_media *media = NULL;
    assert_ok(vw_media_open(wall, &desc, &media));
    vw_mark marks[] = {{.kind = VW_MARK_BOX, .area = {0, 0, 1, 1}},
                       {.kind = VW_MARK_MASK, .area = {0, 0, 1, 1}}};
    assert_fails(vw_stream_set_marks(vw_media_stream(media), marks, 2), VW_ERROR_ARGUMENT,
                 "marks[1] is a mask in pixels");
    marks[1].unit = VW_UNIT_FRACTION;
    assert_ok(vw_stream_set_marks(vw_media_stream(media), marks, 2));
    vw_media_close(media);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(a_camera_with_a_substream_takes_masks_only_in_fractions),
        TEST(a_missing_camera_troubles_its_own_tile_and_joins_later),
        TEST(a_killed_camera_keeps_its_picture_and_returns_at_another_size),
        TEST(a_frozen_camera_says_so_and_comes_back_live),
        TEST(joining_in_mid_gop_shows_nothing_before_a_key_frame),
        TEST(the_substream_plays_while_the_tile_is_small),
        TEST(a_camera_can_be_heard_and_paused),
        TEST(closes_from_its_callback_during_a_stalled_read)};
    return RUN_TESTS(tests, argc, argv);
}
