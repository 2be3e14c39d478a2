#include "render/internal.h"

static size_t image_bytes(const gpu_image *image)
{
    static const size_t half_bytes[] = {
        [GPU_FORMAT_RGBA8] = 8,   [GPU_FORMAT_BGRA8] = 8, [GPU_FORMAT_RGB10A2] = 8,
        [GPU_FORMAT_RGBA16] = 16, [GPU_FORMAT_NV12] = 3,  [GPU_FORMAT_P010] = 6,
    };
    return (size_t)((uint64_t)image->width * (uint64_t)image->height * half_bytes[image->format] /
                    2);
}

vw_result create_buffer(renderer *self, gpu_buffer_kind kind, size_t bytes, gpu_buffer **buffer)
{
    TRY(GPU(self, buffer_create, kind, bytes, NULL, buffer));
    self->stats->gpu_memory_bytes += bytes;
    return VW_OK;
}

void destroy_buffer(renderer *self, gpu_buffer *buffer, size_t bytes)
{
    GPU(self, buffer_destroy, buffer);
    self->stats->gpu_memory_bytes -= bytes;
}

vw_result create_image(renderer *self, gpu_image_desc desc, gpu_image **image)
{
    const int32_t limit = self->device->caps.max_image_size;
    if (desc.width > limit || desc.height > limit)
        return os_fail(VW_ERROR_LIMIT, "a picture of %dx%d is over the device's limit of %d a side",
                       desc.width, desc.height, limit);
    TRY(GPU(self, image_create, &desc, image));
    self->stats->gpu_memory_bytes += image_bytes(*image);
    return VW_OK;
}

bool image_fits(const gpu_image *image, gpu_image_desc desc)
{
    return image && image->width == desc.width && image->height == desc.height &&
           image->format == desc.format;
}

vw_result ensure_image(renderer *self, gpu_image_desc desc, gpu_image **image)
{
    if (image_fits(*image, desc))
        return VW_OK;
    discard_image(self, image);
    return create_image(self, desc, image);
}

static void destroy(renderer *self, const garbage *item)
{
    if (item->buffer)
        GPU(self, buffer_destroy, item->buffer);
    if (item->image)
        GPU(self, image_destroy, item->image);
    self->stats->gpu_memory_bytes -= item->counted_bytes;
    arena_free(self, item->block);
    frame_release(item->frame);
    if (item->page)
        pool_release_page(item->page);
}

void discard(renderer *self, garbage item)
{
    item.after = self->submitted;
    if (self->finished < item.after) {
        if (ARRAY_PUSH(self->garbage, item))
            return;
        /* With no memory to remember it in, wait. A failure shows again at the next call. */
        (void)GPU(self, wait, item.after, &self->finished);
    }
    destroy(self, &item);
}

void discard_image(renderer *self, gpu_image **image)
{
    if (*image)
        discard(self, (garbage){.image = *image, .counted_bytes = image_bytes(*image)});
    *image = NULL;
}

vw_result discard_after_plan(renderer *self, garbage item)
{
    item.after = self->submitted + 1;
    return ARRAY_PUSH(self->garbage, item) ? VW_OK : VW_ERROR_MEMORY;
}

vw_result take_image(renderer *self, gpu_image_desc desc, gpu_image **image)
{
    ARRAY_EACH (pooled, self->images) {
        if (!pooled->taken && pooled->storage == desc.storage && image_fits(pooled->image, desc)) {
            pooled->taken = true;
            *image = pooled->image;
            return VW_OK;
        }
    }
    if (!ARRAY_RESERVE(self->images, self->images.count + 1))
        return VW_ERROR_MEMORY;
    TRY(create_image(self, desc, image));
    self->images.items[self->images.count++] = (pooled_image){*image, desc.storage, true, 0};
    return VW_OK;
}

void give_back_image(renderer *self, const gpu_image *image)
{
    for (size_t i = 0; image && i < self->images.count; i++) {
        pooled_image *pooled = &self->images.items[i];
        if (pooled->image == image) {
            pooled->taken = false;
            pooled->last_used = self->submitted + 1;
        }
    }
}

static bool destroy_if_finished(renderer *self, const garbage *item)
{
    if (item->after > self->finished)
        return false;
    destroy(self, item);
    return true;
}

/* Sizes change with every step of a resize, so spare images go much sooner than spare buffers. */
static bool destroy_if_spare(renderer *self, pooled_image *pooled)
{
    if (pooled->taken || pooled->last_used + IDLE_SUBMISSIONS / 8 > self->finished)
        return false;
    destroy(self, &(garbage){.image = pooled->image, .counted_bytes = image_bytes(pooled->image)});
    return true;
}

vw_result collect_garbage(renderer *self, uint64_t submission)
{
    TRY(GPU(self, wait, submission, &self->finished));
    ARRAY_FILTER(item, self->garbage, !destroy_if_finished(self, item));
    ARRAY_FILTER(pooled, self->images, !destroy_if_spare(self, pooled));
    return VW_OK;
}

void resources_close(renderer *self)
{
    ARRAY_EACH (pooled, self->images)
        discard_image(self, &pooled->image);
    ARRAY_EACH (item, self->garbage)
        destroy(self, item);
    ARRAY_FREE(self->images);
    ARRAY_FREE(self->garbage);
}
