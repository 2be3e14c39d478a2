#include "windows/support/scene.h"

const vw_color red = {220, 20, 40, 255}, green = {10, 200, 60, 255}, blue = {30, 60, 240, 255},
               black = {0, 0, 0, 255};

vw_stream *scene_fill(vw_wall *wall, vw_color color)
{
    vw_stream *stream = test_stream(wall);
    const vw_tile_desc tile = {.stream = stream, .fit = VW_FIT_STRETCH};
    assert_ok(vw_tile_set(wall, vw_stream_tile(stream), &tile));
    test_push_color(stream, 16, 16, color, VW_NO_TIME);
    return stream;
}

vw_result scene_step(vw_wall *wall)
{
    static vw_time now;
    return vw_wall_draw(wall, now += 100 * VW_MILLISECOND);
}

void scene_recover(vw_wall *wall, uint64_t count)
{
    for (int step = 0; step < 1000 && test_wall_stats(wall).recoveries < count; step++)
        scene_step(wall);
    assert_int_equal(test_wall_stats(wall).recoveries, count);
}

void scene_expect(vw_wall *wall, vw_color color)
{
    assert_ok(scene_step(wall));
    vw_image image = test_snapshot(wall);
    assert_rect_color(&image, ((vw_rect){0, 0, image.width, image.height}), color, 1);
    vw_image_free(&image);
}

void scene_count_event(void *user, const vw_event *event)
{
    scene_events *events = user;
    if (event->kind == VW_EVENT_SHARED_PEER)
        events->peer = event->result;
    events->counts[event->kind]++;
}
