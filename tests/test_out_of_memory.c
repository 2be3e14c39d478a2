/* Each allocation of each call fails in turn. A failed call changes nothing, the picture comes
 * right, and nothing leaks. */
#include <string.h>

#include "support/events.h"
#include "support/failing_memory.h"
#include "support/frames.h"
#include "support/wall.h"

typedef struct host {
    vw_wall *wall;
    event_log events;
    vw_clock *clock;
    vw_stream *camera, *file;
    vw_id tile, overlay;
    test_frame *frame;
    vw_time now;
    bool failing;
    int failures;
} host;

typedef vw_result (*call)(host *self);

static const vw_point corners[] = {{2, 2}, {20, 4}, {9, 15}};
static const vw_mark marks[] = {{.kind = VW_MARK_MASK, .area = {20, 10, 6, 6}},
                                {.area = {3, 8, 10, 8}, .label = "car"},
                                {.kind = VW_MARK_POLYGON, .points = corners, .point_count = 3},
                                {.kind = VW_MARK_PIXELATE, .area = {0, 0, 16, 8}, .cells = 2}};

static vw_result create_wall(host *self)
{
    vw_wall_desc desc = test_wall_desc(64, 36);
    desc.on_event = count_event;
    desc.user = &self->events;
    desc.report_frames = true;
    desc.restrictions |= VW_RESTRICT_NO_IN_PLACE;
    return vw_wall_create(&desc, &self->wall);
}

static vw_result create_wall_with_thread(host *self)
{
    (void)self;
    vw_wall_desc desc = test_wall_desc(8, 8);
    desc.manual = false;
    vw_wall *wall = NULL;
    const vw_result result = vw_wall_create(&desc, &wall);
    CHECK((result == VW_OK) == (wall != NULL));
    vw_wall_destroy(wall);
    return result;
}

static vw_result create_camera(host *self)
{
    return vw_stream_create(self->wall, NULL, &self->camera);
}

static vw_result create_clock(host *self)
{
    return vw_clock_create(&self->clock);
}

static vw_result create_file(host *self)
{
    const vw_stream_desc desc = {.mode = VW_STREAM_TIMED, .clock = self->clock, .no_tile = true};
    return vw_stream_create(self->wall, &desc, &self->file);
}

static vw_result add_tile(host *self)
{
    const vw_tile_desc desc = {.stream = self->file, .area = {4, 4, 24, 20}};
    return vw_tile_add(self->wall, &desc, &self->tile);
}

static vw_result push(host *self)
{
    vw_frame frame = self->frame->desc;
    frame.marks = marks;
    frame.mark_count = 2;
    return vw_stream_push(self->camera, &frame);
}

static vw_result commit(host *self)
{
    vw_frame frame = {.format = VW_FORMAT_NV12, .width = 32, .height = 18, .pts = self->now};
    vw_buffer *buffer = NULL;
    TRY(vw_stream_acquire(self->file, &frame, &buffer));
    test_copy_pixels(&frame, &self->frame->desc);
    const vw_result result = vw_stream_commit(self->file, &frame, buffer);
    vw_buffer_release(buffer);
    return result;
}

static vw_result lend_interlaced(host *self)
{
    vw_frame frame = self->frame->desc;
    frame.scan = VW_SCAN_TOP_FIELD_FIRST;
    const vw_result result = vw_stream_lend(self->camera, &frame, test_frame_release, self->frame);
    self->frame->references += result == VW_OK;
    return result;
}

static vw_result set_one_mark(host *self)
{
    return vw_stream_set_marks(self->file, marks, 1);
}

static vw_result set_all_marks(host *self)
{
    return vw_stream_set_marks(self->file, marks, COUNT_OF(marks));
}

static vw_result add_text(host *self)
{
    const vw_overlay_desc desc = {
        .text = "Gate", .font = "Serif", .outline = {255, 0, 0, 255}, .opacity = 0.5F};
    return vw_overlay_add(self->wall, &desc, &self->overlay);
}

static vw_result change_to_image(host *self)
{
    const vw_image image = {.data = self->frame->desc.planes[0], .width = 8, .height = 8};
    const vw_overlay_desc desc = {.tile = self->tile, .image = &image};
    return vw_overlay_set(self->wall, self->overlay, &desc);
}

static vw_result resize(host *self)
{
    return vw_wall_resize(self->wall, 80, 40);
}

static vw_result lose_device(host *self)
{
    TRY(vw_wall_simulate_loss(self->wall));
    CHECK(vw_wall_draw(self->wall, self->now) == VW_ERROR_DEVICE_LOST);
    return VW_OK;
}

static vw_result snapshot_stream(host *self)
{
    vw_image image = {0};
    const vw_result result = vw_wall_snapshot_stream(self->wall, self->file, &image);
    CHECK((result == VW_OK) == (image.data != NULL));
    vw_image_free(&image);
    return result;
}

/* Far enough apart that the wall never backs off. */
static vw_result draw(host *self)
{
    self->now += 11 * VW_SECOND;
    return vw_wall_draw(self->wall, self->now);
}

