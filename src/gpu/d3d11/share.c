/* Textures shared with other devices, which take turns by a keyed mutex. */
#include "gpu/d3d11/private.h"

#include <string.h>

/* A new mutex yields only to key 0, so the writer has the first turn. */
enum { WRITER_KEY = 0, READER_KEY = 1 };

UINT d3d11_sharing_flags(vw_sharing sharing)
{
    /* The keyed mutex implies sharing, and excludes D3D11_RESOURCE_MISC_SHARED. */
    if (sharing == VW_SHARING_NONE)
        return 0;
    return D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX |
           (sharing == VW_SHARING_HANDLE ? D3D11_RESOURCE_MISC_SHARED_NTHANDLE : 0);
}

vw_result d3d11_share_adopt(d3d11_device *device, ID3D11Texture2D *texture, gpu_image shape,
                            unsigned views, vw_sharing sharing, gpu_image **image)
{
    gpu_image *made = NULL;
    TRY(d3d11_image_adopt(device, texture, shape, views, &made));
    d3d11_image *ours = d3d11_image_of(made);
    ours->sharing = sharing;
    const vw_result result = D3D11_CHECK(device, QUERY(texture, IDXGIKeyedMutex, &ours->mutex),
                                         "get the shared texture's keyed mutex");
    if (result == VW_OK)
        *image = made;
    else
        d3d11_image_destroy(&device->base, made);
    return result;
}

static HRESULT export_handle(d3d11_image *image, IDXGIResource1 *resource, HANDLE *handle)
{
    if (image->sharing == VW_SHARING_LEGACY_HANDLE)
        return IDXGIResource1_GetSharedHandle(resource, handle);
    if (!image->nt_handle) {
        const HRESULT code = IDXGIResource1_CreateSharedHandle(
            resource, NULL, DXGI_SHARED_RESOURCE_READ | DXGI_SHARED_RESOURCE_WRITE, NULL,
            &image->nt_handle);
        if (FAILED(code)) {
            image->nt_handle = NULL;
            return code;
        }
    }
    if (!DuplicateHandle(GetCurrentProcess(), image->nt_handle, GetCurrentProcess(), handle, 0,
                         FALSE, DUPLICATE_SAME_ACCESS))
        return HRESULT_FROM_WIN32(GetLastError());
    return S_OK;
}

vw_result d3d11_image_export(gpu_device *base, gpu_image *image, vw_shared_texture *shared)
{
    d3d11_device *device = d3d11_device_of(base);
    d3d11_image *ours = d3d11_image_of(image);
    assert(ours->sharing != VW_SHARING_NONE);
    IDXGIResource1 *resource = NULL;
    HANDLE handle = NULL;
    HRESULT code = QUERY(ours->handle, IDXGIResource1, &resource);
    if (SUCCEEDED(code))
        code = export_handle(ours, resource, &handle);
    RELEASE(resource);
    TRY(D3D11_CHECK(device, code, "get a handle to the shared texture"));
    *shared = (vw_shared_texture){.handle = (intptr_t)handle,
                                  .semaphore = -1,
                                  .lifeline = -1,
                                  .width = image->width,
                                  .height = image->height,
                                  .pixels = (vw_pixels)image->format,
                                  .legacy = ours->sharing == VW_SHARING_LEGACY_HANDLE};
    memcpy(shared->adapter, &device->luid, sizeof device->luid);
    return VW_OK;
}

static vw_result open_texture(d3d11_device *device, const vw_shared_texture *shared,
                              ID3D11Texture2D **texture)
{
    /* A host that fills the struct in itself need not know the adapter. */
    uint64_t luid;
    memcpy(&luid, shared->adapter, sizeof luid);
    if (luid && luid != device->luid)
        return os_fail(VW_ERROR_UNSUPPORTED, "the shared texture is on another adapter than %s",
                       device->base.caps.adapter.name);
    HANDLE handle = (HANDLE)(intptr_t)shared->handle;
    const HRESULT code =
        shared->legacy ? ID3D11Device1_OpenSharedResource(device->handle, handle,
                                                          &IID_ID3D11Texture2D, (void **)texture)
                       : ID3D11Device1_OpenSharedResource1(device->handle, handle,
                                                           &IID_ID3D11Texture2D, (void **)texture);
    return D3D11_CHECK(device, code,
                       shared->legacy ? "open the shared texture's legacy handle"
                                      : "open the shared texture's NT handle");
}

vw_result d3d11_image_open(gpu_device *base, const vw_shared_texture *shared, gpu_image **image)
{
    d3d11_device *device = d3d11_device_of(base);
    ID3D11Texture2D *texture = NULL;
    TRY(open_texture(device, shared, &texture));
    const vw_texture claim = {.width = shared->width, .height = shared->height};
    const gpu_image shape = {shared->width, shared->height, (gpu_format)shared->pixels, false};
    const vw_result checked = d3d11_image_check(device, texture, &claim, shape.format, false);
    if (checked != VW_OK) {
        RELEASE(texture);
        return checked;
    }
    return d3d11_share_adopt(device, texture, shape, 0, VW_SHARING_NONE, image);
}

vw_result d3d11_image_take_turn(gpu_device *base, gpu_image *image, gpu_role role)
{
    d3d11_device *device = d3d11_device_of(base);
    d3d11_image *ours = d3d11_image_of(image);
    assert(ours->mutex && !device->entered);
    /* The mutex is not recursive. */
    if (ours->has_turn)
        return VW_OK;
    const HRESULT code =
        IDXGIKeyedMutex_AcquireSync(ours->mutex, role == GPU_WRITER ? WRITER_KEY : READER_KEY, 0);
    /* These two pass for successes, but give no ownership. */
    if (code == (HRESULT)WAIT_TIMEOUT)
        return os_fail(VW_ERROR_TIMEOUT, "the other side holds the shared texture");
    if (code == (HRESULT)WAIT_ABANDONED)
        return os_fail(VW_ERROR_PEER_GONE, "the other side died while it held the shared texture");
    TRY(D3D11_CHECK(device, code == S_OK || FAILED(code) ? code : E_FAIL,
                    "acquire the shared texture"));
    ours->has_turn = true;
    ours->next_key = role == GPU_WRITER ? READER_KEY : WRITER_KEY;
    ours->next_turn = device->turns;
    device->turns = ours;
    return VW_OK;
}

/* A failure here means a lost device or a dead peer, which the next call on either reports. */
static void pass_turn(d3d11_image **link)
{
    d3d11_image *image = *link;
    IDXGIKeyedMutex_ReleaseSync(image->mutex, image->next_key);
    image->has_turn = false;
    *link = image->next_turn;
}

void d3d11_pass_turns(d3d11_device *device)
{
    while (device->turns)
        pass_turn(&device->turns);
}

void d3d11_share_stop(d3d11_device *device, d3d11_image *image)
{
    d3d11_image **link = &device->turns;
    while (*link && *link != image)
        link = &(*link)->next_turn;
    if (*link)
        pass_turn(link);
    RELEASE(image->mutex);
    if (image->nt_handle)
        CloseHandle(image->nt_handle);
}
