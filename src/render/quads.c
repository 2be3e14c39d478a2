#include "render/internal.h"

#include <string.h>

bool quads_differ(const renderer *self, const scene *wanted)
{
    if (self->drawn_quads.count != wanted->quads.count)
        return true;
    for (size_t i = 0; i < wanted->quads.count; i++) {
        if (memcmp(&self->drawn_quads.items[i], &wanted->quads.items[i],
                   offsetof(scene_quad, bitmap)) != 0)
            return true;
    }
    return false;
}

vw_result quads_want_bitmaps(renderer *self, const scene *wanted)
{
    ARRAY_EACH (quad, wanted->quads) {
        if (quad->bitmap)
            TRY(residency_want(self, quad->bitmap, (row_span){0, quad->bitmap->desc.height}));
    }
    return ARRAY_RESERVE(self->drawn_quads, wanted->quads.count) ? VW_OK : VW_ERROR_MEMORY;
}

static vw_result plan_clear(renderer *self, gpu_image *target, vw_color color)
{
    return plan_add(self, &(step){.kind = STEP_CLEAR, .target = target, .color = color}, NULL);
}

static vw_result plan_hook(renderer *self, gpu_image *target, vw_hook_stage stage, vw_hook_fn hook,
                           void *user)
{
    return plan_add(
        self,
        &(step){.kind = STEP_HOOK, .target = target, .stage = stage, .hook = hook, .user = user},
        NULL);
}

static vw_result plan_layer(renderer *self, const scene_layer *wanted, vw_rect whole)
{
    layer *entry = ARRAY_OBTAIN(self->layers, wanted->id);
    if (!entry)
        return VW_ERROR_MEMORY;
    entry->in_scene = true;
    if (entry->image && entry->image->width == whole.width && entry->image->height == whole.height)
        return VW_OK;
    give_back_image(self, entry->image);
    entry->image = NULL;
    entry->planned = true;
    TRY(take_image(
        self,
        (gpu_image_desc){.width = whole.width, .height = whole.height, .format = GPU_FORMAT_BGRA8},
        &entry->image));
    TRY(plan_clear(self, entry->image, (vw_color){0}));
    return plan_hook(self, entry->image, VW_HOOK_LAYER, wanted->draw, wanted->user);
}

/* `image` is set for the composite and for layers. */
static vw_result plan_quad(renderer *self, const scene_quad *quad, gpu_image *image,
                           gpu_image *target)
{
    step pass = {.shader = SHADER_QUAD, .target = target, .images = {{image, 0}}};
    table_row job[QUAD_ROWS] = {{.rect = quad->clip}, {.rect = quad->whole}};
    table_row *content = &job[QUAD_CONTENT];
    content->floats[1] = quad->opacity;
    if (image) {
        content->words[0] = QUAD_IMAGE;
    } else if (quad->bitmap) {
        const vw_frame *bitmap = &quad->bitmap->desc;
        const resident *entry = NULL;
        TRY(residency_find(self, quad->bitmap, &entry));
        pass.buffers[0] = entry->buffer;
        content->words[0] = QUAD_BITMAP |
                            (bitmap->format == VW_FORMAT_RGB32 ? QUAD_BLUE_FIRST : 0) |
                            (quad->straight_alpha ? QUAD_STRAIGHT : 0);
        content->words[2] = entry->addresses[0] / 4;
        content->ints[3] = bitmap->width | bitmap->height << 16;
    } else {
        content->words[0] = QUAD_STRAIGHT;
        memcpy(&content->words[2], &quad->color, sizeof quad->color);
    }
    size_t index = 0;
    TRY(plan_join(self, &pass, 1, &index));
    vw_rect parts[4];
    return plan_add_jobs(self, index, job, parts, quad_parts(quad, quad->clip, parts));
}

/* Rasterising a whole target is slow on some GPUs, so the video is copied wherever nothing blends.
 */
static vw_result plan_video(renderer *self, const scene *wanted, gpu_image *target)
{
    gpu_image *video = self->video.image;
    const bool under = self->desc.hook && self->desc.hook_under;
    const bool copyable = target->copy_target && target->width <= video->width &&
                          target->height <= video->height &&
                          (target->format == video->format || self->device->caps.converting_copies);
    if (copyable && !under)
        return plan_add(self, &(step){.kind = STEP_COPY, .target = target, .images = {{video, 0}}},
                        NULL);

    TRY(plan_clear(self, target, wanted->background));
    if (under)
        TRY(plan_hook(self, target, VW_HOOK_UNDER, self->desc.hook, self->desc.user));
    const vw_rect whole = {0, 0, video->width, video->height};
    return plan_quad(self, &(scene_quad){.clip = whole, .whole = whole, .opacity = 1}, video,
                     target);
}

vw_result quads_plan(renderer *self, const scene *wanted, gpu_image *target)
{
    const gpu_image *told = &self->hook_target;
    if (self->desc.hook && (told->width != target->width || told->height != target->height ||
                            told->format != target->format))
        TRY(plan_hook(self, target, VW_HOOK_RESIZED, self->desc.hook, self->desc.user));
    ARRAY_EACH (quad, wanted->quads) {
        if (quad->layer)
            TRY(plan_layer(self, &wanted->layers.items[quad->layer - 1], quad->whole));
    }
    TRY(plan_video(self, wanted, target));
    ARRAY_EACH (quad, wanted->quads) {
        const layer *entry = quad->layer ? ARRAY_FIND(self->layers, quad->content_id) : NULL;
        TRY(plan_quad(self, quad, entry ? entry->image : NULL, target));
    }
    return self->desc.hook ? plan_hook(self, target, VW_HOOK_OVER, self->desc.hook, self->desc.user)
                           : VW_OK;
}

static bool layer_survives(renderer *self, layer *entry, bool submitted)
{
    const bool survives = submitted ? entry->in_scene : !entry->planned;
    if (!survives)
        give_back_image(self, entry->image);
    entry->in_scene = entry->planned = false;
    return survives;
}

void quads_end_plan(renderer *self, const scene *wanted, bool submitted)
{
    ARRAY_FILTER(entry, self->layers, layer_survives(self, entry, submitted));
    if (!submitted)
        return;
    self->drawn_quads.count = wanted->quads.count;
    if (wanted->quads.count)
        memcpy(self->drawn_quads.items, wanted->quads.items,
               wanted->quads.count * sizeof(scene_quad));
}
