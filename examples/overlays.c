/* Labels, detection boxes, a zone, privacy masks and a canvas, drawn offscreen into a PNG.
 *
 *     overlays OUTPUT.png [vulkan|d3d11|d3d12] */
#include "overlays_street.h"

#include <string.h>

static const vw_color white = {255, 255, 255, 255};
static const vw_color shade = {12, 16, 24, 215};
static const vw_color green = {74, 222, 128, 255};
static const vw_color amber = {251, 191, 36, 255};
static const vw_color sky = {56, 189, 248, 255};

/* Detections belong to one frame, and show with exactly that frame. */
static void push_with_detections(vw_stream *stream, vw_image picture)
{
    const vw_mark detections[] = {
        {.area = {146, 502, 268, 116}, .color = green, .label = "car 98%"},
        {.area = {756, 562, 268, 116}, .color = green, .label = "汽车 95%"},
        {.area = {594, 372, 52, 122}, .color = amber, .label = "person 91%"}};
    check(vw_stream_push(stream, &(vw_frame){.format = VW_FORMAT_RGB32,
                                             .width = picture.width,
                                             .height = picture.height,
                                             .planes = {picture.data},
                                             .pitches = {picture.pitch},
                                             .marks = detections,
                                             .mark_count = 3}));
}

/* Zones and masks belong to the stream, and show with every frame. */
static void set_zone_and_masks(vw_stream *stream)
{
    const vw_point zone[] = {{470, 520}, {720, 520}, {736, 690}, {420, 690}};
    const vw_point tripwire[] = {{1090, 540}, {1170, 700}};
    const vw_mark marks[] = {
        {.kind = VW_MARK_POLYGON,
         .points = zone,
         .point_count = 4,
         .color = sky,
         .fill = {sky.r, sky.g, sky.b, 70},
         .label = "Crossing"},
        {.kind = VW_MARK_LINE,
         .points = tripwire,
         .point_count = 2,
         .color = amber,
         .line_width = 3,
         .label = "Tripwire"},
        {.kind = VW_MARK_PIXELATE, .area = {674, 184, 270, 246}},
        {.kind = VW_MARK_MASK, .area = {56, 206, 210, 112}, .color = {20, 22, 28, 255}}};
    check(vw_stream_set_marks(stream, marks, 4));
}

static void add_camera(vw_wall *wall, vw_tile_desc desc, const char *name)
{
    vw_id tile = 0;
    check(vw_tile_add(wall, &desc, &tile));
    check(vw_overlay_add(
        wall,
        &(vw_overlay_desc){.tile = tile, .area = {.x = 12, .y = 12}, .text = name, .box = shade},
        NULL));
    check(vw_overlay_add(wall,
                         &(vw_overlay_desc){.tile = tile,
                                            .anchor = VW_ANCHOR_BOTTOM_LEFT,
                                            .area = {.x = 12, .y = 8},
                                            .text = "2027-03-14 17:42:08",
                                            .outline = shade},
                         NULL));
}

/* Drawn at twice the size at which it is shown, so that it stays sharp at 192 DPI. */
static void add_chart(vw_wall *wall)
{
    const float counts[] = {18, 12, 26, 74, 112, 86, 64, 70, 62, 80, 124, 98};
    vw_canvas *canvas = NULL;
    check(vw_canvas_create(560, 300, &canvas));
    check(vw_canvas_draw_rect(canvas, (vw_area){0, 0, 560, 300}, 20, &(vw_paint){.fill = shade}));
    check(vw_canvas_draw_ellipse(canvas, (vw_area){32, 36, 20, 20}, &(vw_paint){.fill = green}));

    const vw_text title = {.text = "Vehicles per hour", .size = 28, .color = {203, 213, 225, 255}};
    const vw_text latest = {.text = "98", .size = 48, .bold = true, .color = white};
    vw_point size;
    check(vw_text_measure(&title, &size));
    check(vw_canvas_draw_text(canvas, &title, (vw_point){66, 46 - size.y / 2}));
    check(vw_text_measure(&latest, &size));
    check(vw_canvas_draw_text(canvas, &latest, (vw_point){528 - size.x, 46 - size.y / 2}));
    for (int hour = 0; hour < 12; hour++) {
        const float height = counts[hour] * 1.3F;
        check(vw_canvas_draw_rect(canvas,
                                  (vw_area){32 + (float)hour * 42, 268 - height, 32, height}, 6,
                                  &(vw_paint){.fill = hour == 11 ? green : sky}));
    }

    vw_image image;
    check(vw_canvas_get_image(canvas, &image));
    check(vw_overlay_add(wall,
                         &(vw_overlay_desc){.image = &image,
                                            .anchor = VW_ANCHOR_BOTTOM_RIGHT,
                                            .area = {16, 16, 280, 150}},
                         NULL));
    vw_canvas_destroy(canvas);
}

static vw_stream *open_camera(vw_wall *wall, bool dusk)
{
    vw_stream *stream = NULL;
    check(vw_stream_create(wall, &(vw_stream_desc){.no_tile = true}, &stream));
    vw_canvas *street = draw_street(dusk);
    vw_image picture;
    check(vw_canvas_get_image(street, &picture));
    if (dusk)
        check(vw_stream_push_image(stream, &picture, VW_NO_TIME));
    else
        push_with_detections(stream, picture);
    vw_canvas_destroy(street);
    return stream;
}

int main(int argc, char **argv)
{
    vw_wall_desc desc = {.width = 1280, .height = 720, .manual = true};
    while (argc == 3 && vw_backend_name(desc.backend) &&
           strcmp(vw_backend_name(desc.backend), argv[2]) != 0)
        desc.backend++;
    if (argc < 2 || argc > 3 || !vw_backend_name(desc.backend)) {
        (void)fputs("usage: overlays OUTPUT.png [vulkan|d3d11|d3d12]\n", stderr);
        return 2;
    }
    vw_wall *wall = NULL;
    check(vw_wall_create(&desc, &wall));
    check(vw_wall_set_style(wall, &(vw_wall_style){.gap = 4}));

    vw_stream *day = open_camera(wall, false);
    vw_stream *dusk = open_camera(wall, true);
    set_zone_and_masks(dusk);
    add_camera(wall, (vw_tile_desc){.stream = day, .fit = VW_FIT_COVER}, "北门 · North gate");
    add_camera(wall, (vw_tile_desc){.stream = day, .zoom = 2, .pan = {-0.18F, 0.19F}},
               "البوابة الشمالية ×2");
    add_camera(wall, (vw_tile_desc){.stream = dusk, .fit = VW_FIT_COVER},
               "Zones and privacy masks");
    add_camera(wall, (vw_tile_desc){.stream = dusk, .zoom = 1.5F, .pan = {0.17F, -0.13F}},
               "交通量 · Traffic");
    add_chart(wall);

    vw_image snapshot;
    check(vw_wall_draw(wall, 0));
    check(vw_wall_snapshot(wall, &snapshot));
    check(vw_image_save_png(&snapshot, argv[1]));
    vw_image_free(&snapshot);
    vw_stream_destroy(day);
    vw_stream_destroy(dusk);
    vw_wall_destroy(wall);
    return 0;
}
