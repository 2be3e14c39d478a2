/* The scenes that a camera might see. */
#include "demo_scene.h"

#include "text.h"

#include <math.h>

static void paint_stars(const pen *drawing, int count, float lowest)
{
    for (int i = 0; i < count; i++) {
        float height = scene_random(2, i);
        pen_circle(drawing, (vw_point){scene_random(1, i) * STAGE_WIDTH, height * lowest},
                   0.2F + 0.3F * scene_random(3, i),
                   solid(255, 255, 255, (int)(220 * (1 - height))));
    }
}

static void paint_glow(const pen *drawing, vw_point centre, float radius, vw_color color,
                       vw_color halo)
{
    for (int ring = 48; ring > 0; ring--)
        pen_circle(drawing, centre, radius * (1 + (float)(ring * ring) / 700),
                   (vw_paint){.fill = halo});
    pen_circle(drawing, centre, radius, (vw_paint){.fill = color});
}

static void paint_ridge_backdrop(const pen *drawing)
{
    const vw_color night = {24, 26, 72, 255};
    const vw_color violet = {132, 66, 134, 255};
    const vw_color coral = {248, 128, 108, 255};
    const vw_color gold = {255, 208, 132, 255};
    scene_paint_gradient(drawing, 0, 48, night, violet);
    scene_paint_gradient(drawing, 48, 86, violet, coral);
    scene_paint_gradient(drawing, 86, 120, coral, gold);
    scene_paint_gradient(drawing, 120, STAGE_HEIGHT, gold, gold);
    paint_stars(drawing, 70, 52);
    paint_glow(drawing, (vw_point){204, 84}, 17, (vw_color){255, 240, 196, 255},
               (vw_color){255, 170, 128, 4});
}

static float ridge_height(int layer, int index)
{
    return 11 * scene_sine(index * 0.085 + layer * 2.1) +
           6 * scene_sine(index * 0.23 + layer * 4.4) + 3 * scene_sine(index * 0.57 + layer) +
           2.4F * scene_random(layer, index);
}

/* Its corners belong to the land and slide with it, so that the outline does not shimmer. */
static void paint_ridge_layer(const stage *on, int layer, vw_color color)
{
    enum { SPACING = 4, CORNERS = 320 / SPACING + 2 };
    double travelled = on->seconds * (1.5 + 1.6 * layer * layer);
    int first = (int)scene_wrap(floor(travelled / SPACING), 1 << 20);
    float shift = scene_wrap(travelled, SPACING);
    vw_point outline[CORNERS + 2] = {[CORNERS] = {STAGE_WIDTH, STAGE_HEIGHT + 1},
                                     {0, STAGE_HEIGHT + 1}};
    for (int i = 0; i < CORNERS; i++)
        outline[i] = (vw_point){(float)(i * SPACING) - shift,
                                106 + 15 * (float)layer -
                                    ridge_height(layer, first + i) * (1 - 0.13F * (float)layer)};
    pen_path(&on->pen, outline, COUNT_OF(outline), (vw_paint){.fill = color});
}

static void paint_bird(const stage *on, int bird)
{
    float x =
        scene_wrap(on->seconds * 7 + 70 + 9 * bird + 4 * scene_random(7, bird), STAGE_WIDTH + 20) -
        10;
    float y = 52 + 20 * scene_random(8, bird) + 2 * scene_sine(on->seconds * 0.7 + bird);
    float lift = 1.5F * scene_sine(on->seconds * 6 + bird * 1.3);
    const vw_point wings[] = {
        {x - 3, y - lift}, {x - 1.4F, y - 0.9F}, {x, y}, {x + 1.4F, y - 0.9F}, {x + 3, y - lift}};
    pen_path(&on->pen, wings, COUNT_OF(wings),
             (vw_paint){.line = {44, 24, 66, 255}, .line_width = 0.6F});
}

static void paint_ridge(stage *on)
{
    static const vw_color layers[] = {{222, 118, 122, 255},
                                      {168, 82, 122, 255},
                                      {110, 56, 112, 255},
                                      {62, 38, 88, 255},
                                      {28, 22, 54, 255}};
    for (int layer = 0; layer < COUNT_OF(layers); layer++)
        paint_ridge_layer(on, layer, layers[layer]);
    for (int bird = 0; bird < 6; bird++)
        paint_bird(on, bird);
}

