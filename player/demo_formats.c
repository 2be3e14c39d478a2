#include "demo_formats.h"

#include <string.h>

/* Where the samples of one component lie in a frame. */
typedef struct component {
    int plane, offset, step;
} component;

typedef struct yuv_layout {
    vw_format format;
    component y, u, v;
    bool halves_rows; /* of chroma */
    bool in_words;
} yuv_layout;

static const yuv_layout layouts[] = {
    {VW_FORMAT_NV12, {0, 0, 1}, {1, 0, 2}, {1, 1, 2}, true, false},
    {VW_FORMAT_YV12, {0, 0, 1}, {2, 0, 1}, {1, 0, 1}, true, false},
    {VW_FORMAT_P010, {0, 0, 2}, {1, 0, 4}, {1, 2, 4}, true, true},
    {VW_FORMAT_YUY2, {0, 0, 2}, {0, 1, 4}, {0, 3, 4}, false, false}};

/* A sample, in the top bits of a word, from blue, green and red. */
typedef struct weights {
    int blue, green, red, base;
} weights;

static const weights luma = {25, 129, 66, 16 * 256};
static const weights blue_difference = {112, -74, -38, 128 * 256};
static const weights red_difference = {-18, -94, 112, 128 * 256};

static uint8_t *row_of(const vw_frame *frame, int plane, int row)
{
    return (uint8_t *)frame->planes[plane] + (ptrdiff_t)row * frame->pitches[plane];
}

static void fill_samples(const vw_frame *frame, component where, int row, bool in_words, weights by,
                         const uint8_t *pixels, int pixel_step)
{
    uint8_t *sample = row_of(frame, where.plane, row) + where.offset;
    for (int x = 0, width = frame->width; x < width; x += pixel_step, sample += where.step) {
        const uint8_t *pixel = pixels + 4 * x;
        int word = by.blue * pixel[0] + by.green * pixel[1] + by.red * pixel[2] + by.base;
        if (in_words) {
            sample[0] = (uint8_t)(word & 0xC0);
            sample[1] = (uint8_t)(word >> 8);
        } else {
            sample[0] = (uint8_t)((word + 128) >> 8);
        }
    }
}

static void fill_yuv_row(const vw_frame *frame, int row, const uint8_t *pixels)
{
    const yuv_layout *layout = layouts;
    while (layout->format != frame->format)
        layout++;
    fill_samples(frame, layout->y, row, layout->in_words, luma, pixels, 1);
    if (layout->halves_rows && row % 2)
        return;
    int chroma_row = layout->halves_rows ? row / 2 : row;
    fill_samples(frame, layout->u, chroma_row, layout->in_words, blue_difference, pixels, 2);
    fill_samples(frame, layout->v, chroma_row, layout->in_words, red_difference, pixels, 2);
}

void demo_fill_frame(const vw_frame *frame, const vw_image *image)
{
    ptrdiff_t pitch = image->pitch ? image->pitch : 4 * image->width;
    for (int row = 0; row < frame->height; row++) {
        const uint8_t *pixels = (const uint8_t *)image->data + row * pitch;
        uint8_t *packed = row_of(frame, 0, row);
        if (frame->format == VW_FORMAT_RGB32)
            memcpy(packed, pixels, 4 * (size_t)frame->width);
        else if (frame->format == VW_FORMAT_RGB24)
            for (int x = 0, width = frame->width; x < width; x++)
                memcpy(packed + 3 * x, pixels + 4 * x, 3);
        else
            fill_yuv_row(frame, row, pixels);
    }
}
