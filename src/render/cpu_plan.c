/* A software adapter runs shaders tens of times slower than a SIMD library scales. So there,
 * ordinary pictures are cut into bands, which the workers draw into upload memory or the window's.
 */
#include "render/cpu_band.h"
#include "render/internal.h"

#include <math.h>

/* A band's three scaled planes stay in a core's cache. */
enum { BAND_PIXELS = 64 * 1024, FEWEST_BAND_ROWS = 16 };

typedef struct cached_graph {
    uint64_t key;
    band_graph scaler;
    uint64_t last_used;
} cached_graph;

struct cpu_scaler {
    ARRAY(band) bands;
    ARRAY(cached_graph) graphs;
    uint8_t *scratch; /* a part for each worker */
    size_t scratch_each;
    uint64_t plans;
};

bool cpu_is_used(const renderer *self)
{
    return self->device->caps.adapter.kind == VW_ADAPTER_SOFTWARE &&
           !(self->desc.restrictions & VW_RESTRICT_NO_CPU_SCALING);
}

static axis_filter filter_of(const scene_picture *picture, bool chroma, int axis,
                             sample_axis *samples)
{
    *samples = source_axis(picture->frame, picture->look.source, chroma, axis);
    return picture_filter(&picture->look, samples, axis);
}

/* zimg has one filter for both axes, and always widens its triangle when it shrinks. */
static bool zimg_has_filter(const scene_picture *picture, bool chroma)
{
    sample_axis samples;
    const axis_filter x = filter_of(picture, chroma, 0, &samples);
    const axis_filter y = filter_of(picture, chroma, 1, &samples);
    return (x.radius == 0 && y.radius == 0) ||
           (x.radius == fmax(fabs(x.stride), 1) && y.radius == fmax(fabs(y.stride), 1));
}

bool cpu_takes(const renderer *self, const scene_picture *picture, gpu_format target)
{
    const picture_look *look = &picture->look;
    if (!cpu_is_used(self) || target == GPU_FORMAT_RGB10A2)
        return false;
    return !picture->frame ||
           (!picture->frame->device_id && look->quality != VW_QUALITY_BEST &&
            look->deinterlace == VW_DEINTERLACE_OFF && !look->cells[0] && look->gamma == 0 &&
            look->sharpen == 0 && !picture_manages_color(picture) &&
            zimg_has_filter(picture, false) && zimg_has_filter(picture, true));
}

bool cpu_takes_all(const renderer *self, const scene *wanted, gpu_format target)
{
    if (!cpu_takes(self, &(scene_picture){0}, target))
        return false;
    ARRAY_EACH (picture, wanted->pictures) {
        if (!cpu_takes(self, picture, target))
            return false;
    }
    ARRAY_EACH (quad, wanted->quads) {
        if (quad->layer || (quad->bitmap && (quad->bitmap->desc.width != quad->whole.width ||
                                             quad->bitmap->desc.height != quad->whole.height)))
            return false;
    }
    return true;
}

static vw_result find_graph(renderer *self, band_component *component)
{
    cached_graph *cached =
        ARRAY_OBTAIN(self->cpu->graphs, os_hash(0, component->axes, sizeof component->axes));
    if (!cached)
        return VW_ERROR_MEMORY;
    if (!cached->scaler.graph) {
        band_graph built;
        TRY(band_graph_build(component->axes, &built));
        cached->scaler = built;
    }
    cached->last_used = self->cpu->plans;
    component->scaler = cached->scaler;
    return VW_OK;
}

/* Narrows the component to the samples that `rect` reads. */
static vw_result aim_component(renderer *self, const scene_picture *picture, int index,
                               vw_rect rect, band_component *component)
{
    const vw_frame *desc = &picture->frame->desc;
    const format_component *stored = &picture->frame->format->components[index];
    *component =
        (band_component){.first = (const uint8_t *)desc->planes[stored->plane] + stored->offset,
                         .steps = {stored->step, desc->pitches[stored->plane]},
                         .shift = stored->shift,
                         .bits = stored->bits};
    for (int axis = 0; axis < 2; axis++) {
        sample_axis samples;
        const axis_filter filter = filter_of(picture, index > 0, axis, &samples);
        const int along = axis ^ picture->look.orientation.swapped;
        const int32_t pixels = rect_length(rect, along);
        const double start =
            filter.origin + filter.stride * (rect_start(rect, along) -
                                             rect_start(picture->look.whole, along) + 0.5);
        const double end = start + filter.stride * (pixels - 1);
        /* Not one sample to spare: with over 16 rows to a pixel, zimg 3.0's vector code gives wrong
         * values unless the first column is one that it reads. */
        const double reach = fmax(filter.radius, 1) - 1e-4;
        const int32_t low = (int32_t)fmax(samples.first, floor(fmin(start, end) - reach) + 1);
        const int32_t high = (int32_t)fmin(samples.last, ceil(fmax(start, end) + reach) - 1);
        component->first += low * component->steps[axis];
        component->axes[axis] = (band_axis){fmin(start, end) - low, fabs(filter.stride),
                                            filter.radius, high - low + 1, pixels};
    }
    return find_graph(self, component);
}

static band describe_colors(const scene_picture *picture, gpu_format target)
{
    const vw_color color = picture->look.color;
    color_matrix matrix = {
        {{0, 0, 0, color.r / 255.0}, {0, 0, 0, color.g / 255.0}, {0, 0, 0, color.b / 255.0}}};
    band task = {.alpha = color.a};
    double scales[4] = {0, 0, 0, 255};
    if (picture->frame) {
        const format_component *components = picture->frame->format->components;
        matrix = color_decoding(&picture->frame->desc, &picture->look.adjustment);
        task = (band){.orientation = picture->look.orientation,
                      .alpha = 255,
                      .dithered = components[0].bits > 8};
        for (int i = 0; i < 3; i++)
            scales[i] = ldexp(255, components[i].bits - 16);
    }
    task.blue_first = target == GPU_FORMAT_BGRA8;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            task.matrix[task.blue_first ? 2 - row : row][column] =
                (float)(matrix.rows[row][column] * scales[column]);
    }
    return task;
}

