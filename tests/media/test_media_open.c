/* Opening: names, bad input, bad arguments, and secrets in URLs. */
#include "media/support/clips.h"

static void count_event(void *count, const vw_media_event *event)
{
    (void)event;
    ++*(int *)count;
}

static void assert_refused(vw_media_desc desc, vw_result result, const char *cause)
{
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = NULL;
    int events = 0;
    desc.on_event = count_event;
    desc.user = &events;
    test_context("%s", desc.input);
    assert_fails(vw_media_open(wall, &desc, &media), result, cause);
    if (result != VW_ERROR_ARGUMENT)
        assert_says(vw_last_error(), desc.input);
    CHECK(media == NULL && events == 0);
    vw_hit hit;
    assert_ok(vw_wall_hit_test(wall, (vw_point){32, 24}, &hit));
    CHECK(hit.tile == 0);
    vw_wall_destroy(wall);
}

static void bad_files_are_named_with_the_cause(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        vw_result result;
        const char *cause;
    } cases[] = {{"absent.mp4", VW_ERROR_NOT_FOUND, "no such file"},
                 {"empty.mp4", VW_ERROR_DATA, "it is empty"},
                 {"text.mp4", VW_ERROR_DATA, "cannot be decoded"},
                 {"text.txt", VW_ERROR_DATA, "cannot be decoded"},
                 {"no-index.mp4", VW_ERROR_DATA, "cannot be decoded"},
                 {"sound-only.wav", VW_ERROR_DATA, "no video"},
                 {"folder.mp4", VW_ERROR_IO, "folder.mp4: "},
                 {"huge.y4m", VW_ERROR_LIMIT, "20000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused((vw_media_desc){.input = clip(cases[i].name)}, cases[i].result,
                       cases[i].cause);
    assert_refused((vw_media_desc){.input = clip("short.yuv"),
                                   .raw_format = VW_FORMAT_I420,
                                   .raw_width = 64,
                                   .raw_height = 48},
                   VW_ERROR_DATA, "shorter than one frame: 4607 bytes");
    assert_refused((vw_media_desc){.input = clip("short.mp4"), .subtitle_file = clip("absent.srt")},
                   VW_ERROR_NOT_FOUND, "absent.srt");
}

static void bad_fields_are_named(void **state)
{
    (void)state;
    static const struct {
        vw_media_desc desc;
        const char *field;
    } cases[] = {
        {{.input = ""}, "input"},
        {{.input = "a", .kind = 9}, "kind"},
        {{.input = "a", .matrix = 9}, "matrix"},
        {{.input = "a", .range = 9}, "range"},
        {{.input = "a", .sound = 9}, "sound"},
        {{.input = "a", .frozen_after = -1}, "frozen_after"},
        {{.input = "a", .substream = "b"}, "substream"},
        {{.input = "a", .raw_width = 4}, "raw_format"},
        {{.input = "a", .raw_format = VW_FORMAT_I420}, "raw_width"},
        {{.input = "a", .raw_format = 1, .raw_width = 2, .raw_height = 2, .raw_rate = -1},
         "raw_rate"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i].desc, VW_ERROR_ARGUMENT, cases[i].field);

    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_still(wall, "short.mp4", 0);
    assert_fails(vw_media_set_speed(media, 0), VW_ERROR_ARGUMENT, "speed");
    assert_fails(vw_media_set_volume(media, -1), VW_ERROR_ARGUMENT, "volume");
    assert_fails(vw_media_seek(NULL, 0), VW_ERROR_ARGUMENT, "media");
    assert_fails(vw_media_set_tile(media, 12345), VW_ERROR_NOT_FOUND, "tile");
    vw_media_close(media);
    vw_media_close(NULL);
    vw_wall_destroy(wall);
}

static void failure_in_the_background_becomes_the_state(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media =
        open_media(wall, (vw_media_desc){.input = clip("empty.mp4"), .no_wait = true});
    assert_fails(vw_media_wait(media, PATIENCE), VW_ERROR_DATA, "empty.mp4: it is empty");
    CHECK(status_of(media)->state == VW_MEDIA_FAILED);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void odd_names_are_just_names(void **state)
{
    (void)state;
    static const char *const names[] = {
#ifndef _WIN32
        "concat:12:30.mp4",
#endif
        "vidéo 视频 100%.mp4"};
    vw_wall *wall = test_wall(64, 48);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        vw_media *media = open_still(wall, names[i], 3 * FRAME);
        assert_int_equal(frame_of(wall, media), 3);
        assert_string_equal(status_of(media)->name, names[i]);
        vw_media_close(media);
    }
    /* Not the first of a series, which is grey. */
    vw_media *media = open_still(wall, "shot%d.png", 0);
    vw_image picture = picture_of(wall, media);
    assert_pixel(&picture, 8, 8, ((vw_color){200, 40, 40, 255}), 2);
    vw_image_free(&picture);
    vw_media_close(media);
    vw_wall_destroy(wall);
    assert_refused((vw_media_desc){.input = "pipe:0"}, VW_ERROR_NOT_FOUND, "no such file");
}

