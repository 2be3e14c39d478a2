#include "gpu/dxgi/common.h"

enum { VENDOR_MICROSOFT = 0x1414, DEVICE_BASIC_RENDER = 0x8C, VENDOR_MESA_SOFTWARE = 0x10005 };

/* DXGI does not say which adapters are integrated, but they have little memory of their own. */
static const size_t most_integrated_memory = (size_t)512 << 20;

uint64_t dxgi_luid_number(LUID luid)
{
    return (uint64_t)(uint32_t)luid.HighPart << 32 | luid.LowPart;
}

vw_adapter dxgi_describe_warp(void)
{
    return (vw_adapter){
        .id = DXGI_WARP_ID, .kind = VW_ADAPTER_SOFTWARE, .name = "Microsoft WARP (software)"};
}

vw_adapter dxgi_describe_adapter(IDXGIAdapter *adapter)
{
    DXGI_ADAPTER_DESC desc = {0};
    IDXGIAdapter_GetDesc(adapter, &desc);
    /* Without a display driver it also drives the screen, and then lacks the software flag. */
    if (desc.VendorId == VENDOR_MICROSOFT && desc.DeviceId == DEVICE_BASIC_RENDER)
        return dxgi_describe_warp();
    const bool discrete = desc.DedicatedVideoMemory > most_integrated_memory;
    vw_adapter described = {
        .id = MAX(dxgi_luid_number(desc.AdapterLuid), 1),
        .memory_bytes = discrete ? desc.DedicatedVideoMemory : desc.SharedSystemMemory,
        .kind = discrete ? VW_ADAPTER_DISCRETE : VW_ADAPTER_INTEGRATED,
    };
    if (desc.VendorId == VENDOR_MESA_SOFTWARE)
        described.kind = VW_ADAPTER_SOFTWARE;
    WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, described.name, sizeof described.name - 1,
                        NULL, NULL);
    return described;
}

vw_result dxgi_create_factory(IDXGIFactory2 **factory)
{
    return DXGI_CHECK(CreateDXGIFactory1(&IID_IDXGIFactory2, (void **)factory), S_OK, "start DXGI");
}

vw_result dxgi_list_adapters(bool (*usable)(IDXGIAdapter1 *adapter, const void *user),
                             const void *user, vw_adapter adapters[GPU_MAX_ADAPTERS],
                             int32_t *count)
{
    IDXGIFactory2 *factory = NULL;
    TRY(dxgi_create_factory(&factory));
    *count = 0;
    IDXGIAdapter1 *adapter = NULL;
    for (UINT i = 0;
         i < GPU_MAX_ADAPTERS - 1 && SUCCEEDED(IDXGIFactory2_EnumAdapters1(factory, i, &adapter));
         i++) {
        const vw_adapter described = dxgi_describe_adapter((IDXGIAdapter *)adapter);
        if (described.id != DXGI_WARP_ID && (!usable || usable(adapter, user)))
            adapters[(*count)++] = described;
        RELEASE(adapter);
    }
    /* Direct3D 11 reaches WARP without an adapter; Direct3D 12, which asks, needs one. */
    if (!usable || (dxgi_open_adapter(DXGI_WARP_ID, &adapter) == VW_OK && usable(adapter, user)))
        adapters[(*count)++] = dxgi_describe_warp();
    RELEASE(adapter);
    RELEASE(factory);
    return VW_OK;
}

static IDXGIAdapter1 *find_adapter(IDXGIFactory2 *factory, uint64_t id)
{
    IDXGIAdapter1 *adapter = NULL;
    for (UINT i = 0; SUCCEEDED(IDXGIFactory2_EnumAdapters1(factory, i, &adapter)); i++) {
        if (dxgi_describe_adapter((IDXGIAdapter *)adapter).id == id)
            return adapter;
        RELEASE(adapter);
    }
    return NULL;
}

vw_result dxgi_open_adapter(uint64_t id, IDXGIAdapter1 **adapter)
{
    IDXGIFactory2 *factory = NULL;
    TRY(dxgi_create_factory(&factory));
    *adapter = find_adapter(factory, id);
    IDXGIFactory4 *newer = NULL;
    if (!*adapter && id == DXGI_WARP_ID && SUCCEEDED(QUERY(factory, IDXGIFactory4, &newer)))
        IDXGIFactory4_EnumWarpAdapter(newer, &IID_IDXGIAdapter1, (void **)adapter);
    RELEASE(newer);
    RELEASE(factory);
    if (!*adapter)
        return os_fail(VW_ERROR_NOT_FOUND, "there is no adapter with the id %llu",
                       (unsigned long long)id);
    return VW_OK;
}
