#include "linux/vulkan_host.h"

#include <stdlib.h>
#include <string.h>

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

struct batch {
    const vw_device *device;
    VkCommandPool pool;
    VkCommandBuffer commands;
};

static VkPhysicalDevice best_adapter(VkInstance instance)
{
    VkPhysicalDevice adapters[16];
    uint32_t count = COUNT_OF(adapters);
    CHECK(vkEnumeratePhysicalDevices(instance, &count, adapters) >= 0 && count > 0);
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(adapters[i], &properties);
        if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
            return adapters[i];
    }
    return adapters[0];
}

/* Every driver's first queue family does graphics and compute. */
vw_device host_device_create(const char *const extensions[])
{
    const VkInstanceCreateInfo instance_info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_2},
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME}};
    VkInstance instance;
    assert_vk(vkCreateInstance(&instance_info, NULL, &instance));
    VkPhysicalDevice adapter = best_adapter(instance);

    const VkPhysicalDeviceTimelineSemaphoreFeatures timelines = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, NULL, VK_TRUE};
    const VkDeviceQueueCreateInfo queue_info = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &timelines,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue_info,
                               .ppEnabledExtensionNames = extensions,
                               .pEnabledFeatures = &(VkPhysicalDeviceFeatures){
                                   .shaderStorageImageWriteWithoutFormat = VK_TRUE}};
    while (extensions[info.enabledExtensionCount])
        info.enabledExtensionCount++;
    VkDevice device;
    const VkResult result = vkCreateDevice(adapter, &info, NULL, &device);
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
        vkDestroyInstance(instance, NULL);
        test_skip("the driver lacks an extension that the test needs, such as %s", extensions[0]);
    }
    assert_vk(result);
    VkQueue queue;
    vkGetDeviceQueue(device, 0, 0, &queue);
    return (vw_device){device, queue, instance, adapter, 0};
}

void host_device_destroy(const vw_device *device)
{
    vkDestroyDevice(device->device, NULL);
    vkDestroyInstance(device->instance, NULL);
}

static struct batch begin_batch(const vw_device *device)
{
    struct batch batch = {.device = device};
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = device->queue_family};
    assert_vk(vkCreateCommandPool(device->device, &pool, NULL, &batch.pool));
    const VkCommandBufferAllocateInfo one = {.sType =
                                                 VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = batch.pool,
                                             .commandBufferCount = 1};
    assert_vk(vkAllocateCommandBuffers(device->device, &one, &batch.commands));
    assert_vk(vkBeginCommandBuffer(
        batch.commands,
        &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    return batch;
}

static void finish_batch(const struct batch *batch)
{
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &batch->commands};
    assert_vk(vkEndCommandBuffer(batch->commands));
    assert_vk(vkQueueSubmit(batch->device->queue, 1, &submit, VK_NULL_HANDLE));
    assert_vk(vkQueueWaitIdle(batch->device->queue));
    vkDestroyCommandPool(batch->device->device, batch->pool, NULL);
}

/* With the layer on, a `from` that is not the layout in which the wall left it fails the test. */
static void barrier(const struct batch *batch, VkImage image, uint32_t from, uint32_t to,
                    uint32_t from_family, uint32_t to_family)
{
    const VkAccessFlags all = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    const VkImageMemoryBarrier info = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       NULL,
                                       all,
                                       all,
                                       from,
                                       to,
                                       from_family,
                                       to_family,
                                       image,
                                       whole_image};
    vkCmdPipelineBarrier(batch->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &info);
}

static void change_layout(const struct batch *batch, VkImage image, uint32_t from, uint32_t to)
{
    barrier(batch, image, from, to, VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED);
}

static VkDeviceMemory allocate(const vw_device *device, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags flags, const void *next)
{
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(device->physical_device, &offered);
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, next, needs.size, 0};
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (~offered.memoryTypes[info.memoryTypeIndex].propertyFlags & flags))
        CHECK(++info.memoryTypeIndex < offered.memoryTypeCount);
    VkDeviceMemory memory;
    assert_vk(vkAllocateMemory(device->device, &info, NULL, &memory));
    return memory;
}

