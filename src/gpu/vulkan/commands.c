/* Records passes, clears, copies and the host's hook. */
#include "gpu/vulkan/private.h"

static VkRect2D whole(const gpu_image *image)
{
    return (VkRect2D){.extent = {(uint32_t)image->width, (uint32_t)image->height}};
}

static void begin_render_pass(vulkan_device *device, gpu_image *target)
{
    const vulkan_functions *vk = &device->vk;
    vulkan_use_image(device, vulkan_image_of(target), VULKAN_USE_ATTACHMENT);
    const VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = device->render_passes[target->format],
        .framebuffer = vulkan_image_of(target)->framebuffer,
        .renderArea = whole(target),
    };
    const VkViewport viewport = {0, 0, (float)target->width, (float)target->height, 0, 1};
    vk->CmdBeginRenderPass(device->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vk->CmdSetViewport(device->commands, 0, 1, &viewport);
    vk->CmdSetScissor(device->commands, 0, 1, &info.renderArea);
}

static void dispatch(vulkan_device *device, const gpu_pass *pass)
{
    vulkan_image *target = vulkan_image_of(pass->target);
    /* The validation layer cannot see that two passes write different pixels. */
    if (!pass->disjoint || target->use != VULKAN_USE_STORAGE || device->debug)
        vulkan_use_image(device, target, VULKAN_USE_STORAGE);
    device->vk.CmdDispatch(device->commands, pass->groups_x, pass->groups_y, 1);
}

void vulkan_run(gpu_device *base, const gpu_pass *pass)
{
    vulkan_device *device = vulkan_device_of(base);
    vulkan_flush_uploads(device);
    if (!vulkan_note(device, vulkan_bind_pass(device, pass)))
        return;
    if (pass->pipeline->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        dispatch(device, pass);
        return;
    }
    begin_render_pass(device, pass->target);
    device->vk.CmdDraw(device->commands, 4, pass->instances, 0, 0);
    device->vk.CmdEndRenderPass(device->commands);
}

/* As an attachment, which is the one use that every back buffer allows. */
void vulkan_clear_image(gpu_device *base, gpu_image *image, const float color[4])
{
    vulkan_device *device = vulkan_device_of(base);
    const VkClearAttachment clear = {
        .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,
        .clearValue.color.float32 = {color[0], color[1], color[2], color[3]}};
    const VkClearRect rect = {.rect = whole(image), .layerCount = 1};
    vulkan_flush_uploads(device);
    begin_render_pass(device, image);
    device->vk.CmdClearAttachments(device->commands, 1, &clear, 1, &rect);
    device->vk.CmdEndRenderPass(device->commands);
}

void vulkan_copy_image(gpu_device *base, gpu_image *to, gpu_image *from)
{
    vulkan_device *device = vulkan_device_of(base);
    vulkan_image *source = vulkan_image_of(from);
    vulkan_image *target = vulkan_image_of(to);
    vulkan_flush_uploads(device);
    vulkan_use_image(device, source, VULKAN_USE_COPY_FROM);
    vulkan_use_image(device, target, VULKAN_USE_COPY_TO);
    if (to->format == from->format) {
        const VkImageCopy region = {.srcSubresource = VULKAN_COLOR_LAYER,
                                    .dstSubresource = VULKAN_COLOR_LAYER,
                                    .extent = {(uint32_t)to->width, (uint32_t)to->height, 1}};
        device->vk.CmdCopyImage(device->commands, source->handle, source->layout, target->handle,
                                target->layout, 1, &region);
        return;
    }
    const VkOffset3D corner = {to->width, to->height, 1};
    const VkImageBlit region = {.srcSubresource = VULKAN_COLOR_LAYER,
                                .srcOffsets[1] = corner,
                                .dstSubresource = VULKAN_COLOR_LAYER,
                                .dstOffsets[1] = corner};
    device->vk.CmdBlitImage(device->commands, source->handle, source->layout, target->handle,
                            target->layout, 1, &region, VK_FILTER_NEAREST);
}

void vulkan_write_image(gpu_device *base, gpu_image *to, vw_rect rect, gpu_buffer *from,
                        size_t offset, size_t pitch)
{
    vulkan_device *device = vulkan_device_of(base);
    vulkan_image *target = vulkan_image_of(to);
    const VkBufferImageCopy region = {
        .bufferOffset = offset,
        .bufferRowLength = (uint32_t)pitch / 4,
        .imageSubresource = VULKAN_COLOR_LAYER,
        .imageOffset = {rect.x, rect.y, 0},
        .imageExtent = {(uint32_t)rect.width, (uint32_t)rect.height, 1}};
    vulkan_flush_uploads(device);
    vulkan_use_image(device, target, VULKAN_USE_COPY_TO);
    device->vk.CmdCopyBufferToImage(device->commands, from->handle, target->handle, target->layout,
                                    1, &region);
}

/* Every pass binds all of its own state, so there is none to take back. */
void vulkan_run_hook(gpu_device *base, gpu_image *target, vw_hook_info *info, vw_hook_fn hook,
                     void *user)
{
    vulkan_device *device = vulkan_device_of(base);
    info->width = target->width;
    info->height = target->height;
    info->format = (uint32_t)vulkan_format(target->format);
    info->render_pass = VULKAN_NUMBER(device->render_passes[target->format]);
    if (info->stage == VW_HOOK_RESIZED) {
        hook(user, info);
        return;
    }
    info->commands = device->commands;
    info->target = VULKAN_NUMBER(vulkan_image_of(target)->handle);
    info->view = VULKAN_NUMBER(vulkan_image_of(target)->view);
    info->direct2d = NULL;
    vulkan_flush_uploads(device);
    begin_render_pass(device, target);
    hook(user, info);
    device->vk.CmdEndRenderPass(device->commands);
}