static vw_result hash_picture(host *self, uint64_t *hash)
{
    vw_image image = {0};
    TRY(vw_wall_snapshot(self->wall, &image));
    *hash = os_hash(0, image.data, (size_t)image.pitch * (size_t)image.height);
    vw_image_free(&image);
    return VW_OK;
}

static uint64_t all_that_shows(host *self)
{
    uint64_t hash = 0;
    if (self->wall)
        assert_ok(hash_picture(self, &hash));
    const uint64_t counts[] = {self->camera ? 1 + test_stream_stats(self->camera).received : 0,
                               self->file ? 1 + test_stream_stats(self->file).received : 0,
                               self->tile != 0, self->overlay != 0};
    return os_hash(hash, counts, sizeof counts);
}

typedef struct progress {
    int tries, passed;
} progress;

/* Whether an allocation failed. Memory that a failed try keeps is mostly not asked for again, so it
 * does not count among the allocations to let pass; `tries` ends it where it is. */
static bool try_failing(host *self, call tried, progress *so_far, vw_result *result)
{
    int kept = 0;
    vw_set_last_error(VW_OK, "");
    memory_fail_allocation(self->failing ? so_far->passed + 1 : 0);
    *result = tried(self);
    const bool fired = memory_disarm(&kept);
    if (!fired)
        assert_ok(*result);
    self->failures += fired;
    so_far->tries++;
    so_far->passed = MAX(so_far->passed + 1 - kept, so_far->tries / 4);
    return fired;
}

static void call_until_it_works(host *self, call tried)
{
    const uint64_t before = all_that_shows(self);
    vw_result result = VW_OK;
    for (progress so_far = {0}; try_failing(self, tried, &so_far, &result) && result != VW_OK;) {
        assert_int_equal(result, VW_ERROR_MEMORY);
        CHECK(strstr(vw_last_error(), "memory"));
        CHECK(all_that_shows(self) == before);
    }
}

/* A draw may also succeed without one of its pictures, and try that again next time. */
static void draw_until_complete(host *self)
{
    vw_result result = VW_OK;
    for (progress so_far = {0}; try_failing(self, draw, &so_far, &result);)
        CHECK(result == VW_OK || result == VW_ERROR_MEMORY || result == VW_ERROR_DEVICE_LOST);
    assert_ok(draw(self));
}

static const call script[] = {create_wall,
                              create_camera,
                              push,
                              create_clock,
                              create_file,
                              commit,
                              add_tile,
                              set_one_mark,
                              set_all_marks,
                              add_text,
                              change_to_image,
                              lend_interlaced,
                              lend_interlaced,
                              snapshot_stream,
                              resize,
                              lose_device,
                              create_wall_with_thread};

static int run_script(test_frame *frame, bool failing, uint64_t seen[COUNT_OF(script)])
{
    const int blocks = memory_live_blocks();
    host self = {.frame = frame, .failing = failing};
    for (size_t step = 0; step < COUNT_OF(script); step++) {
        test_context("step %d", (int)step);
        call_until_it_works(&self, script[step]);
        draw_until_complete(&self);
        if (failing)
            CHECK(all_that_shows(&self) == seen[step]);
        seen[step] = all_that_shows(&self);
    }
    vw_wall_destroy(self.wall);
    vw_stream_destroy(self.camera);
    vw_stream_destroy(self.file);
    vw_clock_destroy(self.clock);
    assert_int_equal(frame->references, 1);
    /* What is made once for the process comes in the first run. */
    if (failing)
        assert_int_equal(memory_live_blocks(), blocks);
    return self.failures;
}

static test_frame *make_frame(void)
{
    return test_frame_make((vw_frame){.format = VW_FORMAT_NV12, .width = 32, .height = 18},
                           (test_storage){0});
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    test_frame *frame = make_frame();
    uint64_t seen[COUNT_OF(script)];
    run_script(frame, false, seen);
    CHECK(run_script(frame, true, seen) > 100);
    test_frame_release(frame);
}

static vw_result snapshot_new_frame(host *self)
{
    uint64_t hash = 0;
    TRY(hash_picture(self, &hash));
    int kept = 0;
    (void)memory_disarm(&kept);
    uint64_t complete = 0;
    assert_ok(hash_picture(self, &complete));
    CHECK(hash == complete);
    return VW_OK;
}

static void a_snapshot_is_complete_or_fails(void **state)
{
    (void)state;
    host self = {.frame = make_frame(), .failing = true};
    assert_ok(create_wall(&self));
    assert_ok(create_camera(&self));
    assert_ok(push(&self));
    vw_result result = VW_OK;
    for (progress so_far = {0}; try_failing(&self, snapshot_new_frame, &so_far, &result);)
        CHECK(result == VW_OK || result == VW_ERROR_MEMORY);
    CHECK(self.failures > 10);
    vw_stream_destroy(self.camera);
    vw_wall_destroy(self.wall);
    test_frame_release(self.frame);
}

