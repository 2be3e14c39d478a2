#include "gpu/gpu.h"

const gpu_backend *gpu_backend_get(vw_backend id)
{
    switch (id) {
#ifdef _WIN32
    case VW_BACKEND_AUTO:
    case VW_BACKEND_D3D11:
        return &gpu_d3d11;
    case VW_BACKEND_D3D12:
        return &gpu_d3d12;
#else
    case VW_BACKEND_AUTO:
#endif
    case VW_BACKEND_VULKAN:
        return &gpu_vulkan;
    default:
        return NULL;
    }
}
