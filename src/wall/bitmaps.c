#include "canvas/text_check.h"
#include "wall/internal.h"

#include <math.h>
#include <string.h>

enum {
    /* Text is cut to this, which is larger than any screen and within the limit of a frame. */
    WIDEST_TEXT = 7680,
    TALLEST_TEXT = 4320,
    /* Bitmaps that no scene uses are kept for so many scenes, up to so many pixels in all. */
    SPARE_SCENES = 120,
    SPARE_PIXELS = 2 << 20,
};

static bool find(vw_wall *wall, uint64_t key, frame **bitmap)
{
    cached_bitmap *cached = ARRAY_FIND(wall->bitmaps, key);
    if (!cached)
        return false;
    cached->last_scene = wall->scenes;
    *bitmap = cached->bitmap;
    return true;
}

/* Destroys the canvas, whether or not it could be drawn. */
static vw_result keep(vw_wall *wall, uint64_t key, vw_canvas *canvas, vw_result result,
                      frame **bitmap)
{
    vw_image image;
    if (result == VW_OK)
        result = vw_canvas_get_image(canvas, &image);
    if (result == VW_OK)
        result = frame_from_image(&image, bitmap);
    vw_canvas_destroy(canvas);
    TRY(result);
    cached_bitmap *cached = ARRAY_OBTAIN(wall->bitmaps, key);
    if (!cached) {
        frame_release(*bitmap);
        return VW_ERROR_MEMORY;
    }
    *cached = (cached_bitmap){key, *bitmap, wall->scenes};
    wall->bitmaps_made++;
    return VW_OK;
}

static uint64_t text_key(const vw_text *text, vw_color box, float corner_radius)
{
    const bool has_lines = text->wrap_width > 0 || strpbrk(text->text, "\n\r");
    const float numbers[] = {text->size,
                             text->bold,
                             text->outline_width,
                             text->wrap_width,
                             has_lines ? (float)text->align : 0,
                             corner_radius};
    const vw_color colors[] = {text->color, text->outline, box};
    uint64_t key = os_hash(os_hash(0, numbers, sizeof numbers), colors, sizeof colors);
    key = os_hash(key, text->text, strlen(text->text));
    return text->font ? os_hash(key, text->font, strlen(text->font)) : key;
}

static vw_result draw_text(vw_wall *wall, uint64_t key, vw_text full, vw_color box,
                           float corner_radius, frame **bitmap)
{
    const vw_point padding = {ceilf(full.outline_width + full.size * (box.a ? 0.35F : 0.06F)),
                              ceilf(full.outline_width + full.size * (box.a ? 0.12F : 0.06F))};
    if (full.wrap_width > 0)
        full.wrap_width = fmaxf(full.wrap_width - 2 * padding.x, 1);
    vw_point size;
    TRY(vw_text_measure(&full, &size));
    const vw_area all = {0, 0, fminf(ceilf(size.x) + 2 * padding.x, WIDEST_TEXT),
                         fminf(ceilf(size.y) + 2 * padding.y, TALLEST_TEXT)};
    vw_canvas *canvas = NULL;
    TRY(vw_canvas_create((int32_t)all.width, (int32_t)all.height, &canvas));
    vw_result result =
        box.a ? vw_canvas_draw_rect(canvas, all, corner_radius, &(vw_paint){.fill = box}) : VW_OK;
    if (result == VW_OK)
        result = vw_canvas_draw_text(canvas, &full, padding);
    return keep(wall, key, canvas, result, bitmap);
}

vw_result bitmaps_text(vw_wall *wall, const vw_text *text, vw_color box, float corner_radius,
                       frame **bitmap)
{
    const uint64_t key = text_key(text, box, corner_radius);
    *bitmap = NULL;
    if (!*text->text || find(wall, key, bitmap))
        return VW_OK;

    /* The wall's scale can take a text past the limit, with far more than any screen shows. */
    vw_text full = text_with_defaults(text);
    char *letters = os_copy_text(full.text);
    if (!letters)
        return VW_ERROR_MEMORY;
    letters[strnlen(letters, text_max_bytes(full.size))] = '\0';
    full.text = letters;
    const vw_result result = draw_text(wall, key, full, box, corner_radius, bitmap);
    os_free(letters);
    return result;
}

static vw_result draw_figures(const vw_wall *wall, vw_canvas *canvas)
{
    const vw_path_step *steps = wall->path.items;
    ARRAY_EACH (each, wall->figures) {
        TRY(vw_canvas_draw_path(canvas, steps, each->steps, &each->paint));
        steps += each->steps;
    }
    return VW_OK;
}

vw_result bitmaps_figures(vw_wall *wall, int32_t width, int32_t height, frame **bitmap)
{
    const int32_t size[2] = {width, height};
    uint64_t key = os_hash(0, size, sizeof size);
    key = os_hash(key, wall->figures.items, wall->figures.count * sizeof(figure));
    key = os_hash(key, wall->path.items, wall->path.count * sizeof(vw_path_step));
    if (find(wall, key, bitmap))
        return VW_OK;
    vw_canvas *canvas = NULL;
    TRY(vw_canvas_create(width, height, &canvas));
    return keep(wall, key, canvas, draw_figures(wall, canvas), bitmap);
}

static bool survives(const vw_wall *wall, const cached_bitmap *cached, bool all,
                     int64_t *spare_pixels)
{
    const uint64_t age = wall->scenes - cached->last_scene;
    if (!all && !age)
        return true;
    const int64_t pixels = (int64_t)cached->bitmap->desc.width * cached->bitmap->desc.height;
    if (!all && age < SPARE_SCENES && pixels <= *spare_pixels) {
        *spare_pixels -= pixels;
        return true;
    }
    frame_release(cached->bitmap);
    return false;
}

void bitmaps_trim(vw_wall *wall, bool all)
{
    int64_t spare_pixels = SPARE_PIXELS;
    ARRAY_FILTER(cached, wall->bitmaps, survives(wall, cached, all, &spare_pixels));
}
