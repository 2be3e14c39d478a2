#include "render/internal.h"

#include <math.h>

enum {
    /* One invocation reads no farther than this from its centre, in samples. Stronger shrinking
     * goes through smaller copies, so that the cost stays bounded and spread over the GPU. */
    FARTHEST_TAP = 32,
    SHRINK_PER_PASS = 16,
    SPLINE_REACH = 4, /* of sharp.glsl's enlarging kernel */
    /* What SDR white stands for, in cd/m2: BT.2408's reference white, or up to this much more where
     * there are highlights to make room for. */
    REFERENCE_WHITE = 203,
    BRIGHTEST_WHITE = 250,
};

static bool widens(vw_quality quality)
{
    return quality == VW_QUALITY_BALANCED || quality == VW_QUALITY_BEST;
}

/* The samples that the last pass may have along an axis, at most. */
static double sample_budget(const picture_look *look, int axis)
{
    if (look->cells[axis])
        return (double)look->cells[axis] * FARTHEST_TAP;
    const double pixels = rect_length(look->whole, axis ^ look->orientation.swapped);
    const bool wide = look->quality == VW_QUALITY_BEST || look->sharpen > 0;
    if (!widens(look->quality))
        return INFINITY;
    return pixels * FARTHEST_TAP / (wide ? 2 : 1);
}

static bool shrinks_in_steps(const picture_look *look)
{
    return look->cells[0] || look->source.width > sample_budget(look, 0) ||
           look->source.height > sample_budget(look, 1);
}

double picture_reach(const scene_picture *picture, int axis)
{
    const picture_look *look = &picture->look;
    const bool halved = picture->frame->format->half_chroma[axis];
    const double radius =
        fmax(halved ? 2 : 1, widens(look->quality) ? fabs(look_axis(look, axis).stride) : 1);
    const double lobes = look->quality == VW_QUALITY_BEST || look->sharpen > 0 ? 2 : 1;
    const double least = look->quality == VW_QUALITY_BEST ? SPLINE_REACH : 0;
    const double field_rows = axis && look->deinterlace != VW_DEINTERLACE_OFF ? 6 : 0;
    return fmax(radius * (lobes + shrinks_in_steps(look)), least) + halved + field_rows;
}

row_span picture_rows(const scene_picture *picture, vw_rect part)
{
    const picture_look *look = &picture->look;
    const row_span all = {look->source.y, look->source.y + look->source.height};
    if (look->deinterlace != VW_DEINTERLACE_OFF || shrinks_in_steps(look))
        return all;
    const axis_map map = look_axis(look, 1);
    const double start = map.origin + map.stride * (rect_start(part, map.along) -
                                                    rect_start(look->whole, map.along));
    const double end = start + map.stride * rect_length(part, map.along);
    const double reach = picture_reach(picture, 1) + 1;
    return (row_span){(int32_t)fmax(all.first, fmin(start, end) - reach),
                      (int32_t)fmin(all.end, ceil(fmax(start, end) + reach))};
}

axis_filter picture_filter(const picture_look *look, const sample_axis *samples, int axis)
{
    const axis_map map = look_axis(look, axis);
    const double stride = map.stride * samples->scale;
    const double radius = widens(look->quality) ? fmax(1, fabs(stride)) : 1;
    const bool point =
        samples->halved ? look->point_chroma && radius == 1 : look->quality == VW_QUALITY_NEAREST;
    const double offset = point && samples->halved ? -0.5 : samples->offset;
    return (axis_filter){map.origin * samples->scale + offset, stride, point ? 0 : radius};
}

bool picture_manages_color(const scene_picture *picture)
{
    const vw_frame *desc = &picture->frame->desc;
    return picture->look.manage_color &&
           (desc->transfer != VW_TRANSFER_SDR || desc->primaries != VW_PRIMARIES_BT709);
}

static void write_plane(const picture_look *look, const sample_axis axes[2], table_row rows[2])
{
    for (int axis = 0; axis < 2; axis++) {
        const axis_filter filter = picture_filter(look, &axes[axis], axis);
        rows[0].floats[axis] = (float)filter.origin;
        rows[0].floats[2 + axis] = (float)filter.stride;
        rows[1].floats[axis] = (float)filter.radius;
    }
    rows[1].ints[2] = axes[0].first | axes[1].first << 16;
    rows[1].ints[3] = axes[0].last | axes[1].last << 16;
}

