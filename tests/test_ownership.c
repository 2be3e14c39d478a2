/* Who owns frame memory when: lent frames, acquired buffers, and producers on many threads. */
#include <string.h>

#include "os/thread.h"
#include "support/scene.h"

static const vw_color red = {255, 0, 0, 255};

/* A one-colour frame whose memory faults once it has been released. */
typedef struct loan {
    guarded memory;
    atomic_int releases;
} loan;

static void release_loan(void *user)
{
    loan *lent = user;
    if (lent->releases++ == 0)
        guarded_free(&lent->memory);
}

static vw_frame paint(void *memory, int size, vw_color color)
{
    for (int i = 0; i < size * size; i++)
        memcpy((vw_color *)memory + i, &color, sizeof color);
    return (vw_frame){.format = VW_FORMAT_RGBX,
                      .width = size,
                      .height = size,
                      .planes = {memory},
                      .pitches = {4 * size},
                      .pts = VW_NO_TIME};
}

static vw_result lend(vw_stream *stream, loan *lent, vw_color color)
{
    enum { SIZE = 16 };
    lent->memory = guarded_alloc(4 * SIZE * SIZE, GUARD_AFTER);
    lent->releases = 0;
    const vw_frame frame = paint(lent->memory.bytes, SIZE, color);
    return vw_stream_lend(stream, &frame, release_loan, lent);
}

static void settle(vw_wall *wall)
{
    test_draw(wall);
    assert_ok(vw_wall_finish(wall));
    test_draw(wall);
}

static void a_lent_frame_is_kept_until_every_wall_has_replaced_it(void **state)
{
    (void)state;
    vw_wall *first = test_wall(8, 8), *second = test_wall(8, 8);
    vw_stream *stream = test_stream(first);
    assert_ok(vw_tile_add(second, &(vw_tile_desc){.stream = stream}, NULL));
    loan dropped, shown, next;
    assert_ok(lend(stream, &dropped, (vw_color){1, 1, 1, 255}));
    assert_ok(lend(stream, &shown, red));
    settle(first);
    settle(second);
    CHECK(dropped.releases == 1 && shown.releases == 0);

    assert_ok(lend(stream, &next, red));
    settle(first);
    assert_ok(vw_wall_resize(second, 9, 9));
    assert_wall_color(second, red);
    settle(second);
    CHECK(shown.releases == 1 && next.releases == 0);

    vw_stream_destroy(stream);
    test_draw(first);
    test_draw(second);
    CHECK(next.releases == 1);
    vw_wall_destroy(first);
    vw_wall_destroy(second);
    CHECK(dropped.releases == 1 && shown.releases == 1 && next.releases == 1);
}

static void every_loan_is_released_once_however_it_ends(void **state)
{
    (void)state;
    enum { LOANS = 60 };
    loan loans[LOANS];
    for (int round = 0; round < test_rounds(2); round++) {
        vw_wall *wall = test_wall(8, 8);
        vw_stream *stream = test_stream(wall);
        for (int i = 0; i < LOANS; i++) {
            assert_ok(lend(stream, &loans[i], red));
            /* The second half overflows the queue. */
            if (i < LOANS / 2 && random_one_in(2))
                test_draw(wall);
            if (i < LOANS / 2 && random_one_in(6))
                assert_ok(vw_stream_flush(stream, (vw_flush)random_int(0, 1)));
        }
        const vw_stream_stats stats = test_stream_stats(stream);
        assert_int_equal(stats.received, LOANS);
        assert_int_equal(stats.shown + stats.dropped + stats.flushed + (uint64_t)stats.queued,
                         LOANS);
        if (round % 2)
            vw_wall_destroy(wall);
        vw_stream_destroy(stream);
        if (round % 2 == 0)
            vw_wall_destroy(wall);
        for (int i = 0; i < LOANS; i++)
            assert_int_equal(loans[i].releases, 1);
    }
}

