/* The same workloads on libplacebo, set up to be as fast as it can. */
#include "bench.h"
#include "oracle/oracle.h"

#include <libplacebo/renderer.h>
#include <libplacebo/vulkan.h>
#include <math.h>

/* A stream has this many buffers and sets of textures, so that uploads overlap drawing. */
enum { RING = 3 };

typedef struct slot {
    pl_buf buffer;
    vw_frame memory; /* in the buffer, or the caller's own */
    struct pl_frame image;
} slot;

typedef struct peer_rig {
    const workload *work;
    struct pl_render_params params;
    struct pl_frame target;
    slot *slots;
    int ring, rounds;
} peer_rig;

static pl_log logger;
static pl_vulkan vulkan;
static pl_renderer renderer;

const char *peer_name(void)
{
    return pl_version();
}

/* Once, beside the wall's device. Opened alone for each figure, it was up to half as fast. */
static pl_gpu open_gpu(void)
{
    if (vulkan)
        return vulkan->gpu;
    vw_wall_stats stats;
    must(vw_wall_get_stats(bench_wall(), &stats));
    logger =
        pl_log_create(PL_API_VER, pl_log_params(.log_cb = pl_log_simple, .log_level = PL_LOG_ERR));
    struct pl_vulkan_params params = pl_vulkan_default_params;
    params.device_name = stats.adapter.name;
    params.allow_software = true;
    vulkan = pl_vulkan_create(logger, &params);
    if (!vulkan)
        die("libplacebo cannot use %s", stats.adapter.name);
    /* This is what makes it prefer compute passes, which can be many times faster. */
    struct pl_gpu_limits *limits = (struct pl_gpu_limits *)&vulkan->gpu->limits;
    limits->compute_queues = limits->fragment_queues + 1;
    renderer = pl_renderer_create(logger, vulkan->gpu);
    return vulkan->gpu;
}

void peer_close(void)
{
    pl_renderer_destroy(&renderer);
    pl_vulkan_destroy(&vulkan);
    pl_log_destroy(&logger);
}

static pl_tex make_texture(int channels, int bits, struct pl_tex_params params)
{
    params.format = pl_find_fmt(vulkan->gpu, PL_FMT_UNORM, channels, bits, bits, PL_FMT_CAP_LINEAR);
    pl_tex texture = params.format ? pl_tex_create(vulkan->gpu, &params) : NULL;
    if (!texture)
        die("libplacebo cannot make a texture of %dx%d", params.w, params.h);
    return texture;
}

static struct pl_frame make_image(const vw_frame *kind)
{
    const oracle_format *format = oracle_format_of(kind);
    const oracle_component *luma = &format->component[0];
    const bool hdr = kind->transfer == VW_TRANSFER_PQ;
    struct pl_frame image = {
        .num_planes = format->planes,
        .repr = {.sys = hdr ? PL_COLOR_SYSTEM_BT_2020_NC : PL_COLOR_SYSTEM_BT_709,
                 .levels = PL_COLOR_LEVELS_LIMITED,
                 .bits = {luma->step * 8, luma->bits, luma->shift}},
        .color = hdr ? pl_color_space_hdr10 : pl_color_space_bt709,
    };
    if (hdr)
        image.color.hdr.max_luma = 1000;
    for (int i = 0; i < format->planes; i++) {
        const int channels = i && format->planes == 2 ? 2 : 1;
        const struct pl_tex_params params = {.w = oracle_samples(kind, i, 0),
                                             .h = oracle_samples(kind, i, 1),
                                             .sampleable = true,
                                             .host_writable = true};
        image.planes[i] =
            (struct pl_plane){.texture = make_texture(channels, luma->step * 8, params),
                              .components = channels,
                              .component_mapping = {i, i + 1}};
    }
    pl_frame_set_chroma_location(&image, PL_CHROMA_LEFT);
    return image;
}

static void upload(const slot *from)
{
    /* A producer cannot write a buffer before the GPU has read it. */
    while (from->buffer && pl_buf_poll(vulkan->gpu, from->buffer, UINT64_MAX)) {
    }
    for (int i = 0; i < from->image.num_planes; i++) {
        uint8_t *top = oracle_plane_of(&from->memory, i).top;
        const struct pl_tex_transfer_params params = {
            .tex = from->image.planes[i].texture,
            .buf = from->buffer,
            .buf_offset = from->buffer ? (size_t)(top - from->buffer->data) : 0,
            .ptr = from->buffer ? NULL : top};
        if (!pl_tex_upload(vulkan->gpu, &params))
            die("libplacebo cannot upload a frame");
    }
}

