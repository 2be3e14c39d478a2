/* Tracks how each image was last used, and places the barriers between uses. */
#include "gpu/vulkan/private.h"

typedef struct access {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
} access;

static const access accesses[] = {
    [VULKAN_USE_UNKNOWN] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                            VK_ACCESS_MEMORY_READ_BIT, VK_ACCESS_MEMORY_WRITE_BIT},
    [VULKAN_USE_SAMPLED] = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VULKAN_SHADER_PIPELINE_STAGES,
                            VK_ACCESS_SHADER_READ_BIT, 0},
    [VULKAN_USE_STORAGE] = {VK_IMAGE_LAYOUT_GENERAL, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                            VK_ACCESS_SHADER_READ_BIT, VK_ACCESS_SHADER_WRITE_BIT},
    [VULKAN_USE_ATTACHMENT] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                               VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                               VK_ACCESS_COLOR_ATTACHMENT_READ_BIT,
                               VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
    [VULKAN_USE_COPY_FROM] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                              VK_ACCESS_TRANSFER_READ_BIT, 0},
    [VULKAN_USE_COPY_TO] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                            VK_ACCESS_TRANSFER_WRITE_BIT},
};

static void place_barrier(vulkan_device *device, vulkan_image *image, vulkan_use use,
                          VkImageLayout layout, uint32_t from_family, uint32_t to_family)
{
    const access *before = &accesses[image->use];
    const access *after = &accesses[use];
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = before->writes,
        .dstAccessMask = after->reads | after->writes,
        .oldLayout = image->layout,
        .newLayout = layout,
        .srcQueueFamilyIndex = from_family,
        .dstQueueFamilyIndex = to_family,
        .image = image->handle,
        .subresourceRange = VULKAN_COLOR_RANGE,
    };
    device->vk.CmdPipelineBarrier(device->commands, before->stages, after->stages, 0, 0, NULL, 0,
                                  NULL, 1, &barrier);
    image->use = use;
    image->layout = layout;
}

static void transition(vulkan_device *device, vulkan_image *image, vulkan_use use,
                       VkImageLayout layout)
{
    place_barrier(device, image, use, layout, VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED);
}

/* Never with a change of layout, which both sides would have to state alike. */
static void change_hands(vulkan_device *device, vulkan_image *image, uint32_t from, uint32_t to)
{
    place_barrier(device, image, VULKAN_USE_UNKNOWN, image->layout, from, to);
}

void vulkan_borrow_image(vulkan_device *device, vulkan_image *image)
{
    if (image->home_layout == VK_IMAGE_LAYOUT_UNDEFINED || image->borrowed)
        return;
    image->borrowed = true;
    image->next_borrowed = device->borrowed;
    device->borrowed = image;
    if (image->share && image->layout != VK_IMAGE_LAYOUT_UNDEFINED)
        change_hands(device, image, VK_QUEUE_FAMILY_EXTERNAL, device->main.family);
}

void vulkan_use_image(vulkan_device *device, vulkan_image *image, vulkan_use use)
{
    vulkan_borrow_image(device, image);
    if (image->use != use || accesses[use].writes)
        transition(device, image, use, accesses[use].layout);
}

/* A binary semaphore must be waited for before it is signalled again. */
static void signal_drawn(vulkan_device *device, vulkan_image *image)
{
    if (!image->drawn_signalled || vulkan_add_semaphore(device, &device->waits, image->drawn, 0))
        image->drawn_signalled = vulkan_add_semaphore(device, &device->signals, image->drawn, 0);
}

void vulkan_return_images(vulkan_device *device)
{
    for (vulkan_image *image = device->borrowed; image; image = image->next_borrowed) {
        transition(device, image, VULKAN_USE_UNKNOWN, image->home_layout);
        if (image->share)
            change_hands(device, image, device->main.family, VK_QUEUE_FAMILY_EXTERNAL);
        if (image->drawn)
            signal_drawn(device, image);
        image->borrowed = false;
    }
    device->borrowed = NULL;
}

void vulkan_publish_copies(vulkan_device *device, VkPipelineStageFlags stages, VkAccessFlags reads)
{
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_TRANSFER_WRITE_BIT, reads};
    device->vk.CmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, stages, 0, 1,
                                  &barrier, 0, NULL, 0, NULL);
}
