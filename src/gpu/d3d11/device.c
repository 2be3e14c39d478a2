#include "gpu/d3d11/private.h"

HRESULT d3d11_removal(gpu_device *device)
{
    return ID3D11Device1_GetDeviceRemovedReason(d3d11_device_of(device)->handle);
}

void d3d11_lock(d3d11_device *device)
{
    if (device->lock)
        ID3D10Multithread_Enter(device->lock);
}

void d3d11_unlock(d3d11_device *device)
{
    if (device->lock)
        ID3D10Multithread_Leave(device->lock);
}

void d3d11_enter(d3d11_device *device)
{
    assert(!device->entered);
    device->entered = true;
    d3d11_lock(device);
    ID3D11DeviceContext1_SwapDeviceContextState(device->context, device->our_state,
                                                &device->host_state);
}

void d3d11_leave(d3d11_device *device)
{
    assert(device->entered);
    /* A binding is a reference, and one to a back buffer would keep it from being resized. */
    ID3D11DeviceContext1_ClearState(device->context);
    ID3D11DeviceContext1_SwapDeviceContextState(device->context, device->host_state, NULL);
    RELEASE(device->host_state);
    d3d11_unlock(device);
    device->entered = false;
}

void d3d11_report_messages(d3d11_device *device)
{
    ID3D11InfoQueue *queue = device->messages;
    if (!queue)
        return;
    for (UINT64 i = 0; i < ID3D11InfoQueue_GetNumStoredMessages(queue); i++) {
        SIZE_T bytes = 0;
        ID3D11InfoQueue_GetMessage(queue, i, NULL, &bytes);
        D3D11_MESSAGE *message = os_alloc(bytes);
        if (message && SUCCEEDED(ID3D11InfoQueue_GetMessage(queue, i, message, &bytes)))
            dxgi_log_validation(&device->log, message->Severity, message->pDescription);
        os_free(message);
    }
    ID3D11InfoQueue_ClearStoredMessages(queue);
}

static vw_result create_context_state(d3d11_device *device)
{
    const D3D_FEATURE_LEVEL level = ID3D11Device1_GetFeatureLevel(device->handle);
    const bool single_threaded =
        ID3D11Device1_GetCreationFlags(device->handle) & D3D11_CREATE_DEVICE_SINGLETHREADED;
    const UINT flags = single_threaded ? D3D11_1_CREATE_DEVICE_CONTEXT_STATE_SINGLETHREADED : 0;
    return D3D11_CHECK(device,
                       ID3D11Device1_CreateDeviceContextState(device->handle, flags, &level, 1,
                                                              D3D11_SDK_VERSION, &IID_ID3D11Device,
                                                              NULL, &device->our_state),
                       "create a context state");
}

static vw_result create_fixed_state(d3d11_device *device)
{
    const D3D11_BUFFER_DESC constants = {.ByteWidth = GPU_CONSTANT_WORDS * sizeof(uint32_t),
                                         .Usage = D3D11_USAGE_DYNAMIC,
                                         .BindFlags = D3D11_BIND_CONSTANT_BUFFER,
                                         .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE};
    const D3D11_RASTERIZER_DESC rasterizer = {
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_NONE, .DepthClipEnable = TRUE};
    const D3D11_BLEND_DESC blend = {
        .RenderTarget[0] = {.BlendEnable = TRUE,
                            .SrcBlend = D3D11_BLEND_ONE,
                            .DestBlend = D3D11_BLEND_INV_SRC_ALPHA,
                            .BlendOp = D3D11_BLEND_OP_ADD,
                            .SrcBlendAlpha = D3D11_BLEND_ONE,
                            .DestBlendAlpha = D3D11_BLEND_INV_SRC_ALPHA,
                            .BlendOpAlpha = D3D11_BLEND_OP_ADD,
                            .RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL}};
    HRESULT code = ID3D11Device1_CreateBuffer(device->handle, &constants, NULL, &device->constants);
    if (SUCCEEDED(code))
        code =
            ID3D11Device1_CreateRasterizerState(device->handle, &rasterizer, &device->rasterizer);
    if (SUCCEEDED(code))
        code = ID3D11Device1_CreateBlendState(device->handle, &blend, &device->source_over);
    return D3D11_CHECK(device, code, "create the pipelines' state");
}

static bool has_planar_images(const d3d11_device *device)
{
    UINT support = 0;
    ID3D11Device1_CheckFormatSupport(device->handle, DXGI_FORMAT_NV12, &support);
    const UINT needed = D3D11_FORMAT_SUPPORT_TEXTURE2D | D3D11_FORMAT_SUPPORT_SHADER_SAMPLE;
    return (support & needed) == needed;
}

static void fill_caps(d3d11_device *device, const gpu_device_desc *desc)
{
    const bool level_11 = ID3D11Device1_GetFeatureLevel(device->handle) >= D3D_FEATURE_LEVEL_11_0 &&
                          !desc->feature_level_10;
    gpu_caps *caps = &device->base.caps;
    caps->native.device = desc->host.device ? desc->host.device : device->handle;
    caps->compute = level_11;
    caps->planar_images = has_planar_images(device);
    caps->sharing = true;
    caps->max_buffer_bytes = DXGI_MAX_BUFFER_BYTES;
    caps->max_image_size =
        level_11 ? D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION : D3D10_REQ_TEXTURE2D_U_OR_V_DIMENSION;
}

static vw_result set_up(d3d11_device *device, const gpu_device_desc *desc)
{
    TRY(d3d11_open_handle(desc, device));
    ID3D11Device1_GetImmediateContext1(device->handle, &device->context);
    /* Decoders use the wall's device from their own threads. */
    if (SUCCEEDED(QUERY(device->context, ID3D10Multithread, &device->lock)) && !desc->host.device)
        ID3D10Multithread_SetMultithreadProtected(device->lock, TRUE);
    if (desc->debug && FAILED(QUERY(device->handle, ID3D11InfoQueue, &device->messages)))
        os_log(&device->log, VW_LOG_INFO, "this Direct3D 11 device has no debug layer");
    TRY(create_context_state(device));
    TRY(create_fixed_state(device));
    TRY(d3d11_progress_create(device));
    fill_caps(device, desc);
    return VW_OK;
}

vw_result d3d11_device_create(const gpu_device_desc *desc, gpu_device **device)
{
    d3d11_device *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->base.api = &gpu_d3d11;
    made->log = desc->log;
    const vw_result result = set_up(made, desc);
    if (result == VW_OK)
        *device = &made->base;
    else
        d3d11_device_destroy(&made->base);
    return result;
}

void d3d11_device_destroy(gpu_device *base)
{
    d3d11_device *device = d3d11_device_of(base);
    if (!device)
        return;
    assert(!device->entered && !device->turns);
    d3d11_progress_destroy(&device->progress);
    RELEASE(device->direct2d);
    RELEASE(device->source_over);
    RELEASE(device->rasterizer);
    RELEASE(device->constants);
    RELEASE(device->our_state);
    /* Direct3D 11 destroys objects only at a flush, and others may keep the device alive. */
    if (device->context)
        ID3D11DeviceContext1_Flush(device->context);
    d3d11_report_messages(device);
    RELEASE(device->messages);
    RELEASE(device->lock);
    RELEASE(device->context);
    RELEASE(device->factory);
    RELEASE(device->handle);
    os_free(device);
}
