#include "windows/support/d3d12_singleton.h"

#include "gpu/d3d12/private.h"
#include "os/thread.h"

static struct {
    os_mutex mutex;
    d3d12_library real;
    ID3D12Device *device;
    bool retired;
} singleton;

bool is_wine(void)
{
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != NULL;
}

void d3d12_singleton_retire(void)
{
    os_lock(&singleton.mutex);
    singleton.retired = singleton.device != NULL;
    os_unlock(&singleton.mutex);
}

bool d3d12_singleton_is_retired(void)
{
    os_lock(&singleton.mutex);
    const bool retired = singleton.retired;
    os_unlock(&singleton.mutex);
    return retired;
}

static HRESULT ensure_device(IUnknown *adapter, D3D_FEATURE_LEVEL level)
{
    if (singleton.retired) {
        ID3D12Device_AddRef(singleton.device);
        if (dxgi_release(singleton.device) > 1)
            return DXGI_ERROR_DEVICE_REMOVED;
        RELEASE(singleton.device);
        singleton.retired = false;
    }
    if (singleton.device)
        return S_OK;
    return singleton.real.create_device(adapter, level, &IID_ID3D12Device,
                                        (void **)&singleton.device);
}

/* The tests' Wine has one adapter. */
static HRESULT WINAPI create_device(IUnknown *adapter, D3D_FEATURE_LEVEL level, REFIID type,
                                    void **device)
{
    os_lock(&singleton.mutex);
    HRESULT code = ensure_device(adapter, level);
    if (SUCCEEDED(code))
        code = device ? ID3D12Device_QueryInterface(singleton.device, type, device) : S_FALSE;
    os_unlock(&singleton.mutex);
    return code;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(d3d12_load_library) __real_d3d12_load_library, __wrap_d3d12_load_library;

vw_result __wrap_d3d12_load_library(d3d12_library *library)
{
    TRY(__real_d3d12_load_library(library));
    if (!is_wine())
        return VW_OK;
    os_lock(&singleton.mutex);
    singleton.real = *library;
    os_unlock(&singleton.mutex);
    library->create_device = create_device;
    return VW_OK;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