const scene ridge_scene = {"Ridge", paint_ridge_backdrop, paint_ridge};

static void paint_tree(const pen *drawing, vw_point at, float radius)
{
    pen_circle(drawing, (vw_point){at.x + 2.5F, at.y + 2.5F}, radius, solid(0, 20, 10, 70));
    pen_circle(drawing, at, radius, solid(44, 112, 74, 255));
    pen_circle(drawing, (vw_point){at.x - radius / 5, at.y - radius / 5}, radius * 0.6F,
               solid(64, 138, 86, 255));
}

static void paint_road_backdrop(const pen *drawing)
{
    scene_paint_gradient(drawing, 0, STAGE_HEIGHT, (vw_color){104, 156, 98, 255},
                         (vw_color){84, 138, 90, 255});
    pen_rect(drawing, (vw_area){0, 34, STAGE_WIDTH, 120}, 0, solid(168, 168, 160, 255));
    pen_rect(drawing, (vw_area){0, 38, STAGE_WIDTH, 112}, 0, solid(58, 62, 72, 255));
    for (int line = 0; line < 2; line++) {
        pen_rect(drawing, (vw_area){0, 92 + 3 * (float)line, STAGE_WIDTH, 1.2F}, 0,
                 solid(240, 196, 72, 255));
        for (int dash = 0; dash < 12; dash++)
            pen_rect(drawing, (vw_area){28 * (float)dash, 65 + 56 * (float)line, 14, 1.2F}, 0,
                     solid(226, 228, 232, 255));
    }
    for (int tree = 0; tree < 22; tree++)
        paint_tree(drawing,
                   (vw_point){15 * (float)tree + 8 * scene_random(4, tree),
                              (tree % 2 ? 8.0F : 166.0F) + 12 * scene_random(5, tree)},
                   7 + 4 * scene_random(6, tree));
}

typedef struct vehicle {
    float lane_y, start, speed, length;
    vw_color color;
} vehicle;

static void paint_vehicle(stage *on, const vehicle *car)
{
    bool is_bus = car->length > 40;
    float x = scene_wrap(car->start + on->seconds * car->speed, STAGE_WIDTH + 140) - 70;
    vw_area body = {x, car->lane_y - 7.5F, car->length, 15};
    float rear = is_bus ? 2 : 5;
    float front = is_bus ? 2 : 8;
    vw_area glass = {x + (car->speed > 0 ? rear : front), body.y + 1.5F, car->length - rear - front,
                     12};
    pen_rect(&on->pen, (vw_area){x + 1.5F, body.y + 2, body.width, body.height}, 4,
             solid(0, 0, 0, 80));
    pen_rect(&on->pen, body, is_bus ? 2.5F : 4.5F, (vw_paint){.fill = car->color});
    pen_rect(&on->pen, glass, 3, solid(28, 36, 52, 255));
    pen_rect(&on->pen, (vw_area){glass.x + 3.5F, glass.y + 0.7F, glass.width - 7, 10.6F}, 1.5F,
             (vw_paint){.fill = car->color});
    if (x < 3 || x + car->length > STAGE_WIDTH - 3)
        return;
    on->marks[on->mark_count++] =
        (vw_mark){.unit = VW_UNIT_FRACTION,
                  .area = {(x - 3) / STAGE_WIDTH, (body.y - 3) / STAGE_HEIGHT,
                           (body.width + 6) / STAGE_WIDTH, (body.height + 6) / STAGE_HEIGHT},
                  .color = is_bus ? (vw_color){255, 196, 64, 255} : (vw_color){72, 224, 160, 255},
                  .line_width = 1,
                  .label = is_bus ? "bus" : "car",
                  .label_size = 10};
}

