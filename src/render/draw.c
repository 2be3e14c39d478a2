/* One draw from start to end, and snapshots. */
#include "render/internal.h"

/* The scene without what the composite already holds. It shares the original's arrays. */
static scene last_pass_of(const renderer *self, const scene *wanted)
{
    scene rest = *wanted;
    if (self->video.has_quads)
        rest.quads.count = 0;
    return rest;
}

static vw_result plan_scene(renderer *self, scene *wanted, const scene *last, gpu_image *target)
{
    TRY(plan_begin(self));
    TRY(composite_want_frames(self, &self->video, wanted));
    TRY(quads_want_bitmaps(self, last));
    residency_evict(self);
    TRY(residency_plan(self));
    TRY(composite_plan(self, &self->video, wanted));
    return target ? quads_plan(self, last, target) : VW_OK;
}

static vw_result submit_scene(renderer *self, scene *wanted, gpu_image *target)
{
    if (self->desc.hook && !self->hook_created) {
        const vw_hook_info created = {.stage = VW_HOOK_CREATED,
                                      .backend = self->device->api->id,
                                      .device = self->device->caps.native,
                                      .time = wanted->time};
        self->hook_created = true;
        self->desc.hook(self->desc.user, &created);
    }
    const scene last = last_pass_of(self, wanted);
    const vw_result result = plan_end(self, plan_scene(self, wanted, &last, target), wanted->time);
    quads_end_plan(self, &last, result == VW_OK);
    TRY(result);
    composite_commit(self, &self->video, wanted);
    if (target && self->desc.hook)
        self->hook_target = *target;
    self->stats->draws++;
    return VW_OK;
}

static vw_result compare(renderer *self, scene *wanted)
{
    /* With a hook below, the background goes under that, and the composite is left clear. */
    const bool hook_below = self->desc.hook && self->desc.hook_under;
    const gpu_format format = target_composite_format(self);
    self->video.background = hook_below ? (vw_color){0} : wanted->background;
    self->video.has_quads = !hook_below && cpu_takes_all(self, wanted, format);
    bool differs = false;
    self->target_stale |= wanted->redraw;
    TRY(composite_ensure_image(self, &self->video, wanted, format));
    TRY(composite_compare(&self->video, wanted, &differs));
    const scene last = last_pass_of(self, wanted);
    self->target_stale |= differs || quads_differ(self, &last);
    return VW_OK;
}

vw_result renderer_draw(renderer *self, scene *wanted)
{
    if (direct_takes(self, wanted))
        return direct_draw(self, wanted);
    TRY(compare(self, wanted));
    if (!self->target_stale)
        return VW_OK;
    gpu_image *target = NULL;
    TRY(target_acquire(self, wanted, target_is_offscreen(self), &target));
    const bool right_size =
        !target || (target->width == wanted->width && target->height == wanted->height);
    TRY(target_finish(self, submit_scene(self, wanted, target)));
    if (!right_size)
        return os_fail(VW_ERROR_TIMEOUT, "the window changed size during the draw");
    self->target_stale = false;
    return VW_OK;
}

static vw_result read_image(renderer *self, gpu_image *from, vw_image *image)
{
    const size_t bytes = (size_t)from->width * (size_t)from->height * 4;
    uint8_t *pixels = os_alloc(bytes);
    const vw_result result = pixels ? GPU(self, image_read, from, pixels) : VW_ERROR_MEMORY;
    if (result != VW_OK) {
        os_free(pixels);
        return result;
    }
    for (size_t i = 0; from->format == GPU_FORMAT_BGRA8 && i < bytes; i += 4) {
        const uint8_t blue = pixels[i];
        pixels[i] = pixels[i + 2];
        pixels[i + 2] = blue;
    }
    *image = (vw_image){.data = pixels,
                        .width = from->width,
                        .height = from->height,
                        .pitch = from->width * 4,
                        .pixels = from->format == GPU_FORMAT_RGB10A2 ? VW_PIXELS_RGB10A2
                                                                     : VW_PIXELS_RGBA};
    return VW_OK;
}

vw_result renderer_snapshot(renderer *self, scene *wanted, vw_image *image)
{
    if (target_is_offscreen(self)) {
        TRY(renderer_draw(self, wanted));
    } else {
        gpu_image *target = NULL;
        TRY(compare(self, wanted));
        TRY(target_acquire(self, wanted, true, &target));
        TRY(submit_scene(self, wanted, target));
    }
    return read_image(self, self->offscreen ? self->offscreen : self->video.image, image);
}

static vw_result plan_pictures(renderer *self, composite *video, scene *wanted)
{
    bool differs = false;
    TRY(plan_begin(self));
    TRY(composite_ensure_image(self, video, wanted, GPU_FORMAT_RGBA8));
    TRY(composite_compare(video, wanted, &differs));
    TRY(composite_want_frames(self, video, wanted));
    TRY(residency_plan(self));
    TRY(composite_plan(self, video, wanted));
    ARRAY_EACH (picture, wanted->pictures)
        TRY(picture->result);
    return VW_OK;
}

vw_result renderer_snapshot_pictures(renderer *self, scene *wanted, vw_image *image)
{
    composite video = {.background = wanted->background};
    vw_result result = plan_end(self, plan_pictures(self, &video, wanted), wanted->time);
    if (result == VW_OK && video.image)
        result = read_image(self, video.image, image);
    composite_close(self, &video);
    residency_evict_newcomers(self);
    return result;
}
