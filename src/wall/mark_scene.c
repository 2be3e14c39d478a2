/* Marks in a scene: masks as opaque pictures, the rest as quads. */
#include "wall/internal.h"

#include <math.h>
#include <string.h>

enum { MOST_LAYERS_OF_PATHS = 8 };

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
        box->low[axis] = MIN(box->low[axis], point[axis]);
        box->high[axis] = MAX(box->high[axis], point[axis]);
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

/* The pixels of the frame that a mask hides; may be empty. */
static vw_rect hidden_by(const vw_mark *mark, vw_rect crop)
{
    if (mark->area.width == 0 || mark->area.height == 0)
        return (vw_rect){0};
    return rect_intersect(round_outwards(area_in_frame(mark, crop), 0), crop);
}

/* The pixels of the wall to which `hidden` can make a difference. */
static vw_rect reached_by(const scene_picture *picture, vw_rect hidden)
{
    const picture_look *look = &picture->look;
    bounds grown;
    for (int axis = 0; axis < 2; axis++) {
        /* A cell takes in half of each neighbour, and a little more where it is made in steps. */
        const double cell =
            look->cells[axis] ? (double)rect_length(look->source, axis) / look->cells[axis] : 0;
        const double reach = picture_reach(picture, axis) + 2 * cell;
        grown.low[axis] = rect_start(hidden, axis) - reach;
        grown.high[axis] = rect_start(hidden, axis) + rect_length(hidden, axis) + reach;
    }
    return round_outwards(on_wall(look, grown), 0);
}

static vw_result add_mask(scene *into, const scene_picture *picture, scene_picture mask,
                          vw_rect covered)
{
    mask.clip = rect_intersect(covered, picture->clip);
    return rect_is_empty(mask.clip) || ARRAY_PUSH(into->pictures, mask) ? VW_OK : VW_ERROR_MEMORY;
}

static int32_t count_in(const mark_set *set)
{
    return set ? set->count : 0;
}

static int32_t mark_count(const stream_view *view)
{
    return count_in(view->marks) + count_in(view->frame->marks);
}

/* The stream's marks and then the frame's. */
static const vw_mark *mark_at(const stream_view *view, int32_t index)
{
    const int32_t of_stream = count_in(view->marks);
    return index < of_stream ? &view->marks->marks[index]
                             : &view->frame->marks->marks[index - of_stream];
}

/* Of the sizes that the stream has had, those other than its frame's; NULL after the last. */
static const frame_shape *other_shape(const stream_view *view, int32_t index)
{
    const marked_shapes *shapes = &view->marked;
    for (size_t i = 0; i <= COUNT_OF(shapes->latest); i++) {
        const frame_shape *shape = i ? &shapes->latest[i - 1] : &shapes->when_set;
        const bool repeats = i && memcmp(shape, &shapes->when_set, sizeof *shape) == 0;
        if (shape->width && !repeats && !shape_is_size_of(shape, &view->frame->desc) && !index--)
            return shape;
    }
    return NULL;
}

/* A stream's mask in pixels may have been measured on any size that the stream has had, and so
 * hides its place in each. Those further places follow the last mark. */
static bool mask_at(const stream_view *view, int32_t index, vw_mark *mask)
{
    const int32_t beyond = index - mark_count(view);
    if (beyond < 0) {
        *mask = *mark_at(view, index);
        return true;
    }
    const int32_t of_stream = count_in(view->marks);
    const frame_shape *then = of_stream ? other_shape(view, beyond / of_stream) : NULL;
    if (!then)
        return false;
    *mask = *mark_at(view, beyond % of_stream);
    const vw_area area = mask->unit == VW_UNIT_PIXELS ? mask->area : (vw_area){0};
    const vw_area crop = {(float)then->crop.x, (float)then->crop.y, (float)then->crop.width,
                          (float)then->crop.height};
    mask->unit = VW_UNIT_FRACTION;
    mask->area = (vw_area){(area.x - crop.x) / crop.width, (area.y - crop.y) / crop.height,
                           area.width / crop.width, area.height / crop.height};
    return true;
}

/* Deinterlacing draws on the frames before and after, so what they hide is hidden too. */
static bool picture_mask_at(const scene_picture *picture, const stream_view *view, int32_t index,
                            vw_mark *mask)
{
    const frame *const neighbours[] = {picture->before, picture->after};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        const mark_set *set = neighbours[i] ? neighbours[i]->marks : NULL;
        if (set && index < set->count) {
            *mask = set->marks[index];
            return true;
        }
        index -= count_in(set);
    }
    return mask_at(view, index, mask);
}

/* Cells that average anything under a solid mask would give it away, so the mask grows over them.
 */
