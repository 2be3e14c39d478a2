/* Drawing with Cairo, for surface.c and text.c. */
#ifndef VIDWALL_CANVAS_LINUX_SURFACE_H
#define VIDWALL_CANVAS_LINUX_SURFACE_H

#include "canvas/system.h"

#include <cairo.h>

/* Each drawing gets a context of its own, because a context that has failed stays so. */
cairo_t *surface_begin(vw_canvas *canvas);
vw_result surface_end(cairo_t *cairo);

void surface_set_color(cairo_t *cairo, vw_color color);

#endif