/* All of a job that resamples and applies `matrix` to the code values. */
static void write_job(const frame *from, const picture_look *look, const source *samples,
                      const color_matrix *matrix, table_row job[TILE_FULL_ROWS])
{
    job[JOB_PLACE].ints[2] = look->whole.x;
    job[JOB_PLACE].ints[3] = look->whole.y;
    write_plane(look, samples->axes[0], job + TILE_LUMA);
    write_plane(look, samples->axes[1], job + TILE_CHROMA);
    for (int i = 0; i < 3; i++) {
        job[TILE_COMPONENTS + i] = samples->components[i];
        for (int column = 0; column < 4; column++)
            job[TILE_MATRIX + i].floats[column] =
                (float)(matrix->rows[i][column] * (column < 3 ? samples->to_code[column] : 1));
    }
    job[TILE_OPTIONS].words[0] = (look->orientation.swapped ? TILE_SWAP_AXES : 0) |
                                 (from->format->components[1].bits ? 0 : TILE_NO_CHROMA) |
                                 (from->format->rgb ? TILE_RGB : 0) |
                                 (from->format->half_chroma[0] ? TILE_SUBSAMPLED : 0) |
                                 (look->quality == VW_QUALITY_BEST ? TILE_SHARP : 0);
    job[TILE_OPTIONS].floats[1] = 1;
    job[TILE_TONE].floats[3] = 1;
}

static void write_color_management(const vw_frame *desc, table_row job[TILE_FULL_ROWS])
{
    const color_matrix gamut = color_gamut_to_bt709(desc->primaries);
    double luminance[3];
    color_luminance(desc->primaries, luminance);
    for (int i = 0; i < 3; i++)
        job[TILE_GAMUT + i] =
            (table_row){.floats = {(float)gamut.rows[i][0], (float)gamut.rows[i][1],
                                   (float)gamut.rows[i][2], (float)luminance[i]}};
    const double white = CLAMP(color_peak(desc), REFERENCE_WHITE, BRIGHTEST_WHITE);
    const double excess = fmax(color_pq_encode(color_peak(desc)) - color_pq_encode(white), 1e-6);
    job[TILE_TONE].floats[0] = (float)(color_pq_encode(white) - excess);
    job[TILE_TONE].floats[1] = (float)(2 * excess);
    job[TILE_TONE].floats[2] = (float)(white / 10000);
    job[TILE_OPTIONS].words[0] |= TILE_MANAGE_COLOR |
                                  (desc->transfer == VW_TRANSFER_PQ ? TILE_PQ : 0) |
                                  (desc->transfer == VW_TRANSFER_HLG ? TILE_HLG : 0);
}

/* Whether any of it is needed, and with it the full shader. */
static bool write_extras(const scene_picture *picture, gpu_format target,
                         table_row job[TILE_FULL_ROWS])
{
    const frame *from = picture->frame;
    const picture_look *look = &picture->look;
    const bool managed = picture_manages_color(picture);
    const int target_bits = target == GPU_FORMAT_RGB10A2 ? 10 : 8;
    const bool dithered = from->format->components[0].bits > target_bits;
    if (managed)
        write_color_management(&from->desc, job);
    if (dithered)
        job[TILE_OPTIONS].floats[2] = 1 / (float)((1 << target_bits) - 1);
    if (look->sharpen > 0)
        job[TILE_OPTIONS].floats[3] = 2 * look->sharpen;
    if (look->gamma != 0)
        job[TILE_TONE].floats[3] = powf(4, -look->gamma);
    return managed || dithered || look->sharpen > 0 || look->gamma != 0;
}

static shader choose_shader(const renderer *self, const picture_look *look, bool extras)
{
    if (extras)
        return SHADER_TILE_FULL;
    if (look->quality != VW_QUALITY_BEST)
        return SHADER_TILE;
    const bool enlarges =
        fabs(look_axis(look, 0).stride) <= 1 && fabs(look_axis(look, 1).stride) <= 1;
    return enlarges && shader_computes(self, SHADER_TILE_ENLARGE) ? SHADER_TILE_ENLARGE
                                                                  : SHADER_TILE_FULL;
}

static step tile_pass(const source *samples, shader from_buffer, gpu_image *target)
{
    return (step){.shader = samples->buffer ? from_buffer : SHADER_TILE_IMAGES,
                  .target = target,
                  .buffers = {samples->buffer},
                  .images = {samples->images[0], samples->images[1]}};
}

static vw_result add_jobs(renderer *self, const step *pass, bool may_join, const table_row *job,
                          const vw_rect *pieces, size_t count)
{
    size_t index = 0;
    TRY(plan_join(self, pass, may_join ? SIZE_MAX : 0, &index));
    return plan_add_jobs(self, index, job, pieces, count);
}

/* A picture on its way through passes, and the scratch images that hold it. */
typedef struct prepared {
    source samples;
    gpu_image *scratch[2];
} prepared;

