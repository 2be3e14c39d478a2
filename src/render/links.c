/* Pictures that another device or API writes. One in a shared texture is copied at once, so that
 * the writer gets its turn back. */
#include "render/internal.h"

vw_result renderer_open_link(renderer *self, uint64_t link_id, const vw_shared_texture *shared)
{
    if (!self->device->caps.sharing)
        return os_fail(VW_ERROR_UNSUPPORTED, "%s on %s cannot open shared textures",
                       vw_backend_name(self->device->api->id), self->device->caps.adapter.name);
    shared_link *link = ARRAY_OBTAIN(self->links, link_id);
    if (!link)
        return VW_ERROR_MEMORY;
    vw_result result = GPU(self, image_open, shared, &link->shared);
    if (result == VW_OK)
        result = create_image(self,
                              (gpu_image_desc){.width = link->shared->width,
                                               .height = link->shared->height,
                                               .format = link->shared->format},
                              &link->copy);
    if (result != VW_OK)
        renderer_close_link(self, link_id);
    return result;
}

vw_result renderer_poll_link(renderer *self, uint64_t link_id)
{
    const shared_link *link = ARRAY_FIND(self->links, link_id);
    if (!link)
        return os_fail(VW_ERROR_PEER_GONE, "the shared texture is closed");
    /* Room for the step comes first: a turn that is taken must be passed on. */
    if (!ARRAY_RESERVE(self->steps, 1))
        return VW_ERROR_MEMORY;
    TRY(GPU(self, image_take_turn, link->shared, GPU_READER));
    TRY(plan_begin(self));
    const step copy = {.kind = STEP_COPY, .target = link->copy, .images = {{link->shared, 0}}};
    return plan_end(self, plan_add(self, &copy, NULL), 0);
}

void renderer_close_link(renderer *self, uint64_t link_id)
{
    shared_link *link = ARRAY_FIND(self->links, link_id);
    if (!link)
        return;
    ARRAY_EACH (entry, self->residents) {
        if (entry->image == link->copy)
            entry->image = NULL;
    }
    discard(self, (garbage){.image = link->shared});
    discard_image(self, &link->copy);
    ARRAY_REMOVE(self->links, (size_t)(link - self->links.items));
}

vw_result renderer_create_buffer(renderer *self, size_t bytes, vw_shared_memory *shared,
                                 vw_buffer **buffer)
{
    if (!self->device->caps.sharing || !self->device->api->buffer_create_shared)
        return os_fail(VW_ERROR_UNSUPPORTED, "%s on %s cannot share buffers",
                       vw_backend_name(self->device->api->id), self->device->caps.adapter.name);
    bytes = os_align_up(bytes, 16) + FRAME_SLACK;
    vw_buffer *made = pool_create_device_buffer(self->device_id, bytes);
    import *entry = made ? ARRAY_OBTAIN(self->imports, made->page->id) : NULL;
    vw_result result = VW_ERROR_MEMORY;
    if (entry) {
        entry->page = made->page;
        pool_retain_page(made->page);
        result = GPU(self, buffer_create_shared, bytes, shared, &entry->buffer);
    }
    if (result == VW_OK)
        *buffer = made;
    else
        vw_buffer_release(made);
    return result;
}
