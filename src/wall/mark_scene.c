/* Marks in a scene: masks as opaque pictures, the rest as quads. */
#include "wall/internal.h"

#include <math.h>

/* Left, top, right and bottom, in the frame's pixels or the wall's. */
typedef struct bounds {
    double low[2], high[2];
} bounds;

static void in_frame(const vw_mark *mark, vw_rect crop, double x, double y, double source[2])
{
    const bool fraction = mark->unit == VW_UNIT_FRACTION;
    source[0] = fraction ? crop.x + x * crop.width : x;
    source[1] = fraction ? crop.y + y * crop.height : y;
}

static bounds area_in_frame(const vw_mark *mark, vw_rect crop)
{
    const vw_area area = mark->area;
    bounds source;
    in_frame(mark, crop, area.x, area.y, source.low);
    in_frame(mark, crop, (double)area.x + area.width, (double)area.y + area.height, source.high);
    return source;
}

static void include(bounds *box, const double point[2])
{
    for (int axis = 0; axis < 2; axis++) {
        box->low[axis] = fmin(box->low[axis], point[axis]);
        box->high[axis] = fmax(box->high[axis], point[axis]);
    }
}

static const bounds nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static bounds on_wall(const picture_look *look, bounds source)
{
    bounds box = nothing;
    double corner[2] = {0};
    layout_to_wall(look, source.low, corner);
    include(&box, corner);
    layout_to_wall(look, source.high, corner);
    include(&box, corner);
    return box;
}

static vw_rect round_outwards(bounds box, double margin)
{
    return layout_round(floor(box.low[0] - margin), floor(box.low[1] - margin),
                        ceil(box.high[0] + margin), ceil(box.high[1] + margin));
}

static void pixelate(scene_picture *mask, vw_rect hidden, vw_rect covered, int32_t cells)
{
    picture_look *look = &mask->look;
    const double cell = fmax((double)MAX(hidden.width, hidden.height) / cells, 1);
    look->source = hidden;
    look->whole = covered;
    look->cells[0] = (int32_t)fmax(round(hidden.width / cell), 1);
    look->cells[1] = (int32_t)fmax(round(hidden.height / cell), 1);
    look->quality = VW_QUALITY_NEAREST;
    look->deinterlace = VW_DEINTERLACE_OFF;
    look->second_field = false;
    look->sharpen = 0;
    mask->before = mask->after = NULL;
}

static vw_result add_mask(scene *into, const scene_picture *picture, const vw_mark *mark)
{
    const vw_rect hidden = rect_intersect(
        round_outwards(area_in_frame(mark, picture->look.source), 0), picture->look.source);
    if (rect_is_empty(hidden) || mark->area.width == 0 || mark->area.height == 0)
        return VW_OK;
    bounds grown;
    for (int axis = 0; axis < 2; axis++) {
        const double reach = picture_reach(picture, axis);
        grown.low[axis] = rect_start(hidden, axis) - reach;
        grown.high[axis] = rect_start(hidden, axis) + rect_length(hidden, axis) + reach;
    }
    const vw_rect covered = round_outwards(on_wall(&picture->look, grown), 0);
    scene_picture mask = {.look.color = mark->color};
    if (mark->kind == VW_MARK_PIXELATE) {
        mask = *picture;
        pixelate(&mask, hidden, covered, mark->cells);
    }
    mask.clip = rect_intersect(covered, picture->clip);
    return rect_is_empty(mask.clip) || ARRAY_PUSH(into->pictures, mask) ? VW_OK : VW_ERROR_MEMORY;
}

static vw_result add_masks_of_kind(scene *into, const scene_picture *picture, const mark_set *marks,
                                   vw_mark_kind kind)
{
    for (int32_t i = 0; marks && i < marks->count; i++) {
        if (marks->marks[i].kind == kind)
            TRY(add_mask(into, picture, &marks->marks[i]));
    }
    return VW_OK;
}

vw_result marks_add_masks(scene *into, const scene_picture *picture, const stream_view *view)
{
    /* Solid ones go on top, as they hide more. */
    TRY(add_masks_of_kind(into, picture, view->marks, VW_MARK_PIXELATE));
    TRY(add_masks_of_kind(into, picture, view->frame->marks, VW_MARK_PIXELATE));
    TRY(add_masks_of_kind(into, picture, view->marks, VW_MARK_MASK));
    return add_masks_of_kind(into, picture, view->frame->marks, VW_MARK_MASK);
}

