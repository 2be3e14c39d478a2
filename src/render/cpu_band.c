#include "render/cpu_band.h"

#include "os/log.h"
#include "os/memory.h"

#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* The same loops once more, for processors with wider vectors. GCC misaligns their stack on
 * Windows. */
#if defined(__x86_64__) && !defined(_WIN32)
#define WIDE __attribute__((target("avx2,fma")))
#define HAS_WIDE (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#else
#define WIDE
#define HAS_WIDE false
#endif

static zimg_image_format plane_format(int32_t width, int32_t height)
{
    zimg_image_format format;
    zimg_image_format_default(&format, ZIMG_API_VERSION);
    format.width = (unsigned)width;
    format.height = (unsigned)height;
    format.pixel_type = ZIMG_PIXEL_WORD;
    format.color_family = ZIMG_COLOR_GREY;
    return format;
}

vw_result band_graph_build(const band_axis axes[2], band_graph *built)
{
    zimg_image_format from = plane_format(axes[0].samples, axes[1].samples);
    const zimg_image_format to = plane_format(axes[0].pixels, axes[1].pixels);
    from.active_region.left = axes[0].first_centre + 0.5 - axes[0].stride / 2;
    from.active_region.top = axes[1].first_centre + 0.5 - axes[1].stride / 2;
    from.active_region.width = axes[0].stride * axes[0].pixels;
    from.active_region.height = axes[1].stride * axes[1].pixels;
    zimg_graph_builder_params parameters;
    zimg_graph_builder_params_default(&parameters, ZIMG_API_VERSION);
    parameters.resample_filter = axes[0].radius > 0 ? ZIMG_RESIZE_BILINEAR : ZIMG_RESIZE_POINT;
    parameters.cpu_type = ZIMG_CPU_AUTO_64B;

    built->graph = zimg_filter_graph_build(&from, &to, &parameters);
    if (!built->graph || zimg_filter_graph_get_input_buffering(built->graph, &built->ring_rows) ||
        zimg_filter_graph_get_tmp_size(built->graph, &built->work_bytes)) {
        char reason[256];
        zimg_get_last_error(reason, sizeof reason);
        zimg_filter_graph_free(built->graph);
        return os_fail(VW_ERROR_MEMORY, "cannot set up scaling: %s", reason);
    }
    built->ring_mask = zimg_select_buffer_mask(built->ring_rows);
    built->ring_rows = built->ring_mask == ZIMG_BUFFER_MAX ? from.height : built->ring_mask + 1;
    return VW_OK;
}

static size_t row_bytes(int32_t samples)
{
    return os_align_up((size_t)samples * sizeof(uint16_t), CPU_ALIGNMENT);
}

static size_t ring_bytes(const band_component *component)
{
    return row_bytes(component->axes[0].samples) * component->scaler.ring_rows;
}

/* In pixels, along the frame's x (0) or y (1). */
static int32_t band_length(const band *task, int axis)
{
    return rect_length(task->rect, axis ^ task->orientation.swapped);
}

/* Three scaled planes, a row of dither, a row of pixels, and one component's ring and work memory
 * at a time. */
size_t band_scratch_bytes(const band *task)
{
    size_t scaling = 0;
    for (int i = 0; i < 3; i++)
        scaling =
            MAX(scaling, ring_bytes(&task->components[i]) + task->components[i].scaler.work_bytes);
    return row_bytes(band_length(task, 0)) * (3 * (size_t)band_length(task, 1) + 4) + scaling;
}

INLINE uint16_t widen(const uint8_t *sample, unsigned shift, unsigned bits)
{
    uint16_t word = sample[0];
    if (bits != 8)
        memcpy(&word, sample, sizeof word);
    return (uint16_t)((uint16_t)(word >> shift) << (16 - bits));
}

INLINE void widen_run(uint16_t *restrict to, const uint8_t *restrict from, ptrdiff_t count,
                      ptrdiff_t step, unsigned shift, unsigned bits)
{
    for (ptrdiff_t x = 0; x < count; x++)
        to[x] = widen(from + x * step, shift, bits);
}

typedef struct reader {
    const band_component *component;
    uint8_t *ring;
} reader;

