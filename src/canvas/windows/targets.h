/* Direct2D's software render targets on WIC bitmaps, so a canvas knows nothing of any wall's
 * device. */
#ifndef VIDWALL_CANVAS_WINDOWS_TARGETS_H
#define VIDWALL_CANVAS_WINDOWS_TARGETS_H

#include "canvas/windows/com.h"

#define TARGETS_PIXEL_FORMAT                                                                       \
    {                                                                                              \
        DXGI_FORMAT_B8G8R8A8_UNORM, D2D1_ALPHA_MODE_PREMULTIPLIED                                  \
    }

struct vw_canvas {
    int32_t width, height;
    int32_t bitmap_width, bitmap_height; /* no less */
    IWICBitmap *bitmap;
    ID2D1RenderTarget *target;
    ID2D1SolidColorBrush *brush;
    bool drawing;           /* drawings gather in one batch until the image is asked for */
    IWICBitmapLock *pixels; /* held from then until the next drawing */
};

/* Around the other functions, and every use of a target: all targets of a factory share one device,
 * which Wine does not guard by itself. */
void targets_lock(void);
void targets_unlock(void);

/* It may hold an earlier picture. */
HRESULT targets_take(int32_t width, int32_t height, vw_canvas **canvas);
void targets_give_back(vw_canvas *canvas, bool reusable);

/* There is one while any canvas is taken. */
ID2D1Factory *targets_factory(void);

#endif
