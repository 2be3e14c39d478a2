#include "render/internal.h"

bool target_is_offscreen(const renderer *self)
{
    return !self->window && !self->texture && !self->desc.sharing;
}

gpu_format target_composite_format(const renderer *self)
{
    /* Swapping red and blue would take a software adapter a pass over the whole target. */
    if (self->window && cpu_is_used(self) && self->surface_format == GPU_FORMAT_BGRA8)
        return GPU_FORMAT_BGRA8;
    const gpu_format format = self->texture ? self->texture->format : (gpu_format)self->desc.pixels;
    return format == GPU_FORMAT_RGB10A2 && !self->window ? format : GPU_FORMAT_RGBA8;
}

void target_drop_surface(renderer *self)
{
    if (!self->surface)
        return;
    /* On a lost device there is nothing to wait for, and the next call reports it. */
    uint64_t finished = 0;
    (void)GPU(self, wait, self->submitted, &finished);
    GPU(self, surface_destroy, self->surface);
    self->surface = NULL;
}

static vw_result ensure_surface(renderer *self)
{
    return self->surface
               ? VW_OK
               : GPU(self, surface_create, self->window, self->desc.tearing, &self->surface);
}

vw_result renderer_set_window(renderer *self, os_window *window)
{
    target_drop_surface(self);
    direct_close(self);
    self->direct_refused = false;
    self->direct_wait = 0;
    self->window = window;
    self->target_stale = true;
    return window ? ensure_surface(self) : VW_OK;
}

vw_result renderer_set_texture(renderer *self, const vw_texture *texture)
{
    gpu_image *wrapped = NULL;
    if (texture)
        TRY(GPU(self, image_wrap, texture, (gpu_format)texture->pixels, true, &wrapped));
    if (self->texture)
        discard(self, (garbage){.image = self->texture});
    self->texture = wrapped;
    self->target_stale = true;
    return texture ? VW_OK : renderer_collect(self, true);
}

static vw_result ensure_shared(renderer *self, int32_t width, int32_t height)
{
    if (self->shared && self->shared->width == width && self->shared->height == height)
        return VW_OK;
    const gpu_image_desc desc = {.width = width,
                                 .height = height,
                                 .format = (gpu_format)self->desc.pixels,
                                 .sharing = self->desc.sharing};
    TRY(ensure_image(self, desc, &self->shared));
    self->stats->shared_textures++;
    self->target_stale = true;
    return VW_OK;
}

vw_result renderer_export(renderer *self, int32_t width, int32_t height, vw_shared_texture *shared)
{
    TRY(ensure_shared(self, width, height));
    return GPU(self, image_export, self->shared, shared);
}

static vw_result acquire_offscreen(renderer *self, const scene *wanted, gpu_image **image)
{
    if ((!wanted->quads.count || self->video.has_quads) && !self->desc.hook) {
        discard_image(self, &self->offscreen);
        return VW_OK;
    }
    /* A snapshot gives the hook the format that its pipelines were made for. */
    const bool keep_format = self->hook_target.width && !target_is_offscreen(self);
    const gpu_format format = keep_format ? self->hook_target.format : self->video.image->format;
    TRY(ensure_image(
        self, (gpu_image_desc){.width = wanted->width, .height = wanted->height, .format = format},
        &self->offscreen));
    *image = self->offscreen;
    return VW_OK;
}

vw_result target_acquire(renderer *self, const scene *wanted, bool offscreen, gpu_image **image)
{
    *image = NULL;
    if (offscreen)
        return acquire_offscreen(self, wanted, image);
    if (self->texture) {
        *image = self->texture;
        return VW_OK;
    }
    vw_result result = VW_OK;
    if (self->window) {
        TRY(ensure_surface(self));
        result = GPU(self, surface_acquire, self->surface, wanted->width, wanted->height, image);
        if (result == VW_OK)
            self->surface_format = (*image)->format;
        else if (result != VW_ERROR_TIMEOUT)
            target_drop_surface(self);
        return result;
    }
    TRY(ensure_shared(self, wanted->width, wanted->height));
    result = GPU(self, image_take_turn, self->shared, GPU_WRITER);
    if (result == VW_ERROR_PEER_GONE)
        discard_image(self, &self->shared);
    *image = self->shared;
    return result;
}

vw_result target_finish(renderer *self, vw_result result)
{
    if (self->desc.sharing && result != VW_OK)
        discard_image(self, &self->shared);
    if (!self->window)
        return result;
    gpu_refresh refresh = {0};
    if (result == VW_OK)
        result = GPU(self, surface_present, self->surface, &refresh);
    if (refresh.time) {
        self->stats->refresh_time = refresh.time;
        self->stats->refresh_count = refresh.count;
    }
    if (result != VW_OK && result != VW_ERROR_TIMEOUT)
        target_drop_surface(self);
    return result;
}
