/* PNG and JPEG, by gdk-pixbuf. */
#include <gdk-pixbuf/gdk-pixbuf.h>

#include "canvas/ending.h"
#include "canvas/image_check.h"
#include "canvas/pixels.h"
#include "canvas/system.h"
#include "os/log.h"

#include <stdlib.h>

const vw_pixels codec_png_pixels = VW_PIXELS_RGBA;

typedef struct decoding {
    const char *path;
    vw_result result;
    int rows_read; /* the loader is content with too few */
} decoding;

static vw_result take_error(GError *error, vw_result result, const char *doing, const char *path)
{
    os_set_error("cannot %s %s: %s", doing, path, error ? error->message : "it is cut short");
    g_clear_error(&error);
    return result;
}

/* A size of zero makes the loader stop before it allocates pixels. */
static void check_size(GdkPixbufLoader *loader, int width, int height, decoding *job)
{
    if (job->result == VW_OK)
        job->result = image_check_size(job->path, width, height);
    if (job->result != VW_OK)
        gdk_pixbuf_loader_set_size(loader, 0, 0);
}

static void count_rows(GdkPixbufLoader *loader, int x, int y, int width, int height, decoding *job)
{
    (void)loader, (void)x, (void)width;
    job->rows_read = MAX(job->rows_read, y + height);
}

static vw_result feed(GdkPixbufLoader *loader, codec_kind kind, FILE *file, const char *path)
{
    ending end = {.kind = kind, .path = path};
    decoding job = {.path = path};
    g_signal_connect(loader, "area-updated", G_CALLBACK(count_rows), &job);
    g_signal_connect(loader, "size-prepared", G_CALLBACK(check_size), &job);
    GError *error = NULL;
    bool decodes = true;
    while (decodes && job.result == VW_OK && !feof(file)) {
        uint8_t bytes[ENDING_READ_BYTES];
        size_t count = 0;
        job.result = ending_read(&end, file, bytes, &count);
        if (job.result == VW_OK)
            decodes = gdk_pixbuf_loader_write(loader, bytes, count, &error);
    }
    if (decodes && job.result == VW_OK)
        job.result = ending_require(&end);
    decodes = gdk_pixbuf_loader_close(loader, error ? NULL : &error) && decodes;
    const GdkPixbuf *pixbuf = decodes ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    if (job.result == VW_OK && (!pixbuf || job.rows_read < gdk_pixbuf_get_height(pixbuf)))
        return take_error(error, VW_ERROR_DATA, "decode", path);
    g_clear_error(&error);
    return job.result;
}

static vw_result copy_upright(GdkPixbuf *decoded, vw_image *image)
{
    const char *orientation = gdk_pixbuf_get_option(decoded, "orientation");
    g_autoptr(GdkPixbuf) rgba = gdk_pixbuf_add_alpha(decoded, FALSE, 0, 0, 0);
    if (!rgba)
        return os_out_of_memory();
    const vw_image view = {.data = gdk_pixbuf_get_pixels(rgba),
                           .width = gdk_pixbuf_get_width(rgba),
                           .height = gdk_pixbuf_get_height(rgba),
                           .pitch = gdk_pixbuf_get_rowstride(rgba),
                           .straight_alpha = true};
    return pixels_copy_upright(&view, orientation ? (int)strtol(orientation, NULL, 10) : 1, image);
}

vw_result codec_decode(codec_kind kind, FILE *file, const char *path, vw_image *image)
{
    GError *error = NULL;
    g_autoptr(GdkPixbufLoader) loader =
        gdk_pixbuf_loader_new_with_type(kind == CODEC_PNG ? "png" : "jpeg", &error);
    if (!loader)
        return take_error(error, VW_ERROR_UNSUPPORTED, "decode", path);
    TRY(feed(loader, kind, file, path));
    return copy_upright(gdk_pixbuf_loader_get_pixbuf(loader), image);
}

vw_result codec_save_png(const vw_image *image, bool opaque, const char *path)
{
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new_from_data(image->data, GDK_COLORSPACE_RGB, !opaque, 8, image->width,
                                 image->height, image->pitch, NULL, NULL);
    g_autofree char *bytes = NULL;
    size_t count = 0;
    GError *error = NULL;
    if (!gdk_pixbuf_save_to_buffer(pixbuf, &bytes, &count, "png", &error, "compression", "2", NULL))
        return take_error(error, VW_ERROR_MEMORY, "encode", path);
    return file_write(path, bytes, count);
}
