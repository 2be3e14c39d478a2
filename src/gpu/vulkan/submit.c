/* Submissions, and the uploads that start them.
 *
 * Large uploads go to a copy engine's queue as soon as they are all known. They wait for nothing
 * there, so the bus works on one submission while the main queue still draws the one before. An
 * engine pauses between copies, so two take turns at the submissions and fill each other's pauses.
 */
#include "gpu/vulkan/private.h"

enum {
    /* Below this a second vkQueueSubmit() takes longer than the copy. */
    TRANSFER_QUEUE_BYTES = 512 * 1024,
    REGIONS_PER_COPY = 64,
};

static vw_result commands_create(vulkan_device *device, uint32_t family, vulkan_commands *commands)
{
    const vulkan_functions *vk = &device->vk;
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, family};
    TRY(vulkan_check(device, vk->CreateCommandPool(device->handle, &pool, NULL, &commands->pool),
                     "make a command pool"));
    const VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                              commands->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    return vulkan_check(device,
                        vk->AllocateCommandBuffers(device->handle, &info, &commands->buffer),
                        "make a command buffer");
}

static vw_result queue_create(vulkan_device *device, vulkan_queue *queue)
{
    for (size_t i = 0; i < GPU_IN_FLIGHT; i++)
        TRY(commands_create(device, queue->family, &queue->commands[i]));
    return vulkan_timeline_create(device, NULL, &queue->timeline);
}

static void queue_destroy(const vulkan_device *device, const vulkan_queue *queue)
{
    for (size_t i = 0; i < GPU_IN_FLIGHT; i++)
        device->vk.DestroyCommandPool(device->handle, queue->commands[i].pool, NULL);
    device->vk.DestroySemaphore(device->handle, queue->timeline, NULL);
}

static bool reserve_semaphores(vulkan_semaphores *list, size_t count)
{
    return ARRAY_RESERVE(list->handles, count) && ARRAY_RESERVE(list->values, count) &&
           ARRAY_RESERVE(list->stages, count);
}

static void free_semaphores(vulkan_semaphores *list)
{
    ARRAY_FREE(list->handles);
    ARRAY_FREE(list->values);
    ARRAY_FREE(list->stages);
}

bool vulkan_add_semaphore(vulkan_device *device, vulkan_semaphores *list, VkSemaphore semaphore,
                          uint64_t value)
{
    if (!reserve_semaphores(list, list->count + 1))
        return vulkan_note(device, VW_ERROR_MEMORY);
    list->handles.items[list->count] = semaphore;
    list->values.items[list->count] = value;
    list->stages.items[list->count++] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    return true;
}

vw_result vulkan_queues_create(vulkan_device *device)
{
    TRY(queue_create(device, &device->main));
    for (uint32_t i = 0; i < device->transfer_count; i++)
        TRY(queue_create(device, &device->transfers[i]));
    TRY(commands_create(device, device->main.family, &device->read_commands));
    return vulkan_fence_create(device, &device->read_fence);
}

void vulkan_queues_destroy(vulkan_device *device)
{
    queue_destroy(device, &device->main);
    for (uint32_t i = 0; i < device->transfer_count; i++)
        queue_destroy(device, &device->transfers[i]);
    device->vk.DestroyCommandPool(device->handle, device->read_commands.pool, NULL);
    device->vk.DestroyFence(device->handle, device->read_fence, NULL);
    free_semaphores(&device->waits);
    free_semaphores(&device->signals);
    ARRAY_FREE(device->uploads);
}

void vulkan_wait_idle(vulkan_device *device)
{
    for (uint32_t i = 0; i < device->transfer_count; i++)
        device->vk.QueueWaitIdle(device->transfers[i].handle);
    device->vk.QueueWaitIdle(device->main.handle);
}

/* Once commands are dropped, the layouts that we track are wrong and a timeline has a gap, so the
 * device is given up. It is left idle, because the caller can no longer wait for it. */
