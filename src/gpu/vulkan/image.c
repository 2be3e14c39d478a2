/* Images: our own, and views of other people's. */
#include "gpu/vulkan/private.h"

#include <string.h>

VkFormat vulkan_format(gpu_format format)
{
    static const VkFormat formats[VULKAN_FORMATS] = {
        [GPU_FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
        [GPU_FORMAT_BGRA8] = VK_FORMAT_B8G8R8A8_UNORM,
        [GPU_FORMAT_RGB10A2] = VK_FORMAT_A2B10G10R10_UNORM_PACK32,
        [GPU_FORMAT_RGBA16] = VK_FORMAT_R16G16B16A16_UNORM,
    };
    return formats[format];
}

static vw_result new_image(const gpu_device *base, int32_t width, int32_t height, gpu_format format,
                           vulkan_image **image)
{
    if ((unsigned)format >= VULKAN_FORMATS)
        return os_fail(VW_ERROR_UNSUPPORTED, "textures on Vulkan must be in an RGB format");
    if (MAX(width, height) > base->caps.max_image_size)
        return os_fail(VW_ERROR_LIMIT, "%dx%d is past this device's limit of %d pixels a side",
                       width, height, base->caps.max_image_size);
    *image = os_alloc(sizeof **image);
    if (!*image)
        return VW_ERROR_MEMORY;
    (*image)->base = (gpu_image){width, height, format, true};
    return VW_OK;
}

static vw_result hand_over(gpu_device *base, vw_result result, vulkan_image *made,
                           gpu_image **image)
{
    if (result == VW_OK)
        *image = &made->base;
    else
        vulkan_image_destroy(base, &made->base);
    return result;
}

static vw_result create_views(vulkan_device *device, vulkan_image *image)
{
    const vulkan_functions *vk = &device->vk;
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = vulkan_format(image->base.format),
        .subresourceRange = VULKAN_COLOR_RANGE,
    };
    TRY(vulkan_check(device, vk->CreateImageView(device->handle, &view, NULL, &image->view),
                     "make a view of an image"));
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = device->render_passes[image->base.format],
        .attachmentCount = 1,
        .pAttachments = &image->view,
        .width = (uint32_t)image->base.width,
        .height = (uint32_t)image->base.height,
        .layers = 1,
    };
    return vulkan_check(device,
                        vk->CreateFramebuffer(device->handle, &info, NULL, &image->framebuffer),
                        "make a framebuffer");
}

static vw_result build(vulkan_device *device, const gpu_image_desc *desc,
                       const vw_shared_texture *opened, vulkan_image *image)
{
    const vulkan_functions *vk = &device->vk;
    const VkExternalMemoryImageCreateInfo external = {
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, NULL,
        VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT};
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .pNext = desc->sharing ? &external : NULL,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = vulkan_format(desc->format),
        .extent = {(uint32_t)desc->width, (uint32_t)desc->height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                 (desc->storage ? VK_IMAGE_USAGE_STORAGE_BIT : 0),
    };
    TRY(vulkan_check(device, vk->CreateImage(device->handle, &info, NULL, &image->handle),
                     "make an image"));
    image->owned = true;
    VkMemoryRequirements requirements;
    vk->GetImageMemoryRequirements(device->handle, image->handle, &requirements);
    const VkMemoryDedicatedAllocateInfo dedicated = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, .image = image->handle};
    TRY(desc->sharing ? vulkan_share_create(device, image, &requirements, opened)
                      : vulkan_allocate(device, &requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                        0, &dedicated, &image->memory));
    TRY(vulkan_check(device, vk->BindImageMemory(device->handle, image->handle, image->memory, 0),
                     "give an image its memory"));
    return create_views(device, image);
}

vw_result vulkan_image_make(vulkan_device *device, const gpu_image_desc *desc,
                            const vw_shared_texture *opened, gpu_image **image)
{
    if (desc->sharing == VW_SHARING_LEGACY_HANDLE)
        return os_fail(VW_ERROR_UNSUPPORTED, "legacy shared handles need Direct3D 11");
    if (desc->sharing && !device->base.caps.sharing)
        return os_fail(VW_ERROR_UNSUPPORTED, "%s cannot share textures through Vulkan",
                       device->base.caps.adapter.name);
    if (desc->sharing && desc->storage)
        return os_fail(VW_ERROR_UNSUPPORTED, "a shared image cannot be a storage image");
    vulkan_image *made;
    TRY(new_image(&device->base, desc->width, desc->height, desc->format, &made));
    return hand_over(&device->base, build(device, desc, opened, made), made, image);
}

vw_result vulkan_image_create(gpu_device *base, const gpu_image_desc *desc, gpu_image **image)
{
    return vulkan_image_make(vulkan_device_of(base), desc, NULL, image);
}

vw_result vulkan_image_wrap(gpu_device *base, const vw_texture *texture, gpu_format format,
                            bool as_target, gpu_image **image)
{
    REQUIRE(texture->state != VK_IMAGE_LAYOUT_UNDEFINED &&
                texture->state != VK_IMAGE_LAYOUT_PREINITIALIZED,
            "texture.state must be a VkImageLayout that an image can be left in");
    vulkan_image *made;
    TRY(new_image(base, texture->width, texture->height, format, &made));
    made->handle = VULKAN_HANDLE(VkImage, texture->handle);
    made->layout = made->home_layout = (VkImageLayout)texture->state;
    made->base.copy_target = as_target;
    return hand_over(base, as_target ? create_views(vulkan_device_of(base), made) : VW_OK, made,
                     image);
}

void vulkan_image_destroy(gpu_device *base, gpu_image *image)
{
    vulkan_device *device = vulkan_device_of(base);
    vulkan_image *ours = vulkan_image_of(image);
    if (!ours)
        return;
    const vulkan_functions *vk = &device->vk;
    if (ours->share)
        vulkan_share_destroy(device, ours);
    vk->DestroySemaphore(device->handle, ours->drawn, NULL);
    vk->DestroyFramebuffer(device->handle, ours->framebuffer, NULL);
    vk->DestroyImageView(device->handle, ours->view, NULL);
    if (ours->owned)
        vk->DestroyImage(device->handle, ours->handle, NULL);
    vk->FreeMemory(device->handle, ours->memory, NULL);
    os_free(ours);
}

static vw_result copy_to_buffer(vulkan_device *device, vulkan_image *image, gpu_buffer *buffer)
{
    TRY(vulkan_begin_read(device));
    vulkan_use_image(device, image, VULKAN_USE_COPY_FROM);
    const VkBufferImageCopy region = {
        .imageSubresource = VULKAN_COLOR_LAYER,
        .imageExtent = {(uint32_t)image->base.width, (uint32_t)image->base.height, 1}};
    device->vk.CmdCopyImageToBuffer(device->commands, image->handle, image->layout, buffer->handle,
                                    1, &region);
    vulkan_publish_copies(device, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    return vulkan_finish_read(device);
}

vw_result vulkan_image_read(gpu_device *base, gpu_image *image, void *pixels)
{
    REQUIRE(image->format != GPU_FORMAT_RGBA16, "only images of four bytes a pixel can be read");
    vulkan_device *device = vulkan_device_of(base);
    const size_t bytes = (size_t)image->width * (size_t)image->height * 4;
    gpu_buffer *buffer;
    TRY(vulkan_readback_create(device, bytes, &buffer));
    const vw_result result = copy_to_buffer(device, vulkan_image_of(image), buffer);
    if (result == VW_OK)
        memcpy(pixels, buffer->mapped, bytes);
    vulkan_buffer_destroy(base, buffer);
    return result;
}
