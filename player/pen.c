#include "pen.h"

#include <math.h>

pen pen_create(float width, float height, float scale)
{
    pen drawing = {.scale = scale};
    vw_canvas_create((int32_t)lroundf(width * scale), (int32_t)lroundf(height * scale),
                     &drawing.canvas);
    return drawing;
}

void pen_destroy(pen *drawing)
{
    vw_canvas_destroy(drawing->canvas);
    drawing->canvas = NULL;
}

static vw_area in_pixels(const pen *drawing, vw_area area)
{
    float scale = drawing->scale;
    return (vw_area){area.x * scale, area.y * scale, area.width * scale, area.height * scale};
}

void pen_rect(const pen *drawing, vw_area area, float radius, vw_paint paint)
{
    paint.line_width *= drawing->scale;
    vw_canvas_draw_rect(drawing->canvas, in_pixels(drawing, area), radius * drawing->scale, &paint);
}

void pen_circle(const pen *drawing, vw_point centre, float radius, vw_paint paint)
{
    vw_area around = {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
    paint.line_width *= drawing->scale;
    vw_canvas_draw_ellipse(drawing->canvas, in_pixels(drawing, around), &paint);
}

void pen_path(const pen *drawing, const vw_point *points, int count, vw_paint paint)
{
    vw_path_step steps[PEN_MAX_POINTS + 1];
    int used = 0;
    for (; used < count && used < PEN_MAX_POINTS; used++)
        steps[used] = (vw_path_step){
            .verb = used == 0 ? VW_PATH_MOVE : VW_PATH_LINE,
            .points = {{points[used].x * drawing->scale, points[used].y * drawing->scale}}};
    if (paint.fill.a > 0)
        steps[used++] = (vw_path_step){.verb = VW_PATH_CLOSE};
    paint.line_width *= drawing->scale;
    vw_canvas_draw_path(drawing->canvas, steps, used, &paint);
}

void pen_line(const pen *drawing, vw_point from, vw_point to, vw_color color, float width)
{
    pen_path(drawing, (vw_point[]){from, to}, 2, (vw_paint){.line = color, .line_width = width});
}

void pen_text(const pen *drawing, vw_text text, vw_point at)
{
    vw_point size = {0};
    text.size *= drawing->scale;
    if (!*text.text || vw_text_measure(&text, &size) != VW_OK)
        return;
    float before = text.align == VW_ALIGN_RIGHT    ? size.x
                   : text.align == VW_ALIGN_CENTER ? size.x / 2
                                                   : 0;
    vw_point top_left = {roundf(at.x * drawing->scale - before),
                         roundf(at.y * drawing->scale - size.y / 2)};
    vw_canvas_draw_text(drawing->canvas, &text, top_left);
}

float pen_text_width(vw_text text)
{
    vw_point size = {0};
    if (*text.text)
        vw_text_measure(&text, &size);
    return size.x;
}

void pen_publish(pen *drawing, vw_wall *wall, vw_id *overlay, vw_overlay_desc desc)
{
    vw_image image;
    if (vw_canvas_get_image(drawing->canvas, &image) == VW_OK) {
        desc.image = &image;
        desc.area.width = (float)image.width / drawing->scale;
        desc.area.height = (float)image.height / drawing->scale;
        overlay_put(wall, overlay, &desc);
    }
    pen_destroy(drawing);
}

void overlay_put(vw_wall *wall, vw_id *overlay, const vw_overlay_desc *desc)
{
    if (*overlay)
        vw_overlay_set(wall, *overlay, desc);
    else
        vw_overlay_add(wall, desc, overlay);
}

void overlay_drop(vw_wall *wall, vw_id *overlay)
{
    if (*overlay)
        vw_overlay_remove(wall, *overlay);
    *overlay = 0;
}