static vw_result check_or_give_up(vulkan_device *device, VkResult result, const char *action)
{
    if (vulkan_result(result, action) == VW_OK)
        return VW_OK;
    device->lost = true;
    vulkan_wait_idle(device);
    return VW_ERROR_DEVICE_LOST;
}

static vw_result check_alive(vulkan_device *device)
{
    return check_or_give_up(device, device->lost ? VK_ERROR_DEVICE_LOST : VK_SUCCESS, "go on");
}

static vw_result open_commands(vulkan_device *device, const vulkan_commands *commands)
{
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    TRY(vulkan_check(device, device->vk.ResetCommandPool(device->handle, commands->pool, 0),
                     "reuse a command buffer"));
    return vulkan_check(device, device->vk.BeginCommandBuffer(commands->buffer, &info),
                        "start a command buffer");
}

static vw_result send(vulkan_device *device, VkQueue queue, VkCommandBuffer commands,
                      const vulkan_semaphores *waits, const vulkan_semaphores *signals,
                      VkFence fence)
{
    TRY(check_alive(device));
    TRY(check_or_give_up(device, device->vk.EndCommandBuffer(commands), "record commands"));
    const VkTimelineSemaphoreSubmitInfo values = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = waits->count,
        .pWaitSemaphoreValues = waits->values.items,
        .signalSemaphoreValueCount = signals->count,
        .pSignalSemaphoreValues = signals->values.items,
    };
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .pNext = &values,
        .waitSemaphoreCount = waits->count,
        .pWaitSemaphores = waits->handles.items,
        .pWaitDstStageMask = waits->stages.items,
        .commandBufferCount = 1,
        .pCommandBuffers = &commands,
        .signalSemaphoreCount = signals->count,
        .pSignalSemaphores = signals->handles.items,
    };
    return check_or_give_up(device, device->vk.QueueSubmit(queue, 1, &info, fence), "submit");
}

static vw_result open_main(vulkan_device *device, const vulkan_commands *commands)
{
    TRY(check_alive(device));
    /* Room for the queue's own timeline, a back buffer and every turn, so that adding cannot fail.
     */
    const size_t most = device->turns.count + 2;
    if (!reserve_semaphores(&device->waits, most) || !reserve_semaphores(&device->signals, most))
        return VW_ERROR_MEMORY;
    device->waits.count = device->signals.count = 0;
    device->failure = VW_OK;
    device->commands = commands->buffer;
    return open_commands(device, commands);
}

vw_result vulkan_begin(gpu_device *base)
{
    vulkan_device *device = vulkan_device_of(base);
    uint64_t finished;
    if (device->submitted - device->finished >= GPU_IN_FLIGHT)
        TRY(vulkan_wait(base, device->submitted + 1 - GPU_IN_FLIGHT, &finished));
    TRY(open_main(device, &device->main.commands[vulkan_slot(device)]));
    vulkan_reset_descriptors(device);
    vulkan_add_semaphore(device, &device->signals, device->main.timeline, device->submitted + 1);
    return VW_OK;
}

void vulkan_upload_buffer(gpu_device *base, gpu_buffer *to, size_t to_offset, gpu_buffer *from,
                          size_t from_offset, size_t bytes)
{
    vulkan_device *device = vulkan_device_of(base);
    if (device->uploads.count) {
        vulkan_upload *last = &device->uploads.items[device->uploads.count - 1];
        if (last->to == to->handle && last->region.dstOffset + last->region.size == to_offset &&
            last->from == from->handle &&
            last->region.srcOffset + last->region.size == from_offset) {
            last->region.size += bytes;
            return;
        }
    }
    const vulkan_upload upload = {to->handle, from->handle, {from_offset, to_offset, bytes}};
    if (bytes && !ARRAY_PUSH(device->uploads, upload))
        vulkan_note(device, VW_ERROR_MEMORY);
}

/* One command for each run of uploads between the same two buffers. */
static void record_uploads(const vulkan_device *device, VkCommandBuffer commands)
{
    const vulkan_upload *end = device->uploads.items + device->uploads.count;
    for (const vulkan_upload *next = device->uploads.items; next < end;) {
        const vulkan_upload *first = next;
        VkBufferCopy regions[REGIONS_PER_COPY];
        uint32_t count = 0;
        while (next < end && count < REGIONS_PER_COPY && next->to == first->to &&
               next->from == first->from)
            regions[count++] = next++->region;
        device->vk.CmdCopyBuffer(commands, first->from, first->to, count, regions);
    }
}

