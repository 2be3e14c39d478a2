#include "gpu/d3d12/private.h"

/* It is never unloaded, as the host may keep objects of the wall's device. */
vw_result d3d12_load_library(d3d12_library *library)
{
    HMODULE module = LoadLibraryExW(L"d3d12.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (!module)
        return os_fail(VW_ERROR_UNSUPPORTED, "cannot load d3d12.dll: Windows error %lu",
                       GetLastError());
    *library = (d3d12_library){OS_FIND_FUNCTION(module, D3D12CreateDevice),
                               OS_FIND_FUNCTION(module, D3D12GetDebugInterface),
                               OS_FIND_FUNCTION(module, D3D12SerializeRootSignature)};
    if (!library->create_device || !library->get_debug_interface ||
        !library->serialize_root_signature)
        return os_fail(VW_ERROR_UNSUPPORTED, "d3d12.dll lacks a function");
    return VW_OK;
}
