/* A picture in two colours that fills the wall, so that one drawn at a wrong size shows. */
#ifndef VIDWALL_TEST_HALVES_H
#define VIDWALL_TEST_HALVES_H

#include "support/image.h"
#include "support/wall.h"

/* Both halves of every picture have this much green, and nothing else on the screen has. */
enum { HALVES_GREEN = 200 };

static inline vw_color half_color(int picture, bool right)
{
    return (vw_color){(uint8_t)picture, HALVES_GREEN, right ? 255 : 0, 255};
}

static inline void halves_add_tile(vw_wall *wall, vw_stream *stream)
{
    const vw_tile_desc tile = {
        .stream = stream, .fit = VW_FIT_STRETCH, .quality = VW_QUALITY_NEAREST};
    assert_ok(vw_tile_add(wall, &tile, NULL));
}

static inline void halves_push(vw_stream *stream, int picture)
{
    vw_color pixels[] = {half_color(picture, false), half_color(picture, true)};
    const vw_frame frame = {.format = VW_FORMAT_RGBX, .width = 2, .height = 1, .planes = {pixels}};
    assert_ok(vw_stream_push(stream, &frame));
}

/* It starts with picture 0. */
static inline vw_stream *halves_stream(vw_wall *wall)
{
    vw_stream *stream = NULL;
    assert_ok(vw_stream_create(wall, &(vw_stream_desc){.no_tile = true}, &stream));
    halves_add_tile(wall, stream);
    halves_push(stream, 0);
    return stream;
}

/* Alpha is not read, nor the middle column of an odd width. */
static inline bool halves_fill(const vw_image *image, int picture)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const vw_color wanted = half_color(picture, 2 * x >= image->width);
            const test_pixel got = test_pixel_at(image, x, y);
            if (got.channels[0] != wanted.r || got.channels[1] != wanted.g ||
                (got.channels[2] != wanted.b && 2 * x + 1 != image->width))
                return false;
        }
    }
    return true;
}

#endif
