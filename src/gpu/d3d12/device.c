#include "gpu/d3d12/private.h"

HRESULT d3d12_removal(gpu_device *base)
{
    const d3d12_device *device = d3d12_device_of(base);
    const HRESULT reason = ID3D12Device_GetDeviceRemovedReason(device->handle);
    return FAILED(reason) ? reason : device->broken;
}

bool d3d12_owns(const d3d12_device *device, ID3D12DeviceChild *object)
{
    ID3D12Device *owner = NULL;
    const bool ours =
        SUCCEEDED(ID3D12DeviceChild_GetDevice(object, &IID_ID3D12Device, (void **)&owner)) &&
        dxgi_same_object(owner, device->handle);
    RELEASE(owner);
    return ours;
}

void d3d12_report_messages(d3d12_device *device)
{
    ID3D12InfoQueue *queue = device->messages;
    if (!queue)
        return;
    for (UINT64 i = 0; i < ID3D12InfoQueue_GetNumStoredMessages(queue); i++) {
        SIZE_T bytes = 0;
        ID3D12InfoQueue_GetMessage(queue, i, NULL, &bytes);
        D3D12_MESSAGE *message = os_alloc(bytes);
        /* Our textures are cleared to any colour, so none names one in advance. */
        if (message && SUCCEEDED(ID3D12InfoQueue_GetMessage(queue, i, message, &bytes)) &&
            message->ID != D3D12_MESSAGE_ID_CLEARRENDERTARGETVIEW_MISMATCHINGCLEARVALUE)
            dxgi_log_validation(&device->log, message->Severity, message->pDescription);
        os_free(message);
    }
    ID3D12InfoQueue_ClearStoredMessages(queue);
}

static HRESULT create_queues(d3d12_device *device)
{
    device->event = CreateEventW(NULL, FALSE, FALSE, NULL);
    if (!device->event)
        return E_OUTOFMEMORY;
    HRESULT code = ID3D12Device_CreateFence(device->handle, 0, D3D12_FENCE_FLAG_NONE,
                                            &IID_ID3D12Fence, (void **)&device->idle_fence);
    if (SUCCEEDED(code))
        code = d3d12_queue_create(device, D3D12_COMMAND_LIST_TYPE_DIRECT, &device->direct);
    if (SUCCEEDED(code))
        code = d3d12_queue_create(device, D3D12_COMMAND_LIST_TYPE_COPY, &device->copy);
    return code;
}

static void fill_caps(d3d12_device *device)
{
    gpu_caps *caps = &device->base.caps;
    caps->native = (vw_device){.device = device->handle, .queue = device->direct.handle};
    caps->compute = true;
    caps->one_per_process = true;
    caps->max_buffer_bytes = DXGI_MAX_BUFFER_BYTES;
    caps->max_image_size = D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION;
}

static vw_result set_up(d3d12_device *device, const gpu_device_desc *desc)
{
    TRY(d3d12_open_handle(desc, device));
    if (desc->debug && FAILED(QUERY(device->handle, ID3D12InfoQueue, &device->messages)))
        os_log(&device->log, VW_LOG_INFO, "this Direct3D 12 device has no debug layer");
    TRY(D3D12_CHECK(device, create_queues(device), "create the command queues"));
    TRY(D3D12_CHECK(device, d3d12_descriptors_create(device), "create a descriptor heap"));
    TRY(d3d12_root_signature_create(device));
    fill_caps(device);
    return VW_OK;
}

vw_result d3d12_device_create(const gpu_device_desc *desc, gpu_device **device)
{
    d3d12_device *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->base.api = &gpu_d3d12;
    made->log = desc->log;
    const vw_result result = set_up(made, desc);
    if (result != VW_OK) {
        d3d12_device_destroy(&made->base);
        return result;
    }
    *device = &made->base;
    return VW_OK;
}

void d3d12_device_destroy(gpu_device *base)
{
    d3d12_device *device = d3d12_device_of(base);
    if (!device)
        return;
    if (device->submitted)
        d3d12_wait_until_idle(device);
    RELEASE(device->root_signature);
    d3d12_descriptors_destroy(&device->descriptors);
    d3d12_queue_destroy(&device->copy);
    d3d12_queue_destroy(&device->direct);
    RELEASE(device->idle_fence);
    if (device->event)
        CloseHandle(device->event);
    d3d12_report_messages(device);
    RELEASE(device->messages);
    RELEASE(device->handle);
    os_free(device);
}
