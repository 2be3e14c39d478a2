/* Gets an ID3D12Device: the host's, or the process's one for an adapter. */
#include "gpu/d3d12/private.h"

/* An adapter whose removed device someone still holds stays listed: it will work again. */
static bool has_driver(IDXGIAdapter1 *adapter, const void *user)
{
    const d3d12_library *library = user;
    return library->create_device((IUnknown *)adapter, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device,
                                  NULL) != DXGI_ERROR_UNSUPPORTED;
}

vw_result d3d12_list_adapters(vw_adapter adapters[GPU_MAX_ADAPTERS], int32_t *count)
{
    d3d12_library library;
    TRY(d3d12_load_library(&library));
    return dxgi_list_adapters(has_driver, &library, adapters, count);
}

/* Turning the layer on removes every device that the process has, so it is tried only before our
 * first. */
static void prepare_debug_layer(const d3d12_library *library, bool wanted)
{
    static LONG had_device;
    ID3D12Debug *debug = NULL;
    if (!InterlockedExchange(&had_device, 1) && wanted &&
        SUCCEEDED(library->get_debug_interface(&IID_ID3D12Debug, (void **)&debug)))
        ID3D12Debug_EnableDebugLayer(debug);
    RELEASE(debug);
}

static vw_result create_handle(const gpu_device_desc *desc, d3d12_device *device)
{
    IDXGIAdapter1 *adapter = NULL;
    TRY(dxgi_open_adapter(desc->adapter, &adapter));
    device->base.caps.adapter = desc->adapter == DXGI_WARP_ID
                                    ? dxgi_describe_warp()
                                    : dxgi_describe_adapter((IDXGIAdapter *)adapter);
    prepare_debug_layer(&device->library, desc->debug);
    const HRESULT code = device->library.create_device((IUnknown *)adapter, D3D_FEATURE_LEVEL_11_0,
                                                       &IID_ID3D12Device, (void **)&device->handle);
    RELEASE(adapter);
    return DXGI_CHECK(code, S_OK, "create a Direct3D 12 device");
}

/* MinGW's macros do not work for methods that return a struct, hence lpVtbl here and elsewhere. */
static vw_adapter identify_adapter(ID3D12Device *handle)
{
    LUID luid;
    handle->lpVtbl->GetAdapterLuid(handle, &luid);
    IDXGIAdapter1 *adapter = NULL;
    /* Of the adapters that work, only WARP is not found by its LUID. */
    if (dxgi_open_adapter(dxgi_luid_number(luid), &adapter) != VW_OK)
        return dxgi_describe_warp();
    const vw_adapter described = dxgi_describe_adapter((IDXGIAdapter *)adapter);
    RELEASE(adapter);
    return described;
}

static vw_result adopt_host_queue(d3d12_device *device, void *queue)
{
    REQUIRE(queue && SUCCEEDED(QUERY(queue, ID3D12CommandQueue, &device->direct.handle)),
            "the device's queue is not an ID3D12CommandQueue");
    ID3D12CommandQueue *handle = device->direct.handle;
    D3D12_COMMAND_QUEUE_DESC desc;
    handle->lpVtbl->GetDesc(handle, &desc);
    REQUIRE(desc.Type == D3D12_COMMAND_LIST_TYPE_DIRECT, "the device's queue is not a direct one");
    REQUIRE(d3d12_owns(device, (ID3D12DeviceChild *)handle), "the queue belongs to another device");
    return VW_OK;
}

vw_result d3d12_open_handle(const gpu_device_desc *desc, d3d12_device *device)
{
    TRY(d3d12_load_library(&device->library));
    if (!desc->host.device)
        return create_handle(desc, device);
    REQUIRE(SUCCEEDED(QUERY(desc->host.device, ID3D12Device, &device->handle)),
            "the device is not an ID3D12Device");
    device->base.caps.adapter = identify_adapter(device->handle);
    return adopt_host_queue(device, desc->host.queue);
}
