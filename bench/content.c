/* The picture that is timed, and checking it against the tests' oracle. */
#include "bench.h"
#include "oracle/oracle.h"

#include <math.h>
#include <string.h>

/* The stamp and the probe behind it fit in the narrowest row, and in one line of the cache. */
enum { STAMP_BYTES = 16, PROBE_BYTES = 16, PERIOD = 96, CHECKS_A_SIDE = 12 };

size_t frame_bytes(const vw_frame *frame)
{
    size_t bytes = 0;
    must(vw_format_frame_bytes(frame->format, frame->width, frame->height, &bytes));
    return bytes;
}

/* Waves with grain on them. They repeat every PERIOD rows, so the rest can be copied. */
static void paint_component(const vw_frame *frame, int index)
{
    const oracle_component *component = &oracle_format_of(frame)->component[index];
    const oracle_plane plane = oracle_plane_of(frame, component->plane);
    const int width = oracle_samples(frame, index, 0);
    for (int y = 0; y < MIN(plane.rows, PERIOD); y++) {
        for (int x = 0; x < width; x++) {
            const double wave = sin(x / (11.0 + 5 * index)) * cos(2 * M_PI * y / PERIOD + index);
            const double grain = (x * 7 + y * 13 + x * y) % 5 - 2;
            const double level = 0.5 + (index ? 0.1 : 0.25) * wave + 0.004 * grain;
            oracle_write(&plane, component, x, y, (int)(level * (1 << component->bits)));
        }
    }
    for (int y = PERIOD; y < plane.rows; y++)
        memcpy(plane.top + y * plane.pitch, plane.top + (y - PERIOD) * plane.pitch,
               (size_t)plane.row_bytes);
}

vw_frame content_make(vw_frame kind)
{
    kind.planes[0] = must_alloc(frame_bytes(&kind));
    for (int i = 0; i < oracle_format_of(&kind)->components; i++)
        paint_component(&kind, i);
    return kind;
}

void content_ensure(const vw_frame *to, const vw_frame *from)
{
    if (memcmp((const uint8_t *)to->planes[0] + STAMP_BYTES,
               (const uint8_t *)from->planes[0] + STAMP_BYTES, PROBE_BYTES) == 0)
        return;
    for (int i = 0; i < oracle_format_of(from)->planes; i++) {
        const oracle_plane theirs = oracle_plane_of(from, i);
        const oracle_plane ours = oracle_plane_of(to, i);
        for (int y = 0; y < ours.rows; y++)
            memcpy(ours.top + y * ours.pitch, theirs.top + y * theirs.pitch,
                   (size_t)ours.row_bytes);
    }
}

void content_stamp(const vw_frame *frame, int number)
{
    memset(frame->planes[0], 32 + number % 7 * 4 % 7 * 31, STAMP_BYTES);
}

static double pixel_error(const vw_image *image, const oracle_tile *tile, vw_rect picture, int x,
                          int y)
{
    double codes[3] = {0};
    for (int i = 0; i < oracle_format_of(tile->frame)->components; i++)
        codes[i] = oracle_filter(tile, picture, (oracle_point){{x + 0.5, y + 0.5}}, i, 0);
    const oracle_color exact = oracle_convert(tile, codes);
    const uint8_t *pixel = (const uint8_t *)image->data + y * image->pitch + x * 4;
    double worst = 0;
    for (int i = 0; i < 3; i++)
        worst = fmax(worst, fabs(pixel[i] - round(exact.channels[i] * 255)));
    return worst;
}

double content_error(const vw_image *image, const vw_frame *frame, vw_quality quality,
                     vw_rect picture)
{
    /* Interlaced pictures are still ones here, which deinterlacing must leave as they are. */
    const oracle_tile tile = {.desc = {.quality = quality, .deinterlace = VW_DEINTERLACE_OFF},
                              .frame = frame};
    double worst = 0;
    /* The grid takes in the corners, of which one has the stamp. */
    for (int row = 0; row <= CHECKS_A_SIDE; row++) {
        for (int column = 0; column <= CHECKS_A_SIDE; column++) {
            const int x = picture.x + (picture.width - 1) * column / CHECKS_A_SIDE;
            const int y = picture.y + (picture.height - 1) * row / CHECKS_A_SIDE;
            worst = fmax(worst, pixel_error(image, &tile, picture, x, y));
        }
    }
    return worst;
}
