#include "frame/marks.h"

#include "os/log.h"
#include "os/memory.h"

#include <math.h>
#include <string.h>

enum { MAX_CELLS = 256, MAX_LINE_WIDTH = 1000, MAX_LABEL_SIZE = 256, MOST_SPARE_BYTES = 4096 };

vw_result check_point(const char *name, vw_point point)
{
    REQUIRE(fabsf(point.x) <= COORDINATE_LIMIT && fabsf(point.y) <= COORDINATE_LIMIT,
            "%s is at (%g, %g), but must be within %.0f of zero", name, point.x, point.y,
            COORDINATE_LIMIT);
    return VW_OK;
}

vw_result check_area(const char *name, vw_area area)
{
    TRY(check_point(name, (vw_point){area.x, area.y}));
    REQUIRE(area.width >= 0 && area.height >= 0 && area.width <= COORDINATE_LIMIT &&
                area.height <= COORDINATE_LIMIT,
            "%s has a width of %g and a height of %g, but each must be from 0 to %.0f", name,
            area.width, area.height, COORDINATE_LIMIT);
    return VW_OK;
}

static int32_t points_used(const vw_mark *mark)
{
    return mark->kind == VW_MARK_LINE || mark->kind == VW_MARK_POLYGON ? mark->point_count : 0;
}

static size_t label_bytes(const vw_mark *mark)
{
    return mark->label && *mark->label ? strnlen(mark->label, VW_MAX_TEXT_BYTES + 1) + 1 : 0;
}

static vw_result check_mark(const vw_mark *mark)
{
    REQUIRE_RANGE("kind", mark->kind, 0, VW_MARK_PIXELATE);
    REQUIRE_RANGE("unit", mark->unit, 0, VW_UNIT_FRACTION);
    REQUIRE_RANGE("line_width", mark->line_width, 0, MAX_LINE_WIDTH);
    REQUIRE_RANGE("label_size", mark->label_size, 0, MAX_LABEL_SIZE);
    REQUIRE_RANGE("cells", mark->cells, 0, MAX_CELLS);
    if (label_bytes(mark) > VW_MAX_TEXT_BYTES + 1)
        return os_fail(VW_ERROR_LIMIT, "label is over the limit of %d bytes", VW_MAX_TEXT_BYTES);
    if (mark->kind != VW_MARK_LINE && mark->kind != VW_MARK_POLYGON)
        return check_area("area", mark->area);

    if (mark->point_count > VW_MAX_POINTS)
        return os_fail(VW_ERROR_LIMIT, "point_count is %d, over the limit of %d", mark->point_count,
                       VW_MAX_POINTS);
    REQUIRE_RANGE("point_count", mark->point_count, mark->kind == VW_MARK_LINE ? 2 : 3,
                  VW_MAX_POINTS);
    REQUIRE(mark->points, "points is NULL");
    for (int32_t i = 0; i < mark->point_count; i++)
        TRY(check_point("points: one", mark->points[i]));
    return VW_OK;
}

static vw_mark with_defaults(vw_mark mark)
{
    if (mark.kind == VW_MARK_MASK)
        mark.color.a = 255;
    else if (color_is_unset(mark.color))
        mark.color = (vw_color){0, 220, 90, 255};
    mark.line_width = mark.line_width > 0 ? mark.line_width : 2;
    mark.label_size = mark.label_size > 0 ? mark.label_size : 12;
    mark.cells = mark.cells ? mark.cells : 8;
    mark.point_count = points_used(&mark);
    return mark;
}

static vw_result measure(const char *name, const vw_mark *marks, int32_t count, size_t *point_count,
                         size_t *text_bytes)
{
    REQUIRE(count >= 0, "%s: the count (mark_count) is %d", name, count);
    if (count > VW_MAX_MARKS)
        return os_fail(VW_ERROR_LIMIT, "%s: the count (mark_count) is %d, over the limit of %d",
                       name, count, VW_MAX_MARKS);
    REQUIRE(marks || !count, "%s is NULL", name);
    for (int32_t i = 0; i < count; i++) {
        const vw_result result = check_mark(&marks[i]);
        if (result != VW_OK)
            return os_fail(result, "%s[%d].%s", name, i, vw_last_error());
        *point_count += (size_t)points_used(&marks[i]);
        *text_bytes += label_bytes(&marks[i]);
    }
    return VW_OK;
}

static mark_set *reuse_or_allocate(mark_set *old, size_t bytes)
{
    if (old && atomic_load(&old->references) == 1 && old->bytes >= bytes)
        return old;
    marks_release(old);
    /* With room to spare, as the number of detections wavers from frame to frame. */
    bytes += MIN(bytes, (size_t)MOST_SPARE_BYTES);
    mark_set *fresh = os_alloc(bytes);
    if (fresh) {
        atomic_init(&fresh->references, 1);
        fresh->bytes = bytes;
    }
    return fresh;
}

vw_result marks_copy(const char *name, const vw_mark *marks, int32_t count, mark_set **set)
{
    mark_set *old = *set;
    *set = NULL;
    size_t point_count = 0;
    size_t text_bytes = 0;
    const vw_result result = measure(name, marks, count, &point_count, &text_bytes);
    if (result != VW_OK || !count) {
        marks_release(old);
        return result;
    }
    mark_set *copy = reuse_or_allocate(old, sizeof *copy + (size_t)count * sizeof *marks +
                                                point_count * sizeof(vw_point) + text_bytes);
    if (!copy)
        return VW_ERROR_MEMORY;
    copy->count = count;

    vw_point *points = (vw_point *)(copy->marks + count);
    char *text = (char *)(points + point_count);
    for (int32_t i = 0; i < count; i++) {
        vw_mark mark = with_defaults(marks[i]);
        const size_t bytes = label_bytes(&mark);
        mark.points = mark.point_count
                          ? memcpy(points, mark.points, (size_t)mark.point_count * sizeof *points)
                          : NULL;
        mark.label = bytes ? memcpy(text, mark.label, bytes) : NULL;
        points += mark.point_count;
        text += bytes;
        copy->marks[i] = mark;
    }
    *set = copy;
    return VW_OK;
}

mark_set *marks_retain(mark_set *set)
{
    if (set)
        atomic_fetch_add(&set->references, 1);
    return set;
}

void marks_release(mark_set *set)
{
    if (set && atomic_fetch_sub(&set->references, 1) == 1)
        os_free(set);
}
