/* Where each sample of each format lies. */
#include <stdlib.h>

#include "oracle/oracle.h"

// clang-format off
#define BYTES(plane, offset, step) {plane, offset, step, 0, 8}
#define WORDS(plane, bits) {plane, 0, 2, 0, bits}
#define FIELD(shift, bits) {0, 0, 2, shift, bits}
#define THREE_PLANES_OF_BYTES 3, 3, {BYTES(0, 0, 1), BYTES(1, 0, 1), BYTES(2, 0, 1)}
#define THREE_PLANES_OF_WORDS(bits) 3, 3, {WORDS(0, bits), WORDS(1, bits), WORDS(2, bits)}
#define YUV_420 false, {true, true}
#define YUV_422 false, {true, false}
#define YUV_444 false, {false, false}
#define PACKED_RGB true, {false, false}, 1, 3

static const oracle_format formats[] = {
    [VW_FORMAT_YV12] = {"yv12", YUV_420, 3, 3, {BYTES(0, 0, 1), BYTES(2, 0, 1), BYTES(1, 0, 1)}},
    [VW_FORMAT_I420] = {"i420", YUV_420, THREE_PLANES_OF_BYTES},
    [VW_FORMAT_NV12] = {"nv12", YUV_420, 2, 3, {BYTES(0, 0, 1), BYTES(1, 0, 2), BYTES(1, 1, 2)}},
    [VW_FORMAT_NV21] = {"nv21", YUV_420, 2, 3, {BYTES(0, 0, 1), BYTES(1, 1, 2), BYTES(1, 0, 2)}},
    [VW_FORMAT_YUY2] = {"yuy2", YUV_422, 1, 3, {BYTES(0, 0, 2), BYTES(0, 1, 4), BYTES(0, 3, 4)}},
    [VW_FORMAT_UYVY] = {"uyvy", YUV_422, 1, 3, {BYTES(0, 1, 2), BYTES(0, 0, 4), BYTES(0, 2, 4)}},
    [VW_FORMAT_I422] = {"i422", YUV_422, THREE_PLANES_OF_BYTES},
    [VW_FORMAT_I444] = {"i444", YUV_444, THREE_PLANES_OF_BYTES},
    [VW_FORMAT_GREY] = {"grey", YUV_444, 1, 1, {BYTES(0, 0, 1)}},
    [VW_FORMAT_P010] = {"p010", YUV_420, 2, 3, {{0, 0, 2, 6, 10}, {1, 0, 4, 6, 10}, {1, 2, 4, 6, 10}}},
    [VW_FORMAT_I420_10] = {"i420_10", YUV_420, THREE_PLANES_OF_WORDS(10)},
    [VW_FORMAT_I422_10] = {"i422_10", YUV_422, THREE_PLANES_OF_WORDS(10)},
    [VW_FORMAT_I444_10] = {"i444_10", YUV_444, THREE_PLANES_OF_WORDS(10)},
    [VW_FORMAT_I420_12] = {"i420_12", YUV_420, THREE_PLANES_OF_WORDS(12)},
    [VW_FORMAT_I422_12] = {"i422_12", YUV_422, THREE_PLANES_OF_WORDS(12)},
    [VW_FORMAT_I444_12] = {"i444_12", YUV_444, THREE_PLANES_OF_WORDS(12)},
    [VW_FORMAT_RGB24] = {"rgb24", PACKED_RGB, {BYTES(0, 2, 3), BYTES(0, 1, 3), BYTES(0, 0, 3)}},
    [VW_FORMAT_RGB32] = {"rgb32", PACKED_RGB, {BYTES(0, 2, 4), BYTES(0, 1, 4), BYTES(0, 0, 4)}},
    [VW_FORMAT_RGB555] = {"rgb555", PACKED_RGB, {FIELD(10, 5), FIELD(5, 5), FIELD(0, 5)}},
    [VW_FORMAT_RGB565] = {"rgb565", PACKED_RGB, {FIELD(11, 5), FIELD(5, 6), FIELD(0, 5)}},
    [VW_FORMAT_RGB] = {"rgb", PACKED_RGB, {BYTES(0, 0, 3), BYTES(0, 1, 3), BYTES(0, 2, 3)}},
    [VW_FORMAT_RGBX] = {"rgbx", PACKED_RGB, {BYTES(0, 0, 4), BYTES(0, 1, 4), BYTES(0, 2, 4)}},
    [VW_FORMAT_BGR555] = {"bgr555", PACKED_RGB, {FIELD(0, 5), FIELD(5, 5), FIELD(10, 5)}},
    [VW_FORMAT_BGR565] = {"bgr565", PACKED_RGB, {FIELD(0, 5), FIELD(5, 6), FIELD(11, 5)}},
};
// clang-format on

const oracle_format *oracle_format_of(const vw_frame *frame)
{
    return &formats[frame->format];
}

static int divide_up(int value, int divisor)
{
    return (value + divisor - 1) / divisor;
}

int oracle_samples(const vw_frame *frame, int component, int axis)
{
    const int pixels = axis ? frame->height : frame->width;
    return component && oracle_format_of(frame)->halved[axis] ? divide_up(pixels, 2) : pixels;
}

/* The last, since in a packed 4:2:2 row it is the chroma that spans whole groups. */
static int last_component_in(const oracle_format *format, int plane)
{
    int last = format->components - 1;
    while (format->component[last].plane != plane)
        last--;
    return last;
}

static oracle_plane stored_shape(const vw_frame *frame, int index)
{
    const oracle_format *format = oracle_format_of(frame);
    const int component = last_component_in(format, index);
    const int step = format->component[component].step;
    oracle_plane plane = {.pitch = frame->pitches[index],
                          .row_bytes = step * oracle_samples(frame, component, 0),
                          .rows = oracle_samples(frame, component, 1)};
    if (plane.pitch)
        return plane;
    const int first = frame->pitches[0];
    if (!first)
        plane.pitch = plane.row_bytes;
    else if (!format->halved[0])
        plane.pitch = first;
    else
        plane.pitch =
            (first < 0 ? -step : step) * divide_up(abs(first), 2 * format->component[0].step);
    return plane;
}

oracle_plane oracle_plane_of(const vw_frame *frame, int plane)
{
    oracle_plane found = stored_shape(frame, plane);
    if (!frame->planes[0])
        return found;
    found.top = frame->planes[plane];
    if (!found.top) {
        found.top = frame->planes[0];
        for (int earlier = 0; earlier < plane; earlier++) {
            const oracle_plane before = stored_shape(frame, earlier);
            found.top += before.pitch * before.rows;
        }
    }
    if (frame->bottom_up) {
        found.top += found.pitch * (found.rows - 1);
        found.pitch = -found.pitch;
    }
    return found;
}

static uint8_t *address(const oracle_plane *plane, const oracle_component *component, int x, int y)
{
    return plane->top + y * plane->pitch + x * component->step + component->offset;
}

int oracle_read(const oracle_plane *plane, const oracle_component *component, int x, int y)
{
    const uint8_t *bytes = address(plane, component, x, y);
    const int word = component->shift + component->bits > 8 ? bytes[0] + 256 * bytes[1] : bytes[0];
    return (word >> component->shift) % (1 << component->bits);
}

void oracle_write(const oracle_plane *plane, const oracle_component *component, int x, int y,
                  int code)
{
    uint8_t *bytes = address(plane, component, x, y);
    const int changed = (oracle_read(plane, component, x, y) ^ code) << component->shift;
    bytes[0] ^= (uint8_t)changed;
    if (changed >> 8)
        bytes[1] ^= (uint8_t)(changed >> 8);
}