static void a_closed_stream_refuses_frames_and_plays_its_queue(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(8, 8);
    vw_stream *stream = test_stream(wall);
    vw_frame frame = {.format = VW_FORMAT_GREY, .width = 8, .height = 8};
    vw_buffer *buffer = NULL, *another = NULL;
    assert_ok(vw_stream_acquire(stream, &frame, &buffer));
    test_push_color(stream, 2, 2, red, VW_NO_TIME);
    vw_stream_close(stream);

    loan refused;
    assert_fails(lend(stream, &refused, red), VW_ERROR_CLOSED, "closed");
    assert_fails(vw_stream_push(stream, &frame), VW_ERROR_CLOSED, "closed");
    assert_fails(vw_stream_commit(stream, &frame, buffer), VW_ERROR_CLOSED, "closed");
    assert_fails(vw_stream_acquire(stream, &frame, &another), VW_ERROR_CLOSED, "closed");
    assert_wall_color(wall, red);
    vw_buffer_release(buffer);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    assert_int_equal(refused.releases, 0);
    guarded_free(&refused.memory);
}

static void check_acquired_planes(const vw_frame *frame, const int32_t asked[VW_MAX_PLANES])
{
    enum { ALIGNMENT = 64, SPARE = 64 };
    const int planes = oracle_format_of(frame)->planes;
    for (int i = 0; i < planes; i++) {
        const oracle_plane plane = oracle_plane_of(frame, i);
        CHECK(frame->planes[i] && (uintptr_t)frame->planes[i] % ALIGNMENT == 0);
        CHECK(asked[i] ? frame->pitches[i] == asked[i] : frame->pitches[i] % ALIGNMENT == 0);
        CHECK(frame->pitches[i] >= plane.row_bytes);
        CHECK(frame->lengths[i] >= (size_t)(plane.pitch * (plane.rows - 1) + plane.row_bytes));
        memset(frame->planes[i], i + 1, (size_t)(plane.pitch * plane.rows) + SPARE);
    }
    for (int i = 0; i < planes; i++) {
        const oracle_plane plane = oracle_plane_of(frame, i);
        CHECK(plane.top[0] == i + 1 && plane.top[plane.pitch * plane.rows + SPARE - 1] == i + 1);
    }
}

