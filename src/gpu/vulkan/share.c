/* Images that two devices take turns at, as vw_shared_texture describes. The semaphore is read on
 * the CPU before any work is submitted, so the GPU never waits for the other side. */
#include "gpu/vulkan/private.h"
#include "os/shared_handles.h"

#include <string.h>

#define OPAQUE_MEMORY VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT
#define OPAQUE_SEMAPHORE VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT

struct vulkan_share {
    VkSemaphore semaphore;
    VkDeviceSize bytes;
    uint64_t turn;            /* the semaphore's value when we last took the turn */
    uint64_t passed;          /* what it becomes once the GPU has passed that turn on */
    ARRAY(int64_t) lifelines; /* a writer has one for each export */
};

bool vulkan_can_share(const vulkan_device *device)
{
    if (!device->vk.GetMemoryFdKHR || !device->vk.GetSemaphoreFdKHR)
        return false;
    const VkSemaphoreTypeCreateInfo timeline = {.sType =
                                                    VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                                .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkPhysicalDeviceExternalSemaphoreInfo info = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_SEMAPHORE_INFO, &timeline, OPAQUE_SEMAPHORE};
    VkExternalSemaphoreProperties properties = {
        .sType = VK_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_PROPERTIES};
    device->vk.GetPhysicalDeviceExternalSemaphoreProperties(device->physical, &info, &properties);
    const VkExternalSemaphoreFeatureFlags both_ways =
        VK_EXTERNAL_SEMAPHORE_FEATURE_EXPORTABLE_BIT | VK_EXTERNAL_SEMAPHORE_FEATURE_IMPORTABLE_BIT;
    return (properties.externalSemaphoreFeatures & both_ways) == both_ways;
}

static vw_result allocate(vulkan_device *device, vulkan_image *image,
                          const VkMemoryRequirements *requirements, const void *export_or_import)
{
    const VkMemoryDedicatedAllocateInfo dedicated = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
        .pNext = export_or_import,
        .image = image->handle};
    return vulkan_allocate(device, requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0, &dedicated,
                           &image->memory);
}

static vw_result make_exportable(vulkan_device *device, vulkan_image *image,
                                 const VkMemoryRequirements *requirements)
{
    const VkExportMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, NULL,
                                               OPAQUE_MEMORY};
    const VkExportSemaphoreCreateInfo semaphore = {VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                                   NULL, OPAQUE_SEMAPHORE};
    TRY(allocate(device, image, requirements, &memory));
    return vulkan_timeline_create(device, &semaphore, &image->share->semaphore);
}

/* Each descriptor that finds a new owner is struck from `handles`. */
static vw_result consume_handles(vulkan_device *device, vulkan_image *image,
                                 const VkMemoryRequirements *requirements,
                                 vw_shared_texture *handles)
{
    vulkan_share *share = image->share;
    const VkImportMemoryFdInfoKHR memory = {VK_STRUCTURE_TYPE_IMPORT_MEMORY_FD_INFO_KHR, NULL,
                                            OPAQUE_MEMORY, (int)handles->handle};
    TRY(allocate(device, image, requirements, &memory));
    handles->handle = -1;

    TRY(vulkan_timeline_create(device, NULL, &share->semaphore));
    const VkImportSemaphoreFdInfoKHR semaphore = {
        .sType = VK_STRUCTURE_TYPE_IMPORT_SEMAPHORE_FD_INFO_KHR,
        .semaphore = share->semaphore,
        .handleType = OPAQUE_SEMAPHORE,
        .fd = (int)handles->semaphore};
    TRY(vulkan_check(device, device->vk.ImportSemaphoreFdKHR(device->handle, &semaphore),
                     "open the shared semaphore"));
    handles->semaphore = -1;

    if (handles->lifeline >= 0 && !ARRAY_PUSH(share->lifelines, handles->lifeline))
        return VW_ERROR_MEMORY;
    handles->lifeline = -1;
    return VW_OK;
}

vw_result vulkan_share_create(vulkan_device *device, vulkan_image *image,
                              const VkMemoryRequirements *requirements,
                              const vw_shared_texture *opened)
{
    image->share = os_alloc(sizeof *image->share);
    if (!image->share)
        return VW_ERROR_MEMORY;
    image->share->bytes = requirements->size;
    image->home_layout = VK_IMAGE_LAYOUT_GENERAL;
    if (!opened)
        return make_exportable(device, image, requirements);

    REQUIRE(opened->memory_bytes >= requirements->size,
            "shared.memory_bytes is %llu, but a %dx%d texture takes %llu",
            (unsigned long long)opened->memory_bytes, opened->width, opened->height,
            (unsigned long long)requirements->size);
    VkMemoryRequirements theirs = *requirements;
    theirs.size = opened->memory_bytes;
    image->layout = VK_IMAGE_LAYOUT_GENERAL;
    vw_shared_texture handles;
    TRY(os_shared_duplicate(opened, &handles));
    const vw_result result = consume_handles(device, image, &theirs, &handles);
    vw_shared_texture_close(&handles);
    return result;
}

/* The count of turns if this image's is not among them. */
static size_t find_turn(const vulkan_device *device, const vulkan_image *image)
{
    size_t i = 0;
    while (i < device->turns.count && device->turns.items[i] != image)
        i++;
    return i;
}

