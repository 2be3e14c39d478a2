/* Which physical devices there are, and what each can do. */
#include "gpu/vulkan/private.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FAMILIES = 32, MAX_BUFFER_BYTES = 1 << 30 };

typedef struct candidates {
    VkPhysicalDevice handles[GPU_MAX_ADAPTERS];
    uint32_t count;
} candidates;

uint32_t vulkan_count_queues(const vulkan_functions *vk, VkPhysicalDevice physical, uint32_t family)
{
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vk->GetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    return family < count ? families[family].queueCount : 0;
}

uint32_t vulkan_find_family(const vulkan_functions *vk, VkPhysicalDevice physical,
                            VkQueueFlags wanted, VkQueueFlags unwanted)
{
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vk->GetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & (wanted | unwanted)) == wanted)
            return i;
    return VULKAN_NO_FAMILY;
}

static bool is_usable(const vulkan_functions *vk, VkPhysicalDevice physical)
{
    VkPhysicalDeviceProperties properties;
    vk->GetPhysicalDeviceProperties(physical, &properties);
    return properties.apiVersion >= VK_API_VERSION_1_2 &&
           vulkan_find_family(vk, physical, VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT, 0) !=
               VULKAN_NO_FAMILY;
}

static vw_result find_usable(const vulkan_functions *vk, VkInstance instance, candidates *usable)
{
    candidates all = {.count = GPU_MAX_ADAPTERS};
    TRY(vulkan_result(vk->EnumeratePhysicalDevices(instance, &all.count, all.handles),
                      "list the adapters"));
    for (uint32_t i = 0; i < all.count; i++)
        if (is_usable(vk, all.handles[i]))
            usable->handles[usable->count++] = all.handles[i];
    return VW_OK;
}

static vw_adapter_kind kind_of(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return VW_ADAPTER_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return VW_ADAPTER_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return VW_ADAPTER_SOFTWARE;
    default:
        return VW_ADAPTER_OTHER;
    }
}

static VkPhysicalDeviceProperties read_properties(const vulkan_functions *vk,
                                                  VkPhysicalDevice physical, void *extension)
{
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = extension};
    vk->GetPhysicalDeviceProperties2(physical, &all);
    return all.properties;
}

static vw_adapter describe(const vulkan_functions *vk, VkPhysicalDevice physical)
{
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceIDProperties ids = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES,
                                        .pNext = &driver};
    const VkPhysicalDeviceProperties properties = read_properties(vk, physical, &ids);

    /* One card can have two drivers. */
    const uint64_t card = os_hash(0, ids.deviceUUID, sizeof ids.deviceUUID);
    vw_adapter adapter = {.id = os_hash(card, &driver.driverID, sizeof driver.driverID) | 1,
                          .kind = kind_of(properties.deviceType)};
    (void)snprintf(adapter.name, sizeof adapter.name, "%.*s", (int)sizeof adapter.name - 1,
                   properties.deviceName);
    VkPhysicalDeviceMemoryProperties memory;
    vk->GetPhysicalDeviceMemoryProperties(physical, &memory);
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++)
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            adapter.memory_bytes = MAX(adapter.memory_bytes, memory.memoryHeaps[i].size);
    return adapter;
}

vw_result vulkan_list_adapters(vw_adapter adapters[GPU_MAX_ADAPTERS], int32_t *count)
{
    vulkan_instance instance = {0};
    vulkan_functions vk = {0};
    candidates usable = {0};
    vw_result result = vulkan_instance_open(&instance, &vk, NULL, false);
    if (result == VW_OK)
        result = find_usable(&vk, instance.handle, &usable);
    for (uint32_t i = 0; i < usable.count; i++)
        adapters[i] = describe(&vk, usable.handles[i]);
    *count = (int32_t)usable.count;
    vulkan_instance_close(&instance, &vk);
    return result;
}

vw_result vulkan_find_adapter(vulkan_device *device, uint64_t id)
{
    candidates usable = {0};
    TRY(find_usable(&device->vk, device->instance.handle, &usable));
    for (uint32_t i = 0; i < usable.count; i++) {
        if (describe(&device->vk, usable.handles[i]).id == id) {
            device->physical = usable.handles[i];
            return VW_OK;
        }
    }
    return os_fail(VW_ERROR_NOT_FOUND, "there is no Vulkan adapter with the id %llu",
                   (unsigned long long)id);
}

static bool has_feature(const vulkan_device *device, gpu_format format, VkFormatFeatureFlags wanted)
{
    VkFormatProperties properties;
    device->vk.GetPhysicalDeviceFormatProperties(device->physical, vulkan_format(format),
                                                 &properties);
    return (properties.optimalTilingFeatures & wanted) == wanted;
}

static void read_format_caps(vulkan_device *device)
{
    gpu_caps *caps = &device->base.caps;
    VkPhysicalDeviceFeatures features;
    device->vk.GetPhysicalDeviceFeatures(device->physical, &features);
    caps->compute = features.shaderStorageImageWriteWithoutFormat;
    caps->converting_copies = true;
    for (int format = 0; format < VULKAN_FORMATS; format++) {
        if (format != GPU_FORMAT_BGRA8)
            caps->compute &= has_feature(device, format, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT);
        caps->converting_copies &= has_feature(
            device, format, VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT);
    }
}

void vulkan_read_caps(vulkan_device *device)
{
    const vulkan_functions *vk = &device->vk;
    VkPhysicalDeviceExternalMemoryHostPropertiesEXT import = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_MEMORY_HOST_PROPERTIES_EXT};
    VkPhysicalDeviceVulkan11Properties more = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
        .pNext = vk->GetMemoryHostPointerPropertiesEXT ? &import : NULL};
    const VkPhysicalDeviceLimits limits = read_properties(vk, device->physical, &more).limits;
    memcpy(device->uuid, more.deviceUUID, sizeof device->uuid);
    vk->GetPhysicalDeviceMemoryProperties(device->physical, &device->memory);

    gpu_caps *caps = &device->base.caps;
    caps->adapter = describe(vk, device->physical);
    caps->native = (vw_device){device->handle, device->main.handle, device->instance.handle,
                               device->physical, device->main.family};
    caps->import_alignment = (size_t)import.minImportedHostPointerAlignment;
    caps->unified_memory = caps->import_alignment && (caps->adapter.kind == VW_ADAPTER_INTEGRATED ||
                                                      caps->adapter.kind == VW_ADAPTER_SOFTWARE);
    caps->sharing = vulkan_can_share(device);
    caps->max_buffer_bytes = MIN(limits.maxStorageBufferRange, (uint32_t)MAX_BUFFER_BYTES);
    const uint32_t drawable = MIN(limits.maxFramebufferWidth, limits.maxFramebufferHeight);
    caps->max_image_size = (int32_t)MIN(limits.maxImageDimension2D, drawable);
    read_format_caps(device);
}
