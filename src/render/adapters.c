#include "render/internal.h"

#include <string.h>

const char *vw_backend_name(vw_backend backend)
{
    static const char *const names[] = {"auto", "vulkan", "d3d11", "d3d12"};
    return (size_t)backend < COUNT_OF(names) ? names[backend] : NULL;
}

vw_result adapters_backend(vw_backend id, const gpu_backend **api)
{
    REQUIRE_RANGE("backend", id, 0, VW_BACKEND_D3D12);
    *api = gpu_backend_get(id);
    return *api ? VW_OK
                : os_fail(VW_ERROR_UNSUPPORTED, "backend: %s is only on Windows",
                          vw_backend_name(id));
}

static int rank(const vw_adapter *adapter, uint64_t asked)
{
    return adapter->id == asked ? -1 : (int)adapter->kind;
}

/* Among equals the system's order stands. */
static vw_result list_best_first(const gpu_backend *api, uint64_t asked,
                                 vw_adapter adapters[GPU_MAX_ADAPTERS], int32_t *count)
{
    TRY(api->list_adapters(adapters, count));
    for (int32_t i = 1; i < *count; i++) {
        const vw_adapter moved = adapters[i];
        int32_t place = i;
        for (; place > 0 && rank(&adapters[place - 1], asked) > rank(&moved, asked); place--)
            adapters[place] = adapters[place - 1];
        adapters[place] = moved;
    }
    return VW_OK;
}

vw_result adapters_to_try(const gpu_backend *api, uint64_t asked, adapter_choice choice,
                          vw_adapter adapters[GPU_MAX_ADAPTERS], int32_t *count)
{
    TRY(list_best_first(api, asked, adapters, count));
    if (asked && choice == ADAPTER_AS_ASKED) {
        if (!*count || adapters[0].id != asked)
            return os_fail(VW_ERROR_NOT_FOUND, "desc.adapter is %llu, which is no %s adapter here",
                           (unsigned long long)asked, vw_backend_name(api->id));
        *count = 1;
    }
    while (choice == ADAPTER_ANY_GPU && *count &&
           rank(&adapters[*count - 1], asked) == VW_ADAPTER_SOFTWARE)
        *count -= 1;
    return *count ? VW_OK
                  : os_fail(VW_ERROR_UNSUPPORTED, "there is no usable %s adapter",
                            vw_backend_name(api->id));
}

vw_result vw_list_adapters(vw_backend backend, vw_adapter *adapters, int32_t capacity,
                           int32_t *count)
{
    REQUIRE_POINTER(count);
    REQUIRE_RANGE("capacity", capacity, 0, INT32_MAX);
    REQUIRE(adapters || !capacity, "adapters is NULL");
    const gpu_backend *api = NULL;
    TRY(adapters_backend(backend, &api));
    vw_adapter all[GPU_MAX_ADAPTERS];
    int32_t found = 0;
    TRY(list_best_first(api, 0, all, &found));
    if (capacity)
        memcpy(adapters, all, (size_t)MIN(found, capacity) * sizeof *all);
    *count = found;
    return VW_OK;
}