static void a_loss_is_told_without_any_memory(void **state)
{
    (void)state;
    host self = {0};
    assert_ok(create_wall(&self));
    for (int losses = 1; losses <= 4; losses++) {
        memory_set_exhausted(true);
        const vw_result result = lose_device(&self);
        memory_set_exhausted(false);
        assert_ok(result);
        assert_int_equal(self.events.counts[VW_EVENT_DEVICE_LOST], losses);
        assert_int_equal(self.events.last.kind,
                         losses < 4 ? VW_EVENT_DEVICE_LOST : VW_EVENT_QUALITY_LOWERED);
        self.now += VW_SECOND;
        assert_ok(vw_wall_draw(self.wall, self.now));
        assert_int_equal(self.events.counts[VW_EVENT_DEVICE_RESTORED], losses);
    }
    vw_wall_destroy(self.wall);
}

static void a_stream_s_news_waits_for_memory(void **state)
{
    (void)state;
    host self = {.frame = make_frame()};
    self.wall = wall_with_events(test_wall_desc(64, 36), &self.events);
    assert_ok(
        vw_stream_create(self.wall, &(vw_stream_desc){.stale_after = VW_SECOND}, &self.camera));
    assert_ok(push(&self));
    assert_ok(draw(&self));
    memory_set_exhausted(true);
    (void)draw(&self);
    memory_set_exhausted(false);
    assert_int_equal(self.events.counts[VW_EVENT_STREAM_STALE], 0);
    for (int i = 0; i < 2; i++) {
        assert_ok(draw(&self));
        assert_int_equal(self.events.counts[VW_EVENT_STREAM_STALE], 1);
    }
    vw_stream_destroy(self.camera);
    vw_wall_destroy(self.wall);
    test_frame_release(self.frame);
}

static void what_is_over_a_limit_is_refused_without_any_memory(void **state)
{
    (void)state;
    host self = {0};
    assert_ok(create_wall(&self));
    assert_ok(create_camera(&self));
    uint8_t pixel[4] = {0};
    vw_frame frame = {
        .format = VW_FORMAT_RGBX, .width = VW_MAX_SIZE, .height = VW_MAX_SIZE, .planes = {pixel}};
    const vw_image image = {.data = pixel, .width = VW_MAX_SIZE, .height = VW_MAX_SIZE};
    const vw_wall_desc wide = test_wall_desc(VW_MAX_SIZE + 1, VW_MAX_SIZE);
    const vw_stream_desc deep = {.queue_length = INT32_MAX};
    vw_buffer *buffer = NULL;
    vw_canvas *canvas = NULL;

    memory_fail_allocation(1);
    const vw_result results[] = {
        vw_wall_create(&wide, &self.wall),
        vw_wall_resize(self.wall, INT32_MAX, INT32_MAX),
        vw_stream_create(self.wall, &deep, &self.file),
        vw_stream_push(self.camera, &frame),
        vw_stream_acquire(self.camera, &frame, &buffer),
        vw_stream_push_image(self.camera, &image, VW_NO_TIME),
        vw_stream_set_marks(self.camera, marks, INT32_MAX),
        vw_overlay_add(self.wall, &(vw_overlay_desc){.image = &image}, NULL),
        vw_canvas_create(VW_MAX_SIZE + 1, VW_MAX_SIZE, &canvas)};
    int kept = 0;
    CHECK(!memory_disarm(&kept));
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        test_context("call %d", (int)i);
        assert_int_equal(results[i], VW_ERROR_LIMIT);
    }
    vw_stream_destroy(self.camera);
    vw_wall_destroy(self.wall);
}

static void a_huge_text_takes_memory_only_for_what_shows(void **state)
{
    (void)state;
    enum { WIDTH = 64, HEIGHT = 36, WIDEST_OUTLINE = 512 };
    vw_wall *wall = test_wall(WIDTH, HEIGHT);
    assert_ok(vw_wall_set_style(wall, &(vw_wall_style){.scale = 16}));
    assert_ok(vw_wall_draw(wall, 0));
    const vw_color red = {255, 0, 0, 255};
    const vw_overlay_desc desc = {.text = "WWWWWWWW",
                                  .anchor = VW_ANCHOR_CENTER,
                                  .size = 256,
                                  .color = red,
                                  .outline = red,
                                  .outline_width = 256};
    assert_ok(vw_overlay_add(wall, &desc, NULL));
    (void)memory_take_largest();
    assert_wall_color(wall, red);
    CHECK(memory_take_largest() <=
          4 * (WIDTH + 2 * WIDEST_OUTLINE) * (HEIGHT + 2 * WIDEST_OUTLINE));
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(every_allocation_may_fail),
        TEST(a_snapshot_is_complete_or_fails),
        TEST(a_loss_is_told_without_any_memory),
        TEST(a_stream_s_news_waits_for_memory),
        TEST(what_is_over_a_limit_is_refused_without_any_memory),
        TEST(a_huge_text_takes_memory_only_for_what_shows),
    };
    return RUN_TESTS(tests, argc, argv);
}