static vw_rect grow_over_cells(const scene_picture *cells, vw_rect hidden, vw_rect covered)
{
    /* Chroma samples, of a field too, straddle the edge. */
    const vw_rect sampled = {hidden.x - 1, hidden.y - 4, hidden.width + 2, hidden.height + 8};
    if (rect_is_empty(rect_intersect(sampled, cells->look.source)))
        return covered;
    const vw_rect more = rect_intersect(reached_by(cells, hidden), cells->clip);
    if (rect_is_empty(more))
        return covered;
    return layout_round(MIN(covered.x, more.x), MIN(covered.y, more.y),
                        MAX(covered.x + covered.width, more.x + more.width),
                        MAX(covered.y + covered.height, more.y + more.height));
}

vw_result marks_add_masks(scene *into, const scene_picture *picture, const stream_view *view)
{
    vw_mark mark;
    const size_t first_cells = into->pictures.count;
    for (int32_t i = 0; picture_mask_at(picture, view, i, &mark); i++) {
        const vw_rect hidden =
            mark.kind == VW_MARK_PIXELATE ? hidden_by(&mark, picture->look.source) : (vw_rect){0};
        if (rect_is_empty(hidden))
            continue;
        scene_picture cells = *picture;
        pixelate(&cells, hidden, reached_by(picture, hidden), mark.cells);
        TRY(add_mask(into, picture, cells, cells.look.whole));
    }
    /* Solid ones go on top, as they hide more. */
    const size_t end_of_cells = into->pictures.count;
    for (int32_t i = 0; picture_mask_at(picture, view, i, &mark); i++) {
        const vw_rect hidden =
            mark.kind == VW_MARK_MASK ? hidden_by(&mark, picture->look.source) : (vw_rect){0};
        if (rect_is_empty(hidden))
            continue;
        vw_rect covered = reached_by(picture, hidden);
        for (size_t cells = first_cells; cells < end_of_cells; cells++)
            covered = grow_over_cells(&into->pictures.items[cells], hidden, covered);
        TRY(add_mask(into, picture, (scene_picture){.look.color = mark.color}, covered));
    }
    return VW_OK;
}

static void point_on_wall(const picture_look *look, const vw_mark *mark, int32_t index,
                          double point[2])
{
    double source[2];
    in_frame(mark, look->source, mark->points[index].x, mark->points[index].y, source);
    layout_to_wall(look, source, point);
}

static bounds mark_on_wall(const picture_look *look, const vw_mark *mark)
{
    if (!mark->point_count)
        return on_wall(look, area_in_frame(mark, look->source));
    bounds box = nothing;
    for (int32_t i = 0; i < mark->point_count; i++) {
        double point[2] = {0};
        point_on_wall(look, mark, i, point);
        include(&box, point);
    }
    return box;
}

/* Joins the figures of the next bitmap, which will cover `rect`. */
static vw_result add_figure(vw_wall *wall, const picture_look *look, const vw_mark *mark,
                            vw_rect rect)
{
    if (!ARRAY_RESERVE(wall->path, wall->path.count + (size_t)mark->point_count + 1))
        return VW_ERROR_MEMORY;
    for (int32_t i = 0; i < mark->point_count; i++) {
        double point[2] = {0};
        point_on_wall(look, mark, i, point);
        const vw_point within = {
            (float)CLAMP(point[0] - rect.x, -COORDINATE_LIMIT, COORDINATE_LIMIT),
            (float)CLAMP(point[1] - rect.y, -COORDINATE_LIMIT, COORDINATE_LIMIT)};
        wall->path.items[wall->path.count++] =
            (vw_path_step){i ? VW_PATH_LINE : VW_PATH_MOVE, {within}};
    }
    const bool closed = mark->kind == VW_MARK_POLYGON;
    if (closed)
        wall->path.items[wall->path.count++] = (vw_path_step){.verb = VW_PATH_CLOSE};
    const figure added = {
        mark->point_count + closed,
        {closed ? mark->fill : (vw_color){0}, mark->color, mark->line_width * wall->scale}};
    return ARRAY_PUSH(wall->figures, added) ? VW_OK : VW_ERROR_MEMORY;
}

/* The lines and polygons among the marks from `first` to before `end`, as one bitmap. */
static vw_result add_paths(vw_wall *wall, const scene_picture *picture, const stream_view *view,
                           int32_t first, int32_t end, vw_rect rect)
{
    /* In bands, as the largest walls have more pixels than one bitmap may. */
    const int32_t rows = VW_MAX_FRAME_BYTES / 4 / MAX(rect.width, 1);
    for (int32_t y = 0; rect.width && y < rect.height; y += rows) {
        const vw_rect band = {rect.x, rect.y + y, rect.width, MIN(rows, rect.height - y)};
        wall->path.count = wall->figures.count = 0;
        for (int32_t i = first; i < end; i++) {
            if (mark_at(view, i)->point_count)
                TRY(add_figure(wall, &picture->look, mark_at(view, i), band));
        }
        frame *bitmap = NULL;
        TRY(bitmaps_figures(wall, band.width, band.height, &bitmap));
        TRY(scene_add_quad(wall, (scene_quad){.whole = band, .bitmap = bitmap, .opacity = 1}));
    }
    return VW_OK;
}

