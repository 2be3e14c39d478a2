/* The functions of canvas.h: checks and defaults, above the system's own drawing. */
#include "canvas/image_check.h"
#include "canvas/outline.h"
#include "canvas/pixels.h"
#include "canvas/shapes.h"
#include "canvas/system.h"
#include "canvas/text_check.h"
#include "os/log.h"
#include "os/memory.h"

#include <math.h>

/* Well inside the 24 bits in which Cairo keeps a coordinate. */
enum { FARTHEST = 1000000 };

static bool is_near(vw_point point)
{
    return fabsf(point.x) <= FARTHEST && fabsf(point.y) <= FARTHEST;
}

static vw_result check_area(vw_area area)
{
    REQUIRE_RANGE("area.x", area.x, -FARTHEST, FARTHEST);
    REQUIRE_RANGE("area.y", area.y, -FARTHEST, FARTHEST);
    REQUIRE_RANGE("area.width", area.width, 0, FARTHEST);
    REQUIRE_RANGE("area.height", area.height, 0, FARTHEST);
    return VW_OK;
}

static vw_result check_step(const vw_path_step *step, int32_t index)
{
    static const int points_used[] = {
        [VW_PATH_MOVE] = 1, [VW_PATH_LINE] = 1, [VW_PATH_CURVE] = 3, [VW_PATH_CLOSE] = 0};
    REQUIRE((unsigned)step->verb < COUNT_OF(points_used),
            "steps[%d].verb is %d, which is no vw_path_verb", index, (int)step->verb);
    REQUIRE(index || step->verb == VW_PATH_MOVE, "steps[0].verb must be VW_PATH_MOVE");
    for (int i = 0; i < points_used[step->verb]; i++)
        REQUIRE(is_near(step->points[i]), "steps[%d].points[%d] must be within %d of zero", index,
                i, FARTHEST);
    return VW_OK;
}

static vw_result paint_path(vw_canvas *canvas, const vw_path_step *steps, int32_t count,
                            const vw_paint *paint)
{
    REQUIRE_POINTER(canvas);
    REQUIRE_POINTER(paint);
    REQUIRE_RANGE("paint.line_width", paint->line_width, 0, VW_MAX_SIZE);
    if (!count || !(paint->fill.a || paint->line.a))
        return VW_OK;
    vw_paint full = *paint;
    if (full.line_width == 0)
        full.line_width = 1;
    return surface_draw_path(canvas, steps, count, &full);
}

static vw_result read_text(const vw_text *text, size_t text_size, vw_text *full)
{
    REQUIRE_POINTER(text);
    TRY(os_read_sized(full, sizeof *full, text, text_size, "text"));
    TRY(text_check(full));
    *full = text_with_defaults(full);
    return VW_OK;
}

vw_result vw_canvas_create(int32_t width, int32_t height, vw_canvas **canvas)
{
    REQUIRE_POINTER(canvas);
    TRY(image_check_size("the canvas", width, height));
    return surface_create(width, height, canvas);
}

void vw_canvas_destroy(vw_canvas *canvas)
{
    if (canvas)
        surface_destroy(canvas);
}

vw_result vw_canvas_clear(vw_canvas *canvas, vw_color color)
{
    REQUIRE_POINTER(canvas);
    return surface_clear(canvas, color);
}

vw_result vw_canvas_draw_rect(vw_canvas *canvas, vw_area area, float corner_radius,
                              const vw_paint *paint)
{
    TRY(check_area(area));
    REQUIRE_RANGE("corner_radius", corner_radius, 0, FARTHEST);
    const float radius = fminf(corner_radius, fminf(area.width, area.height) / 2);
    const shape rect = shape_rounded(area, (vw_point){radius, radius});
    return paint_path(canvas, rect.steps, rect.count, paint);
}

vw_result vw_canvas_draw_ellipse(vw_canvas *canvas, vw_area area, const vw_paint *paint)
{
    TRY(check_area(area));
    const shape ellipse = shape_rounded(area, (vw_point){area.width / 2, area.height / 2});
    return paint_path(canvas, ellipse.steps, ellipse.count, paint);
}

vw_result vw_canvas_draw_path(vw_canvas *canvas, const vw_path_step *steps, int32_t count,
                              const vw_paint *paint)
{
    REQUIRE(count >= 0, "count is %d, which is negative", count);
    REQUIRE(steps || !count, "steps is NULL");
    if (count > VW_MAX_POINTS + 1)
        return os_fail(VW_ERROR_LIMIT, "count is %d, but a path may have %d steps", count,
                       VW_MAX_POINTS + 1);
    for (int32_t i = 0; i < count; i++)
        TRY(check_step(&steps[i], i));
    return paint_path(canvas, steps, count, paint);
}

vw_result vw_canvas_draw_image(vw_canvas *canvas, const vw_image *image, vw_area area)
{
    REQUIRE_POINTER(canvas);
    vw_image checked;
    TRY(image_check(image, "image", &checked));
    REQUIRE(checked.pixels != VW_PIXELS_RGB10A2, "image.pixels must have 8 bits");
    TRY(check_area(area));
    area.width = area.width > 0 ? area.width : (float)checked.width;
    area.height = area.height > 0 ? area.height : (float)checked.height;
    if (fminf(area.width, area.height) < 1 / 256.0F)
        return VW_OK; /* invisible, and too thin for the scalers' arithmetic */

    /* Always a copy, since the image may be this canvas's own. */
    vw_image copy;
    TRY(pixels_copy(&checked, VW_PIXELS_BGRA, false, &copy));
    const vw_result result = surface_draw_image(canvas, &copy, area);
    vw_image_free(&copy);
    return result;
}

vw_result vw_canvas_draw_text_sized(vw_canvas *canvas, const vw_text *text, size_t text_size,
                                    vw_point top_left)
{
    REQUIRE_POINTER(canvas);
    REQUIRE(is_near(top_left), "top_left must be within %d of zero", FARTHEST);
    vw_text full;
    TRY(read_text(text, text_size, &full));
    const vw_point whole = {roundf(top_left.x), roundf(top_left.y)};
    if (full.outline.a)
        return outline_draw_text(canvas, &full, whole);
    return text_draw(canvas, &full, whole);
}

vw_result vw_text_measure_sized(const vw_text *text, size_t text_size, vw_point *size)
{
    REQUIRE_POINTER(size);
    vw_text full;
    TRY(read_text(text, text_size, &full));
    return text_measure(&full, size);
}

vw_result vw_canvas_get_image(vw_canvas *canvas, vw_image *image)
{
    REQUIRE_POINTER(canvas);
    REQUIRE_POINTER(image);
    return surface_get_image(canvas, image);
}
