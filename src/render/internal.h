/* The renderer's parts. A draw first plans: it decides what to upload and lists the steps, making
 * whatever they need. Only then does it record and submit, which cannot fail halfway. */
#ifndef VIDWALL_RENDER_INTERNAL_H
#define VIDWALL_RENDER_INTERNAL_H

#include "gpu/gpu.h"
#include "os/window_image.h"
#include "os/workers.h"
#include "render/renderer.h"
#include "render/shaders/layout.h"

/* Calls the back end. */
#define GPU(self, function, ...) (self)->device->api->function((self)->device, __VA_ARGS__)

/* Submissions after which unused memory is given back. */
enum { IDLE_SUBMISSIONS = 60 };

/* adapters.c */

/* The adapters to try, in order. */
vw_result adapters_to_try(const gpu_backend *api, uint64_t asked, adapter_choice choice,
                          vw_adapter adapters[GPU_MAX_ADAPTERS], int32_t *count);
vw_result adapters_backend(vw_backend id, const gpu_backend **api);

/* arena.c: device memory for frames and tables, cut from a few large buffers. */

typedef struct arena_range {
    size_t offset, bytes;
} arena_range;

typedef struct arena_page {
    gpu_buffer *buffer;
    size_t bytes, blocks;
    uint64_t last_used;
    ARRAY(arena_range) free; /* by offset */
} arena_page;

typedef struct arena_block {
    arena_page *page; /* NULL: no block */
    arena_range range;
} arena_block;

vw_result arena_allocate(renderer *self, size_t bytes, arena_block *block);
void arena_free(renderer *self, arena_block block);
void arena_trim(renderer *self, bool all_empty_pages);

/* resources.c: making GPU objects, and letting go of them once the GPU has. */

typedef struct garbage {
    uint64_t after; /* this submission has finished */
    gpu_buffer *buffer;
    gpu_image *image;
    size_t counted_bytes;
    arena_block block;
    frame *frame;
    pool_page *page;
} garbage;

typedef struct pooled_image {
    gpu_image *image;
    bool storage, taken;
    uint64_t last_used;
} pooled_image;

vw_result create_buffer(renderer *self, gpu_buffer_kind kind, size_t bytes, gpu_buffer **buffer);
void destroy_buffer(renderer *self, gpu_buffer *buffer, size_t bytes);
bool image_fits(const gpu_image *image, gpu_image_desc desc);
vw_result create_image(renderer *self, gpu_image_desc desc, gpu_image **image);
/* Keeps `*image` if it has that size and format, and replaces it otherwise. */
vw_result ensure_image(renderer *self, gpu_image_desc desc, gpu_image **image);
/* For what only earlier submissions use. */
void discard(renderer *self, garbage item);
void discard_image(renderer *self, gpu_image **image);
/* For what the submission being planned uses. On failure the caller still owns it. */
vw_result discard_after_plan(renderer *self, garbage item);
/* An image given back may be taken again at once: steps run in order. */
vw_result take_image(renderer *self, gpu_image_desc desc, gpu_image **image);
void give_back_image(renderer *self, const gpu_image *image);
/* Waits for that submission first. */
vw_result collect_garbage(renderer *self, uint64_t submission);
void resources_close(renderer *self);

/* staging.c: bytes on their way to device memory. */

typedef struct staging_chunk {
    gpu_buffer *buffer;
    uint8_t *memory; /* while mapped */
    size_t bytes, used;
    uint64_t last_used;
} staging_chunk;

typedef struct row_copy {
    uint8_t *to;
    const uint8_t *from;
    ptrdiff_t from_pitch;
    size_t row_bytes;
    int32_t rows;
} row_copy;

typedef struct transfer {
    gpu_buffer *to, *from;
    size_t to_offset, from_offset, bytes;
} transfer;

typedef struct staged {
    gpu_buffer *buffer;
    size_t offset;
    uint8_t *memory;
} staged;

/* Upload memory for this plan. */
vw_result staging_take(renderer *self, size_t bytes, staged *place);
/* Gives memory whose content the plan uploads to the start of `block`. */
vw_result staging_reserve(renderer *self, arena_block block, size_t bytes, uint8_t **memory);
/* The rows end up without padding. */
vw_result staging_add_copy(renderer *self, row_copy copy);
vw_result staging_run_copies(renderer *self);
void staging_unmap(renderer *self);
void staging_trim(renderer *self, bool all);

/* residency.c: which frames are on the GPU, and where. */

typedef struct row_span {
    int32_t first, end;
} row_span;

typedef struct resident {
    uint64_t frame_id;
    frame *frame; /* while a plan wants it */
    bool in_scene, planned;
    bool for_target; /* and not only for a snapshot of its stream */
    row_span wanted, held;
    vw_result result;
    arena_block block;
    gpu_buffer *buffer;
    uint32_t addresses[VW_MAX_PLANES]; /* of row 0, which need not be held */
    int32_t pitches[VW_MAX_PLANES];
    gpu_image *image; /* in place of the buffer, for a frame that came as a texture */
} resident;

