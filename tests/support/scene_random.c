/* Random settings. Each number is drawn in a statement of its own, as compilers order the operands
 * of one statement differently. */
#include "support/scene.h"

enum { LARGEST_EXACT_SHRINK = 16 };

static float sometimes(double low, double high)
{
    return random_one_in(2) ? (float)random_real(low, high) : 0;
}

static void choose_geometry(vw_tile_desc *desc)
{
    desc->fit = (vw_fit)random_int(VW_FIT_CONTAIN, VW_FIT_STRETCH);
    if (random_one_in(5))
        desc->aspect = (float)random_real(0.3, 3);
    if (random_one_in(3)) {
        desc->flip_x = random_one_in(2);
        desc->flip_y = random_one_in(2);
        desc->rotation = (vw_rotation)random_int(VW_ROTATE_0, VW_ROTATE_270);
    }
    if (random_one_in(4)) {
        desc->zoom = (float)random_real(1, random_one_in(5) ? 256 : 4);
        desc->pan.x = sometimes(-0.5, 0.5);
        desc->pan.y = sometimes(-0.5, 0.5);
    }
}

vw_tile_desc scene_random_look(vw_stream *stream)
{
    vw_tile_desc desc = {.stream = stream};
    choose_geometry(&desc);
    desc.quality = random_one_in(4) ? VW_QUALITY_BALANCED
                                    : (vw_quality)random_int(VW_QUALITY_BALANCED, VW_QUALITY_FAST);
    desc.chroma = (vw_chroma)random_int(VW_CHROMA_AUTO, VW_CHROMA_POINT);
    if (random_one_in(4)) {
        desc.brightness = sometimes(-0.5, 0.5);
        desc.contrast = sometimes(-1, 1);
        desc.saturation = sometimes(-1, 1);
        desc.hue = sometimes(-1, 1);
    }
    return desc;
}

vw_tile_desc scene_random_tile(test_scene *scene, int streams)
{
    vw_stream *stream = random_one_in(12) ? NULL : scene_stream(scene, random_int(0, streams - 1));
    vw_tile_desc desc = scene_random_look(stream);
    desc.z = random_int(-1, 1);
    desc.hidden = random_one_in(10);
    if (random_one_in(3))
        return desc;
    desc.unit = random_one_in(2) ? VW_UNIT_FRACTION : VW_UNIT_PIXELS;
    const int across = desc.unit == VW_UNIT_PIXELS ? scene->model.width : 1;
    const int down = desc.unit == VW_UNIT_PIXELS ? scene->model.height : 1;
    desc.area.x = (float)(random_real(-0.3, 1.05) * across);
    desc.area.y = (float)(random_real(-0.3, 1.05) * down);
    desc.area.width = (float)(random_real(0.001, 0.9) * across);
    desc.area.height = (float)(random_real(0.001, 0.9) * down);
    return desc;
}

vw_wall_style scene_random_style(void)
{
    vw_wall_style style = {0};
    style.columns = random_one_in(3) ? random_int(1, 5) : 0;
    style.rows = random_one_in(3) ? random_int(1, 5) : 0;
    style.gap = random_one_in(2) ? random_int(1, 5) : 0;
    style.transparent = random_one_in(5);
    random_fill(&style.background, sizeof style.background);
    return style;
}

void scene_avoid_extreme_shrinking(test_scene *scene)
{
    for (int i = 0; i < scene->model.tile_count; i++) {
        const oracle_tile *tile = &scene->model.tiles[i];
        const vw_rect picture = oracle_place(&scene->model, i).picture;
        if (!picture.width || tile->desc.quality != VW_QUALITY_BALANCED)
            continue;
        const oracle_point scale = oracle_scale(tile, picture);
        if (MAX(scale.at[0], scale.at[1]) > LARGEST_EXACT_SHRINK) {
            vw_tile_desc desc = tile->desc;
            desc.quality = VW_QUALITY_FAST;
            scene_set_tile(scene, i, desc);
        }
    }
}