static void acquired_planes_are_aligned_and_apart(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(8, 8);
    vw_stream *stream = test_stream(wall);
    for (int round = 0; round < test_rounds(4); round++) {
        EACH_FORMAT (format) {
            test_context("%s, round %d", vw_format_name(format), round);
            vw_frame asked = test_random_desc(format, 300);
            for (int i = 0; i < oracle_format_of(&asked)->planes; i++)
                if (random_one_in(3))
                    asked.pitches[i] = oracle_plane_of(&asked, i).row_bytes + random_int(0, 9);
            vw_frame frame = asked;
            vw_buffer *buffer = NULL;
            assert_ok(vw_stream_acquire(stream, &frame, &buffer));
            check_acquired_planes(&frame, asked.pitches);
            assert_memory_equal(&frame.crop, &asked.crop, sizeof frame.crop);
            vw_buffer_release(buffer);
        }
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void buffers_outlive_their_stream_and_wall(void **state)
{
    (void)state;
    enum { SIZE = 16 };
    vw_wall *wall = test_wall(8, 8);
    vw_stream *stream = test_stream(wall);
    vw_frame committed = {.format = VW_FORMAT_RGBX, .width = SIZE, .height = SIZE};
    vw_frame unused = committed;
    vw_buffer *committed_buffer = NULL, *unused_buffer = NULL;
    assert_ok(vw_stream_acquire(stream, &committed, &committed_buffer));
    assert_ok(vw_stream_acquire(stream, &unused, &unused_buffer));
    committed = paint(committed.planes[0], SIZE, red);
    assert_ok(vw_stream_commit(stream, &committed, committed_buffer));
    assert_wall_color(wall, red);
    /* A decoder goes on reading its reference frames, long after they were shown. */
    for (int i = 0; i < 10; i++) {
        test_push_color(stream, SIZE, SIZE, (vw_color){0, 0, 9, 255}, VW_NO_TIME);
        settle(wall);
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);

    paint(unused.planes[0], SIZE, (vw_color){0});
    const vw_image kept = {.data = committed.planes[0], .width = SIZE, .height = SIZE};
    assert_rect_color(&kept, ((vw_rect){0, 0, SIZE, SIZE}), red, 0);
    vw_buffer_release(unused_buffer);
    vw_buffer_release(committed_buffer);
}

enum { PRODUCERS = 6, PRODUCED_SIZE = 32, SHOWN_SIZE = 8 };

typedef struct producer {
    vw_stream *stream;
    int frames;
    vw_result result;
    atomic_int loans;
    atomic_bool finished;
    vw_color steady[PRODUCED_SIZE * PRODUCED_SIZE];
} producer;

static void count_release(void *user)
{
    ((producer *)user)->loans--;
}

static vw_result produce_one(producer *self, int index)
{
    const vw_color color = {(uint8_t)index, (uint8_t)(index * 7), 200, 255};
    vw_color pixels[PRODUCED_SIZE * PRODUCED_SIZE];
    vw_frame frame = paint(pixels, PRODUCED_SIZE, color);
    if (index % 3 == 0)
        return vw_stream_push(self->stream, &frame);
    if (index % 3 == 1) {
        self->loans++;
        frame.planes[0] = self->steady;
        return vw_stream_lend(self->stream, &frame, count_release, self);
    }
    vw_buffer *buffer = NULL;
    TRY(vw_stream_acquire(self->stream, &frame, &buffer));
    paint(frame.planes[0], PRODUCED_SIZE, color);
    const vw_result result = vw_stream_commit(self->stream, &frame, buffer);
    vw_buffer_release(buffer);
    return result;
}

static void produce(void *user)
{
    producer *self = user;
    for (int i = 0; i < self->frames && self->result == VW_OK; i++) {
        self->result = produce_one(self, i);
        if (i % 8 == 0)
            os_sleep_until(os_deadline(VW_MILLISECOND));
    }
    self->finished = true;
}

/* Every frame is of one colour, so a mixture was overwritten while it was being read. */
static void check_untorn(vw_wall *wall)
{
    vw_image image = test_snapshot(wall);
    for (int x = 0; x < image.width; x += SHOWN_SIZE) {
        const test_pixel corner = test_pixel_at(&image, x, 0);
        const vw_color color = {(uint8_t)corner.channels[0], (uint8_t)corner.channels[1],
                                (uint8_t)corner.channels[2], 255};
        assert_rect_color(&image, ((vw_rect){x, 0, SHOWN_SIZE, SHOWN_SIZE}), color, 0);
    }
    vw_image_free(&image);
}

static void many_threads_give_frames_while_the_wall_draws(void **state)
{
    (void)state;
    static producer producers[PRODUCERS];
    vw_wall_desc desc = test_wall_desc(PRODUCERS / 2 * SHOWN_SIZE, SHOWN_SIZE);
    desc.manual = false;
    desc.frame_rate = 500;
    vw_wall *wall = test_wall_from(&desc);
    assert_ok(vw_wall_set_style(wall, &(vw_wall_style){.rows = 1}));
    for (int i = 0; i < PRODUCERS; i++) {
        producers[i].stream = i % 2 ? producers[i - 1].stream : test_stream(wall);
        producers[i].frames = test_rounds(1500);
        paint(producers[i].steady, PRODUCED_SIZE, red);
        test_push_color(producers[i].stream, 1, 1, red, VW_NO_TIME);
    }
    check_untorn(wall);

    os_thread *threads[PRODUCERS];
    for (int i = 0; i < PRODUCERS; i++)
        assert_ok(os_thread_start("producer", produce, &producers[i], &threads[i]));
    for (int i = 0; i < PRODUCERS; i++) {
        do
            check_untorn(wall);
        while (!producers[i].finished);
        os_thread_join(threads[i]);
        assert_int_equal(producers[i].result, VW_OK);
    }
    vw_wall_destroy(wall);
    for (int i = 0; i < PRODUCERS; i += 2) {
        const vw_stream_stats stats = test_stream_stats(producers[i].stream);
        assert_int_equal(stats.received, 2 * (producers[i].frames + 1));
        assert_int_equal(stats.shown + stats.dropped + (uint64_t)stats.queued, stats.received);
        vw_stream_destroy(producers[i].stream);
        CHECK(producers[i].loans == 0 && producers[i + 1].loans == 0);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(a_lent_frame_is_kept_until_every_wall_has_replaced_it),
        TEST(every_loan_is_released_once_however_it_ends),
        TEST(a_closed_stream_refuses_frames_and_plays_its_queue),
        TEST(acquired_planes_are_aligned_and_apart),
        TEST(buffers_outlive_their_stream_and_wall),
        TEST(many_threads_give_frames_while_the_wall_draws),
    };
    return RUN_TESTS(tests, argc, argv);
}
