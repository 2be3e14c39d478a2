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
    PIXELS_FOR_A_SIZE = 256,
};

static const cached_bitmap *find(vw_wall *wall, uint64_t key)
{
    cached_bitmap *cached = ARRAY_FIND(wall->bitmaps, key);
    if (cached)
        cached->last_scene = wall->scenes;
    return cached;
}

static vw_result remember(vw_wall *wall, uint64_t key, frame *bitmap, int32_t width, int32_t height)
{
    cached_bitmap *cached = ARRAY_OBTAIN(wall->bitmaps, key);
    if (!cached) {
        frame_release(bitmap);
        return VW_ERROR_MEMORY;
    }
    *cached = (cached_bitmap){key, bitmap, width, height, wall->scenes};
    wall->bitmaps_made += bitmap != NULL;
    return VW_OK;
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
    return remember(wall, key, *bitmap, image.width, image.height);
}

/* An empty `part` is for the text's size. */
static uint64_t text_key(const boxed_text *label, vw_rect part)
{
    const vw_text *text = &label->text;
    const bool has_lines = text->wrap_width > 0 || strpbrk(text->text, "\n\r");
    const float numbers[] = {text->size,
                             text->bold,
                             text->outline_width,
                             text->wrap_width,
                             has_lines ? (float)text->align : 0,
                             label->corner_radius};
    const vw_color colors[] = {text->color, text->outline, label->box};
    uint64_t key = os_hash(os_hash(0, numbers, sizeof numbers), colors, sizeof colors);
    key = os_hash(os_hash(key, &part, sizeof part), text->text, strlen(text->text));
    return text->font ? os_hash(key, text->font, strlen(text->font)) : key;
}

/* The text as the canvas is to draw it, and the room around it. The caller frees `full->text`. */
static vw_result lay_out(const boxed_text *label, vw_text *full, vw_point *padding)
{
    /* The wall's scale can take a text past the limits, with far more than any screen shows. */
    *full = text_with_defaults(&label->text);
    full->outline_width = fminf(full->outline_width, TEXT_MAX_OUTLINE);
    char *letters = os_copy_text(full->text);
    if (!letters)
        return VW_ERROR_MEMORY;
    letters[strnlen(letters, text_max_bytes(full->size))] = '\0';
    full->text = letters;

    const bool boxed = label->box.a;
    *padding = (vw_point){ceilf(full->outline_width + full->size * (boxed ? 0.35F : 0.06F)),
                          ceilf(full->outline_width + full->size * (boxed ? 0.12F : 0.06F))};
    if (full->wrap_width > 0)
        full->wrap_width = fmaxf(full->wrap_width - 2 * padding->x, 1);
    return VW_OK;
}

vw_result bitmaps_measure_text(vw_wall *wall, const boxed_text *label, vw_rect *whole)
{
    const uint64_t key = text_key(label, (vw_rect){0});
    const cached_bitmap *cached = find(wall, key);
    if (cached) {
        *whole = (vw_rect){0, 0, cached->width, cached->height};
        return VW_OK;
    }
    vw_text full;
    vw_point padding;
    vw_point size;
    TRY(lay_out(label, &full, &padding));
    const vw_result result = vw_text_measure(&full, &size);
    os_free((void *)full.text);
    TRY(result);
    *whole = (vw_rect){0, 0, (int32_t)fminf(ceilf(size.x) + 2 * padding.x, WIDEST_TEXT),
                       (int32_t)fminf(ceilf(size.y) + 2 * padding.y, TALLEST_TEXT)};
    return remember(wall, key, NULL, whole->width, whole->height);
}

/* `all` is where the whole box lies on the canvas. */
static vw_result draw_text(vw_canvas *canvas, const boxed_text *label, vw_area all)
{
    if (label->box.a)
        TRY(vw_canvas_draw_rect(canvas, all, label->corner_radius,
                                &(vw_paint){.fill = label->box}));
    vw_text full;
    vw_point padding;
    TRY(lay_out(label, &full, &padding));
    const vw_result result =
        vw_canvas_draw_text(canvas, &full, (vw_point){all.x + padding.x, all.y + padding.y});
    os_free((void *)full.text);
    return result;
}

/* All of it, so that moving it rasterises nothing; but of one that dwarfs the wall, what shows. */
static vw_rect part_to_draw(const vw_wall *wall, vw_rect whole, vw_rect clip)
{
    const vw_rect shown =
        rect_intersect(rect_intersect(whole, clip), (vw_rect){0, 0, wall->width, wall->height});
    const int64_t most = MAX(2 * (int64_t)wall->width * wall->height, SPARE_PIXELS);
    return (int64_t)whole.width * whole.height > most ? shown : whole;
}

vw_result bitmaps_add_text(vw_wall *wall, const boxed_text *label, vw_rect whole, vw_rect clip,
                           float opacity)
{
    const vw_rect part = part_to_draw(wall, whole, clip);
    if (rect_is_empty(part))
        return VW_OK;
    const vw_rect within = {part.x - whole.x, part.y - whole.y, part.width, part.height};
    const uint64_t key = text_key(label, within);
    const cached_bitmap *cached = find(wall, key);
    frame *bitmap = cached ? cached->bitmap : NULL;
    if (!bitmap) {
        const vw_area all = {(float)-within.x, (float)-within.y, (float)whole.width,
                             (float)whole.height};
        vw_canvas *canvas = NULL;
        TRY(vw_canvas_create(part.width, part.height, &canvas));
        TRY(keep(wall, key, canvas, draw_text(canvas, label, all), &bitmap));
    }
    return scene_add_quad(wall, (scene_quad){.whole = part, .bitmap = bitmap, .opacity = opacity});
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
    const cached_bitmap *cached = find(wall, key);
    if (cached) {
        *bitmap = cached->bitmap;
        return VW_OK;
    }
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
    const int64_t pixels =
        cached->bitmap ? (int64_t)cached->width * cached->height : PIXELS_FOR_A_SIZE;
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
