/* Lets the host draw a layer with Direct2D, straight into its texture. */
#include "gpu/d3d11/private.h"

/* With one factory and one device, the host's brushes and bitmaps serve every layer. The factory is
 * single-threaded: its lock would have to be held around all of our own calls. */
static HRESULT create_target(d3d11_device *device, d3d11_image *image)
{
    const D2D1_RENDER_TARGET_PROPERTIES properties = {
        .pixelFormat = {DXGI_FORMAT_B8G8R8A8_UNORM, D2D1_ALPHA_MODE_PREMULTIPLIED},
        .dpiX = USER_DEFAULT_SCREEN_DPI,
        .dpiY = USER_DEFAULT_SCREEN_DPI};
    HRESULT code = S_OK;
    if (!device->direct2d)
        code = D2D1CreateFactory(D2D1_FACTORY_TYPE_SINGLE_THREADED, &IID_ID2D1Factory, NULL,
                                 (void **)&device->direct2d);
    IDXGISurface *surface = NULL;
    if (SUCCEEDED(code))
        code = QUERY(image->handle, IDXGISurface, &surface);
    if (SUCCEEDED(code))
        code = ID2D1Factory_CreateDxgiSurfaceRenderTarget(device->direct2d, surface, &properties,
                                                          &image->direct2d);
    RELEASE(surface);
    return code;
}

static bool succeeded(d3d11_device *device, HRESULT code, const char *action)
{
    if (D3D11_CHECK(device, code, action) == VW_OK)
        return true;
    os_log(&device->log, VW_LOG_WARNING, "%s", vw_last_error());
    return false;
}

ID2D1RenderTarget *d3d11_direct2d_begin(d3d11_device *device, d3d11_image *image)
{
    assert(image->base.format == GPU_FORMAT_BGRA8);
    if (!image->direct2d &&
        !succeeded(device, create_target(device, image),
                   "start Direct2D, which needs a device with D3D11_CREATE_DEVICE_BGRA_SUPPORT"))
        return NULL;
    const D2D1_MATRIX_3X2_F identity = {._11 = 1, ._22 = 1};
    ID2D1RenderTarget_BeginDraw(image->direct2d);
    ID2D1RenderTarget_SetTransform(image->direct2d, &identity);
    return image->direct2d;
}

/* A mistake in the host's drawing spoils only its layer, and submit() notices a lost device. */
void d3d11_direct2d_end(d3d11_device *device, d3d11_image *image)
{
    if (!succeeded(device, ID2D1RenderTarget_EndDraw(image->direct2d, NULL, NULL),
                   "finish a layer's Direct2D drawing"))
        RELEASE(image->direct2d);
}
