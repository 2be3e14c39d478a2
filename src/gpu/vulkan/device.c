/* Making or adopting a device, and what every kind of object needs from it. */
#include "gpu/vulkan/private.h"

vw_result vulkan_check(vulkan_device *device, VkResult result, const char *action)
{
    if (result >= VK_SUCCESS)
        return VW_OK;
    uint64_t value;
    if (result == VK_ERROR_DEVICE_LOST ||
        (device->main.timeline &&
         device->vk.GetSemaphoreCounterValue(device->handle, device->main.timeline, &value) ==
             VK_ERROR_DEVICE_LOST))
        device->lost = true;
    return vulkan_result(device->lost ? VK_ERROR_DEVICE_LOST : result, action);
}

static uint32_t find_memory_type(const vulkan_device *device, uint32_t allowed,
                                 VkMemoryPropertyFlags flags)
{
    for (uint32_t i = 0; i < device->memory.memoryTypeCount; i++)
        if ((allowed >> i & 1) && (device->memory.memoryTypes[i].propertyFlags & flags) == flags)
            return i;
    return VK_MAX_MEMORY_TYPES;
}

vw_result vulkan_allocate(vulkan_device *device, const VkMemoryRequirements *requirements,
                          VkMemoryPropertyFlags needed, VkMemoryPropertyFlags preferred,
                          const void *next, VkDeviceMemory *memory)
{
    uint32_t type = find_memory_type(device, requirements->memoryTypeBits, needed | preferred);
    if (type == VK_MAX_MEMORY_TYPES)
        type = find_memory_type(device, requirements->memoryTypeBits, needed);
    if (type == VK_MAX_MEMORY_TYPES)
        return os_fail(VW_ERROR_UNSUPPORTED, "the Vulkan device has no fitting type of memory");
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, next,
                                       requirements->size, type};
    VkDeviceMemory made;
    TRY(vulkan_check(device, device->vk.AllocateMemory(device->handle, &info, NULL, &made),
                     "allocate memory"));
    *memory = made;
    return VW_OK;
}

vw_result vulkan_timeline_create(vulkan_device *device, const void *next, VkSemaphore *semaphore)
{
    const VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, next,
                                            VK_SEMAPHORE_TYPE_TIMELINE, 0};
    const VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type, 0};
    return vulkan_check(device, device->vk.CreateSemaphore(device->handle, &info, NULL, semaphore),
                        "make a semaphore");
}

vw_result vulkan_fence_create(vulkan_device *device, VkFence *fence)
{
    const VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return vulkan_check(device, device->vk.CreateFence(device->handle, &info, NULL, fence),
                        "make a fence");
}

static vw_result choose_extensions(const vulkan_device *device, vulkan_extensions *chosen)
{
    static const char *const for_memory[] = {"VK_EXT_external_memory_host",
                                             "VK_KHR_external_memory_fd",
                                             "VK_KHR_external_semaphore_fd", NULL};
    static const char *const for_windows[] = {"VK_KHR_swapchain", NULL};
    const vulkan_functions *vk = &device->vk;
    uint32_t count = 0;
    TRY(vulkan_result(vk->EnumerateDeviceExtensionProperties(device->physical, NULL, &count, NULL),
                      "count the extensions"));
    VkExtensionProperties *offered = os_alloc(count * sizeof *offered);
    if (!offered)
        return VW_ERROR_MEMORY;
    const VkResult result =
        vk->EnumerateDeviceExtensionProperties(device->physical, NULL, &count, offered);
    vulkan_choose_extensions(offered, count, for_memory, chosen);
    if (vk->DestroySurfaceKHR)
        vulkan_choose_extensions(offered, count, for_windows, chosen);
    os_free(offered);
    return vulkan_result(result, "list the extensions");
}

static VkDeviceQueueCreateInfo ask_for_queues(uint32_t family, uint32_t count)
{
    static const float priorities[VULKAN_TRANSFER_QUEUES] = {1, 1};
    return (VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = family,
                                     .queueCount = count,
                                     .pQueuePriorities = priorities};
}