void vulkan_share_destroy(vulkan_device *device, vulkan_image *image)
{
    vulkan_share *share = image->share;
    const size_t index = find_turn(device, image);
    if (index < device->turns.count) {
        const VkSemaphoreSignalInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL,
                                            share->semaphore, share->turn + 1};
        device->vk.SignalSemaphore(device->handle, &info);
        ARRAY_REMOVE(device->turns, index);
    }
    device->vk.DestroySemaphore(device->handle, share->semaphore, NULL);
    ARRAY_EACH (lifeline, share->lifelines)
        os_handle_close(*lifeline);
    ARRAY_FREE(share->lifelines);
    os_free(share);
}

void vulkan_pass_turns(vulkan_device *device)
{
    ARRAY_EACH (image, device->turns) {
        vulkan_share *share = (*image)->share;
        vulkan_borrow_image(device, *image);
        /* That value has been reached: the wait only makes the other side's writes visible. */
        vulkan_add_semaphore(device, &device->waits, share->semaphore, share->turn);
        share->passed = share->turn + 1;
        vulkan_add_semaphore(device, &device->signals, share->semaphore, share->passed);
    }
    device->turns.count = 0;
}

static vw_result export_handles(vulkan_device *device, vulkan_image *image,
                                vw_shared_texture *shared)
{
    const vulkan_functions *vk = &device->vk;
    vulkan_share *share = image->share;
    int descriptor;
    const VkMemoryGetFdInfoKHR memory = {VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, NULL,
                                         image->memory, OPAQUE_MEMORY};
    TRY(vulkan_check(device, vk->GetMemoryFdKHR(device->handle, &memory, &descriptor),
                     "export a texture"));
    shared->handle = descriptor;
    const VkSemaphoreGetFdInfoKHR semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, NULL,
                                               share->semaphore, OPAQUE_SEMAPHORE};
    TRY(vulkan_check(device, vk->GetSemaphoreFdKHR(device->handle, &semaphore, &descriptor),
                     "export a semaphore"));
    shared->semaphore = descriptor;

    if (!ARRAY_RESERVE(share->lifelines, share->lifelines.count + 1))
        return VW_ERROR_MEMORY;
    TRY(os_lifeline_create(&share->lifelines.items[share->lifelines.count], &shared->lifeline));
    share->lifelines.count++;
    return VW_OK;
}

/* Closes those that have hung up but the last, which stays to tell that no peer is left. */
static void prune_lifelines(vulkan_share *share)
{
    for (size_t i = share->lifelines.count; i-- > 0 && share->lifelines.count > 1;) {
        if (os_lifeline_is_cut(share->lifelines.items[i])) {
            os_handle_close(share->lifelines.items[i]);
            ARRAY_REMOVE(share->lifelines, i);
        }
    }
}

vw_result vulkan_image_export(gpu_device *base, gpu_image *image, vw_shared_texture *shared)
{
    vulkan_device *device = vulkan_device_of(base);
    vulkan_image *ours = vulkan_image_of(image);
    vw_shared_texture made = {.handle = -1,
                              .semaphore = -1,
                              .lifeline = -1,
                              .memory_bytes = ours->share->bytes,
                              .width = image->width,
                              .height = image->height,
                              .pixels = (vw_pixels)image->format};
    memcpy(made.adapter, device->uuid, sizeof made.adapter);
    prune_lifelines(ours->share);
    const vw_result result = export_handles(device, ours, &made);
    if (result == VW_OK)
        *shared = made;
    else
        vw_shared_texture_close(&made);
    return result;
}

vw_result vulkan_image_open(gpu_device *base, const vw_shared_texture *shared, gpu_image **image)
{
    vulkan_device *device = vulkan_device_of(base);
    if (memcmp(shared->adapter, device->uuid, sizeof device->uuid) != 0)
        return os_fail(VW_ERROR_UNSUPPORTED, "the shared texture is not on this wall's adapter, %s",
                       base->caps.adapter.name);
    const gpu_image_desc desc = {.width = shared->width,
                                 .height = shared->height,
                                 .format = (gpu_format)shared->pixels,
                                 .sharing =
                                     shared->legacy ? VW_SHARING_LEGACY_HANDLE : VW_SHARING_HANDLE};
    return vulkan_image_make(device, &desc, shared, image);
}

static bool peer_is_gone(vulkan_share *share)
{
    prune_lifelines(share);
    return share->lifelines.count == 1 && os_lifeline_is_cut(share->lifelines.items[0]);
}

vw_result vulkan_image_take_turn(gpu_device *base, gpu_image *image, gpu_role role)
{
    vulkan_device *device = vulkan_device_of(base);
    vulkan_image *ours = vulkan_image_of(image);
    vulkan_share *share = ours->share;
    if (find_turn(device, ours) < device->turns.count)
        return VW_OK;
    uint64_t value;
    TRY(vulkan_check(device,
                     device->vk.GetSemaphoreCounterValue(device->handle, share->semaphore, &value),
                     "read the shared semaphore"));
    /* A device that dies may signal the largest value, which leaves no next turn. */
    const bool abandoned = value > INT64_MAX;
    if (!abandoned && value >= share->passed && value % 2 == (role == GPU_READER)) {
        share->turn = value;
        return ARRAY_PUSH(device->turns, ours) ? VW_OK : VW_ERROR_MEMORY;
    }
    if (abandoned || peer_is_gone(share))
        return os_fail(VW_ERROR_PEER_GONE, "the other side of the shared texture is gone");
    return os_fail(VW_ERROR_TIMEOUT, "the other side holds the shared texture");
}
