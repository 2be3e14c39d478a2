#include "canvas/linux/surface.h"

#include "canvas/pixels.h"
#include "os/log.h"
#include "os/memory.h"

struct vw_canvas {
    vw_image image;
    cairo_surface_t *surface;
};

static vw_result result_of(cairo_status_t status)
{
    if (status == CAIRO_STATUS_SUCCESS)
        return VW_OK;
    return os_fail(status == CAIRO_STATUS_NO_MEMORY ? VW_ERROR_MEMORY : VW_ERROR_LIMIT,
                   "Cairo cannot draw this: %s", cairo_status_to_string(status));
}

static cairo_surface_t *wrap(const vw_image *image)
{
    return cairo_image_surface_create_for_data(image->data, CAIRO_FORMAT_ARGB32, image->width,
                                               image->height, image->pitch);
}

/* Cairo needs no setting up. */
void surfaces_retain(void)
{
}

void surfaces_release(void)
{
}

vw_result surface_create(int32_t width, int32_t height, vw_canvas **canvas)
{
    vw_canvas *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->image = (vw_image){.width = width, .height = height, .pixels = VW_PIXELS_BGRA};
    vw_result result = pixels_allocate(&made->image);
    if (result == VW_OK) {
        made->surface = wrap(&made->image);
        result = result_of(cairo_surface_status(made->surface));
    }
    if (result == VW_OK)
        *canvas = made;
    else
        surface_destroy(made);
    return result;
}

void surface_destroy(vw_canvas *canvas)
{
    cairo_surface_destroy(canvas->surface);
    vw_image_free(&canvas->image);
    os_free(canvas);
}

vw_point surface_size(const vw_canvas *canvas)
{
    return (vw_point){(float)canvas->image.width, (float)canvas->image.height};
}

cairo_t *surface_begin(vw_canvas *canvas)
{
    cairo_t *cairo = cairo_create(canvas->surface);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return cairo;
}

vw_result surface_end(cairo_t *cairo)
{
    const cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return result_of(status);
}

void surface_set_color(cairo_t *cairo, vw_color color)
{
    /* Cairo cuts the premultiplied colour down to 8 bits. Aiming it at the nearest level rounds. */
    const double alpha = MAX(color.a, 1);
    const int red = (color.r * color.a + 127) / 255;
    const int green = (color.g * color.a + 127) / 255;
    const int blue = (color.b * color.a + 127) / 255;
    cairo_set_source_rgba(cairo, red / alpha, green / alpha, blue / alpha, color.a / 255.0);
}

vw_result surface_clear(vw_canvas *canvas, vw_color color)
{
    cairo_t *cairo = surface_begin(canvas);
    cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
    surface_set_color(cairo, color);
    cairo_paint(cairo);
    return surface_end(cairo);
}

static void add_step(cairo_t *cairo, const vw_path_step *step)
{
    const vw_point *at = step->points;
    switch (step->verb) {
    case VW_PATH_MOVE:
        cairo_move_to(cairo, at[0].x, at[0].y);
        break;
    case VW_PATH_LINE:
        cairo_line_to(cairo, at[0].x, at[0].y);
        break;
    case VW_PATH_CURVE:
        cairo_curve_to(cairo, at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y);
        break;
    case VW_PATH_CLOSE:
        cairo_close_path(cairo);
        break;
    }
}

vw_result surface_draw_path(vw_canvas *canvas, const vw_path_step *steps, int32_t count,
                            const vw_paint *paint)
{
    cairo_t *cairo = surface_begin(canvas);
    for (int32_t i = 0; i < count; i++)
        add_step(cairo, &steps[i]);
    if (paint->fill.a) {
        surface_set_color(cairo, paint->fill);
        cairo_fill_preserve(cairo);
    }
    if (paint->line.a) {
        surface_set_color(cairo, paint->line);
        cairo_set_line_width(cairo, paint->line_width);
        cairo_stroke(cairo);
    }
    return surface_end(cairo);
}

vw_result surface_draw_image(vw_canvas *canvas, const vw_image *image, vw_area area)
{
    cairo_t *cairo = surface_begin(canvas);
    cairo_surface_t *source = wrap(image);
    cairo_rectangle(cairo, area.x, area.y, area.width, area.height);
    cairo_translate(cairo, area.x, area.y);
    cairo_scale(cairo, (double)area.width / image->width, (double)area.height / image->height);
    cairo_set_source_surface(cairo, source, 0, 0);
    /* Or an enlarged image would fade out at its edges. */
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_fill(cairo);
    cairo_surface_destroy(source);
    return surface_end(cairo);
}

vw_result surface_get_image(vw_canvas *canvas, vw_image *image)
{
    cairo_surface_flush(canvas->surface);
    *image = canvas->image;
    return VW_OK;
}