static host_texture make_texture(const vw_device *device, vw_texture texture,
                                 const vw_shared_texture *shared)
{
    static const VkFormat formats[] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_UNORM,
                                       VK_FORMAT_A2B10G10R10_UNORM_PACK32};
    const VkExternalMemoryHandleTypeFlagBits opaque = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
    const VkExternalMemoryImageCreateInfo external = {
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, NULL, opaque};
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, shared ? &external : NULL,
                              .imageType = VK_IMAGE_TYPE_2D, .format = formats[texture.pixels]};
    info.extent = (VkExtent3D){(uint32_t)texture.width, (uint32_t)texture.height, 1};
    info.mipLevels = info.arrayLayers = info.samples = 1;
    info.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                 VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    host_texture made = {.texture = texture};
    assert_vk(vkCreateImage(device->device, &info, NULL, &made.image));
    made.texture.handle = (uint64_t)made.image;

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->device, made.image, &needs);
    needs.size = shared ? shared->memory_bytes : needs.size;
    const VkMemoryDedicatedAllocateInfo dedicated = {
        VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, NULL, made.image, VK_NULL_HANDLE};
    const VkImportMemoryFdInfoKHR import = {VK_STRUCTURE_TYPE_IMPORT_MEMORY_FD_INFO_KHR, &dedicated,
                                            opaque, shared ? (int)shared->handle : -1};
    made.memory =
        allocate(device, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, shared ? &import : NULL);
    assert_vk(vkBindImageMemory(device->device, made.image, made.memory, 0));
    return made;
}

host_texture host_texture_create(const vw_device *device, int width, int height, vw_pixels pixels,
                                 VkImageLayout layout)
{
    const host_texture made =
        make_texture(device, (vw_texture){0, width, height, pixels, 0, layout}, NULL);
    const struct batch batch = begin_batch(device);
    change_layout(&batch, made.image, VK_IMAGE_LAYOUT_UNDEFINED, layout);
    finish_batch(&batch);
    return made;
}

host_texture host_texture_open(const vw_device *device, vw_shared_texture *shared)
{
    const host_texture made = make_texture(
        device,
        (vw_texture){0, shared->width, shared->height, shared->pixels, 0, VK_IMAGE_LAYOUT_GENERAL},
        shared);
    shared->handle = -1;
    return made;
}

void host_texture_destroy(const vw_device *device, const host_texture *texture)
{
    vkDestroyImage(device->device, texture->image, NULL);
    vkFreeMemory(device->device, texture->memory, NULL);
}

void host_texture_fill(const vw_device *device, const host_texture *texture, vw_color color)
{
    const VkClearColorValue value = {.float32 = {(float)color.r / 255, (float)color.g / 255,
                                                 (float)color.b / 255, (float)color.a / 255}};
    const VkImageLayout target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const struct batch batch = begin_batch(device);
    change_layout(&batch, texture->image, texture->texture.state, target);
    vkCmdClearColorImage(batch.commands, texture->image, target, &value, 1, &whole_image);
    change_layout(&batch, texture->image, target, texture->texture.state);
    finish_batch(&batch);
}

static void copy_out(const vw_device *device, const host_texture *texture, uint32_t owner,
                     VkBuffer buffer)
{
    const vw_texture *shape = &texture->texture;
    const VkBufferImageCopy region = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageExtent = {(uint32_t)shape->width, (uint32_t)shape->height, 1}};
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const struct batch batch = begin_batch(device);
    barrier(&batch, texture->image, shape->state, shape->state, owner, device->queue_family);
    change_layout(&batch, texture->image, shape->state, source);
    vkCmdCopyImageToBuffer(batch.commands, texture->image, source, buffer, 1, &region);
    change_layout(&batch, texture->image, source, shape->state);
    barrier(&batch, texture->image, shape->state, shape->state, device->queue_family, owner);
    vkCmdPipelineBarrier(batch.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &to_host, 0, NULL, 0, NULL);
    finish_batch(&batch);
}

vw_image host_texture_read(const vw_device *device, const host_texture *texture, uint32_t owner)
{
    const vw_texture *shape = &texture->texture;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = (size_t)shape->width * (size_t)shape->height * 4,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    assert_vk(vkCreateBuffer(device->device, &info, NULL, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->device, buffer, &needs);
    VkDeviceMemory memory =
        allocate(device, needs,
                 VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, NULL);
    assert_vk(vkBindBufferMemory(device->device, buffer, memory, 0));
    copy_out(device, texture, owner, buffer);

    const vw_image image = {malloc(info.size), shape->width,  shape->height,
                            4 * shape->width,  shape->pixels, false};
    void *mapped = NULL;
    assert_vk(vkMapMemory(device->device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    CHECK(image.data && mapped);
    memcpy(image.data, mapped, info.size);
    vkDestroyBuffer(device->device, buffer, NULL);
    vkFreeMemory(device->device, memory, NULL);
    return image;
}
