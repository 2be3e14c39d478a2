/* Command queues, and sleeping on their fences. */
#include "gpu/d3d12/private.h"

/* A removal sets every fence, but a wait should not depend on that. */
enum { LOSS_CHECK_MS = 250 };

HRESULT d3d12_queue_create(d3d12_device *device, D3D12_COMMAND_LIST_TYPE type, d3d12_queue *queue)
{
    const D3D12_COMMAND_QUEUE_DESC desc = {.Type = type};
    HRESULT code = ID3D12Device_CreateFence(device->handle, 0, D3D12_FENCE_FLAG_NONE,
                                            &IID_ID3D12Fence, (void **)&queue->fence);
    if (SUCCEEDED(code) && !queue->handle)
        code = ID3D12Device_CreateCommandQueue(device->handle, &desc, &IID_ID3D12CommandQueue,
                                               (void **)&queue->handle);
    for (size_t i = 0; SUCCEEDED(code) && i < GPU_IN_FLIGHT; i++)
        code = ID3D12Device_CreateCommandAllocator(
            device->handle, type, &IID_ID3D12CommandAllocator, (void **)&queue->allocators[i]);
    if (SUCCEEDED(code))
        code =
            ID3D12Device_CreateCommandList(device->handle, 0, type, queue->allocators[0], NULL,
                                           &IID_ID3D12GraphicsCommandList, (void **)&queue->list);
    return FAILED(code) ? code : ID3D12GraphicsCommandList_Close(queue->list);
}

void d3d12_queue_destroy(d3d12_queue *queue)
{
    assert(!queue->open);
    RELEASE(queue->list);
    for (size_t i = 0; i < GPU_IN_FLIGHT; i++)
        RELEASE(queue->allocators[i]);
    RELEASE(queue->fence);
    RELEASE(queue->handle);
}

HRESULT d3d12_break_on(d3d12_device *device, HRESULT code)
{
    if (FAILED(code) && SUCCEEDED(device->broken))
        device->broken = code;
    return code;
}

HRESULT d3d12_queue_open(d3d12_device *device, d3d12_queue *queue)
{
    assert(!queue->open);
    assert(ID3D12Fence_GetCompletedValue(device->direct.fence) >= d3d12_slot_user(device) &&
           "an allocator is reset only when its commands have run");
    ID3D12CommandAllocator *allocator = queue->allocators[d3d12_slot(device)];
    HRESULT code = ID3D12CommandAllocator_Reset(allocator);
    if (SUCCEEDED(code))
        code = ID3D12GraphicsCommandList_Reset(queue->list, allocator, NULL);
    queue->open = SUCCEEDED(code);
    return d3d12_break_on(device, code);
}

HRESULT d3d12_queue_execute(d3d12_device *device, d3d12_queue *queue)
{
    assert(queue->open);
    queue->open = false;
    /* A list that fails to close can never be reset, and its barriers have not happened. */
    const HRESULT code = d3d12_break_on(device, ID3D12GraphicsCommandList_Close(queue->list));
    if (SUCCEEDED(code))
        ID3D12CommandQueue_ExecuteCommandLists(queue->handle, 1,
                                               (ID3D12CommandList **)&queue->list);
    return code;
}

static HRESULT sleep_until(d3d12_device *device, ID3D12Fence *fence, uint64_t wanted,
                           uint64_t *reached)
{
    for (;;) {
        const uint64_t value = ID3D12Fence_GetCompletedValue(fence);
        if (value == UINT64_MAX)
            return DXGI_ERROR_DEVICE_REMOVED;
        *reached = value;
        HRESULT code = ID3D12Device_GetDeviceRemovedReason(device->handle);
        if (FAILED(code) || value >= wanted)
            return code;
        code = ID3D12Fence_SetEventOnCompletion(fence, wanted, device->event);
        if (FAILED(code))
            return code;
        WaitForSingleObject(device->event, LOSS_CHECK_MS);
    }
}

HRESULT d3d12_wait_until_idle(d3d12_device *device)
{
    const HRESULT code =
        ID3D12CommandQueue_Signal(device->direct.handle, device->idle_fence, ++device->idle_value);
    uint64_t reached;
    return FAILED(code) ? code
                        : sleep_until(device, device->idle_fence, device->idle_value, &reached);
}

vw_result d3d12_wait(gpu_device *base, uint64_t number, uint64_t *finished)
{
    d3d12_device *device = d3d12_device_of(base);
    assert(number <= device->submitted);
    *finished = 0;
    /* The caller is about to destroy all that it has, while the GPU itself may still be running. */
    if (FAILED(device->broken)) {
        d3d12_wait_until_idle(device);
        return D3D12_CHECK(device, device->broken, "go on using the command queues");
    }
    return D3D12_CHECK(device, sleep_until(device, device->direct.fence, number, finished),
                       "wait for the GPU");
}