static void give_back_scratch(renderer *self, prepared *state)
{
    for (int i = 0; i < 2; i++) {
        give_back_image(self, state->scratch[i]);
        state->scratch[i] = NULL;
    }
}

/* Replaces the samples by a copy of that size, still in code values but with full-size chroma. */
static vw_result shrink(renderer *self, const scene_picture *picture, const int32_t size[2],
                        prepared *state)
{
    const picture_look look = {.source = picture->look.source, .whole = {0, 0, size[0], size[1]}};
    source smaller = {0};
    color_matrix to_unit = {0};
    for (int i = 0; i < 3; i++) {
        smaller.components[i].ints[2] = i;
        smaller.to_code[i] = MAX((1 << picture->frame->format->components[i].bits) - 1, 1);
        to_unit.rows[i][i] = 1 / smaller.to_code[i];
    }
    for (int axis = 0; axis < 2; axis++) {
        const double scale = (double)size[axis] / rect_length(look.source, axis);
        smaller.axes[0][axis] = smaller.axes[1][axis] = (sample_axis){
            scale, -0.5 - scale * rect_start(look.source, axis), 0, size[axis] - 1, false};
    }
    gpu_image *image = NULL;
    TRY(source_take_scratch(self, size[0], size[1], &image));
    smaller.images[0] = smaller.images[1] = (gpu_view){image, 0};

    table_row job[TILE_FULL_ROWS] = {0};
    write_job(picture->frame, &look, &state->samples, &to_unit, job);
    const step pass = tile_pass(&state->samples, SHADER_TILE, image);
    give_back_scratch(self, state);
    *state = (prepared){smaller, {image}};
    return add_jobs(self, &pass, false, job, &look.whole, 1);
}

static vw_result prepare(renderer *self, const scene_picture *picture, prepared *state)
{
    const picture_look *look = &picture->look;
    TRY(source_of_frame(self, picture->frame, look->source, &state->samples));
    if (look->deinterlace != VW_DEINTERLACE_OFF) {
        const source woven = state->samples;
        const vw_result result = source_deinterlace(self, picture, &woven, &state->samples);
        state->scratch[0] = state->samples.images[0].image;
        state->scratch[1] = state->samples.images[1].image;
        TRY(result);
    }
    int32_t size[2] = {look->source.width, look->source.height};
    while (size[0] > sample_budget(look, 0) || size[1] > sample_budget(look, 1)) {
        /* Several samples are left for each pixel, so that the last pass sets the sharpness. */
        for (int axis = 0; axis < 2; axis++)
            size[axis] = (int32_t)fmin(size[axis], fmax(ceil((double)size[axis] / SHRINK_PER_PASS),
                                                        sample_budget(look, axis) / 4));
        TRY(shrink(self, picture, size, state));
    }
    return look->cells[0] ? shrink(self, picture, look->cells, state) : VW_OK;
}

static vw_result plan_fill(renderer *self, vw_color color, const vw_rect *pieces, size_t count,
                           gpu_image *target)
{
    table_row job[TILE_PLAIN_ROWS] = {0};
    job[TILE_MATRIX].floats[3] = (float)color.r / 255;
    job[TILE_MATRIX + 1].floats[3] = (float)color.g / 255;
    job[TILE_MATRIX + 2].floats[3] = (float)color.b / 255;
    job[TILE_OPTIONS].words[0] = TILE_NO_LUMA | TILE_NO_CHROMA;
    job[TILE_OPTIONS].floats[1] = (float)color.a / 255;
    return add_jobs(self, &(step){.shader = SHADER_TILE, .target = target}, true, job, pieces,
                    count);
}

vw_result picture_plan(renderer *self, const scene_picture *picture, const vw_rect *pieces,
                       size_t count, gpu_image *target)
{
    const picture_look *look = &picture->look;
    if (!picture->frame)
        return plan_fill(self, look->color, pieces, count, target);

    prepared state = {0};
    vw_result result = prepare(self, picture, &state);
    if (result == VW_OK) {
        const color_matrix decoding = color_decoding(&picture->frame->desc, &look->adjustment);
        table_row job[TILE_FULL_ROWS] = {0};
        write_job(picture->frame, look, &state.samples, &decoding, job);
        const bool extras = write_extras(picture, target->format, job);
        const step pass = tile_pass(&state.samples, choose_shader(self, look, extras), target);
        /* A pass that reads images must stay behind the ones that write them. */
        result = add_jobs(self, &pass, state.samples.buffer != NULL, job, pieces, count);
    }
    give_back_scratch(self, &state);
    return result;
}