typedef struct import {
    uint64_t page_id;
    pool_page *page;
    gpu_buffer *buffer; /* NULL if the device refused it */
} import;

/* Keeps what is held of the frame through the next residency_evict(). Takes NULL. */
void residency_keep(renderer *self, const frame *kept);
/* Takes NULL. */
vw_result residency_want(renderer *self, frame *wanted, row_span rows);
void residency_evict(renderer *self);
/* Lets go of what has come since the last residency_evict(). */
void residency_evict_newcomers(renderer *self);
/* Plans the uploads. A frame that cannot be had fails alone, in residency_find(). */
vw_result residency_plan(renderer *self);
vw_result residency_find(renderer *self, const frame *wanted, const resident **found);
/* Forgets what a plan that was not submitted would have uploaded. */
void residency_end_plan(renderer *self, bool submitted);
void residency_release_imports(renderer *self, bool all);

/* pipelines.c */

typedef enum shader {
    SHADER_TILE,
    SHADER_TILE_ENLARGE, /* only where shaders compute */
    SHADER_TILE_FULL,
    SHADER_TILE_IMAGES,
    SHADER_FIELD,
    SHADER_FIELD_IMAGES,
    SHADER_QUAD,
    SHADER_COUNT
} shader;

bool shader_computes(const renderer *self, shader which);
uint32_t shader_job_rows(shader which);
vw_result pipelines_get(renderer *self, shader which, gpu_format target, gpu_pipeline **pipeline);
void pipelines_close(renderer *self);

/* plan.c: the steps of one submission. */

typedef union table_row {
    uint32_t words[4];
    int32_t ints[4];
    float floats[4];
    vw_rect rect;
} table_row;

typedef enum step_kind { STEP_PASS, STEP_CLEAR, STEP_COPY, STEP_WRITE, STEP_HOOK } step_kind;

typedef struct step {
    step_kind kind;
    gpu_image *target;
    shader shader;          /* pass */
    gpu_buffer *buffers[3]; /* pass */
    gpu_view images[3];     /* pass; a copy's source is the first */
    vw_color color;         /* clear */
    vw_rect rect;           /* write, from the first buffer */
    size_t offset, pitch;
    vw_hook_stage stage; /* hook */
    vw_hook_fn hook;
    void *user;
} step;

typedef struct planned_step {
    step step;
    gpu_pipeline *pipeline;
    uint32_t groups;
    ARRAY(table_row) rows; /* keeps its memory from plan to plan */
} planned_step;

vw_result plan_begin(renderer *self);
/* `index` may be NULL. */
vw_result plan_add(renderer *self, const step *added, size_t *index);
/* Joins a pass of the same shader, target and inputs among the last `look_back` steps, or adds one.
 */
vw_result plan_join(renderer *self, const step *added, size_t look_back, size_t *index);
/* Adds `job`, of the shader's number of rows, once for each rectangle, with its work groups. */
vw_result plan_add_jobs(renderer *self, size_t index, const table_row *job, const vw_rect *rects,
                        size_t count);
static inline vw_result plan_add_job(renderer *self, size_t index, const table_row *job)
{
    return plan_add_jobs(self, index, job, &job[JOB_RECT].rect, 1);
}
/* Submits the plan if `result` is VW_OK, and drops it otherwise. */
vw_result plan_end(renderer *self, vw_result result, vw_time time);
void plan_close(renderer *self);

/* source.c: a frame's samples, as the tile shader reads them. */

/* Sample position = position in the frame * scale + offset. */
typedef struct sample_axis {
    double scale, offset;
    int32_t first, last;
    bool halved;
} sample_axis;

typedef struct source {
    gpu_buffer *buffer;
    gpu_view images[2]; /* of the first component, and of the other two */
    table_row components[3];
    double to_code[3];      /* what turns a fetched value into a code value */
    sample_axis axes[2][2]; /* for luma and chroma, x and y */
} source;

sample_axis source_axis(const frame *from, vw_rect part, bool chroma, int axis);
vw_result source_of_frame(renderer *self, const frame *from, vw_rect part, source *made);
/* Plans the passes that rebuild the shown field. Give back both images of `rebuilt` afterwards. */
vw_result source_deinterlace(renderer *self, const scene_picture *picture, const source *now,
                             source *rebuilt);
vw_result source_take_scratch(renderer *self, int32_t width, int32_t height, gpu_image **image);

/* picture.c: pictures as jobs. */

/* A pixel of the target takes the samples within `radius` of origin + stride * its centre, counted
 * from the corner of the look's `whole`. A radius of zero takes the nearest one. */
