#include "canvas/windows/targets.h"

#include "os/memory.h"
#include "os/thread.h"

/* A render target is slow to make, so small ones are made a little larger and used again. */
enum { SPARE_WIDTH_STEP = 256, SPARE_HEIGHT_STEP = 64, SPARE_PIXELS = 256 * 1024 };

static os_mutex lock;
static size_t users; /* canvases, and calls of surfaces_retain() */
static ID2D1Factory *factory;

/* Newest first. Two serve a label: its canvas, and the letters for its outline. */
static vw_canvas *spares[2];

void targets_lock(void)
{
    os_lock(&lock);
}

void targets_unlock(void)
{
    os_unlock(&lock);
}

ID2D1Factory *targets_factory(void)
{
    return factory;
}

static HRESULT make_target(vw_canvas *canvas)
{
    IWICImagingFactory *wic = NULL;
    COM_TRY(com_get_wic(&wic));
    if (!factory)
        COM_TRY(D2D1CreateFactory(D2D1_FACTORY_TYPE_MULTI_THREADED, &IID_ID2D1Factory, NULL,
                                  (void **)&factory));
    COM_TRY(IWICImagingFactory_CreateBitmap(wic, canvas->bitmap_width, canvas->bitmap_height,
                                            &GUID_WICPixelFormat32bppPBGRA, WICBitmapCacheOnLoad,
                                            &canvas->bitmap));
    const D2D1_RENDER_TARGET_PROPERTIES properties = {.type = D2D1_RENDER_TARGET_TYPE_SOFTWARE,
                                                      .pixelFormat = TARGETS_PIXEL_FORMAT,
                                                      .dpiX = 96,
                                                      .dpiY = 96};
    COM_TRY(ID2D1Factory_CreateWicBitmapRenderTarget(factory, canvas->bitmap, &properties,
                                                     &canvas->target));
    ID2D1RenderTarget_SetTextAntialiasMode(canvas->target, D2D1_TEXT_ANTIALIAS_MODE_GRAYSCALE);
    const D2D1_COLOR_F transparent = {0};
    return ID2D1RenderTarget_CreateSolidColorBrush(canvas->target, &transparent, NULL,
                                                   &canvas->brush);
}

static void free_canvas(vw_canvas *canvas)
{
    if (!canvas)
        return;
    com_release(canvas->brush);
    com_release(canvas->target);
    com_release(canvas->bitmap);
    os_free(canvas);
}

static HRESULT make_canvas(int32_t width, int32_t height, vw_canvas **canvas)
{
    vw_canvas *made = os_alloc(sizeof *made);
    if (!made)
        return E_OUTOFMEMORY;
    const bool little = width * height <= SPARE_PIXELS;
    made->bitmap_width = (int32_t)os_align_up(width, little ? SPARE_WIDTH_STEP : 1);
    made->bitmap_height = (int32_t)os_align_up(height, little ? SPARE_HEIGHT_STEP : 1);
    const HRESULT status = make_target(made);
    if (SUCCEEDED(status))
        *canvas = made;
    else
        free_canvas(made);
    return status;
}

/* Nothing outlives the last user, as the DLL may be unloaded next. Under Wine the factory also has
 * a thread, which now and then crashes a process that ends while it lives. */
static void drop_user(void)
{
    if (--users)
        return;
    for (size_t i = 0; i < COUNT_OF(spares); i++) {
        free_canvas(spares[i]);
        spares[i] = NULL;
    }
    com_release(factory);
    factory = NULL;
}

HRESULT targets_take(int32_t width, int32_t height, vw_canvas **canvas)
{
    users++;
    for (size_t i = 0; i < COUNT_OF(spares); i++) {
        if (spares[i] && spares[i]->bitmap_width >= width && spares[i]->bitmap_height >= height) {
            *canvas = spares[i];
            spares[i] = NULL;
            return S_OK;
        }
    }
    const HRESULT status = make_canvas(width, height, canvas);
    if (FAILED(status))
        drop_user();
    return status;
}

void targets_give_back(vw_canvas *canvas, bool reusable)
{
    if (reusable && canvas->bitmap_width * canvas->bitmap_height <= SPARE_PIXELS) {
        if (spares[0]) {
            free_canvas(spares[1]);
            spares[1] = spares[0];
        }
        spares[0] = canvas;
    } else {
        free_canvas(canvas);
    }
    drop_user();
}

void surfaces_retain(void)
{
    targets_lock();
    users++;
    targets_unlock();
}

void surfaces_release(void)
{
    targets_lock();
    drop_user();
    targets_unlock();
}
