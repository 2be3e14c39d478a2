/* Random sequences of legal calls. Each must succeed, frames must add up, and the picture must be
 * the one that is drawn afresh. */
#include "support/events.h"
#include "support/extremes.h"
#include "support/image.h"
#include "support/wall.h"

#define LATEST (INT64_C(1) << 61)

enum { STREAMS = 4, TILES = 6, OVERLAYS = 4, CALLS_IN_ROUND = 50, ROUNDS = 25 };

typedef struct host {
    vw_wall *wall;
    event_log events;
    vw_clock *clock;
    vw_stream *streams[STREAMS];
    bool closed[STREAMS];
    test_frame *frames[STREAMS];
    vw_id tiles[TILES], overlays[OVERLAYS]; /* may be zero, or gone */
    vw_time now;
} host;

static void assert_ok_or(vw_result result, vw_result excuse)
{
    if (result != excuse)
        assert_ok(result);
}

static vw_stream *some_stream(const host *self)
{
    return self->streams[random_int(0, STREAMS - 1)];
}

static vw_id some_tile(const host *self)
{
    return random_one_in(3) ? vw_stream_tile(some_stream(self))
                            : self->tiles[random_int(0, TILES - 1)];
}

static void renew_stream(host *self, int index)
{
    vw_stream_destroy(self->streams[index]);
    const vw_stream_desc desc = extreme_stream(self->clock);
    assert_ok(vw_stream_create(self->wall, &desc, &self->streams[index]));
    self->closed[index] = false;
}

static void end_stream(host *self)
{
    const int index = random_int(0, STREAMS - 1);
    if (random_one_in(2)) {
        assert_ok(vw_stream_flush(self->streams[index], (vw_flush)random_int(0, 1)));
    } else if (random_one_in(6)) {
        vw_stream_close(self->streams[index]);
        self->closed[index] = true;
    } else {
        renew_stream(self, index);
    }
}

static void give_frame(host *self)
{
    const int index = random_int(0, STREAMS - 1);
    const vw_result room = vw_stream_wait_for_room(self->streams[index], 0);
    CHECK((room == VW_ERROR_CLOSED) == self->closed[index]);
    if (room != VW_OK)
        return;
    /* Deinterlacing needs a run of frames that are alike. */
    if (!self->frames[index] || random_one_in(2)) {
        test_frame_release(self->frames[index]);
        self->frames[index] = extreme_frame();
    }
    extreme_marks marks = {0};
    if (random_one_in(4))
        extreme_fill_marks(&marks);
    vw_frame *desc = &self->frames[index]->desc;
    desc->pts = extreme_time(self->now);
    desc->marks = marks.marks;
    desc->mark_count = marks.count;
    test_frame_give(self->streams[index], self->frames[index], test_random_way());
    desc->marks = NULL;
}

static void set_marks(host *self)
{
    extreme_marks marks;
    extreme_fill_marks(&marks);
    assert_ok(vw_stream_set_marks(some_stream(self), marks.marks, marks.count));
}

static void edit_tile(host *self)
{
    vw_id *tile = &self->tiles[random_int(0, TILES - 1)];
    const vw_tile_desc desc = extreme_tile(random_one_in(10) ? NULL : some_stream(self));
    if (random_one_in(5))
        assert_ok_or(vw_tile_remove(self->wall, some_tile(self)), VW_ERROR_NOT_FOUND);
    else if (vw_tile_set(self->wall, *tile, &desc) != VW_OK)
        assert_ok(vw_tile_add(self->wall, &desc, tile));
}

static void point_at_tile(host *self)
{
    const vw_point point = extreme_point();
    vw_hit hit;
    assert_ok(vw_wall_hit_test(self->wall, point, &hit));
    if (!hit.on_picture)
        return;
    vw_point back;
    assert_ok(vw_tile_source_to_wall(self->wall, hit.tile, hit.source, &back));
    assert_ok(vw_tile_zoom_at(self->wall, hit.tile, point, extreme_real(1e-6, 1e6, 3)));
    assert_ok(vw_tile_pan_by(self->wall, hit.tile, extreme_point()));
    vw_tile_desc desc;
    assert_ok(vw_tile_get(self->wall, hit.tile, &desc));
    assert_ok(vw_tile_set(self->wall, hit.tile, &desc));
}

static void edit_overlay(host *self)
{
    vw_image image = {.width = random_int(1, 9), .height = 7, .straight_alpha = true};
    guarded pixels = guarded_alloc((size_t)image.width * 7 * 4, GUARD_AFTER);
    random_fill(pixels.bytes, pixels.count);
    image.data = pixels.bytes;
    vw_overlay_desc desc = extreme_overlay(&image);
    desc.tile = random_one_in(2) ? some_tile(self) : 0;
    vw_id *overlay = &self->overlays[random_int(0, OVERLAYS - 1)];
    vw_result result = random_one_in(3) ? vw_overlay_remove(self->wall, *overlay)
                                        : vw_overlay_set(self->wall, *overlay, &desc);
    if (result == VW_ERROR_NOT_FOUND)
        result = vw_overlay_add(self->wall, &desc, overlay);
    assert_ok_or(result, VW_ERROR_NOT_FOUND);
    guarded_free(&pixels);
}

static void edit_clock(host *self)
{
    vw_clock *clock = random_one_in(3) ? self->clock : vw_stream_clock(some_stream(self));
    const vw_time position = extreme_time(self->now);
    if (random_one_in(2))
        assert_ok(vw_clock_set(clock, position, extreme_time(self->now)));
    assert_ok(vw_clock_set_paused(clock, random_one_in(4)));
    assert_ok(vw_clock_set_rate(clock, random_one_in(2) ? 1 : extreme_real(0.011, 100, 3)));
    const vw_time reading = vw_clock_position(clock, position);
    CHECK(reading == VW_NO_TIME || (reading >= -LATEST && reading <= LATEST));
}

