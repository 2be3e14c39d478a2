/* A running wall allocates nothing. Every GPU object has a record on the heap, so that covers them.
 */
#include "support/failing_memory.h"
#include "support/frames.h"
#include "support/wall.h"

/* The second outlasts every age at which the library gives idle memory back. */
enum { WARM_UP_ROUNDS = 80, COUNTED_ROUNDS = 300, MOST_BOXES = 4 };

typedef struct running {
    vw_wall *wall;
    vw_stream *streams[WAY_COUNT];
    test_frame *frame;
    bool boxes;
} running;

static void run_rounds(const running *self, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        vw_mark boxes[MOST_BOXES];
        for (int i = 0; i < MOST_BOXES; i++)
            boxes[i] = (vw_mark){.area = {(float)((round + i) % 8), 2, 20, 12}};
        self->frame->desc.marks = boxes;
        self->frame->desc.mark_count = self->boxes ? MOST_BOXES - round % 2 : 0;
        for (test_way way = 0; way < WAY_COUNT; way++)
            test_frame_give(self->streams[way], self->frame, way);
        assert_ok(vw_stream_set_marks(self->streams[0], boxes, self->frame->desc.mark_count));
        test_draw(self->wall);
        /* Otherwise the pools would grow whenever the GPU first fell further behind. */
        assert_ok(vw_wall_finish(self->wall));
    }
    self->frame->desc.marks = NULL;
}

static void assert_steady(bool overlays)
{
    running self = {
        .wall = test_wall(48, 32),
        .frame = test_frame_make(
            (vw_frame){.format = VW_FORMAT_I420, .width = 32, .height = 18, .pts = VW_NO_TIME},
            (test_storage){0}),
        .boxes = overlays};
    for (int i = 0; i < WAY_COUNT; i++)
        self.streams[i] = test_stream(self.wall);
    if (overlays)
        assert_ok(vw_overlay_add(self.wall, &(vw_overlay_desc){.text = "Gate"}, NULL));

    const int at_first = memory_allocations();
    run_rounds(&self, WARM_UP_ROUNDS);
    const int warm = memory_allocations();
    assert_true(warm > at_first);
    const uint64_t draws = test_wall_stats(self.wall).draws;
    run_rounds(&self, COUNTED_ROUNDS);
    assert_int_equal(memory_allocations(), warm);
    assert_int_equal(test_wall_stats(self.wall).draws - draws, COUNTED_ROUNDS);

    for (int i = 0; i < WAY_COUNT; i++)
        vw_stream_destroy(self.streams[i]);
    vw_wall_destroy(self.wall);
    test_frame_release(self.frame);
}

static void frames_allocate_nothing_whichever_way_they_come(void **state)
{
    (void)state;
    assert_steady(false);
}

static void text_and_moving_boxes_allocate_nothing(void **state)
{
    (void)state;
    assert_steady(true);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(frames_allocate_nothing_whichever_way_they_come),
                                       TEST(text_and_moving_boxes_allocate_nothing)};
    return RUN_TESTS(tests, argc, argv);
}
