/* Opening and closing. */
#include "render/internal.h"

#include <stdio.h>

static vw_result open_on(const gpu_backend *api, uint64_t adapter, const vw_wall_desc *desc,
                         os_window *window, render_stats *stats, renderer **opened)
{
    renderer *self = os_alloc(sizeof *self);
    if (!self)
        return VW_ERROR_MEMORY;
    *self =
        (renderer){.device_id = os_unique(), .desc = *desc, .stats = stats, .target_stale = true};
    const gpu_device_desc device = {
        .adapter = adapter,
        .host = desc->device,
        .debug = desc->debug,
        .feature_level_10 = desc->restrictions & VW_RESTRICT_FEATURE_LEVEL_10,
        .log = {desc->log, desc->user},
    };
    vw_result result = api->device_create(&device, &self->device);
    if (result != VW_OK) {
        os_free(self);
        return result;
    }
    if (desc->sharing && !self->device->caps.sharing)
        result = os_fail(VW_ERROR_UNSUPPORTED, "desc.sharing: %s on %s cannot share textures",
                         vw_backend_name(api->id), self->device->caps.adapter.name);
    if (result == VW_OK)
        result = renderer_set_window(self, window);
    if (result == VW_OK)
        *opened = self;
    else
        renderer_close(self);
    return result;
}

vw_result renderer_open(const vw_wall_desc *desc, adapter_choice choice, os_window *window,
                        render_stats *stats, renderer **opened)
{
    const gpu_backend *api = NULL;
    TRY(adapters_backend(desc->backend, &api));
    if (desc->device.device)
        return open_on(api, 0, desc, window, stats, opened);

    vw_adapter adapters[GPU_MAX_ADAPTERS];
    int32_t count = 0;
    TRY(adapters_to_try(api, desc->adapter, choice, adapters, &count));
    const os_logger log = {desc->log, desc->user};
    vw_result result = VW_OK;
    for (const vw_adapter *adapter = adapters; adapter < adapters + count; adapter++) {
        result = open_on(api, adapter->id, desc, window, stats, opened);
        if (result == VW_OK) {
            const bool fell_back =
                adapter->kind == VW_ADAPTER_SOFTWARE && adapter->id != desc->adapter;
            os_log(&log, fell_back ? VW_LOG_WARNING : VW_LOG_INFO, "%s with %s on %s",
                   fell_back ? "no GPU is usable, so drawing in software" : "drawing",
                   vw_backend_name(api->id), adapter->name);
            break;
        }
        os_log(&log, VW_LOG_WARNING, "cannot use %s: %s", adapter->name, vw_last_error());
        /* A passing lack of memory is no reason to stay on a worse adapter. */
        if (result == VW_ERROR_MEMORY)
            break;
    }
    return result;
}

void renderer_close(renderer *self)
{
    if (!self)
        return;
    /* The failure that led here is still to be reported. */
    char error[OS_MESSAGE_BYTES];
    (void)snprintf(error, sizeof error, "%s", vw_last_error());

    (void)renderer_collect(self, true);
    if (self->hook_created) {
        const vw_hook_info lost = {.stage = VW_HOOK_LOST,
                                   .backend = self->device->api->id,
                                   .device = self->device->caps.native};
        self->desc.hook(self->desc.user, &lost);
    }
    /* From here nothing is in flight, or the device is lost and nothing will finish. */
    self->finished = self->submitted;
    os_workers_stop(&self->workers);
    cpu_close(self);
    direct_close(self);
    while (self->links.count)
        renderer_close_link(self, self->links.items[0].id);
    residency_evict(self);
    residency_release_imports(self, true);
    composite_close(self, &self->video);
    discard_image(self, &self->offscreen);
    discard_image(self, &self->shared);
    discard(self, (garbage){.image = self->texture});
    resources_close(self);
    staging_trim(self, true);
    arena_trim(self, true);
    pipelines_close(self);
    plan_close(self);
    GPU(self, surface_destroy, self->surface);
    self->device->api->device_destroy(self->device);

    ARRAY_FREE(self->arena);
    ARRAY_FREE(self->staging);
    ARRAY_FREE(self->residents);
    ARRAY_FREE(self->imports);
    ARRAY_FREE(self->links);
    ARRAY_FREE(self->layers);
    ARRAY_FREE(self->drawn_quads);
    os_free(self);
    vw_set_last_error(VW_OK, error);
}

render_info renderer_info(const renderer *self)
{
    const gpu_caps *caps = &self->device->caps;
    return (render_info){
        .device_id = self->device_id,
        .backend = self->device->api->id,
        .adapter = caps->adapter,
        .native = caps->native,
        .one_per_process = caps->one_per_process,
        .largest_side = MIN(caps->max_image_size, VW_MAX_SIZE),
        .planar_textures = caps->planar_images,
        .scales_on_cpu = cpu_is_used(self),
    };
}

vw_result renderer_collect(renderer *self, bool wait)
{
    residency_release_imports(self, false);
    return collect_garbage(self, wait ? self->submitted : 0);
}

bool renderer_holds_garbage(const renderer *self)
{
    return self->garbage.count > 0;
}