/* The common steps are spelled out, so that each gets a vectorised loop. */
INLINE int widen_row(const reader *source, unsigned row, unsigned left, unsigned right)
{
    const band_component *component = source->component;
    const ptrdiff_t step = component->steps[0];
    const uint8_t *from =
        component->first + (ptrdiff_t)row * component->steps[1] + (ptrdiff_t)left * step;
    uint16_t *to = (uint16_t *)(source->ring + (row & component->scaler.ring_mask) *
                                                   row_bytes(component->axes[0].samples)) +
                   left;
    const ptrdiff_t count = (ptrdiff_t)(right - left);
    if (component->bits == 8 && step == 1)
        widen_run(to, from, count, 1, 0, 8);
    else if (component->bits == 8 && step == 2)
        widen_run(to, from, count, 2, 0, 8);
    else if (component->bits == 8 && step == 3)
        widen_run(to, from, count, 3, 0, 8);
    else if (component->bits == 8 && step == 4)
        widen_run(to, from, count, 4, 0, 8);
    else if (component->bits != 8 && step == 2)
        widen_run(to, from, count, 2, component->shift, component->bits);
    else if (component->bits != 8 && step == 4)
        widen_run(to, from, count, 4, component->shift, component->bits);
    else
        widen_run(to, from, count, step, component->shift, component->bits);
    return 0;
}

static int widen_row_narrow(void *source, unsigned row, unsigned left, unsigned right)
{
    return widen_row(source, row, left, right);
}

WIDE static int widen_row_wide(void *source, unsigned row, unsigned left, unsigned right)
{
    return widen_row(source, row, left, right);
}

typedef struct taps {
    int32_t first, last;
    float centre, closeness;
} taps;

static taps taps_of(const band_axis *axis, int32_t pixel)
{
    const double centre = CLAMP(axis->first_centre + axis->stride * pixel, 0, axis->samples - 1);
    const int32_t first = centre < axis->radius ? 0 : (int32_t)(centre - axis->radius) + 1;
    return (taps){first, MIN((int32_t)(centre + axis->radius), axis->samples - 1), (float)centre,
                  (float)(1 / axis->radius)};
}

static uint16_t filter_exactly(const band_component *component, taps across, taps down)
{
    float sum = 0;
    float total = 0;
    for (int32_t y = down.first; y <= down.last; y++) {
        const uint8_t *row = component->first + y * component->steps[1];
        const float row_weight = 1 - fabsf((float)y - down.centre) * down.closeness;
        float row_sum = 0;
        float row_total = 0;
        for (int32_t x = across.first; x <= across.last; x++) {
            const float weight = 1 - fabsf((float)x - across.centre) * across.closeness;
            row_sum += weight * (float)widen(row + x * component->steps[0], component->shift,
                                             component->bits);
            row_total += weight;
        }
        sum += row_weight * row_sum;
        total += row_weight * row_total;
    }
    return (uint16_t)(sum / total);
}

static bool overhangs(const band_axis *axis, int32_t pixel)
{
    const double centre = axis->first_centre + axis->stride * pixel;
    return axis->radius > 1 &&
           (centre - axis->radius < -1 || centre + axis->radius > axis->samples);
}

/* zimg mirrors the picture at its edge, where the shaders leave the missing samples out. Only the
 * outermost pixels of a shrunk picture reach that far, so they are worked out again. */
static void mend_edges(const band_component *component, uint8_t *plane)
{
    const band_axis *axes = component->axes;
    const size_t pitch = row_bytes(axes[0].pixels);
    for (int edge = 0; edge < 4; edge++) {
        const int normal = edge / 2;
        int32_t at[2];
        at[normal] = edge % 2 ? axes[normal].pixels - 1 : 0;
        if (!overhangs(&axes[normal], at[normal]))
            continue;
        for (at[!normal] = 0; at[!normal] < axes[!normal].pixels; at[!normal]++)
            ((uint16_t *)(plane + (size_t)at[1] * pitch))[at[0]] =
                filter_exactly(component, taps_of(&axes[0], at[0]), taps_of(&axes[1], at[1]));
    }
}

static void scale(const band_component *component, uint8_t *plane, uint8_t *scratch)
{
    reader source = {component, scratch};
    const zimg_image_buffer_const from = {
        ZIMG_API_VERSION,
        {{scratch, (ptrdiff_t)row_bytes(component->axes[0].samples), component->scaler.ring_mask}}};
    const zimg_image_buffer to = {
        ZIMG_API_VERSION,
        {{plane, (ptrdiff_t)row_bytes(component->axes[0].pixels), ZIMG_BUFFER_MAX}}};
    /* It fails only if a callback does. */
    (void)zimg_filter_graph_process(
        component->scaler.graph, &from, &to, scratch + ring_bytes(component),
        HAS_WIDE ? widen_row_wide : widen_row_narrow, &source, NULL, NULL);
    mend_edges(component, plane);
}