typedef struct axis_filter {
    double origin, stride, radius;
} axis_filter;

axis_filter picture_filter(const picture_look *look, const sample_axis *samples, int axis);
bool picture_manages_color(const scene_picture *picture);
row_span picture_rows(const scene_picture *picture, vw_rect part);
vw_result picture_plan(renderer *self, const scene_picture *picture, const vw_rect *pieces,
                       size_t count, gpu_image *target);

/* composite.c: the video, kept between draws and redrawn only where it differs. */

typedef struct piece {
    vw_rect rect;
    size_t picture; /* its index; one past the last for the background */
    uint64_t wanted, drawn;
} piece;

typedef struct composite {
    gpu_image *image; /* or else */
    os_window_image *memory;
    gpu_format format;
    bool has_quads; /* they are drawn with the pieces under them, and not in the last pass */
    vw_color background;
    region clips;        /* of the pictures that `pieces` was cut for */
    ARRAY(piece) pieces; /* disjoint, covering the image, and grouped by picture */
    ARRAY(uint64_t) earlier;
    region scratch;
} composite;

vw_result composite_ensure_image(renderer *self, composite *video, const scene *wanted,
                                 gpu_format format);
vw_result composite_compare(composite *video, scene *wanted, bool *differs);
vw_result composite_want_frames(renderer *self, const composite *video, const scene *wanted);
vw_result composite_plan(renderer *self, composite *video, scene *wanted);
void composite_commit(renderer *self, composite *video, const scene *wanted);
void composite_close(renderer *self, composite *video);

/* cpu_plan.c: on a software adapter, ordinary pictures are drawn without shaders. */

typedef struct cpu_scaler cpu_scaler;

bool cpu_is_used(const renderer *self);
bool cpu_takes(const renderer *self, const scene_picture *picture, gpu_format target);
/* Every picture, and every quad too. */
bool cpu_takes_all(const renderer *self, const scene *wanted, gpu_format target);
/* Plans the picture in the rectangles of `video->scratch`. */
vw_result cpu_plan(renderer *self, const composite *video, const scene *wanted,
                   const scene_picture *picture);
/* Draws what was planned if `result` is VW_OK, and forgets the plan. */
vw_result cpu_end_plan(renderer *self, vw_result result);
void cpu_close(renderer *self);

/* direct.c */

/* Gets ready for direct_draw() where that can show the scene, and steps aside otherwise. */
bool direct_takes(renderer *self, const scene *wanted);
vw_result direct_draw(renderer *self, scene *wanted);
void direct_close(renderer *self);

/* quads.c: the last pass, which puts everything on the target. */

typedef struct layer {
    uint64_t id;
    gpu_image *image;
    bool in_scene, planned;
} layer;

bool quads_differ(const renderer *self, const scene *wanted);
vw_result quads_want_bitmaps(renderer *self, const scene *wanted);
vw_result quads_plan(renderer *self, const scene *wanted, gpu_image *target);
void quads_end_plan(renderer *self, const scene *wanted, bool submitted);

/* target.c: where a draw ends up. */

/* Gives NULL where the composite itself is the finished picture. */
vw_result target_acquire(renderer *self, const scene *wanted, bool offscreen, gpu_image **image);
/* After a draw into what target_acquire() gave, successful or not. */
vw_result target_finish(renderer *self, vw_result result);
void target_drop_surface(renderer *self);
gpu_format target_composite_format(const renderer *self);
bool target_is_offscreen(const renderer *self);

/* links.c */

typedef struct shared_link {
    uint64_t id;
    gpu_image *shared, *copy;
} shared_link;

struct renderer {
    gpu_device *device;
    uint64_t device_id;
    vw_wall_desc desc;
    render_stats *stats;
    uint64_t submitted, finished;

    ARRAY(garbage) garbage;
    ARRAY(pooled_image) images;
    ARRAY(arena_page *) arena;
    ARRAY(staging_chunk) staging;
    os_workers workers;
    cpu_scaler *cpu;
    ARRAY(resident) residents;
    ARRAY(import) imports;
    ARRAY(shared_link) links;
    ARRAY(layer) layers;
    gpu_pipeline *pipelines[SHADER_COUNT][GPU_FORMAT_RGBA16 + 1];

    ARRAY(row_copy) copies;
    ARRAY(transfer) transfers;
    ARRAY(planned_step) steps;

    composite video;
    ARRAY(scene_quad) drawn_quads;

    os_window *window;
    composite direct; /* in the window's own memory */
    bool direct_refused;
    int direct_wait; /* draws */
    gpu_surface *surface;
    gpu_format surface_format; /* of the last back buffer */
    gpu_image *texture, *shared, *offscreen;
    bool target_stale;

    bool hook_created;
    gpu_image hook_target; /* the size and format that the hook was last told of */
};

#endif
