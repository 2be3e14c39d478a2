/* Drawing on a canvas in units of its own, and putting the result on the wall. What cannot be drawn
 * is left out: none of it is worth stopping the video for. */
#ifndef PLAYER_PEN_H
#define PLAYER_PEN_H

#include <vidwall/vidwall.h>

enum { PEN_MAX_POINTS = 256 };

typedef struct pen {
    vw_canvas *canvas;
    float scale; /* pixels to a unit */
} pen;

/* Its canvas is NULL on failure, and then it draws nothing. */
pen pen_create(float width, float height, float scale);

void pen_destroy(pen *drawing);

void pen_rect(const pen *drawing, vw_area area, float radius, vw_paint paint);

void pen_circle(const pen *drawing, vw_point centre, float radius, vw_paint paint);

/* A polygon if the paint has a fill, and else a line through the points. */
void pen_path(const pen *drawing, const vw_point *points, int count, vw_paint paint);

void pen_line(const pen *drawing, vw_point from, vw_point to, vw_color color, float width);

/* `at` is the middle of the text's height, and its left, centre or right as `text.align` says. */
void pen_text(const pen *drawing, vw_text text, vw_point at);

float pen_text_width(vw_text text);

/* Makes what was drawn the image of the overlay, pixel for pixel on a wall of the pen's scale, and
 * destroys the pen. */
void pen_publish(pen *drawing, vw_wall *wall, vw_id *overlay, vw_overlay_desc desc);

/* Adds the overlay if its id is zero, and else changes it. */
void overlay_put(vw_wall *wall, vw_id *overlay, const vw_overlay_desc *desc);

/* Zeroes the id. Zero is ignored. */
void overlay_drop(vw_wall *wall, vw_id *overlay);

#endif
