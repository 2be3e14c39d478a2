/* Text subtitles, embedded and beside the file. */
#include "media/support/clips.h"

#include <stdatomic.h>

static const char *const first_line = "Grüße 你好";
static const char *const second_line = "A long one,\nin two lines";

static void each_kind_gives_plain_text_at_its_time(void **state)
{
    (void)state;
    static const char *const names[] = {"subtitled.mkv", "subtitled.mp4", "beside.srt.mp4",
                                        "beside.ass.mp4", "beside.vtt.mp4"};
    vw_wall *wall = test_wall(64, 48);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        /* Two key frames after the line began. */
        vw_media *media = open_still(wall, names[i], 3500 * VW_MILLISECOND);
        CHECK(status_of(media)->has_subtitles);
        CHECK((vw_media_subtitle_file(media) != NULL) == (names[i][0] == 'b'));
        assert_string_equal(subtitle_of(media), second_line);

        const struct {
            int milliseconds;
            const char *text;
        } moments[] = {{499, ""}, {500, first_line}, {1000, ""}, {1200, second_line}, {3950, ""}};
        for (size_t m = 0; m < COUNT_OF(moments); m++) {
            assert_ok(vw_media_seek(media, moments[m].milliseconds * VW_MILLISECOND));
            assert_int_equal(frame_of(wall, media), moments[m].milliseconds / 40);
            assert_string_equal(subtitle_of(media), moments[m].text);
        }
        vw_media_close(media);
    }
    vw_wall_destroy(wall);
}

static void they_show_at_the_foot_of_the_tile_unless_hidden(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(320, 240);
    vw_media *media = open_still(wall, "subtitled.mkv", 2 * VW_SECOND);
    vw_image with = test_draw_and_snapshot(wall);
    assert_ok(vw_media_hide_subtitles(media, true));
    vw_image without = test_draw_and_snapshot(wall);
    assert_string_equal(subtitle_of(media), second_line);

    const test_difference text = test_compare(&with, &without, 40);
    CHECK(text.count > 100 && text.bounds.y > 160 && text.bounds.y + text.bounds.height < 240);
    assert_near(text.bounds.x + text.bounds.width / 2.0, 160, 4);
    vw_image_free(&with);
    vw_image_free(&without);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void note_line(void *seen, const vw_media_event *event)
{
    if (event->kind == VW_MEDIA_EVENT_SUBTITLE && strcmp(event->text, second_line) == 0)
        *(atomic_bool *)seen = true;
}

static void a_named_file_wins_and_reaches_the_host_while_playing(void **state)
{
    (void)state;
    static atomic_bool seen;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_media(wall, (vw_media_desc){.input = clip("latin1.mp4"),
                                                       .subtitle_file = clip("lines.srt"),
                                                       .start = VW_SECOND,
                                                       .on_event = note_line,
                                                       .user = &seen});
    PLAY_UNTIL(wall, seen);
    assert_string_equal(status_of(media)->message, "");
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void another_encoding_is_reported_and_the_video_plays(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_still(wall, "latin1.mp4", 15 * FRAME);
    assert_int_equal(frame_of(wall, media), 15);
    assert_says(status_of(media)->message, "UTF-8");
    vw_media_close(media);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(each_kind_gives_plain_text_at_its_time),
                                       TEST(they_show_at_the_foot_of_the_tile_unless_hidden),
                                       TEST(a_named_file_wins_and_reaches_the_host_while_playing),
                                       TEST(another_encoding_is_reported_and_the_video_plays)};
    return RUN_TESTS(tests, argc, argv);
}