INLINE uint32_t to_byte(const float row[4], float a, float b, float c, float rounding)
{
    const int32_t value = (int32_t)(row[0] * a + row[1] * b + row[2] * c + (row[3] + rounding));
    return (uint32_t)CLAMP(value, 0, 255);
}

INLINE void convert_row(const band *task, uint32_t *restrict to, const uint16_t *const planes[3],
                        const float *restrict rounding)
{
    const uint16_t *restrict a = planes[0];
    const uint16_t *restrict b = planes[1];
    const uint16_t *restrict c = planes[2];
    float matrix[3][4];
    memcpy(matrix, task->matrix, sizeof matrix);
    const uint32_t alpha = (uint32_t)task->alpha << 24;
    const int32_t width = band_length(task, 0);
    for (int32_t x = 0; x < width; x++)
        to[x] = to_byte(matrix[0], a[x], b[x], c[x], rounding[x]) |
                to_byte(matrix[1], a[x], b[x], c[x], rounding[x]) << 8 |
                to_byte(matrix[2], a[x], b[x], c[x], rounding[x]) << 16 | alpha;
}

WIDE static void convert_row_wide(const band *task, uint32_t *to, const uint16_t *const planes[3],
                                  const float *rounding)
{
    convert_row(task, to, planes, rounding);
}

/* The band's first pixel along one of the frame's axes, counted so that it does not depend on how
 * the picture was cut. */
static int32_t dither_phase(const band *task, int axis)
{
    const int32_t start = rect_start(task->rect, axis ^ task->orientation.swapped);
    return task->orientation.reversed[axis] ? VW_MAX_SIZE - start - band_length(task, axis) : start;
}

/* What is added before cutting to a byte: a half, or an 8x8 Bayer pattern around it. */
static void fill_rounding(const band *task, int32_t row, float *rounding)
{
    const int32_t width = band_length(task, 0);
    const int32_t y = dither_phase(task, 1) + row;
    for (int32_t x = 0; x < MIN(width, 8); x++) {
        const int32_t mixed = (dither_phase(task, 0) + x) ^ y;
        const int32_t rank = (mixed & 1) << 5 | (y & 1) << 4 | (mixed & 2) << 2 | (y & 2) << 1 |
                             (mixed & 4) >> 1 | (y & 4) >> 2;
        rounding[x] = task->dithered ? ((float)rank + 0.5F) / 64 : 0.5F;
    }
    for (int32_t x = 8; x < width; x++)
        rounding[x] = rounding[x - 8];
}

/* Where the frame's first pixel goes, and how many pixels on the next goes along each axis. */
static uint32_t *find_corner(const band *task, ptrdiff_t steps[2])
{
    uint32_t *corner = (uint32_t *)task->pixels;
    for (int axis = 0; axis < 2; axis++) {
        steps[axis] = axis ^ task->orientation.swapped ? (ptrdiff_t)task->pitch / 4 : 1;
        if (task->orientation.reversed[axis]) {
            corner += steps[axis] * (band_length(task, axis) - 1);
            steps[axis] = -steps[axis];
        }
    }
    return corner;
}

void band_draw(const band *task, uint8_t *scratch)
{
    const int32_t width = band_length(task, 0);
    const int32_t height = band_length(task, 1);
    const size_t pitch = row_bytes(width);
    const size_t plane_bytes = pitch * (size_t)height;
    float *rounding = (float *)(scratch + 3 * plane_bytes);
    uint32_t *unturned = (uint32_t *)(scratch + 3 * plane_bytes + 2 * pitch);
    /* The matrix ignores the planes that the format lacks. */
    for (size_t i = 0; i < 3 && task->components[i].first; i++)
        scale(&task->components[i], scratch + i * plane_bytes,
              scratch + 3 * plane_bytes + 4 * pitch);

    ptrdiff_t steps[2];
    uint32_t *const corner = find_corner(task, steps);
    for (int32_t y = 0; y < height; y++) {
        const uint8_t *row = scratch + (size_t)y * pitch;
        const uint16_t *const planes[3] = {(const uint16_t *)row,
                                           (const uint16_t *)(row + plane_bytes),
                                           (const uint16_t *)(row + 2 * plane_bytes)};
        uint32_t *const to = corner + y * steps[1];
        uint32_t *const converted = steps[0] == 1 ? to : unturned;
        if (!y || task->dithered)
            fill_rounding(task, y, rounding);
        if (HAS_WIDE)
            convert_row_wide(task, converted, planes, rounding);
        else
            convert_row(task, converted, planes, rounding);
        for (int32_t x = 0; converted != to && x < width; x++)
            to[x * steps[0]] = converted[x];
    }
}
