#include "icons.h"

#include <math.h>

#define STROKE 1.7F

/* Points are counted from the icon's centre. */
typedef struct stamp {
    const pen *drawing;
    vw_point centre;
    vw_color color;
} stamp;

enum { MAX_FIGURE_POINTS = 9 };

static void draw_figure(const stamp *at, bool filled, const vw_point *points, int count)
{
    vw_point moved[MAX_FIGURE_POINTS];
    for (int i = 0; i < count; i++)
        moved[i] = (vw_point){at->centre.x + points[i].x, at->centre.y + points[i].y};
    vw_paint paint = {.line = at->color, .line_width = STROKE};
    if (filled)
        paint.fill = at->color;
    pen_path(at->drawing, moved, count, paint);
}

#define FIGURE(at, filled, ...)                                                                    \
    draw_figure(at, filled, (vw_point[]){__VA_ARGS__},                                             \
                (int)(sizeof((vw_point[]){__VA_ARGS__}) / sizeof(vw_point)))

static void draw_pause(const stamp *at)
{
    for (int bar = 0; bar < 2; bar++)
        pen_rect(at->drawing, (vw_area){at->centre.x - 6 + 8 * (float)bar, at->centre.y - 7, 4, 14},
                 1, (vw_paint){.fill = at->color});
}

static void draw_wave(const stamp *at, float radius)
{
    vw_point arc[MAX_FIGURE_POINTS];
    for (int i = 0; i < MAX_FIGURE_POINTS; i++) {
        float angle = 0.2F * (float)(i - 4);
        arc[i] = (vw_point){radius * cosf(angle), radius * sinf(angle)};
    }
    draw_figure(at, false, arc, MAX_FIGURE_POINTS);
}

static void draw_speaker(const stamp *at, bool muted)
{
    FIGURE(at, true, {-8, -2}, {-5, -2}, {-1, -5.5F}, {-1, 5.5F}, {-5, 2}, {-8, 2});
    if (muted) {
        FIGURE(at, false, {3, -3}, {9, 3});
        FIGURE(at, false, {3, 3}, {9, -3});
    } else {
        draw_wave(at, 4);
        draw_wave(at, 8);
    }
}

static void draw_corners(const stamp *at, float corner, float end)
{
    for (int i = 0; i < 4; i++) {
        float x = i & 1 ? 1 : -1;
        float y = i & 2 ? 1 : -1;
        FIGURE(at, false, {x * end, y * corner}, {x * corner, y * corner}, {x * corner, y * end});
    }
}

static void draw_help(const stamp *at)
{
    pen_circle(at->drawing, at->centre, 8, (vw_paint){.line = at->color, .line_width = 1.4F});
    vw_text mark = {
        .text = "?", .size = 11, .bold = true, .color = at->color, .align = VW_ALIGN_CENTER};
    pen_text(at->drawing, mark, at->centre);
}

void icon_draw(const pen *drawing, icon which, vw_point centre, vw_color color)
{
    const stamp *at = &(stamp){drawing, centre, color};
    switch (which) {
    case ICON_PLAY:
        FIGURE(at, true, {-4, -6.5F}, {7, 0}, {-4, 6.5F});
        break;
    case ICON_PAUSE:
        draw_pause(at);
        break;
    case ICON_PREVIOUS:
        FIGURE(at, false, {3, -6}, {-3, 0}, {3, 6});
        break;
    case ICON_NEXT:
        FIGURE(at, false, {-3, -6}, {3, 0}, {-3, 6});
        break;
    case ICON_SOUND:
    case ICON_MUTED:
        draw_speaker(at, which == ICON_MUTED);
        break;
    case ICON_HELP:
        draw_help(at);
        break;
    case ICON_FULLSCREEN:
        draw_corners(at, 7, 2.5F);
        break;
    case ICON_WINDOWED:
        draw_corners(at, 3, 7.5F);
        break;
    }
}

void icon_draw_emblem(const pen *drawing)
{
    static const struct {
        vw_area area;
        vw_color color;
    } tiles[] = {{{2, 2, 39, 39}, {248, 128, 108, 255}},   {{44, 2, 18, 18}, {255, 196, 64, 255}},
                 {{44, 23, 18, 18}, {72, 224, 160, 255}},  {{44, 44, 18, 18}, {84, 170, 255, 255}},
                 {{23, 44, 18, 18}, {150, 104, 255, 255}}, {{2, 44, 18, 18}, {255, 84, 160, 255}}};
    for (size_t i = 0; i < sizeof tiles / sizeof *tiles; i++)
        pen_rect(drawing, tiles[i].area, 4, (vw_paint){.fill = tiles[i].color});
    icon_draw(&(pen){drawing->canvas, 1.6F * drawing->scale}, ICON_PLAY, (vw_point){12.6F, 13.4F},
              (vw_color){255, 255, 255, 255});
}