/* Empty for a mark that is no line or polygon. */
static vw_rect path_rect(const vw_wall *wall, const scene_picture *picture, const vw_mark *mark)
{
    if (!mark->point_count)
        return (vw_rect){0};
    const double margin = mark->line_width * wall->scale / 2 + 1;
    return rect_intersect(round_outwards(mark_on_wall(&picture->look, mark), margin),
                          picture->clip);
}

/* Each path has a bitmap, so that moving one leaves the others alone, unless those would come to
 * many times the picture. */
static bool paths_share_a_bitmap(const vw_wall *wall, const scene_picture *picture,
                                 const stream_view *view)
{
    int64_t spare = (int64_t)MOST_LAYERS_OF_PATHS * picture->clip.width * picture->clip.height;
    for (int32_t i = 0; i < mark_count(view); i++) {
        const vw_rect rect = path_rect(wall, picture, mark_at(view, i));
        spare -= (int64_t)rect.width * rect.height;
    }
    return spare < 0;
}

static vw_rect outline_of(const scene_picture *picture, const vw_mark *mark)
{
    const bounds box = mark_on_wall(&picture->look, mark);
    return layout_round(box.low[0], box.low[1], box.high[0], box.high[1]);
}

/* Of a line or polygon, that is the point of it which is nearest to its outline's corner. */
static vw_rect top_left_of(const picture_look *look, const vw_mark *mark, vw_rect outline)
{
    double least = INFINITY;
    for (int32_t i = 0; i < mark->point_count; i++) {
        double point[2] = {0};
        point_on_wall(look, mark, i, point);
        /* Height counts for more, so that the tab stays clear of the shape. */
        const double remoteness = point[0] + 4 * point[1];
        if (remoteness < least)
            outline = layout_round(point[0], point[1], point[0], point[1]);
        least = fmin(least, remoteness);
    }
    return outline;
}

/* The tab sits on the mark's top edge, or inside it where the picture ends above. */
static vw_result add_label(vw_wall *wall, const scene_picture *picture, const vw_mark *mark)
{
    const vw_rect clip = picture->clip;
    const vw_rect outline = outline_of(picture, mark);
    if (rect_is_empty(rect_intersect(
            (vw_rect){outline.x, outline.y, MAX(outline.width, 1), MAX(outline.height, 1)}, clip)))
        return VW_OK;
    const vw_color tab = mark->color;
    const uint8_t ink = 54 * tab.r + 183 * tab.g + 19 * tab.b > 140 * 256 ? 0 : 255;
    const vw_text text = {.text = mark->label,
                          .size = mark->label_size * wall->scale,
                          .bold = true,
                          .color = {ink, ink, ink, 255}};
    const boxed_text label = {text, tab, 0};
    vw_rect size;
    TRY(bitmaps_measure_text(wall, &label, &size));
    const vw_rect corner = top_left_of(&picture->look, mark, outline);
    vw_rect rect = {corner.x, corner.y - size.height, size.width, size.height};
    rect.x = MAX(MIN(rect.x, clip.x + clip.width - rect.width), clip.x);
    rect.y =
        rect.y < clip.y ? MAX(corner.y, clip.y) : MIN(rect.y, clip.y + clip.height - rect.height);
    return bitmaps_add_text(wall, &label, rect, clip, 1);
}

vw_result marks_add_drawings(vw_wall *wall, const scene_picture *picture, const stream_view *view)
{
    const int32_t count = mark_count(view);
    const bool shared = paths_share_a_bitmap(wall, picture, view);
    if (shared)
        TRY(add_paths(wall, picture, view, 0, count, picture->clip));
    for (int32_t i = 0; i < count; i++) {
        const vw_mark *mark = mark_at(view, i);
        if (mark->kind == VW_MARK_BOX)
            TRY(scene_add_box(wall, outline_of(picture, mark), mark->fill, mark->color,
                              mark->line_width * wall->scale, 1));
        else if (!shared)
            TRY(add_paths(wall, picture, view, i, i + 1, path_rect(wall, picture, mark)));
    }
    /* Afterwards, so that no line crosses a label. */
    for (int32_t i = 0; i < count; i++) {
        if (mark_at(view, i)->label)
            TRY(add_label(wall, picture, mark_at(view, i)));
    }
    return VW_OK;
}
