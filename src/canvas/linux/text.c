/* Text, shaped by Pango. */
#include "canvas/linux/surface.h"
#include "os/thread.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

/* Larger letters are drawn as paths, which keeps them out of Cairo's glyph cache. */
enum { LARGEST_CACHED_SIZE = 256 };

/* Made for the first text and kept, since finding fonts takes milliseconds. The layout also keeps
 * its last text, so that measuring and then drawing shapes it once. */
static PangoLayout *layout;
static os_mutex layout_lock;

static PangoLayout *make_layout(void)
{
    PangoFontMap *fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_ON);
    pango_cairo_context_set_font_options(context, options);
    PangoLayout *made = pango_layout_new(context);
    pango_layout_set_wrap(made, PANGO_WRAP_WORD_CHAR);
    cairo_font_options_destroy(options);
    g_object_unref(context);
    g_object_unref(fonts);
    return made;
}

static void set_font(const vw_text *text)
{
    PangoFontDescription *font = pango_font_description_new();
    char *family = text->font ? g_utf8_make_valid(text->font, -1) : NULL;
    char *families = family ? g_strconcat(family, ",sans-serif", NULL) : NULL;
    pango_font_description_set_family_static(font, families ? families : "sans-serif");
    pango_font_description_set_absolute_size(font, text->size * PANGO_SCALE);
    pango_font_description_set_weight(font, text->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    g_free(families);
    g_free(family);
}

/* Gives the size. The caller holds the lock. */
static vw_point lay_out(const vw_text *text)
{
    if (!layout)
        layout = make_layout();
    char *valid = g_utf8_make_valid(text->text, -1);
    if (strcmp(valid, pango_layout_get_text(layout)) != 0)
        pango_layout_set_text(layout, valid, -1);
    g_free(valid);
    set_font(text);
    pango_layout_set_width(layout,
                           text->wrap_width > 0 ? (int)(text->wrap_width * PANGO_SCALE) : -1);

    int width = 0;
    int height = 0;
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        PangoRectangle box;
        pango_layout_line_get_pixel_extents(line->data, NULL, &box);
        width = MAX(width, box.width);
        height += box.height;
    }
    return (vw_point){(float)width, (float)height};
}

/* Lines are placed here because Pango would mirror the alignment of right-to-left ones. */
static void each_line(cairo_t *cairo, vw_area area, vw_align align,
                      void (*draw)(cairo_t *cairo, PangoLayoutLine *line))
{
    const double share = align == VW_ALIGN_LEFT ? 0 : align == VW_ALIGN_CENTER ? 0.5 : 1;
    double top = area.y;
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        PangoRectangle box;
        pango_layout_line_get_pixel_extents(line->data, NULL, &box);
        cairo_move_to(cairo, area.x + floor(((double)area.width - box.width) * share), top - box.y);
        draw(cairo, line->data);
        top += box.height;
    }
}

vw_result text_measure(const vw_text *text, vw_point *size)
{
    os_lock(&layout_lock);
    *size = lay_out(text);
    os_unlock(&layout_lock);
    return VW_OK;
}

vw_result text_draw(vw_canvas *canvas, const vw_text *text, vw_point top_left)
{
    os_lock(&layout_lock);
    cairo_t *cairo = surface_begin(canvas);
    const vw_point size = lay_out(text);
    const vw_area area = {top_left.x, top_left.y, size.x, size.y};
    surface_set_color(cairo, text->color);
    each_line(cairo, area, text->align,
              text->size > LARGEST_CACHED_SIZE ? pango_cairo_layout_line_path
                                               : pango_cairo_show_layout_line);
    if (text->size > LARGEST_CACHED_SIZE)
        cairo_fill(cairo);
    const vw_result result = surface_end(cairo);
    os_unlock(&layout_lock);
    return result;
}