/* Gives the rectangle around the points in `outline`. */
static vw_result add_path(vw_wall *wall, const scene_picture *picture, const vw_mark *mark,
                          vw_rect *outline)
{
    if (!ARRAY_RESERVE(wall->path, (size_t)mark->point_count + 1))
        return VW_ERROR_MEMORY;
    bounds box = nothing;
    wall->path.count = 0;
    for (int32_t i = 0; i < mark->point_count; i++) {
        double source[2];
        double point[2] = {0};
        in_frame(mark, picture->look.source, mark->points[i].x, mark->points[i].y, source);
        layout_to_wall(&picture->look, source, point);
        include(&box, point);
        const vw_point near = {(float)CLAMP(point[0], -COORDINATE_LIMIT / 2, COORDINATE_LIMIT / 2),
                               (float)CLAMP(point[1], -COORDINATE_LIMIT / 2, COORDINATE_LIMIT / 2)};
        wall->path.items[wall->path.count++] =
            (vw_path_step){i ? VW_PATH_LINE : VW_PATH_MOVE, {near}};
    }
    const bool closed = mark->kind == VW_MARK_POLYGON;
    const vw_paint paint = {closed ? mark->fill : (vw_color){0}, mark->color,
                            mark->line_width * wall->scale};
    *outline = round_outwards(box, 0);
    const vw_rect rect =
        rect_intersect(round_outwards(box, paint.line_width / 2 + 1), picture->clip);
    if (rect_is_empty(rect))
        return VW_OK;
    ARRAY_EACH (step, wall->path)
        step->points[0] =
            (vw_point){step->points[0].x - (float)rect.x, step->points[0].y - (float)rect.y};
    if (closed)
        wall->path.items[wall->path.count++] = (vw_path_step){.verb = VW_PATH_CLOSE};
    frame *bitmap = NULL;
    TRY(bitmaps_path(wall, rect.width, rect.height, &paint, &bitmap));
    return scene_add_quad(wall, (scene_quad){.whole = rect, .bitmap = bitmap, .opacity = 1});
}

/* The tab sits on the mark's top edge, or inside it where the picture ends above. */
static vw_result add_label(vw_wall *wall, const vw_mark *mark, vw_rect outline, vw_rect clip)
{
    const vw_color tab = mark->color;
    const uint8_t ink = 54 * tab.r + 183 * tab.g + 19 * tab.b > 140 * 256 ? 0 : 255;
    const vw_text text = {.text = mark->label,
                          .size = mark->label_size * wall->scale,
                          .bold = true,
                          .color = {ink, ink, ink, 255}};
    frame *bitmap = NULL;
    TRY(bitmaps_text(wall, &text, tab, 0, &bitmap));
    if (!bitmap)
        return VW_OK;
    vw_rect rect = {outline.x, outline.y - bitmap->desc.height, bitmap->desc.width,
                    bitmap->desc.height};
    rect.x = MAX(MIN(rect.x, clip.x + clip.width - rect.width), clip.x);
    rect.y = rect.y < clip.y ? MAX(outline.y, clip.y) : rect.y;
    return scene_add_quad(wall, (scene_quad){.whole = rect, .bitmap = bitmap, .opacity = 1});
}

static vw_result add_drawing(vw_wall *wall, const scene_picture *picture, const vw_mark *mark)
{
    vw_rect outline;
    if (mark->point_count) {
        TRY(add_path(wall, picture, mark, &outline));
    } else {
        const bounds box = on_wall(&picture->look, area_in_frame(mark, picture->look.source));
        outline = layout_round(box.low[0], box.low[1], box.high[0], box.high[1]);
        if (mark->kind == VW_MARK_BOX)
            TRY(scene_add_box(wall, outline, mark->fill, mark->color,
                              mark->line_width * wall->scale, 1));
    }
    const vw_rect touched = {outline.x, outline.y, outline.width + 1, outline.height + 1};
    return mark->label && !rect_is_empty(rect_intersect(touched, picture->clip))
               ? add_label(wall, mark, outline, picture->clip)
               : VW_OK;
}

vw_result marks_add_drawings(vw_wall *wall, const scene_picture *picture, const mark_set *marks)
{
    for (int32_t i = 0; marks && i < marks->count; i++)
        TRY(add_drawing(wall, picture, &marks->marks[i]));
    return VW_OK;
}
