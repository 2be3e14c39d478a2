/* Buffers: in device memory, mapped, or over the caller's memory. */
#include "gpu/vulkan/private.h"

#include <string.h>

#define HOST_MEMORY (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
#define HOST_POINTER VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT
#define OPAQUE_FD VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT

typedef struct recipe {
    size_t bytes;
    VkBufferUsageFlags usage;
    VkMemoryPropertyFlags needed, preferred;
    void *imported;
    uint64_t *exported_bytes; /* set for memory that is to be exported */
} recipe;

static vw_result import_memory(vulkan_device *device, const recipe *how,
                               VkMemoryRequirements requirements, gpu_buffer *buffer)
{
    VkMemoryHostPointerPropertiesEXT properties = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
    TRY(vulkan_check(device,
                     device->vk.GetMemoryHostPointerPropertiesEXT(device->handle, HOST_POINTER,
                                                                  how->imported, &properties),
                     "import memory"));
    if (requirements.size > how->bytes)
        return os_fail(VW_ERROR_UNSUPPORTED, "the Vulkan driver wants padding after a buffer");
    requirements.size = how->bytes;
    requirements.memoryTypeBits &= properties.memoryTypeBits;
    const VkImportMemoryHostPointerInfoEXT import = {
        VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, NULL, HOST_POINTER, how->imported};
    const vw_result result = vulkan_allocate(device, &requirements, how->needed, how->preferred,
                                             &import, &buffer->memory);
    /* Drivers say "out of memory" when they may pin no more, and a copy would still work. */
    return result == VW_ERROR_MEMORY ? VW_ERROR_UNSUPPORTED : result;
}

static vw_result build(vulkan_device *device, const recipe *how, gpu_buffer *buffer)
{
    const vulkan_functions *vk = &device->vk;
    const VkExternalMemoryBufferCreateInfo external = {
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, NULL,
        how->imported ? HOST_POINTER : OPAQUE_FD};
    const VkExportMemoryAllocateInfo exportable = {VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                                   NULL, OPAQUE_FD};
    const uint32_t families[] = {device->main.family, device->transfers[0].family};
    const bool two_queues = device->transfer_count > 0;
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = how->imported || how->exported_bytes ? &external : NULL,
        .size = how->bytes,
        .usage = how->usage,
        .sharingMode = two_queues ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
        .queueFamilyIndexCount = two_queues ? 2 : 0,
        .pQueueFamilyIndices = families,
    };
    TRY(vulkan_check(device, vk->CreateBuffer(device->handle, &info, NULL, &buffer->handle),
                     "make a buffer"));
    VkMemoryRequirements requirements;
    vk->GetBufferMemoryRequirements(device->handle, buffer->handle, &requirements);
    TRY(how->imported ? import_memory(device, how, requirements, buffer)
                      : vulkan_allocate(device, &requirements, how->needed, how->preferred,
                                        how->exported_bytes ? &exportable : NULL, &buffer->memory));
    if (how->exported_bytes)
        *how->exported_bytes = requirements.size;
    TRY(vulkan_check(device,
                     vk->BindBufferMemory(device->handle, buffer->handle, buffer->memory, 0),
                     "give a buffer its memory"));
    if (how->imported || how->needed != HOST_MEMORY)
        return VW_OK;
    return vulkan_check(
        device, vk->MapMemory(device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped),
        "map a buffer");
}

static vw_result create(vulkan_device *device, const recipe *how, gpu_buffer **buffer)
{
    gpu_buffer *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    const vw_result result = build(device, how, made);
    if (result == VW_OK)
        *buffer = made;
    else
        vulkan_buffer_destroy(&device->base, made);
    return result;
}

vw_result vulkan_buffer_create(gpu_device *base, gpu_buffer_kind kind, size_t bytes, void *memory,
                               gpu_buffer **buffer)
{
    recipe how = {bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, HOST_MEMORY, 0, NULL, NULL};
    if (kind == GPU_BUFFER_DEVICE) {
        how.usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
        how.needed = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    } else if (kind == GPU_BUFFER_IMPORTED) {
        const size_t alignment = base->caps.import_alignment;
        if (!alignment || (uintptr_t)memory % alignment || bytes % alignment)
            return os_fail(VW_ERROR_UNSUPPORTED, "the Vulkan device cannot import this memory");
        if (base->caps.unified_memory)
            how.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
        how.preferred = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
        how.imported = memory;
    }
    return create(vulkan_device_of(base), &how, buffer);
}

vw_result vulkan_buffer_create_shared(gpu_device *base, size_t bytes, vw_shared_memory *shared,
                                      gpu_buffer **buffer)
{
    vulkan_device *device = vulkan_device_of(base);
    const recipe how = {.bytes = bytes,
                        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                        .needed = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                        .exported_bytes = &shared->bytes};
    gpu_buffer *made = NULL;
    TRY(create(device, &how, &made));
    const VkMemoryGetFdInfoKHR memory = {VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, NULL,
                                         made->memory, OPAQUE_FD};
    int descriptor = -1;
    const vw_result result = vulkan_check(
        device, device->vk.GetMemoryFdKHR(device->handle, &memory, &descriptor), "export a buffer");
    if (result != VW_OK) {
        vulkan_buffer_destroy(base, made);
        return result;
    }
    shared->handle = descriptor;
    memcpy(shared->adapter, device->uuid, sizeof shared->adapter);
    *buffer = made;
    return VW_OK;
}

vw_result vulkan_readback_create(vulkan_device *device, size_t bytes, gpu_buffer **buffer)
{
    const recipe how = {bytes,       VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                        HOST_MEMORY, VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                        NULL,        NULL};
    return create(device, &how, buffer);
}

void vulkan_buffer_destroy(gpu_device *base, gpu_buffer *buffer)
{
    const vulkan_device *device = vulkan_device_of(base);
    if (!buffer)
        return;
    device->vk.DestroyBuffer(device->handle, buffer->handle, NULL);
    device->vk.FreeMemory(device->handle, buffer->memory, NULL);
    os_free(buffer);
}

/* Upload buffers stay mapped for life. */
vw_result vulkan_buffer_map(gpu_device *base, gpu_buffer *buffer, void **memory)
{
    (void)base;
    *memory = buffer->mapped;
    return VW_OK;
}

void vulkan_buffer_unmap(gpu_device *base, gpu_buffer *buffer)
{
    (void)base;
    (void)buffer;
}
