#include "gpu/d3d11/private.h"

static HRESULT create_plane_view(d3d11_device *device, d3d11_image *image, int plane)
{
    /* Direct3D 11 tells the plane from the view's format. */
    const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {.Format =
                                                      dxgi_view_format(image->base.format, plane),
                                                  .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2D,
                                                  .Texture2D.MipLevels = 1};
    return ID3D11Device1_CreateShaderResourceView(device->handle, (ID3D11Resource *)image->handle,
                                                  &desc, &image->planes[plane]);
}

static HRESULT create_views(d3d11_device *device, d3d11_image *image, unsigned views)
{
    ID3D11Resource *resource = (ID3D11Resource *)image->handle;
    const D3D11_RENDER_TARGET_VIEW_DESC target = {.Format = dxgi_format(image->base.format),
                                                  .ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2D};
    HRESULT code = S_OK;
    if (views & VIEW_SAMPLED)
        code = create_plane_view(device, image, 0);
    if (SUCCEEDED(code) && views & VIEW_SAMPLED && dxgi_is_planar(image->base.format))
        code = create_plane_view(device, image, 1);
    if (SUCCEEDED(code) && views & VIEW_TARGET)
        code =
            ID3D11Device1_CreateRenderTargetView(device->handle, resource, &target, &image->target);
    if (SUCCEEDED(code) && views & VIEW_STORAGE)
        code = ID3D11Device1_CreateUnorderedAccessView(device->handle, resource, NULL,
                                                       &image->storage);
    return code;
}

vw_result d3d11_image_adopt(d3d11_device *device, ID3D11Texture2D *texture, gpu_image shape,
                            unsigned views, gpu_image **image)
{
    d3d11_image *made = os_alloc(sizeof *made);
    if (!made) {
        RELEASE(texture);
        return VW_ERROR_MEMORY;
    }
    made->base = shape;
    made->handle = texture;
    const vw_result result =
        D3D11_CHECK(device, create_views(device, made, views), "create a view of a texture");
    if (result == VW_OK)
        *image = &made->base;
    else
        d3d11_image_destroy(&device->base, &made->base);
    return result;
}

static D3D11_TEXTURE2D_DESC plain_texture(const gpu_image *shape)
{
    return (D3D11_TEXTURE2D_DESC){.Width = (UINT)shape->width,
                                  .Height = (UINT)shape->height,
                                  .MipLevels = 1,
                                  .ArraySize = 1,
                                  .Format = dxgi_format(shape->format),
                                  .SampleDesc.Count = 1};
}

vw_result d3d11_image_create(gpu_device *base, const gpu_image_desc *desc, gpu_image **image)
{
    d3d11_device *device = d3d11_device_of(base);
    dxgi_assert_allowed(&base->caps, desc);
    const gpu_image shape = {desc->width, desc->height, desc->format, .copy_target = true};
    const bool drawable = !dxgi_is_planar(desc->format);
    D3D11_TEXTURE2D_DESC texture_desc = plain_texture(&shape);
    texture_desc.BindFlags = D3D11_BIND_SHADER_RESOURCE |
                             (drawable ? D3D11_BIND_RENDER_TARGET : 0) |
                             (desc->storage ? D3D11_BIND_UNORDERED_ACCESS : 0);
    texture_desc.MiscFlags = d3d11_sharing_flags(desc->sharing);
    ID3D11Texture2D *texture = NULL;
    TRY(D3D11_CHECK(device,
                    ID3D11Device1_CreateTexture2D(device->handle, &texture_desc, NULL, &texture),
                    desc->sharing ? "create a shared texture" : "create a texture"));
    const unsigned views =
        VIEW_SAMPLED | (drawable ? VIEW_TARGET : 0) | (desc->storage ? VIEW_STORAGE : 0);
    if (desc->sharing)
        return d3d11_share_adopt(device, texture, shape, views, desc->sharing, image);
    return d3d11_image_adopt(device, texture, shape, views, image);
}

vw_result d3d11_image_check(d3d11_device *device, ID3D11Texture2D *texture, const vw_texture *claim,
                            gpu_format format, bool as_target)
{
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc(texture, &desc);
    ID3D11Device *owner = NULL;
    ID3D11Texture2D_GetDevice(texture, &owner);
    const dxgi_texture_facts facts = {.width = desc.Width,
                                      .height = desc.Height,
                                      .slices = desc.ArraySize,
                                      .levels = desc.MipLevels,
                                      .samples = desc.SampleDesc.Count,
                                      .format = desc.Format,
                                      .on_this_device = dxgi_same_object(owner, device->handle),
                                      .render_target = desc.BindFlags & D3D11_BIND_RENDER_TARGET};
    RELEASE(owner);
    return dxgi_check_texture(&facts, claim, format, as_target);
}

vw_result d3d11_image_wrap(gpu_device *base, const vw_texture *texture, gpu_format format,
                           bool as_target, gpu_image **image)
{
    d3d11_device *device = d3d11_device_of(base);
    ID3D11Texture2D *handle = NULL;
    REQUIRE(texture->handle &&
                SUCCEEDED(QUERY((uintptr_t)texture->handle, ID3D11Texture2D, &handle)),
            "the texture's handle is not an ID3D11Texture2D");
    const vw_result checked = d3d11_image_check(device, handle, texture, format, as_target);
    if (checked != VW_OK) {
        RELEASE(handle);
        return checked;
    }
    /* A source gets no view: shaders may not read the arrays that decoders write. */
    const gpu_image shape = {texture->width, texture->height, format, .copy_target = as_target};
    TRY(d3d11_image_adopt(device, handle, shape, as_target ? VIEW_TARGET : 0, image));
    d3d11_image_of(*image)->subresource = texture->slice;
    return VW_OK;
}

void d3d11_image_destroy(gpu_device *base, gpu_image *image)
{
    d3d11_image *ours = d3d11_image_of(image);
    if (!ours)
        return;
    d3d11_share_stop(d3d11_device_of(base), ours);
    RELEASE(ours->direct2d);
    RELEASE(ours->storage);
    RELEASE(ours->target);
    RELEASE(ours->planes[0]);
    RELEASE(ours->planes[1]);
    RELEASE(ours->handle);
    os_free(ours);
}

static HRESULT read_through(d3d11_device *device, d3d11_image *staging, gpu_image *image,
                            void *pixels)
{
    d3d11_enter(device);
    d3d11_copy_image(&device->base, &staging->base, image);
    d3d11_leave(device);
    ID3D11Resource *resource = (ID3D11Resource *)staging->handle;
    D3D11_MAPPED_SUBRESOURCE mapping;
    const HRESULT code =
        ID3D11DeviceContext1_Map(device->context, resource, 0, D3D11_MAP_READ, 0, &mapping);
    if (FAILED(code))
        return code;
    dxgi_read_rows(image, mapping.pData, mapping.RowPitch, pixels);
    ID3D11DeviceContext1_Unmap(device->context, resource, 0);
    return d3d11_removal(&device->base);
}

vw_result d3d11_image_read(gpu_device *base, gpu_image *image, void *pixels)
{
    d3d11_device *device = d3d11_device_of(base);
    D3D11_TEXTURE2D_DESC desc = plain_texture(image);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    d3d11_image staging = {.base = {image->width, image->height, image->format, true}};
    HRESULT code = ID3D11Device1_CreateTexture2D(device->handle, &desc, NULL, &staging.handle);
    if (SUCCEEDED(code))
        code = read_through(device, &staging, image, pixels);
    RELEASE(staging.handle);
    return D3D11_CHECK(device, code, "read a texture back");
}
