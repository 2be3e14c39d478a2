#include "gpu/d3d11/private.h"

struct gpu_surface {
    dxgi_chain chain;
    gpu_image *back_buffer; /* Direct3D 11 rotates the buffers behind this one texture */
};

static void release_back_buffer(d3d11_device *device, gpu_surface *surface)
{
    if (!surface->back_buffer)
        return;
    ID3D11Texture2D *texture = d3d11_image_of(surface->back_buffer)->handle;
    ID3D11Texture2D_AddRef(texture);
    d3d11_image_destroy(&device->base, surface->back_buffer);
    surface->back_buffer = NULL;
    dxgi_release_back_buffer(texture);
}

static vw_result get_back_buffer(d3d11_device *device, gpu_surface *surface)
{
    ID3D11Texture2D *texture = NULL;
    TRY(dxgi_chain_get_buffer(&surface->chain, 0, &IID_ID3D11Texture2D, (void **)&texture));
    return d3d11_image_adopt(device, texture, dxgi_chain_shape(&surface->chain), VIEW_TARGET,
                             &surface->back_buffer);
}

vw_result d3d11_surface_create(gpu_device *base, os_window *window, bool tearing,
                               gpu_surface **surface)
{
    d3d11_device *device = d3d11_device_of(base);
    const dxgi_presenter presenter = {(IUnknown *)device->handle, base, d3d11_removal};
    gpu_surface *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    const vw_result result =
        dxgi_chain_create(device->factory, &presenter, window, tearing, &made->chain);
    if (result == VW_OK)
        *surface = made;
    else
        os_free(made);
    return result;
}

void d3d11_surface_destroy(gpu_device *base, gpu_surface *surface)
{
    d3d11_device *device = d3d11_device_of(base);
    if (!surface)
        return;
    assert(!device->entered);
    release_back_buffer(device, surface);
    dxgi_chain_destroy(&surface->chain);
    device->dropped_a_chain = true;
    /* Only this really destroys the chain, and frees the window for another. */
    ID3D11DeviceContext1_Flush(device->context);
    os_free(surface);
}

/* Wine goes on reading a destroyed chain, and may drop all drawing, until the next is drawn to. */
static void leave_dropped_chain(d3d11_device *device, gpu_image *back_buffer)
{
    d3d11_lock(device);
    ID3D11DeviceContext1_ClearRenderTargetView(device->context, d3d11_image_of(back_buffer)->target,
                                               ((float[4]){0}));
    d3d11_unlock(device);
    device->dropped_a_chain = false;
}

vw_result d3d11_surface_acquire(gpu_device *base, gpu_surface *surface, int32_t width,
                                int32_t height, gpu_image **image)
{
    d3d11_device *device = d3d11_device_of(base);
    dxgi_chain *chain = &surface->chain;
    assert(!device->entered);
    /* Resizing may discard what is on screen, so it waits until a frame can follow. */
    TRY(dxgi_chain_wait(chain));
    if (width != chain->width || height != chain->height) {
        release_back_buffer(device, surface);
        TRY(dxgi_chain_resize(chain, width, height));
    }
    if (!surface->back_buffer)
        TRY(get_back_buffer(device, surface));
    if (device->dropped_a_chain)
        leave_dropped_chain(device, surface->back_buffer);
    *image = surface->back_buffer;
    return VW_OK;
}

vw_result d3d11_surface_present(gpu_device *base, gpu_surface *surface, gpu_refresh *latest)
{
    /* Present() uses the immediate context, so it is kept apart from the device's other users. */
    d3d11_device *device = d3d11_device_of(base);
    assert(!device->entered);
    d3d11_lock(device);
    const vw_result result = dxgi_chain_present(&surface->chain, latest);
    d3d11_unlock(device);
    return result;
}
