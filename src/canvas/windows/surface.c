#include "canvas/windows/surface.h"

#include "canvas/shapes.h"
#include "canvas/windows/targets.h"
#include "os/memory.h"

#include <math.h>

static D2D1_COLOR_F to_color(vw_color color)
{
    return (D2D1_COLOR_F){(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                          (float)color.a / 255};
}

static D2D1_POINT_2F to_point(vw_point point)
{
    return (D2D1_POINT_2F){point.x, point.y};
}

static void release_pixels(vw_canvas *canvas)
{
    com_release(canvas->pixels);
    canvas->pixels = NULL;
}

ID2D1RenderTarget *surface_begin(vw_canvas *canvas)
{
    targets_lock();
    release_pixels(canvas);
    if (!canvas->drawing)
        ID2D1RenderTarget_BeginDraw(canvas->target);
    canvas->drawing = true;
    return canvas->target;
}

vw_result surface_end(HRESULT status)
{
    targets_unlock();
    return com_result(status, VW_ERROR_UNSUPPORTED, "draw", "with Direct2D");
}

static HRESULT finish_batch(vw_canvas *canvas)
{
    const bool was_drawing = canvas->drawing;
    canvas->drawing = false;
    return was_drawing ? ID2D1RenderTarget_EndDraw(canvas->target, NULL, NULL) : S_OK;
}

ID2D1Brush *surface_brush(vw_canvas *canvas, vw_color color)
{
    const D2D1_COLOR_F value = to_color(color);
    ID2D1SolidColorBrush_SetColor(canvas->brush, &value);
    return (ID2D1Brush *)canvas->brush;
}

vw_result surface_create(int32_t width, int32_t height, vw_canvas **canvas)
{
    targets_lock();
    vw_canvas *made = NULL;
    const vw_result result = surface_end(targets_take(width, height, &made));
    if (!made)
        return result;
    made->width = width;
    made->height = height;
    *canvas = made;
    return surface_clear(made, (vw_color){0});
}

void surface_destroy(vw_canvas *canvas)
{
    targets_lock();
    const bool sound = SUCCEEDED(finish_batch(canvas));
    release_pixels(canvas);
    targets_give_back(canvas, sound);
    targets_unlock();
}

vw_point surface_size(const vw_canvas *canvas)
{
    return (vw_point){(float)canvas->width, (float)canvas->height};
}

vw_result surface_clear(vw_canvas *canvas, vw_color color)
{
    const D2D1_COLOR_F value = to_color(color);
    ID2D1RenderTarget *target = surface_begin(canvas);
    ID2D1RenderTarget_Clear(target, &value);
    return surface_end(S_OK);
}

static float distance(vw_point from, vw_point to)
{
    return hypotf(to.x - from.x, to.y - from.y);
}

/* As lines within about a tenth of a pixel, which is finer than Direct2D's own flattening. Wine
 * draws a curve as one parabola, and strokes spikes where two meet smoothly. */
static void add_curve(ID2D1GeometrySink *sink, vw_point from, const vw_point points[3])
{
    const float length =
        distance(from, points[0]) + distance(points[0], points[1]) + distance(points[1], points[2]);
    const int pieces = (int)fminf(ceilf(1.5F * sqrtf(length)), 256);
    for (int piece = 1; piece < pieces; piece++) {
        const float share = (float)piece / (float)pieces;
        const vw_point middle = shape_between(points[0], points[1], share);
        const vw_point before = shape_between(shape_between(from, points[0], share), middle, share);
        const vw_point after =
            shape_between(middle, shape_between(points[1], points[2], share), share);
        ID2D1GeometrySink_AddLine(sink, to_point(shape_between(before, after, share)));
    }
    ID2D1GeometrySink_AddLine(sink, to_point(points[2]));
}

/* As in Cairo, a line or curve after a close starts again where that figure began. */
static void add_steps(ID2D1GeometrySink *sink, const vw_path_step *steps, int32_t count)
{
    vw_point start = {0};
    vw_point pen = {0};
    bool open = false;
    for (const vw_path_step *step = steps; step < steps + count; step++) {
        const vw_point *at = step->points;
        const bool draws = step->verb == VW_PATH_LINE || step->verb == VW_PATH_CURVE;
        if (open && !draws)
            ID2D1GeometrySink_EndFigure(sink, step->verb == VW_PATH_CLOSE ? D2D1_FIGURE_END_CLOSED
                                                                          : D2D1_FIGURE_END_OPEN);
        if (!open && draws)
            ID2D1GeometrySink_BeginFigure(sink, to_point(start), D2D1_FIGURE_BEGIN_FILLED);
        open = draws;
        if (step->verb == VW_PATH_MOVE) {
            start = at[0];
        } else if (step->verb == VW_PATH_LINE) {
            ID2D1GeometrySink_AddLine(sink, to_point(at[0]));
        } else if (step->verb == VW_PATH_CURVE) {
            add_curve(sink, pen, at);
        }
        pen = draws ? at[step->verb == VW_PATH_CURVE ? 2 : 0] : start;
    }
    if (open)
        ID2D1GeometrySink_EndFigure(sink, D2D1_FIGURE_END_OPEN);
}

static HRESULT make_path(const vw_path_step *steps, int32_t count, ID2D1PathGeometry **path,
                         ID2D1StrokeStyle **style)
{
    ID2D1Factory *direct2d = targets_factory();
    const D2D1_STROKE_STYLE_PROPERTIES round = {.lineJoin = D2D1_LINE_JOIN_ROUND, .miterLimit = 1};
    COM_TRY(ID2D1Factory_CreateStrokeStyle(direct2d, &round, NULL, 0, style));
    COM_TRY(ID2D1Factory_CreatePathGeometry(direct2d, path));
    ID2D1GeometrySink *sink = NULL;
    COM_TRY(ID2D1PathGeometry_Open(*path, &sink));
    ID2D1GeometrySink_SetFillMode(sink, D2D1_FILL_MODE_WINDING);
    add_steps(sink, steps, count);
    const HRESULT status = ID2D1GeometrySink_Close(sink);
    com_release(sink);
    return status;
}

vw_result surface_draw_path(vw_canvas *canvas, const vw_path_step *steps, int32_t count,
                            const vw_paint *paint)
{
    ID2D1RenderTarget *target = surface_begin(canvas);
    ID2D1PathGeometry *path = NULL;
    ID2D1StrokeStyle *style = NULL;
    const HRESULT status = make_path(steps, count, &path, &style);
    if (SUCCEEDED(status) && paint->fill.a)
        ID2D1RenderTarget_FillGeometry(target, (ID2D1Geometry *)path,
                                       surface_brush(canvas, paint->fill), NULL);
    if (SUCCEEDED(status) && paint->line.a)
        ID2D1RenderTarget_DrawGeometry(target, (ID2D1Geometry *)path,
                                       surface_brush(canvas, paint->line), paint->line_width,
                                       style);
    com_release(style);
    com_release(path);
    return surface_end(status);
}

/* Direct2D's own filter looks at four pixels only, so WIC averages a large image down first. */
static HRESULT shrink(const vw_image *image, vw_area area, IWICBitmap **whole,
                      IWICBitmapScaler **scaler)
{
    IWICImagingFactory *wic = NULL;
    COM_TRY(com_get_wic(&wic));
    COM_TRY(IWICImagingFactory_CreateBitmapFromMemory(
        wic, image->width, image->height, &GUID_WICPixelFormat32bppPBGRA, image->pitch,
        image->pitch * image->height, image->data, whole));
    COM_TRY(IWICImagingFactory_CreateBitmapScaler(wic, scaler));
    return IWICBitmapScaler_Initialize(
        *scaler, (IWICBitmapSource *)*whole, MIN(image->width, (int32_t)ceilf(area.width)),
        MIN(image->height, (int32_t)ceilf(area.height)), WICBitmapInterpolationModeFant);
}

static HRESULT make_bitmap(ID2D1RenderTarget *target, const vw_image *image, vw_area area,
                           ID2D1Bitmap **bitmap)
{
    const D2D1_BITMAP_PROPERTIES properties = {TARGETS_PIXEL_FORMAT, 96, 96};
    if (area.width >= (float)image->width && area.height >= (float)image->height) {
        const D2D1_SIZE_U size = {image->width, image->height};
        return ID2D1RenderTarget_CreateBitmap(target, size, image->data, image->pitch, &properties,
                                              bitmap);
    }
    IWICBitmap *whole = NULL;
    IWICBitmapScaler *scaler = NULL;
    HRESULT status = shrink(image, area, &whole, &scaler);
    if (SUCCEEDED(status))
        status = ID2D1RenderTarget_CreateBitmapFromWicBitmap(target, (IWICBitmapSource *)scaler,
                                                             &properties, bitmap);
    com_release(scaler);
    com_release(whole);
    return status;
}

vw_result surface_draw_image(vw_canvas *canvas, const vw_image *image, vw_area area)
{
    ID2D1RenderTarget *target = surface_begin(canvas);
    ID2D1Bitmap *bitmap = NULL;
    const HRESULT status = make_bitmap(target, image, area, &bitmap);
    const D2D1_RECT_F rect = {area.x, area.y, area.x + area.width, area.y + area.height};
    if (SUCCEEDED(status))
        ID2D1RenderTarget_DrawBitmap(target, bitmap, &rect, 1,
                                     D2D1_BITMAP_INTERPOLATION_MODE_LINEAR, NULL);
    com_release(bitmap);
    return surface_end(status);
}

static HRESULT lock_pixels(vw_canvas *canvas, vw_image *image)
{
    COM_TRY(finish_batch(canvas));
    const WICRect all = {0, 0, canvas->width, canvas->height};
    if (!canvas->pixels)
        COM_TRY(IWICBitmap_Lock(canvas->bitmap, &all, WICBitmapLockRead, &canvas->pixels));
    UINT pitch = 0;
    UINT bytes = 0;
    BYTE *data = NULL;
    COM_TRY(IWICBitmapLock_GetStride(canvas->pixels, &pitch));
    COM_TRY(IWICBitmapLock_GetDataPointer(canvas->pixels, &bytes, &data));
    *image = (vw_image){data, canvas->width, canvas->height, (int32_t)pitch, VW_PIXELS_BGRA, false};
    return S_OK;
}

vw_result surface_get_image(vw_canvas *canvas, vw_image *image)
{
    targets_lock();
    return surface_end(lock_pixels(canvas, image));
}
