/* Draws scenes on one device. All that it holds is a cache: after VW_ERROR_DEVICE_LOST from any
 * call, close it and open another. After any other error it can be used again. One thread at a
 * time. */
#ifndef VIDWALL_RENDER_RENDERER_H
#define VIDWALL_RENDER_RENDERER_H

#include "os/log.h"
#include "os/window.h"
#include "render/scene.h"

typedef struct renderer renderer;

/* Kept by the caller, so that the counts outlast a device. */
typedef struct render_stats {
    uint64_t draws, pixels_drawn, bytes_uploaded, bytes_copied, gpu_memory_bytes;
    uint64_t shared_textures; /* made so far */
    /* The display's latest refresh that the system told of, and its number; each is zero if
     * unknown. */
    vw_time refresh_time;
    uint64_t refresh_count;
} render_stats;

typedef struct render_info {
    uint64_t device_id;
    vw_backend backend;
    vw_adapter adapter;
    vw_device native;
    bool one_per_process; /* other walls may hold the same native device */
    int32_t largest_side; /* of a target or a layer */
    bool planar_textures;
    bool scales_on_cpu; /* then VW_QUALITY_BALANCED is much quicker than VW_QUALITY_FAST */
} render_info;

typedef enum adapter_choice {
    ADAPTER_AS_ASKED, /* the one in the description, or without one the best that works */
    ADAPTER_ANY_GPU,  /* that one first, then any other that is not software */
    ADAPTER_ANY
} adapter_choice;

/* Reads the description's back end, adapter, device, target format, restrictions, log and hook.
 * `window` may be NULL. */
vw_result renderer_open(const vw_wall_desc *desc, adapter_choice choice, os_window *window,
                        render_stats *stats, renderer **opened);

/* Ignores NULL. */
void renderer_close(renderer *self);

render_info renderer_info(const renderer *self);

/* Lets go of what the GPU has finished with, after waiting for all of it if `wait`. Also finds out
 * whether the device is alive. */
vw_result renderer_collect(renderer *self, bool wait);

/* Whether a later renderer_collect() has something to let go of. */
bool renderer_holds_garbage(const renderer *self);

/* NULL goes back to the offscreen picture. The old window or texture is free on return, except that
 * swapping one texture for another does not wait. */
vw_result renderer_set_window(renderer *self, os_window *window);
vw_result renderer_set_texture(renderer *self, const vw_texture *texture);

/* Brings the target up to date. VW_ERROR_TIMEOUT and VW_ERROR_PEER_GONE mean that the target could
 * not be had, and VW_ERROR_SURFACE_LOST that it will be made again: draw again later. */
vw_result renderer_draw(renderer *self, scene *wanted);

/* The scene as renderer_draw() would show it, in new memory. */
vw_result renderer_snapshot(renderer *self, scene *wanted, vw_image *image);

/* A scene's pictures alone, without touching the target or what is kept for it. */
vw_result renderer_snapshot_pictures(renderer *self, scene *wanted, vw_image *image);

vw_result renderer_export(renderer *self, int32_t width, int32_t height, vw_shared_texture *shared);

/* Device memory for another API to write frames into. */
vw_result renderer_create_buffer(renderer *self, size_t bytes, vw_shared_memory *shared,
                                 vw_buffer **buffer);

/* A link reads another device's shared texture, and frames name it by `link_id`. Polling gives
 * VW_OK when it has taken a new picture, else VW_ERROR_TIMEOUT or VW_ERROR_PEER_GONE. */
vw_result renderer_open_link(renderer *self, uint64_t link_id, const vw_shared_texture *shared);
vw_result renderer_poll_link(renderer *self, uint64_t link_id);
void renderer_close_link(renderer *self, uint64_t link_id);

#endif
