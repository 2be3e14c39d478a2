/* Standard input: a pipe, which cannot go back and may stall, and a redirected file. */
#include "media/support/clips.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#ifdef _WIN32
#define pipe(ends) _pipe(ends, 4096, _O_BINARY)
#endif

enum { RAW_FRAME_BYTES = 64 * 48 * 3 / 2 };

typedef struct writer {
    char bytes[1 << 20];
    size_t count;
    int end;
    os_thread *thread;
} writer;

static writer pump;

static void write_all(void *user)
{
    (void)user;
    for (size_t done = 0; done < pump.count;) {
        const long wrote = (long)write(pump.end, pump.bytes + done, (unsigned)(pump.count - done));
        done = wrote > 0 ? done + (size_t)wrote : pump.count;
    }
    close(pump.end);
}

static void make_pipe(const char *name)
{
    FILE *file = fopen(clip(name), "rb");
    CHECK(file);
    pump.count = fread(pump.bytes, 1, sizeof pump.bytes, file);
    (void)fclose(file);
    int ends[2];
    CHECK(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) >= 0);
    close(ends[0]);
    pump.end = ends[1];
}

static void start_pipe(const char *name)
{
    test_context("%s", name);
    make_pipe(name);
    assert_ok(os_thread_start("writer", write_all, NULL, &pump.thread));
}

static void finish_pipe(void)
{
    char rest[4096];
    while (read(STDIN_FILENO, rest, sizeof rest) > 0) {
    }
    os_thread_join(pump.thread);
}

static vw_media_desc from_standard_input(const char *name, vw_time start)
{
    const bool raw = strstr(name, ".yuv") != NULL;
    return (vw_media_desc){.input = "-",
                           .raw_format = raw ? VW_FORMAT_I420 : VW_FORMAT_NONE,
                           .raw_width = raw ? 64 : 0,
                           .raw_height = raw ? 48 : 0,
                           .paused = true,
                           .start = start};
}

static void a_pipe_is_read_onwards_to_the_exact_picture(void **state)
{
    (void)state;
    static const char *const names[] = {"numbered.yuv", "numbered.y4m", "numbered.h264",
                                        "numbered.ts",  "numbered.mkv", "numbered.mp4"};
    vw_wall *wall = test_wall(64, 48);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        start_pipe(names[i]);
        vw_media *media = open_media(wall, from_standard_input(names[i], 61 * FRAME));
        assert_int_equal(frame_of(wall, media), 61);
        CHECK(!status_of(media)->seekable);
        assert_fails(vw_media_seek(media, 0), VW_ERROR_UNSUPPORTED, "standard input");
        assert_fails(vw_media_step(media, -1), VW_ERROR_UNSUPPORTED, "cannot go back");
        assert_ok(vw_media_step(media, 2));
        assert_int_equal(frame_of(wall, media), 63);

        assert_ok(vw_media_set_loop(media, true));
        assert_ok(vw_media_seek(media, 500 * FRAME));
        assert_int_equal(frame_of(wall, media), 99);
        PLAY_UNTIL(wall, status_of(media)->state == VW_MEDIA_ENDED);
        assert_string_equal(status_of(media)->message, "");
        vw_media_close(media);
        finish_pipe();
    }
    vw_wall_destroy(wall);
}

static void a_pipe_shorter_than_a_frame_is_refused(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = NULL;
    start_pipe("short.yuv");
    const vw_media_desc desc = from_standard_input("short.yuv", 0);
    assert_fails(vw_media_open(wall, &desc, &media), VW_ERROR_DATA,
                 "standard input: it is shorter than one frame");
    finish_pipe();
    vw_wall_destroy(wall);
}

static void a_redirected_file_loops(void **state)
{
    (void)state;
    const int file = open(clip("numbered.mkv"), O_RDONLY);
    CHECK(file >= 0 && dup2(file, STDIN_FILENO) >= 0);
    close(file);
    vw_wall *wall = test_wall(64, 48);
    vw_media_desc desc = from_standard_input("numbered.mkv", 207 * FRAME);
    desc.loop = true;
    vw_media *media = open_media(wall, desc);
    assert_int_equal(frame_of(wall, media), 7);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void note_closing(void *closed, const vw_media_event *event)
{
    *(atomic_bool *)closed = event->kind == VW_MEDIA_EVENT_CLOSED;
}

static void a_stalled_pipe_shows_what_came_and_closes(void **state)
{
    (void)state;
    static atomic_bool closed;
    vw_wall *wall = test_wall(64, 48);
    make_pipe("numbered.yuv");
    vw_media_desc desc = from_standard_input("numbered.yuv", 0);
    desc.paused = false;
    desc.no_wait = true;
    desc.on_event = note_closing;
    desc.user = &closed;
    vw_media *media = open_media(wall, desc);
    assert_fails(vw_media_wait(media, FRAME), VW_ERROR_TIMEOUT, "no picture yet");
    for (int frame = 0; frame < 3; frame++) {
        CHECK(write(pump.end, pump.bytes + frame * RAW_FRAME_BYTES, RAW_FRAME_BYTES) > 0);
        PLAY_UNTIL(wall, stats_of(media).shown && frame_showing(wall, media) == frame);
    }
    vw_media_close(media);
    close(pump.end);
    PLAY_UNTIL(wall, closed);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(a_pipe_is_read_onwards_to_the_exact_picture),
                                       TEST(a_pipe_shorter_than_a_frame_is_refused),
                                       TEST(a_redirected_file_loops),
                                       TEST(a_stalled_pipe_shows_what_came_and_closes)};
    return RUN_TESTS(tests, argc, argv);
}
