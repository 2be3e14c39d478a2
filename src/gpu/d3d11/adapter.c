/* Gets an ID3D11Device: the host's, or a new one on an adapter. */
#include "gpu/d3d11/private.h"

vw_result d3d11_list_adapters(vw_adapter adapters[GPU_MAX_ADAPTERS], int32_t *count)
{
    return dxgi_list_adapters(NULL, NULL, adapters, count);
}

static HRESULT try_flags(IDXGIAdapter1 *adapter, bool level_10, UINT flags, ID3D11Device **handle)
{
    static const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_11_1, D3D_FEATURE_LEVEL_11_0,
                                               D3D_FEATURE_LEVEL_10_1, D3D_FEATURE_LEVEL_10_0};
    const UINT skipped = level_10 ? COUNT_OF(levels) - 1 : 0;
    return D3D11CreateDevice((IDXGIAdapter *)adapter,
                             adapter ? D3D_DRIVER_TYPE_UNKNOWN : D3D_DRIVER_TYPE_WARP, NULL,
                             flags | D3D11_CREATE_DEVICE_BGRA_SUPPORT, levels + skipped,
                             COUNT_OF(levels) - skipped, D3D11_SDK_VERSION, handle, NULL, NULL);
}

/* WARP and old drivers refuse to make a device for video decoding. */
static HRESULT try_video(IDXGIAdapter1 *adapter, bool level_10, UINT flags, ID3D11Device **handle)
{
    const HRESULT code =
        try_flags(adapter, level_10, flags | D3D11_CREATE_DEVICE_VIDEO_SUPPORT, handle);
    return SUCCEEDED(code) ? code : try_flags(adapter, level_10, flags, handle);
}

static vw_result create_handle(const gpu_device_desc *desc, ID3D11Device **handle)
{
    IDXGIAdapter1 *adapter = NULL;
    if (desc->adapter != DXGI_WARP_ID)
        TRY(dxgi_open_adapter(desc->adapter, &adapter));
    HRESULT code = E_FAIL;
    if (desc->debug)
        code = try_video(adapter, desc->feature_level_10, D3D11_CREATE_DEVICE_DEBUG, handle);
    if (FAILED(code))
        code = try_video(adapter, desc->feature_level_10, 0, handle);
    RELEASE(adapter);
    return DXGI_CHECK(code, S_OK, "create a Direct3D 11 device of feature level 10_0 or higher");
}

static vw_result identify_adapter(d3d11_device *device)
{
    IDXGIDevice *dxgi = NULL;
    IDXGIAdapter *adapter = NULL;
    HRESULT code = QUERY(device->handle, IDXGIDevice, &dxgi);
    if (SUCCEEDED(code))
        code = IDXGIDevice_GetAdapter(dxgi, &adapter);
    RELEASE(dxgi);
    TRY(D3D11_CHECK(device, code, "find the device's adapter"));
    DXGI_ADAPTER_DESC desc = {0};
    IDXGIAdapter_GetDesc(adapter, &desc);
    device->luid = dxgi_luid_number(desc.AdapterLuid);
    device->base.caps.adapter = dxgi_describe_adapter(adapter);
    code = IDXGIAdapter_GetParent(adapter, &IID_IDXGIFactory2, (void **)&device->factory);
    RELEASE(adapter);
    return D3D11_CHECK(device, code, "find the device's DXGI factory");
}

vw_result d3d11_open_handle(const gpu_device_desc *desc, d3d11_device *device)
{
    ID3D11Device *handle = desc->host.device;
    if (handle)
        ID3D11Device_AddRef(handle);
    else
        TRY(create_handle(desc, &handle));
    const HRESULT code = QUERY(handle, ID3D11Device1, &device->handle);
    RELEASE(handle);
    REQUIRE(SUCCEEDED(code), "the device is not an ID3D11Device of Direct3D 11.1 or later");
    if (ID3D11Device1_GetFeatureLevel(device->handle) < D3D_FEATURE_LEVEL_10_0)
        return os_fail(VW_ERROR_UNSUPPORTED, "the device's feature level is below 10_0");
    TRY(identify_adapter(device));
    if (!desc->host.device && desc->adapter == DXGI_WARP_ID)
        device->base.caps.adapter = dxgi_describe_warp();
    return VW_OK;
}