static vw_result create_own_device(vulkan_device *device, uint64_t adapter)
{
    vulkan_functions *vk = &device->vk;
    vulkan_extensions extensions = {0};
    TRY(vulkan_find_adapter(device, adapter));
    TRY(choose_extensions(device, &extensions));

    /* Video engines can copy too, but slowly: only a family of pure copy engines will do. */
    const VkQueueFlags copying =
        VK_QUEUE_TRANSFER_BIT | VK_QUEUE_SPARSE_BINDING_BIT | (VkQueueFlags)VK_QUEUE_PROTECTED_BIT;
    device->main.family =
        vulkan_find_family(vk, device->physical, VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT, 0);
    const uint32_t copiers =
        vulkan_find_family(vk, device->physical, VK_QUEUE_TRANSFER_BIT, ~copying);
    const uint32_t offered_copiers = vulkan_count_queues(vk, device->physical, copiers);
    device->transfer_count = MIN(offered_copiers, (uint32_t)VULKAN_TRANSFER_QUEUES);
    const VkDeviceQueueCreateInfo queues[] = {ask_for_queues(device->main.family, 1),
                                              ask_for_queues(copiers, device->transfer_count)};

    VkPhysicalDeviceFeatures offered;
    vk->GetPhysicalDeviceFeatures(device->physical, &offered);
    const VkPhysicalDeviceFeatures features = {.shaderStorageImageWriteWithoutFormat =
                                                   offered.shaderStorageImageWriteWithoutFormat};
    const VkPhysicalDeviceVulkan12Features timelines = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .timelineSemaphore = VK_TRUE};
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &timelines,
        .queueCreateInfoCount = device->transfer_count ? 2 : 1,
        .pQueueCreateInfos = queues,
        .enabledExtensionCount = extensions.count,
        .ppEnabledExtensionNames = extensions.names,
        .pEnabledFeatures = &features,
    };
    VkDevice made;
    TRY(vulkan_result(vk->CreateDevice(device->physical, &info, NULL, &made), "make a device"));
    device->handle = made;
    device->owned = true;
    vulkan_load_device_functions(vk, made);
    vk->GetDeviceQueue(made, device->main.family, 0, &device->main.handle);
    for (uint32_t i = 0; i < device->transfer_count; i++) {
        device->transfers[i].family = copiers;
        vk->GetDeviceQueue(made, copiers, i, &device->transfers[i].handle);
    }
    return VW_OK;
}

/* Which extensions the host enabled shows in which functions its device has. */
static vw_result adopt_device(vulkan_device *device, const vw_device *host)
{
    vulkan_load_device_functions(&device->vk, host->device);
    VkPhysicalDeviceProperties properties;
    device->vk.GetPhysicalDeviceProperties(host->physical_device, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_2 || !device->vk.WaitSemaphores)
        return os_fail(VW_ERROR_UNSUPPORTED, "the host's device is older than Vulkan 1.2");
    uint32_t families = 0;
    device->vk.GetPhysicalDeviceQueueFamilyProperties(host->physical_device, &families, NULL);
    REQUIRE_RANGE("device.queue_family", host->queue_family, 0, families - 1);
    device->physical = host->physical_device;
    device->handle = host->device;
    device->main.handle = host->queue;
    device->main.family = host->queue_family;
    return VW_OK;
}

static vw_result open_device(vulkan_device *device, const gpu_device_desc *desc)
{
    const vw_device *host = desc->host.device ? &desc->host : NULL;
    REQUIRE(!host || (host->instance && host->physical_device && host->queue),
            "a Vulkan device needs device.instance, device.physical_device and device.queue");
    TRY(vulkan_instance_open(&device->instance, &device->vk, host ? host->instance : NULL,
                             desc->debug));
    TRY(host ? adopt_device(device, host) : create_own_device(device, desc->adapter));
    vulkan_read_caps(device);
    TRY(vulkan_queues_create(device));
    TRY(vulkan_layouts_create(device));
    TRY(vulkan_buffer_create(&device->base, GPU_BUFFER_DEVICE, 16, NULL, &device->dummy_buffer));
    return vulkan_image_create(&device->base, &(gpu_image_desc){.width = 1, .height = 1},
                               &device->dummy_image);
}

vw_result vulkan_device_create(const gpu_device_desc *desc, gpu_device **device)
{
    vulkan_device *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->base.api = &gpu_vulkan;
    made->instance.log = desc->log;
    made->debug = desc->debug;
    const vw_result result = open_device(made, desc);
    if (result == VW_OK)
        *device = &made->base;
    else
        vulkan_device_destroy(&made->base);
    return result;
}

void vulkan_device_destroy(gpu_device *base)
{
    vulkan_device *device = vulkan_device_of(base);
    if (!device)
        return;
    if (device->handle) {
        /* A host's queue is not ours to touch outside its calls, and our work on it is done. */
        if (device->owned)
            vulkan_wait_idle(device);
        vulkan_queues_destroy(device);
        vulkan_layouts_destroy(device);
        vulkan_image_destroy(base, device->dummy_image);
        vulkan_buffer_destroy(base, device->dummy_buffer);
    }
    if (device->owned)
        device->vk.DestroyDevice(device->handle, NULL);
    vulkan_instance_close(&device->instance, &device->vk);
    ARRAY_FREE(device->turns);
    os_free(device);
}