/* Along the frame's rows. `task.pixels` is where the corner of `rect` goes. */
static vw_result cut_bands(renderer *self, const scene_picture *picture, band task, vw_rect rect)
{
    const bool swapped = task.orientation.swapped;
    const int32_t all_rows = rect_length(rect, !swapped);
    const int32_t most_rows = MAX(BAND_PIXELS / rect_length(rect, swapped), FEWEST_BAND_ROWS);
    const int32_t bands = (all_rows + most_rows - 1) / most_rows;
    const int32_t usual_rows = (all_rows + bands - 1) / bands;
    uint8_t *const corner = task.pixels;
    for (int32_t row = 0; row < all_rows; row += usual_rows) {
        const int32_t rows = MIN(usual_rows, all_rows - row);
        task.rect = swapped ? (vw_rect){rect.x + row, rect.y, rows, rect.height}
                            : (vw_rect){rect.x, rect.y + row, rect.width, rows};
        task.pixels = corner + (size_t)row * (swapped ? 4 : task.pitch);
        for (int i = 0; picture->frame && i < 3 && picture->frame->format->components[i].bits; i++)
            TRY(aim_component(self, picture, i, task.rect, &task.components[i]));
        if (!ARRAY_PUSH(self->cpu->bands, task))
            return VW_ERROR_MEMORY;
    }
    return VW_OK;
}

static vw_result plan_piece(renderer *self, const composite *video, const scene_picture *picture,
                            band task, vw_rect rect)
{
    if (video->memory) {
        task.pitch = (size_t)video->memory->width * 4;
        task.pixels = video->memory->pixels + (size_t)rect.y * task.pitch + (size_t)rect.x * 4;
        return cut_bands(self, picture, task, rect);
    }
    task.pitch = os_align_up((size_t)rect.width * 4, GPU_PIXELS_PITCH);
    staged place;
    TRY(staging_take(self, task.pitch * (size_t)rect.height, &place));
    task.pixels = place.memory;
    TRY(cut_bands(self, picture, task, rect));
    return plan_add(self,
                    &(step){.kind = STEP_WRITE,
                            .target = video->image,
                            .buffers = {place.buffer},
                            .rect = rect,
                            .offset = place.offset,
                            .pitch = task.pitch},
                    NULL);
}

vw_result cpu_plan(renderer *self, const composite *video, const scene *wanted,
                   const scene_picture *picture)
{
    if (!self->cpu)
        self->cpu = os_alloc(sizeof *self->cpu);
    if (!self->cpu)
        return VW_ERROR_MEMORY;
    band task = describe_colors(picture, video->format);
    task.quads = wanted->quads.items;
    task.quad_count = video->has_quads ? wanted->quads.count : 0;
    const size_t earlier_bands = self->cpu->bands.count;
    vw_result result = VW_OK;
    for (size_t i = 0; i < video->scratch.count && result == VW_OK; i++)
        result = plan_piece(self, video, picture, task, video->scratch.items[i]);
    /* What is drawn in the picture's place must not race with a part of it. */
    if (result != VW_OK)
        self->cpu->bands.count = earlier_bands;
    return result;
}

static void free_scratch(cpu_scaler *cpu)
{
    if (cpu->scratch)
        os_free_pages(cpu->scratch, cpu->scratch_each * OS_MAX_WORKERS);
    cpu->scratch = NULL;
    cpu->scratch_each = 0;
}

static void draw_band(void *user, size_t index, int worker)
{
    const cpu_scaler *cpu = user;
    band_draw(&cpu->bands.items[index], cpu->scratch + (size_t)worker * cpu->scratch_each);
    band_blend(&cpu->bands.items[index]);
}

static vw_result draw_bands(renderer *self, cpu_scaler *cpu)
{
    size_t needed = 0;
    ARRAY_EACH (task, cpu->bands)
        needed = MAX(needed, os_align_up(band_scratch_bytes(task), OS_PAGE_BYTES));
    if (needed > cpu->scratch_each) {
        free_scratch(cpu);
        cpu->scratch = os_alloc_pages(needed * OS_MAX_WORKERS);
        if (!cpu->scratch)
            return VW_ERROR_MEMORY;
        cpu->scratch_each = needed;
    }
    return os_workers_run(&self->workers, cpu->bands.count, draw_band, cpu);
}

static bool free_if(const cached_graph *cached, bool condition)
{
    if (condition)
        zimg_filter_graph_free(cached->scaler.graph);
    return condition;
}

vw_result cpu_end_plan(renderer *self, vw_result result)
{
    cpu_scaler *cpu = self->cpu;
    if (!cpu)
        return result;
    if (result == VW_OK)
        result = draw_bands(self, cpu);
    cpu->bands.count = 0;
    ARRAY_FILTER(cached, cpu->graphs,
                 !free_if(cached, cpu->plans - cached->last_used > IDLE_SUBMISSIONS));
    cpu->plans++;
    return result;
}

void cpu_close(renderer *self)
{
    cpu_scaler *cpu = self->cpu;
    if (!cpu)
        return;
    ARRAY_EACH (cached, cpu->graphs)
        zimg_filter_graph_free(cached->scaler.graph);
    ARRAY_FREE(cpu->graphs);
    ARRAY_FREE(cpu->bands);
    free_scratch(cpu);
    os_free(cpu);
}