static void paint_road(stage *on)
{
    static const vehicle traffic[] = {
        {52, 290, -34, 30, {232, 234, 238, 255}}, {80, 170, -52, 30, {226, 72, 66, 255}},
        {80, 420, -52, 28, {150, 158, 172, 255}}, {108, 330, 56, 30, {62, 140, 236, 255}},
        {108, 90, 56, 28, {236, 236, 228, 255}},  {136, 196, 30, 58, {246, 190, 60, 255}}};
    for (int i = 0; i < COUNT_OF(traffic); i++)
        paint_vehicle(on, &traffic[i]);
}

const scene road_scene = {"Road", paint_road_backdrop, paint_road};

#define WATERLINE 132.0F

static void paint_tower(const pen *drawing, int tower)
{
    float height =
        26 + 52 * scene_random(10, tower) * scene_random(11, tower) + 18 * scene_sine(tower * 0.2);
    vw_area walls = {20 * (float)tower + 1, WATERLINE - height, 18, height};
    pen_rect(drawing, walls, 0, solid(12, 18, 40, 255));
    for (int pane = 0; pane < 4 * (int)(height / 5 - 0.5F); pane++) {
        int storey = pane / 4;
        float light = scene_random(20 + tower, pane);
        if (light > 0.5F)
            pen_rect(drawing,
                     (vw_area){walls.x + 2 + 3.9F * (float)(pane % 4),
                               walls.y + 3 + 5 * (float)storey, 2.2F, 2.4F},
                     0,
                     light > 0.9F ? solid(160, 214, 255, 255)
                                  : solid(255, 206, 120, (int)(255 * light)));
    }
}

static void paint_skyline_backdrop(const pen *drawing)
{
    scene_paint_gradient(drawing, 0, WATERLINE, (vw_color){6, 12, 40, 255},
                         (vw_color){44, 96, 150, 255});
    scene_paint_gradient(drawing, WATERLINE, STAGE_HEIGHT, (vw_color){20, 48, 90, 255},
                         (vw_color){6, 12, 32, 255});
    paint_stars(drawing, 50, 80);
    paint_glow(drawing, (vw_point){262, 34}, 9, (vw_color){226, 236, 255, 255},
               (vw_color){85, 170, 255, 3});
    for (int far = 0; far < 24; far++) {
        float height = 30 + 42 * scene_random(9, far);
        pen_rect(drawing, (vw_area){14 * (float)far - 6, WATERLINE - height, 14.5F, height}, 0,
                 solid(26, 48, 90, 255));
    }
    for (int tower = 0; tower < 16; tower++)
        paint_tower(drawing, tower);
}

static void paint_ferry(const stage *on)
{
    float x = scene_wrap(on->seconds * 9 + 130, STAGE_WIDTH + 60) - 50;
    float y = 152 + 0.5F * scene_sine(on->seconds * 1.6);
    const vw_point hull[] = {{x, y}, {x + 46, y - 1}, {x + 41, y + 6}, {x + 2, y + 6}};
    pen_rect(&on->pen, (vw_area){x + 24, y - 11, 8, 5}, 1, solid(176, 190, 214, 255));
    pen_rect(&on->pen, (vw_area){x + 5, y - 7, 31, 8}, 1.5F, solid(204, 214, 232, 255));
    pen_path(&on->pen, hull, COUNT_OF(hull), solid(170, 52, 58, 255));
    for (int port = 0; port < 6; port++)
        pen_rect(&on->pen, (vw_area){x + 7.5F + 4.6F * (float)port, y - 5, 3, 2.6F}, 0,
                 solid(255, 178, 60, 255));
}

static void paint_skyline(stage *on)
{
    for (int glint = 0; glint < 70; glint++) {
        float depth = scene_random(12, glint) * scene_random(14, glint);
        float sway = scene_sine(on->seconds * (1 + scene_random(13, glint)) + glint);
        pen_rect(&on->pen,
                 (vw_area){STAGE_WIDTH * scene_random(15, glint) + 2 * sway,
                           WATERLINE + 2 + 46 * depth, 5 + 12 * depth, 0.8F},
                 0, solid(255, 206, 130, (int)(95 + 70 * sway)));
    }
    paint_ferry(on);
}

const scene skyline_scene = {"Harbour", paint_skyline_backdrop, paint_skyline};
