/* libplacebo's default preset, for a BT.709 display with the BT.1886 curve: there it leaves the
 * code values of SDR video alone, as a wall does. Takes grey, I420 and I420_10. */
#include "render.h"

#include <libplacebo/options.h>
#include <libplacebo/utils/upload.h>
#include <libplacebo/vulkan.h>
#include <stdio.h>
#include <stdlib.h>

static struct pl_frame describe(const vw_frame *frame)
{
    static const enum pl_color_system systems[] = {PL_COLOR_SYSTEM_BT_709, PL_COLOR_SYSTEM_BT_601,
                                                   PL_COLOR_SYSTEM_BT_709,
                                                   PL_COLOR_SYSTEM_BT_2020_NC};
    static const enum pl_color_transfer transfers[] = {PL_COLOR_TRC_BT_1886, PL_COLOR_TRC_PQ,
                                                       PL_COLOR_TRC_HLG};
    static const enum pl_color_primaries primaries[] = {PL_COLOR_PRIM_BT_709, PL_COLOR_PRIM_BT_709,
                                                        PL_COLOR_PRIM_BT_2020,
                                                        PL_COLOR_PRIM_DISPLAY_P3};
    const bool deep = frame->format == VW_FORMAT_I420_10;
    return (struct pl_frame){
        .num_planes = frame->format == VW_FORMAT_GREY ? 1 : 3,
        .repr = {.sys = systems[frame->matrix],
                 .levels =
                     frame->range == VW_RANGE_FULL ? PL_COLOR_LEVELS_FULL : PL_COLOR_LEVELS_LIMITED,
                 .bits = {.sample_depth = deep ? 16 : 8, .color_depth = deep ? 10 : 8}},
        .color = {.primaries = primaries[frame->primaries],
                  .transfer = transfers[frame->transfer],
                  .hdr = {.max_luma = frame->mastering_peak, .max_cll = frame->content_peak}},
    };
}

static bool upload(pl_gpu gpu, const vw_frame *frame, const uint8_t *memory, pl_tex textures[3],
                   struct pl_frame *image)
{
    const int bits = image->repr.bits.sample_depth;
    for (int i = 0; i < image->num_planes; i++) {
        const struct pl_plane_data plane = {.type = PL_FMT_UNORM,
                                            .width = i ? (frame->width + 1) / 2 : frame->width,
                                            .height = i ? (frame->height + 1) / 2 : frame->height,
                                            .component_size = {bits},
                                            .component_map = {i},
                                            .pixel_stride = (size_t)bits / 8,
                                            .pixels = memory};
        if (!pl_upload_plane(gpu, &image->planes[i], &textures[i], &plane))
            return false;
        memory += plane.pixel_stride * (size_t)plane.width * (size_t)plane.height;
    }
    pl_frame_set_chroma_location(image, PL_CHROMA_LEFT);
    return true;
}

static bool play(const request *asked, pl_gpu gpu, pl_renderer renderer, pl_options options)
{
    pl_tex textures[3] = {0};
    pl_tex output = pl_tex_create(gpu, pl_tex_params(.w = asked->width, .h = asked->height,
                                                     .format = pl_find_named_fmt(gpu, "rgb10a2"),
                                                     .renderable = true, .host_readable = true));
    const struct pl_frame target = {
        .num_planes = 1,
        .planes = {{.texture = output, .components = 3, .component_mapping = {0, 1, 2}}},
        .repr = pl_color_repr_rgb,
        .color = pl_color_space_bt709};
    void *memory = malloc(asked->frame_bytes);
    void *pixels = calloc((size_t)asked->width * (size_t)asked->height, 4);
    bool drawn = output && memory && pixels;
    while (drawn && read_frame(asked, memory)) {
        struct pl_frame image = describe(&asked->frame);
        drawn = upload(gpu, &asked->frame, memory, textures, &image) &&
                pl_render_image(renderer, &image, &target, &options->params) &&
                pl_tex_download(gpu, pl_tex_transfer_params(.tex = output, .ptr = pixels)) &&
                write_picture(asked, pixels);
    }
    free(pixels);
    free(memory);
    for (int i = 0; i < 3; i++)
        pl_tex_destroy(gpu, &textures[i]);
    pl_tex_destroy(gpu, &output);
    return drawn;
}

bool render_with_placebo(const request *asked)
{
    pl_log log =
        pl_log_create(PL_API_VER, pl_log_params(.log_cb = pl_log_simple, .log_priv = stderr,
                                                .log_level = PL_LOG_ERR));
    pl_vulkan vulkan = pl_vulkan_create(log, pl_vulkan_params(.allow_software = true));
    pl_renderer renderer = vulkan ? pl_renderer_create(log, vulkan->gpu) : NULL;
    pl_options options = pl_options_alloc(log);
    pl_options_reset(options, &pl_render_default_params);
    const bool drawn = renderer && pl_options_load(options, asked->placebo) &&
                       play(asked, vulkan->gpu, renderer, options);
    pl_options_free(&options);
    pl_renderer_destroy(&renderer);
    pl_vulkan_destroy(&vulkan);
    pl_log_destroy(&log);
    return drawn;
}
