/* What linux/ and windows/ each implement, in files of the same names. Every argument has been
 * checked, and has its defaults filled in. */
#ifndef VIDWALL_CANVAS_SYSTEM_H
#define VIDWALL_CANVAS_SYSTEM_H

#include <vidwall/canvas.h>

#include <stdio.h>

/* surface.c. A surface is the system's vw_canvas. */

vw_result surface_create(int32_t width, int32_t height, vw_canvas **canvas);
void surface_destroy(vw_canvas *canvas);
vw_point surface_size(const vw_canvas *canvas);
vw_result surface_clear(vw_canvas *canvas, vw_color color);
vw_result surface_draw_path(vw_canvas *canvas, const vw_path_step *steps, int32_t count,
                            const vw_paint *paint);

/* `image` is premultiplied BGRA without padding, and `area` is not empty. */
vw_result surface_draw_image(vw_canvas *canvas, const vw_image *image, vw_area area);
vw_result surface_get_image(vw_canvas *canvas, vw_image *image);

/* What is slow to set up for surfaces is kept while there is one, and between these two. */
void surfaces_retain(void);
void surfaces_release(void);

/* text.c. Sizes and positions are whole pixels. Outlines are left to outline.c. */

vw_result text_measure(const vw_text *text, vw_point *size);
vw_result text_draw(vw_canvas *canvas, const vw_text *text, vw_point top_left);

/* codec.c. `path` is for messages. */

typedef enum codec_kind { CODEC_PNG, CODEC_JPEG } codec_kind;

/* Gives upright, straight RGBA. Checks the size before it decodes, and the end with ending.h. */
vw_result codec_decode(codec_kind kind, FILE *file, const char *path, vw_image *image);

/* The order in which codec_save_png() takes colours. */
extern const vw_pixels codec_png_pixels;

/* `image` has straight alpha, or if `opaque` three bytes a pixel. Writes with file_write(). */
vw_result codec_save_png(const vw_image *image, bool opaque, const char *path);

/* file.c */

/* NULL, with errno set, if it cannot be read. */
FILE *file_open(const char *path);

/* A file gets all of the bytes or stays as it was. A pipe or device is written to, and a symbolic
 * link is followed; neither is replaced. */
vw_result file_write(const char *path, const void *bytes, size_t count);

#endif
