/* A 2D surface in memory, drawn on with the system's own rasteriser. Show its image as a layer
 * (vw_overlay_desc.image) or as a stream (vw_stream_push_image). Lengths are in its pixels, and
 * within a million of zero. A canvas may be used from any thread, by one at a time. */
#ifndef VIDWALL_CANVAS_H
#define VIDWALL_CANVAS_H

#include <vidwall/base.h>
#include <vidwall/image.h>

VW_BEGIN_DECLARATIONS

typedef struct vw_canvas vw_canvas;

/* Fixed. The fill is drawn first, then the line, centred on the shape's edge with round joins. */
typedef struct vw_paint {
    vw_color fill;    /* Default: none */
    vw_color line;    /* Default: none */
    float line_width; /* Default: 1 */
} vw_paint;

typedef enum vw_align { VW_ALIGN_LEFT = 0, VW_ALIGN_CENTER, VW_ALIGN_RIGHT } vw_align;

/* Above a size of 32 the limit on the length falls: bytes times size may be 32 * VW_MAX_TEXT_BYTES.
 */
typedef struct vw_text {
    const char *text; /* never read as markup; may have several lines */
    const char *font; /* a family. Default, and where it is missing: the system's sans serif */
    float size;       /* of the font, up to 4096. Default: 16 */
    bool bold;
    vw_color color;      /* Default: white */
    vw_color outline;    /* Default: none */
    float outline_width; /* outside the letters, up to 512. Default: a twelfth of the size */
    float wrap_width;    /* Default: lines break only at line feeds */
    vw_align align;      /* of the lines among each other */
} vw_text;

typedef enum vw_path_verb {
    VW_PATH_MOVE = 0, /* starts a figure at points[0] */
    VW_PATH_LINE,     /* to points[0] */
    VW_PATH_CURVE,    /* a cubic Bezier: two control points, then its end */
    VW_PATH_CLOSE
} vw_path_verb;

/* Fixed. */
typedef struct vw_path_step {
    vw_path_verb verb;
    vw_point points[3];
} vw_path_step;

VW_API vw_result vw_canvas_draw_text_sized(vw_canvas *canvas, const vw_text *text, size_t text_size,
                                           vw_point top_left);
VW_API vw_result vw_text_measure_sized(const vw_text *text, size_t text_size, vw_point *size);

/* A transparent canvas, which the caller owns. Errors: VW_ERROR_LIMIT. */
VW_API vw_result vw_canvas_create(int32_t width, int32_t height, vw_canvas **canvas);

/* NULL is ignored. */
VW_API void vw_canvas_destroy(vw_canvas *canvas);

/* Replaces every pixel. */
VW_API vw_result vw_canvas_clear(vw_canvas *canvas, vw_color color);

VW_API vw_result vw_canvas_draw_rect(vw_canvas *canvas, vw_area area, float corner_radius,
                                     const vw_paint *paint);

VW_API vw_result vw_canvas_draw_ellipse(vw_canvas *canvas, vw_area area, const vw_paint *paint);

/* The first step is a move. Fills by the non-zero rule. Errors: VW_ERROR_LIMIT past VW_MAX_POINTS
 * steps and one more to close them. */
VW_API vw_result vw_canvas_draw_path(vw_canvas *canvas, const vw_path_step *steps, int32_t count,
                                     const vw_paint *paint);

/* Scales an 8-bit image into `area`, whose width and height default to the image's own. */
VW_API vw_result vw_canvas_draw_image(vw_canvas *canvas, const vw_image *image, vw_area area);

/* Puts the box that vw_text_measure() gives at `top_left`, rounded to whole pixels.
 * Errors: VW_ERROR_LIMIT. */
static inline vw_result vw_canvas_draw_text(vw_canvas *canvas, const vw_text *text,
                                            vw_point top_left)
{
    return vw_canvas_draw_text_sized(canvas, text, sizeof *text, top_left);
}

/* The width and height of the text's lines, in whole pixels and without the outline.
 * Errors: VW_ERROR_LIMIT. Any thread. */
static inline vw_result vw_text_measure(const vw_text *text, vw_point *size)
{
    return vw_text_measure_sized(text, sizeof *text, size);
}

/* What has been drawn, as premultiplied BGRA. The canvas owns the pixels, which last until the next
 * call on it. */
VW_API vw_result vw_canvas_get_image(vw_canvas *canvas, vw_image *image);

VW_END_DECLARATIONS

#endif
