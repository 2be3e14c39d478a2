#include "gpu/d3d12/private.h"

struct gpu_surface {
    dxgi_chain chain;
    IDXGISwapChain3 *indexed; /* the same chain; tells which buffer is next */
    d3d12_image buffers[DXGI_CHAIN_BUFFERS];
};

/* The queue may still be drawing to them or presenting them. */
static void release_buffers(d3d12_device *device, gpu_surface *surface)
{
    d3d12_wait_until_idle(device);
    /* Windows counts the references to a chain's buffers together, so only the last one tells. */
    ID3D12Resource *last = NULL;
    for (size_t i = 0; i < DXGI_CHAIN_BUFFERS; i++) {
        if (!surface->buffers[i].handle)
            continue;
        RELEASE(last);
        last = surface->buffers[i].handle;
        surface->buffers[i].handle = NULL;
    }
    dxgi_release_back_buffer(last);
}

static vw_result create_chain(d3d12_device *device, os_window *window, bool tearing,
                              gpu_surface *surface)
{
    const dxgi_presenter presenter = {.source = (IUnknown *)device->direct.handle,
                                      .device = &device->base,
                                      .removal = d3d12_removal};
    IDXGIFactory2 *factory = NULL;
    TRY(dxgi_create_factory(&factory));
    const vw_result result =
        dxgi_chain_create(factory, &presenter, window, tearing, &surface->chain);
    RELEASE(factory);
    TRY(result);
    return D3D12_CHECK(device, QUERY(surface->chain.handle, IDXGISwapChain3, &surface->indexed),
                       "use the swap chain with Direct3D 12");
}

vw_result d3d12_surface_create(gpu_device *base, os_window *window, bool tearing,
                               gpu_surface **surface)
{
    gpu_surface *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    const vw_result result = create_chain(d3d12_device_of(base), window, tearing, made);
    if (result == VW_OK)
        *surface = made;
    else
        d3d12_surface_destroy(base, made);
    return result;
}

void d3d12_surface_destroy(gpu_device *base, gpu_surface *surface)
{
    if (!surface)
        return;
    release_buffers(d3d12_device_of(base), surface);
    RELEASE(surface->indexed);
    dxgi_chain_destroy(&surface->chain);
    os_free(surface);
}

static UINT next_index(const gpu_surface *surface)
{
    return IDXGISwapChain3_GetCurrentBackBufferIndex(surface->indexed);
}

vw_result d3d12_surface_acquire(gpu_device *base, gpu_surface *surface, int32_t width,
                                int32_t height, gpu_image **image)
{
    dxgi_chain *chain = &surface->chain;
    assert(!d3d12_device_of(base)->direct.open);
    TRY(dxgi_chain_wait(chain));
    if (width != chain->width || height != chain->height) {
        release_buffers(d3d12_device_of(base), surface);
        TRY(dxgi_chain_resize(chain, width, height));
    }
    const UINT index = next_index(surface);
    d3d12_image *buffer = &surface->buffers[index];
    if (!buffer->handle) {
        *buffer = (d3d12_image){.base = dxgi_chain_shape(chain),
                                .foreign = true,
                                .state = D3D12_RESOURCE_STATE_PRESENT,
                                .home_state = D3D12_RESOURCE_STATE_PRESENT};
        TRY(dxgi_chain_get_buffer(chain, index, &IID_ID3D12Resource, (void **)&buffer->handle));
    }
    *image = &buffer->base;
    return VW_OK;
}

vw_result d3d12_surface_present(gpu_device *base, gpu_surface *surface, gpu_refresh *latest)
{
    (void)base;
    assert(!d3d12_device_of(base)->direct.open);
    assert(surface->buffers[next_index(surface)].state == D3D12_RESOURCE_STATE_PRESENT);
    return dxgi_chain_present(&surface->chain, latest);
}
