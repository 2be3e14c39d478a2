#include "support/scene.h"

#include <stdlib.h>

test_scene *scene_create(vw_pixels pixels)
{
    vw_wall_desc desc = test_wall_desc(16, 16);
    desc.pixels = pixels;
    vw_wall *wall = test_wall_from(&desc);
    test_scene *scene = calloc(1, sizeof *scene);
    CHECK(scene);
    scene->wall = wall;
    scene->model = (oracle_wall){.width = desc.width, .height = desc.height};
    return scene;
}

test_scene *scene_create_on_cpu(void)
{
    test_scene *scene = scene_create(VW_PIXELS_RGBA);
    vw_wall_desc desc = test_wall_desc(scene->model.width, scene->model.height);
    desc.restrictions &= ~(uint32_t)VW_RESTRICT_NO_CPU_SCALING;
    vw_wall_destroy(scene->wall);
    scene->wall = test_wall_from(&desc);
    if (test_wall_stats(scene->wall).adapter.kind != VW_ADAPTER_SOFTWARE) {
        scene_destroy(scene);
        test_skip("the adapter is not a software one");
    }
    return scene;
}

void scene_destroy(test_scene *scene)
{
    for (int i = 0; i < SCENE_STREAMS; i++)
        scene_destroy_stream(scene, i);
    vw_wall_destroy(scene->wall);
    free(scene);
}

void scene_restart(test_scene *scene, int width, int height)
{
    for (int i = 0; i < SCENE_STREAMS; i++)
        scene_destroy_stream(scene, i);
    while (scene->model.tile_count)
        scene_remove_tile(scene, 0);
    scene_set_style(scene, (vw_wall_style){0});
    scene_resize(scene, width, height);
}

void scene_show(test_scene *scene, int width, int height, test_frame *frame, test_way way,
                vw_tile_desc desc)
{
    scene_restart(scene, width, height);
    scene_give(scene, 0, frame, way);
    desc.stream = scene_stream(scene, 0);
    scene_add_tile(scene, desc);
}

void scene_resize(test_scene *scene, int width, int height)
{
    assert_ok(vw_wall_resize(scene->wall, width, height));
    scene->model.width = width;
    scene->model.height = height;
}

void scene_set_style(test_scene *scene, vw_wall_style style)
{
    assert_ok(vw_wall_set_style(scene->wall, &style));
    scene->model.style = style;
}

vw_stream *scene_stream(test_scene *scene, int stream)
{
    const vw_stream_desc desc = {.no_tile = true};
    if (!scene->streams[stream])
        assert_ok(vw_stream_create(scene->wall, &desc, &scene->streams[stream]));
    return scene->streams[stream];
}

static void forget_tile(test_scene *scene, int tile)
{
    for (int i = tile; i < scene->model.tile_count - 1; i++) {
        scene->tiles[i] = scene->tiles[i + 1];
        scene->model.tiles[i] = scene->model.tiles[i + 1];
    }
    scene->model.tile_count--;
}

void scene_destroy_stream(test_scene *scene, int stream)
{
    if (!scene->streams[stream])
        return;
    for (int i = scene->model.tile_count - 1; i >= 0; i--)
        if (scene->model.tiles[i].desc.stream == scene->streams[stream])
            forget_tile(scene, i);
    vw_stream_destroy(scene->streams[stream]);
    test_frame_release(scene->frames[stream]);
    scene->streams[stream] = NULL;
    scene->frames[stream] = NULL;
}

static void point_tiles_at_frames(test_scene *scene)
{
    for (int i = 0; i < scene->model.tile_count; i++) {
        oracle_tile *tile = &scene->model.tiles[i];
        tile->frame = NULL;
        for (int stream = 0; stream < SCENE_STREAMS; stream++)
            if (scene->frames[stream] && tile->desc.stream == scene->streams[stream])
                tile->frame = &scene->frames[stream]->desc;
    }
}

void scene_give(test_scene *scene, int stream, test_frame *frame, test_way way)
{
    if (frame)
        test_frame_give(scene_stream(scene, stream), frame, way);
    else
        assert_ok(vw_stream_flush(scene_stream(scene, stream), VW_FLUSH_CLEAR_PICTURE));
    test_frame_release(scene->frames[stream]);
    scene->frames[stream] = frame;
    point_tiles_at_frames(scene);
}

/* Scaling on the CPU has no `fast` of its own. */
static vw_quality available_quality(vw_quality quality)
{
    const bool on_cpu = !(test_restrictions() & VW_RESTRICT_NO_CPU_SCALING);
    return on_cpu && quality == VW_QUALITY_FAST ? VW_QUALITY_NEAREST : quality;
}

int scene_add_tile(test_scene *scene, vw_tile_desc desc)
{
    desc.quality = available_quality(desc.quality);
    CHECK(scene->model.tile_count < ORACLE_MAX_TILES);
    const int tile = scene->model.tile_count++;
    assert_ok(vw_tile_add(scene->wall, &desc, &scene->tiles[tile]));
    scene->model.tiles[tile].desc = desc;
    point_tiles_at_frames(scene);
    return tile;
}

void scene_set_tile(test_scene *scene, int tile, vw_tile_desc desc)
{
    desc.quality = available_quality(desc.quality);
    assert_ok(vw_tile_set(scene->wall, scene->tiles[tile], &desc));
    scene->model.tiles[tile].desc = desc;
    point_tiles_at_frames(scene);
}

void scene_remove_tile(test_scene *scene, int tile)
{
    assert_ok(vw_tile_remove(scene->wall, scene->tiles[tile]));
    forget_tile(scene, tile);
}
