/* For overlays.c: a street drawn on a canvas, standing in for a camera's 1280x720 picture. */
#ifndef OVERLAYS_STREET_H
#define OVERLAYS_STREET_H

#include <vidwall/vidwall.h>

#include <stdio.h>
#include <stdlib.h>

static void check(vw_result result)
{
    if (result == VW_OK)
        return;
    (void)fprintf(stderr, "overlays: %s\n", vw_last_error());
    exit(1);
}

static vw_color rgb(uint32_t hex)
{
    return (vw_color){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

static void block(vw_canvas *canvas, vw_area area, float radius, uint32_t hex)
{
    check(vw_canvas_draw_rect(canvas, area, radius, &(vw_paint){.fill = rgb(hex)}));
}

static void disc(vw_canvas *canvas, float x, float y, float radius, uint32_t hex)
{
    const vw_area area = {x - radius, y - radius, 2 * radius, 2 * radius};
    check(vw_canvas_draw_ellipse(canvas, area, &(vw_paint){.fill = rgb(hex)}));
}

/* An image of two pixels, enlarged. */
static void gradient(vw_canvas *canvas, vw_area area, uint32_t top, uint32_t bottom)
{
    vw_color ends[] = {rgb(top), rgb(bottom)};
    check(vw_canvas_draw_image(canvas, &(vw_image){.data = ends, .width = 1, .height = 2}, area));
}

static void draw_house(vw_canvas *canvas, vw_area front, uint32_t hex, bool dusk)
{
    block(canvas, front, 0, hex);
    block(canvas, (vw_area){front.x - 6, front.y - 10, front.width + 12, 12}, 0, 0x3B4252);
    for (int row = 0; row < (int)front.height / 64; row++) {
        for (int column = 0; column < (int)front.width / 56; column++) {
            const vw_area pane = {front.x + 22 + (float)column * 56, front.y + 22 + (float)row * 62,
                                  30, 38};
            block(canvas, pane, 0, dusk && (row * 5 + column * 2) % 3 ? 0xFFE29A : 0x45566E);
        }
    }
}

static void draw_car(vw_canvas *canvas, float x, float y, uint32_t hex)
{
    const vw_path_step cabin[] = {
        {VW_PATH_MOVE, {{x + 36, y + 44}}},
        {VW_PATH_CURVE, {{x + 60, y}, {x + 70, y}, {x + 120, y}}},
        {VW_PATH_CURVE, {{x + 170, y}, {x + 176, y + 6}, {x + 210, y + 44}}}};
    check(vw_canvas_draw_path(canvas, cabin, 3, &(vw_paint){.fill = rgb(hex)}));
    block(canvas, (vw_area){x + 68, y + 12, 48, 28}, 8, 0x26303F);
    block(canvas, (vw_area){x + 122, y + 12, 50, 28}, 8, 0x26303F);
    block(canvas, (vw_area){x, y + 40, 250, 44}, 16, hex);
    for (int wheel = 0; wheel < 2; wheel++) {
        disc(canvas, x + 56 + (float)wheel * 138, y + 80, 22, 0x161A22);
        disc(canvas, x + 56 + (float)wheel * 138, y + 80, 10, 0xAAB2BF);
    }
}

static void draw_walker(vw_canvas *canvas, float x, float y)
{
    const vw_path_step legs[] = {{VW_PATH_MOVE, {{x - 11, y + 100}}},
                                 {VW_PATH_LINE, {{x, y + 50}}},
                                 {VW_PATH_MOVE, {{x + 11, y + 100}}},
                                 {VW_PATH_LINE, {{x, y + 50}}}};
    check(
        vw_canvas_draw_path(canvas, legs, 4, &(vw_paint){.line = rgb(0x232A38), .line_width = 10}));
    block(canvas, (vw_area){x - 13, y + 18, 26, 48}, 10, 0xB5483F);
    disc(canvas, x, y + 6, 11, 0xD9A679);
}

static vw_canvas *draw_street(bool dusk)
{
    vw_canvas *canvas = NULL;
    check(vw_canvas_create(1280, 720, &canvas));
    gradient(canvas, (vw_area){0, 0, 1280, 460}, dusk ? 0x34406F : 0x6FA3D4,
             dusk ? 0xE09A78 : 0xD3E3EE);
    draw_house(canvas, (vw_area){40, 190, 242, 270}, 0xA9806B, dusk);
    draw_house(canvas, (vw_area){310, 126, 186, 334}, 0x8792A3, dusk);
    draw_house(canvas, (vw_area){660, 170, 298, 290}, 0xC2B49A, dusk);
    draw_house(canvas, (vw_area){990, 250, 242, 210}, 0x7F8F8A, dusk);
    block(canvas, (vw_area){538, 370, 12, 90}, 0, 0x54402F);
    disc(canvas, 544, 340, 56, 0x4C7A52);
    block(canvas, (vw_area){0, 456, 1280, 48}, 0, 0x9BA0A8);
    gradient(canvas, (vw_area){0, 504, 1280, 216}, 0x4A505B, 0x363B45);
    for (int dash = 0; dash < 8; dash++)
        block(canvas, (vw_area){20 + (float)dash * 170, 622, 90, 6}, 0, 0xC9CDD3);
    draw_car(canvas, 155, 510, 0xE6E9EE);
    draw_car(canvas, 765, 570, 0x3A6FB5);
    draw_walker(canvas, 620, 384);
    if (dusk)
        check(vw_canvas_draw_rect(canvas, (vw_area){0, 0, 1280, 720}, 0,
                                  &(vw_paint){.fill = {16, 18, 48, 80}}));
    return canvas;
}

#endif