static slot make_slot(const vw_frame *picture, feed way)
{
    slot made = {.memory = *picture, .image = make_image(picture)};
    const size_t bytes = frame_bytes(picture);
    if (way != FEED_PUSH) {
        made.buffer = pl_buf_create(vulkan->gpu, pl_buf_params(.size = bytes, .host_mapped = true,
                                                               .memory_type = PL_BUF_MEM_HOST));
        if (!made.buffer)
            die("libplacebo cannot map a buffer of %zu bytes", bytes);
    }
    made.memory.planes[0] = made.buffer ? made.buffer->data : must_alloc(bytes);
    content_ensure(&made.memory, picture);
    upload(&made);
    return made;
}

static void free_slot(slot *freed)
{
    for (int i = 0; i < freed->image.num_planes; i++)
        pl_tex_destroy(vulkan->gpu, &freed->image.planes[i].texture);
    if (!freed->buffer)
        os_free(freed->memory.planes[0]);
    pl_buf_destroy(vulkan->gpu, &freed->buffer);
}

/* For square numbers of streams, which have the wall's shape. */
static vw_rect cell(const workload *work, int index)
{
    const int side = (int)lround(sqrt(work->streams));
    const int width = work->width / side;
    const int height = work->height / side;
    return (vw_rect){index % side * width, index / side * height, width, height};
}

static void peer_round(void *user)
{
    peer_rig *self = user;
    const int streams = self->work->streams;
    const slot *slots = self->slots + self->rounds++ % self->ring * streams;
    /* Uploading all of the frames before drawing any is a quarter slower. */
    for (int i = 0; i < streams; i++) {
        const vw_rect rect = cell(self->work, i);
        if (self->work->feed != FEED_NONE)
            upload(&slots[i]);
        self->target.crop = (pl_rect2df){(float)rect.x, (float)rect.y, (float)(rect.x + rect.width),
                                         (float)(rect.y + rect.height)};
        if (!pl_render_image(renderer, &slots[i].image, &self->target, &self->params))
            die("libplacebo cannot draw a frame");
    }
    pl_gpu_flush(vulkan->gpu);
}

static void peer_finish(void *user)
{
    (void)user;
    pl_gpu_finish(vulkan->gpu);
}

/* Only reported: its chroma goes through two filters, and its tone mapping is its own. */
static double check(const peer_rig *self, const vw_frame *picture)
{
    const workload *work = self->work;
    vw_image image = {.data = must_alloc((size_t)work->width * (size_t)work->height * 4),
                      .pitch = work->width * 4};
    if (!pl_tex_download(vulkan->gpu, pl_tex_transfer_params(.tex = self->target.planes[0].texture,
                                                             .ptr = image.data)))
        die("libplacebo cannot read its target");
    double worst = 0;
    for (int i = 0; i < work->streams; i++)
        worst = fmax(worst, content_error(&image, picture, work->quality, cell(work, i)));
    os_free(image.data);
    return worst;
}

/* For `best` its default preset; else the triangle filter, on code values as vidwall's is. */
static struct pl_render_params params_for(vw_quality quality)
{
    struct pl_render_params params = pl_render_default_params;
    if (quality != VW_QUALITY_BEST) {
        params = pl_render_fast_params;
        params.downscaler = &pl_filter_triangle;
        params.disable_linear_scaling = true;
    }
    params.background = params.border = PL_CLEAR_SKIP;
    return params;
}

figure time_peer(const workload *work)
{
    open_gpu();
    peer_rig self = {.work = work,
                     .params = params_for(work->quality),
                     .ring = work->feed == FEED_NONE ? 1 : RING,
                     .target = {.num_planes = 1,
                                .planes = {{.components = 3, .component_mapping = {0, 1, 2}}},
                                .repr = pl_color_repr_rgb,
                                .color = pl_color_space_bt709}};
    self.target.planes[0].texture = make_texture(4, 8,
                                                 (struct pl_tex_params){.w = work->width,
                                                                        .h = work->height,
                                                                        .renderable = true,
                                                                        .storable = true,
                                                                        .host_readable = true});
    const vw_frame picture = content_make(work->kinds[0]);
    const int count = work->streams * self.ring;
    self.slots = must_alloc((size_t)count * sizeof(slot));
    for (int i = 0; i < count; i++)
        self.slots[i] = make_slot(&picture, work->feed);

    figure timed = measure((timed_work){peer_round, peer_finish, &self, work->streams});
    timed.error = check(&self, &picture);
    for (int i = 0; i < count; i++)
        free_slot(&self.slots[i]);
    pl_tex_destroy(vulkan->gpu, &self.target.planes[0].texture);
    os_free(self.slots);
    os_free(picture.planes[0]);
    return timed;
}
