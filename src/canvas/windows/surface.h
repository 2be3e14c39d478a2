/* Drawing with Direct2D, for surface.c and text.c. */
#ifndef VIDWALL_CANVAS_WINDOWS_SURFACE_H
#define VIDWALL_CANVAS_WINDOWS_SURFACE_H

#include "canvas/windows/com.h"

/* Between these two, no other thread draws on any canvas. */
ID2D1RenderTarget *surface_begin(vw_canvas *canvas);
vw_result surface_end(HRESULT status);

/* The canvas's one brush, set to `color`. */
ID2D1Brush *surface_brush(vw_canvas *canvas, vw_color color);

#endif
