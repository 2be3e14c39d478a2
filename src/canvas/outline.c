#include "canvas/outline.h"

#include "canvas/pixels.h"
#include "canvas/system.h"
#include "os/log.h"
#include "os/memory.h"

#include <math.h>
#include <string.h>

/* What a pixel knows of the inked pixel whose outline covers it best. */
typedef struct nearest_ink {
    int16_t x, y; /* the way there */
    float reach;  /* the outline's width plus that pixel's coverage */
    float cover;  /* `reach` less the distance; from 1 up, this pixel is wholly covered */
} nearest_ink;

/* `to` is that many pixels right of `from`, and rows further on in the sweep. */
static inline void offer(const nearest_ink *from, nearest_ink *to, int step_x, int step_y)
{
    if (to->cover >= from->cover)
        return;
    const int x = from->x - step_x;
    const int y = from->y - step_y;
    const float cover = from->reach - sqrtf((float)(x * x + y * y));
    if (cover > to->cover)
        *to = (nearest_ink){(int16_t)x, (int16_t)y, from->reach, cover};
}

static void plant_ink(nearest_ink *row, const uint8_t *pixels, int32_t count, float width)
{
    for (int32_t x = 0; x < count; x++, pixels += 4) {
        if (!pixels[3])
            continue;
        const float reach = width + (float)pixels[3] * (1 / 255.0F);
        row[x] = (nearest_ink){0, 0, reach, reach};
    }
}

/* Spreads a row's ink both ways, notes its coverage in `grown`, and moves it to the next row. False
 * if it had none. */
static bool hand_on(nearest_ink *row, nearest_ink *next, int32_t count, uint8_t *grown)
{
    int32_t last = -1;
    for (int32_t x = 0; x < count; x++) {
        if (row[x].cover <= 0)
            continue;
        offer(row + x, row + x + 1, 1, 0);
        last = x;
    }
    for (int32_t x = last; x >= 0; x--) {
        nearest_ink *at = row + x;
        if (at->cover <= 0)
            continue;
        offer(at, at - 1, -1, 0);
        offer(at, next + x, 0, 1);
        offer(at, next + x - 1, -1, 1);
        offer(at, next + x + 1, 1, 1);
        const uint8_t cover = at->cover >= 1 ? 255 : (uint8_t)lrintf(at->cover * 255);
        grown[4 * x + 3] = MAX(grown[4 * x + 3], cover);
        at->cover = 0;
    }
    return last >= 0;
}

static bool row_is_blank(const vw_image *image, int32_t y)
{
    const uint8_t *bytes = pixels_row(image, y);
    return !bytes[0] && memcmp(bytes, bytes + 1, 4 * (size_t)image->width - 1) == 0;
}

/* Half of a distance transform, into the alpha of `grown`: of the ink above each pixel, or below.
 * `rows` is two rows, each with a spare pixel at either end. */
static void sweep(const vw_image *letters, float width, bool downwards, nearest_ink *rows,
                  const vw_image *grown)
{
    const size_t stride = (size_t)letters->width + 2;
    memset(rows, 0, 2 * stride * sizeof *rows);
    const int32_t height = letters->height;
    bool inked = false;
    /* A row is planted before it is offered anything, as its letters then refuse at once. */
    for (int32_t i = 0; i <= height; i++) {
        const int32_t y = downwards ? i : height - 1 - i;
        nearest_ink *next = rows + 1 + i % 2 * stride;
        const bool has_letters = i < height && !row_is_blank(letters, y);
        if (has_letters)
            plant_ink(next, pixels_row(letters, y), letters->width, width);
        inked = inked && hand_on(rows + 1 + (i + 1) % 2 * stride, next, letters->width,
                                 pixels_row(grown, downwards ? y - 1 : y + 1));
        inked |= has_letters;
    }
}

static void combine(const vw_image *letters, const vw_text *text, const vw_image *both)
{
    const uint32_t outline[4] = {text->outline.b, text->outline.g, text->outline.r, 255};
    for (int32_t y = 0; y < letters->height; y++) {
        if (row_is_blank(both, y))
            continue;
        const uint8_t *letter = pixels_row(letters, y);
        uint8_t *out = pixels_row(both, y);
        for (int32_t x = 0; x < letters->width; x++, letter += 4, out += 4) {
            const uint32_t grown = out[3];
            if (!grown)
                continue;
            const uint32_t beside = (grown - MIN(grown, letter[3])) * text->outline.a;
            for (int i = 0; i < 4; i++)
                out[i] =
                    (uint8_t)((letter[i] * text->color.a * 255U + outline[i] * beside + 32512) /
                              65025);
        }
    }
}

static vw_result add_outline(const vw_image *letters, const vw_text *text, vw_image *both)
{
    nearest_ink *rows = os_alloc(2 * ((size_t)letters->width + 2) * sizeof *rows);
    *both =
        (vw_image){.width = letters->width, .height = letters->height, .pixels = VW_PIXELS_BGRA};
    const vw_result result = rows ? pixels_allocate(both) : VW_ERROR_MEMORY;
    if (result == VW_OK) {
        sweep(letters, text->outline_width, true, rows, both);
        sweep(letters, text->outline_width, false, rows, both);
        combine(letters, text, both);
    }
    os_free(rows);
    return result;
}

/* The pixels that the text may touch, less those too far off the canvas to matter to it. */
static vw_area find_area(const vw_canvas *canvas, const vw_text *text, vw_area box)
{
    const vw_point size = surface_size(canvas);
    const float reach = ceilf(text->outline_width);
    const float margin = ceilf(text->size) + reach; /* accents and swashes overhang the box */
    const float left = fmaxf(box.x - margin, -reach);
    const float top = fmaxf(box.y - margin, -reach);
    return (vw_area){left, top, fminf(box.x + box.width + margin, size.x + reach) - left,
                     fminf(box.y + box.height + margin, size.y + reach) - top};
}

static vw_result draw_both(vw_canvas *scratch, const vw_text *text, vw_point top_left,
                           vw_image *both)
{
    vw_text opaque = *text;
    opaque.color.a = 255;
    TRY(text_draw(scratch, &opaque, top_left));
    vw_image letters;
    TRY(surface_get_image(scratch, &letters));
    return add_outline(&letters, text, both);
}

vw_result outline_draw_text(vw_canvas *canvas, const vw_text *text, vw_point top_left)
{
    vw_point size;
    TRY(text_measure(text, &size));
    vw_area area = find_area(canvas, text, (vw_area){top_left.x, top_left.y, size.x, size.y});
    if (area.width < 1 || area.height < 1)
        return VW_OK;
    if (fmaxf(area.width, area.height) > VW_MAX_SIZE) {
        /* Only on the very largest canvases: letters off the edge then cast no outline onto it. */
        area = (vw_area){0, 0, surface_size(canvas).x, surface_size(canvas).y};
    }
    vw_canvas *scratch = NULL;
    TRY(surface_create((int32_t)area.width, (int32_t)area.height, &scratch));
    vw_image both = {0};
    vw_result result =
        draw_both(scratch, text, (vw_point){top_left.x - area.x, top_left.y - area.y}, &both);
    surface_destroy(scratch);
    if (result == VW_OK)
        result = surface_draw_image(canvas, &both, area);
    vw_image_free(&both);
    return result;
}
