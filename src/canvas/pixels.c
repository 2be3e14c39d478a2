#include "canvas/pixels.h"

#include "os/log.h"
#include "os/memory.h"

#include <string.h>

/* `value` out of `from`, as a byte out of `to`. */
static uint8_t rescale(uint32_t value, uint32_t from, uint32_t to)
{
    return from ? (uint8_t)MIN((value * to + from / 2) / from, 255U) : 0;
}

static uint8_t convert_byte(uint8_t value, uint8_t alpha, bool to_straight)
{
    return to_straight ? rescale(value, alpha, 255) : rescale(value, 255, alpha);
}

static void convert_row_8(const vw_image *from, const uint8_t *in, const vw_image *to, uint8_t *out)
{
    const int first = from->pixels == to->pixels ? 0 : 2;
    const bool alpha_changes = from->straight_alpha != to->straight_alpha;
    const bool to_straight = to->straight_alpha;
    if (!first && !alpha_changes) {
        memcpy(out, in, (size_t)from->width * 4);
        return;
    }
    for (int32_t left = from->width; left; left--, in += 4, out += 4) {
        uint8_t pixel[4] = {in[first], in[1], in[2 - first], in[3]};
        if (alpha_changes && pixel[3] != 255) {
            for (int i = 0; i < 3; i++)
                pixel[i] = convert_byte(pixel[i], pixel[3], to_straight);
        }
        memcpy(out, pixel, 4);
    }
}

static void convert_row_10(const vw_image *from, const uint8_t *in, const vw_image *to,
                           uint8_t *out)
{
    const int red = to->pixels == VW_PIXELS_RGBA ? 0 : 2;
    for (int32_t left = from->width; left; left--, in += 4, out += 4) {
        const uint32_t word = in[0] | in[1] << 8 | in[2] << 16 | (uint32_t)in[3] << 24;
        const uint32_t alpha = word >> 30;
        const uint32_t in_white = from->straight_alpha ? 1023 : alpha * 341;
        const uint32_t out_white = to->straight_alpha ? 255 : alpha * 85;
        out[red] = rescale(word & 1023, in_white, out_white);
        out[1] = rescale(word >> 10 & 1023, in_white, out_white);
        out[2 - red] = rescale(word >> 20 & 1023, in_white, out_white);
        out[3] = (uint8_t)(alpha * 85);
    }
}

void pixels_convert(const vw_image *from, const vw_image *to)
{
    for (int32_t y = 0; y < from->height; y++) {
        if (from->pixels == VW_PIXELS_RGB10A2)
            convert_row_10(from, pixels_row(from, y), to, pixels_row(to, y));
        else
            convert_row_8(from, pixels_row(from, y), to, pixels_row(to, y));
    }
}

vw_result pixels_allocate(vw_image *image)
{
    image->pitch = image->width * 4;
    image->data = os_alloc((size_t)image->pitch * (size_t)image->height);
    return image->data ? VW_OK : VW_ERROR_MEMORY;
}

vw_result pixels_copy(const vw_image *from, vw_pixels pixels, bool straight_alpha, vw_image *copy)
{
    vw_image made = {.width = from->width,
                     .height = from->height,
                     .pixels = pixels,
                     .straight_alpha = straight_alpha};
    TRY(pixels_allocate(&made));
    pixels_convert(from, &made);
    *copy = made;
    return VW_OK;
}

vw_result pixels_copy_upright(const vw_image *from, int orientation, vw_image *copy)
{
    enum { FROM_RIGHT = 1, FROM_BOTTOM = 2, TRANSPOSED = 4 };
    static const int moves[] = {[2] = FROM_RIGHT,
                                [3] = FROM_RIGHT | FROM_BOTTOM,
                                [4] = FROM_BOTTOM,
                                [5] = TRANSPOSED,
                                [6] = TRANSPOSED | FROM_BOTTOM,
                                [7] = TRANSPOSED | FROM_RIGHT | FROM_BOTTOM,
                                [8] = TRANSPOSED | FROM_RIGHT};
    const int move = (unsigned)orientation < COUNT_OF(moves) ? moves[orientation] : 0;
    const bool transposed = move & TRANSPOSED;
    vw_image made = {.width = transposed ? from->height : from->width,
                     .height = transposed ? from->width : from->height,
                     .straight_alpha = from->straight_alpha};
    TRY(pixels_allocate(&made));
    const int red = from->pixels == VW_PIXELS_RGBA ? 0 : 2;
    for (int32_t y = 0; y < from->height; y++) {
        const uint8_t *in = pixels_row(from, y);
        const ptrdiff_t row = move & FROM_BOTTOM ? from->height - 1 - y : y;
        for (int32_t x = 0; x < from->width; x++, in += 4) {
            const ptrdiff_t column = move & FROM_RIGHT ? from->width - 1 - x : x;
            const ptrdiff_t index =
                transposed ? column * made.width + row : row * made.width + column;
            const uint8_t pixel[4] = {in[red], in[1], in[2 - red], in[3]};
            memcpy((uint8_t *)made.data + index * 4, pixel, 4);
        }
    }
    *copy = made;
    return VW_OK;
}