static void edit_wall(host *self)
{
    int32_t size[2] = {random_int(0, 64), 0};
    size[1] = random_int(0, 48);
    if (random_one_in(12)) {
        const int along = random_int(0, 1);
        size[along] = test_largest_side();
        size[!along] = 1;
    }
    const vw_wall_style style = extreme_style();
    assert_ok(random_one_in(2) ? vw_wall_resize(self->wall, size[0], size[1])
                               : vw_wall_set_style(self->wall, &style));
}

static void draw(host *self)
{
    const vw_time step = random_one_in(100) ? LATEST / 4 : random_int(0, 50) * VW_MILLISECOND;
    self->now = MIN(self->now + step, LATEST);
    assert_ok(vw_wall_draw(self->wall, self->now));
    for (int i = 0; i < STREAMS; i++) {
        const vw_stream_stats stats = test_stream_stats(self->streams[i]);
        assert_int_equal(stats.error, VW_OK);
        assert_int_equal(stats.received,
                         stats.shown + stats.dropped + stats.flushed + (uint64_t)stats.queued);
    }
}

static void take_snapshot(host *self)
{
    vw_image image = {0};
    assert_ok_or(random_one_in(2) ? vw_wall_snapshot(self->wall, &image)
                                  : vw_wall_snapshot_stream(self->wall, some_stream(self), &image),
                 VW_ERROR_STATE);
    vw_image_free(&image);
}

static uint64_t frames_shown(const host *self)
{
    uint64_t shown = 0;
    for (int i = 0; i < STREAMS; i++)
        shown += test_stream_stats(self->streams[i]).shown;
    return shown;
}

/* A new size makes the wall forget its picture, and a loss all that the device held. */
static void compare_with_afresh(host *self, bool lose_device)
{
    const vw_wall_stats stats = test_wall_stats(self->wall);
    const int32_t width = MAX(stats.width, 1), height = MAX(stats.height, 1);
    assert_ok(vw_wall_resize(self->wall, width, height));
    /* The cadence may bring one more frame forward at the same time. */
    for (uint64_t shown = UINT64_MAX; shown != frames_shown(self);) {
        shown = frames_shown(self);
        assert_ok(vw_wall_draw(self->wall, self->now));
    }
    vw_image kept = test_snapshot(self->wall);
    if (lose_device) {
        assert_ok(vw_wall_simulate_loss(self->wall));
        assert_fails(vw_wall_draw(self->wall, self->now), VW_ERROR_DEVICE_LOST, "lost");
    } else {
        assert_ok(vw_wall_resize(self->wall, width == 1 ? 2 : 1, 1));
    }
    assert_ok(vw_wall_draw(self->wall, self->now));
    assert_ok(vw_wall_resize(self->wall, width, height));
    vw_image fresh = test_snapshot(self->wall);
    /* The CPU scales pieces of other sizes then, which round differently. */
    assert_images_match(&kept, &fresh, test_restrictions() & VW_RESTRICT_NO_CPU_SCALING ? 0 : 1);
    vw_image_free(&kept);
    vw_image_free(&fresh);
}

static void run_round(host *self, int round)
{
    static void (*const calls[])(host *) = {
        give_frame, give_frame, give_frame,   give_frame, give_frame,    draw,
        draw,       draw,       edit_tile,    edit_tile,  set_marks,     edit_clock,
        end_stream, edit_wall,  edit_overlay, give_frame, point_at_tile, take_snapshot};
    for (int call = 0; call < CALLS_IN_ROUND; call++) {
        const int which = random_int(0, COUNT_OF(calls) - 1);
        test_context("round %d, call %d, of kind %d", round, call, which);
        calls[which](self);
    }
    test_context("the end of round %d", round);
    compare_with_afresh(self, round == ROUNDS - 5);
}

static void run_a_wall(int number)
{
    host self = {.now = random_one_in(2) ? -LATEST : 0};
    vw_wall_desc desc = test_wall_desc(48, 32);
    desc.frame_rate = number % 2 ? 0 : 60;
    desc.pixels = number % 4 == 3 ? VW_PIXELS_RGB10A2 : VW_PIXELS_RGBA;
    desc.restrictions |= number % 3 ? 0 : VW_RESTRICT_NO_IN_PLACE;
    desc.report_frames = true;
    self.wall = wall_with_events(desc, &self.events);
    assert_ok(vw_clock_create(&self.clock));
    for (int i = 0; i < STREAMS; i++)
        renew_stream(&self, i);
    for (int round = 0; round < ROUNDS; round++)
        run_round(&self, round);
    CHECK(self.events.counts[VW_EVENT_FRAME_PRESENTED] > 0);
    assert_int_equal(self.events.counts[VW_EVENT_DEVICE_RESTORED], 1);

    vw_clock_destroy(self.clock);
    for (int i = 0; i < STREAMS; i++) {
        if (i == number % STREAMS)
            vw_wall_destroy(self.wall);
        vw_stream_destroy(self.streams[i]);
    }
    for (int i = 0; i < STREAMS; i++) {
        CHECK(!self.frames[i] || self.frames[i]->references == 1);
        test_frame_release(self.frames[i]);
    }
}

static void legal_calls_in_any_order_give_the_picture_drawn_afresh(void **state)
{
    (void)state;
    for (int number = 0; number < test_rounds(1); number++)
        run_a_wall(number);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(legal_calls_in_any_order_give_the_picture_drawn_afresh)};
    return RUN_TESTS(tests, argc, argv);
}