static vw_result send_uploads(vulkan_device *device)
{
    vulkan_queue *queue = &device->transfers[device->submitted % device->transfer_count];
    const vulkan_commands *commands = &queue->commands[vulkan_slot(device)];
    uint64_t number = device->submitted + 1;
    const vulkan_semaphores none = {0};
    const vulkan_semaphores done = {
        .handles.items = &queue->timeline, .values.items = &number, .count = 1};
    TRY(open_commands(device, commands));
    record_uploads(device, commands->buffer);
    TRY(send(device, queue->handle, commands->buffer, &none, &done, VK_NULL_HANDLE));
    vulkan_add_semaphore(device, &device->waits, queue->timeline, number);
    device->transferred = number;
    return VW_OK;
}

void vulkan_flush_uploads(vulkan_device *device)
{
    if (!device->uploads.count)
        return;
    VkDeviceSize bytes = 0;
    ARRAY_EACH (upload, device->uploads)
        bytes += upload->region.size;
    if (device->transfer_count && bytes >= TRANSFER_QUEUE_BYTES &&
        device->transferred <= device->submitted) {
        vulkan_note(device, send_uploads(device));
    } else {
        record_uploads(device, device->commands);
        vulkan_publish_copies(device, VULKAN_SHADER_PIPELINE_STAGES, VK_ACCESS_SHADER_READ_BIT);
    }
    device->uploads.count = 0;
}

static vw_result send_main(vulkan_device *device, VkFence fence)
{
    vulkan_return_images(device);
    return send(device, device->main.handle, device->commands, &device->waits, &device->signals,
                fence);
}

/* A command that failed is left out. The rest still run, so layouts stay as we track them. */
vw_result vulkan_submit(gpu_device *base)
{
    vulkan_device *device = vulkan_device_of(base);
    vulkan_flush_uploads(device);
    vulkan_pass_turns(device);
    device->submitted++;
    TRY(send_main(device, VK_NULL_HANDLE));
    if (device->failure == VW_OK)
        return VW_OK;
    return os_fail(device->failure, "Vulkan ran out of memory while recording commands");
}

vw_result vulkan_wait(gpu_device *base, uint64_t number, uint64_t *finished)
{
    vulkan_device *device = vulkan_device_of(base);
    const vulkan_functions *vk = &device->vk;
    TRY(check_alive(device));
    number = MIN(number, device->submitted);
    if (number > device->finished) {
        const VkSemaphoreWaitInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                          .semaphoreCount = 1,
                                          .pSemaphores = &device->main.timeline,
                                          .pValues = &number};
        TRY(check_or_give_up(device, vk->WaitSemaphores(device->handle, &info, UINT64_MAX),
                             "wait for the GPU"));
    }
    uint64_t value = 0;
    const VkResult result =
        vk->GetSemaphoreCounterValue(device->handle, device->main.timeline, &value);
    /* Some drivers release the waiters of a dead device by signalling the largest value. */
    TRY(check_or_give_up(device, value > device->submitted ? VK_ERROR_DEVICE_LOST : result,
                         "see what the GPU has finished"));
    *finished = device->finished = value;
    return VW_OK;
}

vw_result vulkan_begin_read(vulkan_device *device)
{
    return open_main(device, &device->read_commands);
}

vw_result vulkan_finish_read(vulkan_device *device)
{
    const vulkan_functions *vk = &device->vk;
    const VkFence *fence = &device->read_fence;
    TRY(send_main(device, *fence));
    TRY(check_or_give_up(device, vk->WaitForFences(device->handle, 1, fence, VK_TRUE, UINT64_MAX),
                         "read an image"));
    return check_or_give_up(device, vk->ResetFences(device->handle, 1, fence), "reuse a fence");
}