static void secrets_are_taken_out_of_urls(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"rtsp://admin:hunter2@door:554/main", "rtsp://door:554/main"},
        {"rtsp://admin:p@ss/w?rd#@door/main", "rtsp://door/main"},
        {"rtsp://admin:a/b=c d@door/main", "rtsp://door/main"},
        {"rtsp://admin:123/456@door/main", "rtsp://door/main"},
        {"rtsp://admin:pw@[::1]:554/a", "rtsp://[::1]:554/a"},
        {"http://door:80/a?mail=me@home&Password=a b&n=1",
         "http://door:80/a?mail=me@home&Password=***&n=1"},
        {"https://door/a?access_token=abc", "https://door/a?access_token=***"},
        {"rtsp://door/user=admin&password=abc&channel=1",
         "rtsp://door/user=admin&password=***&channel=1"},
        {"rtsp://door:554/user=admin&password=a@b&c&channel=1&stream=0.sdp",
         "rtsp://door:554/user=admin&password=***&channel=1&stream=0.sdp"},
        {"rtsp://door:554/user=admin_password=a_b&c=d_channel=12_stream=0.sdp?real_stream",
         "rtsp://door:554/user=admin_password=***_channel=12_stream=0.sdp?real_stream"},
        {"rtsp://door/cam/realmonitor?channel=1&authbasic=YTpi",
         "rtsp://door/cam/realmonitor?channel=1&authbasic=***"},
        {"http://door/snap.cgi?u=admin&p=abc&loop=1", "http://door/snap.cgi?u=admin&p=***&loop=1"},
        {"http://relay/?src=rtsp%3A%2F%2Fadmin%3Aa%2540b%40door%2Fmain&n=1",
         "http://relay/?src=rtsp%3A%2F%2F***%40door%2Fmain&n=1"},
        {"http://relay/rtsp%3a//admin%3aabc%40door/main", "http://relay/rtsp%3a//***%40door/main"},
        {"http://relay/?src=rtsp://admin:abc%40door", "http://relay/?src=rtsp://***%40door"},
        {"http://a/?b=rtsp%253A%252F%252Fc%253Ad%2540e",
         "http://a/?b=rtsp%253A%252F%252F***%2540e"},
        {"http://relay/?src=http%3A%2F%2Fdoor%2Fa%3Fpwd%3Da%2526b%253D%26n%3D1&m=2",
         "http://relay/?src=http%3A%2F%2Fdoor%2Fa%3Fpwd%3D***%26n%3D1&m=2"},
        {"http://relay/?src=http%3A%2F%2Fdoor%2Fa%3Fpwd%3Da%40b&m=2",
         "http://relay/?src=http%3A%2F%2F***&m=2"},
        {"http://relay/?src=rtsp://door&pwd=a@b", "http://relay/?src=rtsp://***"},
        {"see rtsp%3A%2F%2Fa%3Ab%40c too", "see rtsp%3A%2F%2F***%40c too"},
        {"http://relay:1984/play?src=rtsp://admin:hunter2@door/main&n=1",
         "http://relay:1984/play?src=rtsp://***@door/main&n=1"},
        {"rtsp://a:b@c/d?e=f,rtsp://g:h@i/j", "rtsp://c/d?e=f,rtsp://***@i/j"},
        {"see rtsp://a:b@c/d and srt://e?passphrase=f too",
         "see rtsp://c/d and srt://e?passphrase=*** too"},
        {"C:\\films\\me@home token=1.mp4", "C:\\films\\me@home token=1.mp4"},
    };
    char text[128];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vw_media_redact(cases[i][0], text, sizeof text);
        assert_string_equal(text, cases[i][1]);
    }
    vw_media_redact("a视频", text, 6);
    assert_string_equal(text, "a视");
}

static void a_mistyped_url_keeps_its_password_too(void **state)
{
    (void)state;
    static const char *const inputs[][2] = {
        {"rtsp:/admin:hunter2@door/a", ":***@door"},
        {"admin:hunter2@door", ":***@door"},
        {"rtsp//admin:hunter2pw=@door/a", "admin:***"},
        {"door:554/user=admin&password=a@hunter2&channel=1", "door:***"},
        {"door/user=admin&password=a@hunter2&channel=1", "password=***&channel=1"}};
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = NULL;
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        CHECK(vw_media_open(wall, &(vw_media_desc){.input = inputs[i][0]}, &media) != VW_OK);
        assert_says(vw_last_error(), inputs[i][1]);
        CHECK(!strstr(vw_last_error(), "hunter2"));
    }
    vw_wall_destroy(wall);
}

static void urls_are_cameras_unless_they_name_a_file(void **state)
{
    (void)state;
    CHECK(vw_media_kind_of("RTSP://door/a.mp4") == VW_MEDIA_CAMERA);
    CHECK(vw_media_kind_of("http://door/video.cgi?as=.mp4") == VW_MEDIA_CAMERA);
    CHECK(vw_media_kind_of("https://site/film.MKV?x=1") == VW_MEDIA_FILE);
    CHECK(vw_media_kind_of("C://films/a") == VW_MEDIA_FILE);
    CHECK(vw_media_kind_of("rtsp:door") == VW_MEDIA_FILE);
    CHECK(vw_media_kind_of("-") == VW_MEDIA_FILE);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(bad_files_are_named_with_the_cause),
                                       TEST(bad_fields_are_named),
                                       TEST(failure_in_the_background_becomes_the_state),
                                       TEST(odd_names_are_just_names),
                                       TEST(secrets_are_taken_out_of_urls),
                                       TEST(a_mistyped_url_keeps_its_password_too),
                                       TEST(urls_are_cameras_unless_they_name_a_file)};
    return RUN_TESTS(tests, argc, argv);
}
