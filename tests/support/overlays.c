#include "support/overlays.h"

vw_id test_overlay(vw_wall *wall, vw_overlay_desc desc)
{
    vw_id overlay = 0;
    assert_ok(vw_overlay_add(wall, &desc, &overlay));
    return overlay;
}

vw_id test_tile(vw_wall *wall, vw_tile_desc desc)
{
    vw_id tile = 0;
    assert_ok(vw_tile_add(wall, &desc, &tile));
    return tile;
}

void test_set_scale(vw_wall *wall, float scale)
{
    assert_ok(vw_wall_set_style(wall, &(vw_wall_style){.scale = scale}));
}

test_patch test_wall_find(vw_wall *wall, vw_color color)
{
    vw_image image = test_draw_and_snapshot(wall);
    const test_patch found = test_find_color(&image, color, 0);
    vw_image_free(&image);
    return found;
}

test_patch test_wall_find_other(vw_wall *wall, vw_color color)
{
    vw_image image = test_draw_and_snapshot(wall);
    const test_patch found = test_find_other(&image, color, 40);
    vw_image_free(&image);
    return found;
}

int test_draw_counting_bitmaps(vw_wall *wall)
{
    const uint64_t before = test_wall_stats(wall).bitmaps_made;
    test_draw(wall);
    return (int)(test_wall_stats(wall).bitmaps_made - before);
}

vw_result test_push_marks(vw_stream *stream, int width, int height, const vw_mark *marks, int count,
                          vw_time pts)
{
    void *black = os_alloc((size_t)width * (size_t)height * 4);
    const vw_result result = vw_stream_push(stream, &(vw_frame){.format = VW_FORMAT_RGBX,
                                                                .width = width,
                                                                .height = height,
                                                                .planes = {black},
                                                                .pts = pts,
                                                                .marks = marks,
                                                                .mark_count = count});
    os_free(black);
    return result;
}

vw_rect test_random_part(vw_rect rect)
{
    vw_rect part;
    part.width = random_int(1, (rect.width + 1) / 2);
    part.height = random_int(1, (rect.height + 1) / 2);
    part.x = rect.x + random_int(0, rect.width - part.width);
    part.y = rect.y + random_int(0, rect.height - part.height);
    return part;
}
