#include "gpu/d3d11/private.h"

static HRESULT create_view(d3d11_device *device, gpu_buffer *buffer, int slot)
{
    UINT element_bytes;
    D3D11_SHADER_RESOURCE_VIEW_DESC desc = {.Format = dxgi_buffer_format(slot, &element_bytes),
                                            .ViewDimension = D3D11_SRV_DIMENSION_BUFFER};
    desc.Buffer.NumElements = (UINT)(buffer->bytes / element_bytes);
    return ID3D11Device1_CreateShaderResourceView(device->handle, (ID3D11Resource *)buffer->handle,
                                                  &desc, &buffer->views[slot]);
}

static HRESULT create_handle(d3d11_device *device, gpu_buffer *buffer, gpu_buffer_kind kind)
{
    /* Unlike a dynamic buffer, a staging one can stay mapped while other commands run. */
    const bool upload = kind == GPU_BUFFER_UPLOAD;
    /* write_image() reads it too, and write-only memory can be very slow to read. */
    const bool read = device->base.caps.adapter.kind == VW_ADAPTER_SOFTWARE;
    const UINT access = D3D11_CPU_ACCESS_WRITE | (read ? D3D11_CPU_ACCESS_READ : 0);
    const D3D11_BUFFER_DESC desc = {.ByteWidth = (UINT)buffer->bytes,
                                    .Usage = upload ? D3D11_USAGE_STAGING : D3D11_USAGE_DEFAULT,
                                    .BindFlags = upload ? 0 : D3D11_BIND_SHADER_RESOURCE,
                                    .CPUAccessFlags = upload ? access : 0};
    HRESULT code = ID3D11Device1_CreateBuffer(device->handle, &desc, NULL, &buffer->handle);
    for (int slot = 0; !upload && SUCCEEDED(code) && slot < (int)COUNT_OF(buffer->views); slot++)
        code = create_view(device, buffer, slot);
    return code;
}

vw_result d3d11_buffer_create(gpu_device *base, gpu_buffer_kind kind, size_t bytes, void *memory,
                              gpu_buffer **buffer)
{
    (void)memory;
    d3d11_device *device = d3d11_device_of(base);
    assert(bytes > 0 && bytes % 16 == 0 && bytes <= base->caps.max_buffer_bytes);
    if (kind == GPU_BUFFER_IMPORTED)
        return os_fail(VW_ERROR_UNSUPPORTED, "Direct3D 11 cannot import memory");
    gpu_buffer *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->bytes = bytes;
    const vw_result result =
        D3D11_CHECK(device, create_handle(device, made, kind), "create a buffer");
    if (result == VW_OK)
        *buffer = made;
    else
        d3d11_buffer_destroy(base, made);
    return result;
}

void d3d11_buffer_destroy(gpu_device *base, gpu_buffer *buffer)
{
    (void)base;
    if (!buffer)
        return;
    assert(!buffer->mapped);
    RELEASE(buffer->views[0]);
    RELEASE(buffer->views[1]);
    RELEASE(buffer->handle);
    os_free(buffer);
}

vw_result d3d11_buffer_map(gpu_device *base, gpu_buffer *buffer, void **memory)
{
    d3d11_device *device = d3d11_device_of(base);
    assert(!buffer->mapped && !buffer->views[0]);
    D3D11_MAPPED_SUBRESOURCE mapping;
    TRY(D3D11_CHECK(device,
                    ID3D11DeviceContext1_Map(device->context, (ID3D11Resource *)buffer->handle, 0,
                                             D3D11_MAP_WRITE, 0, &mapping),
                    "map an upload buffer"));
    buffer->mapped = true;
    *memory = mapping.pData;
    return VW_OK;
}

void d3d11_buffer_unmap(gpu_device *base, gpu_buffer *buffer)
{
    assert(buffer->mapped);
    ID3D11DeviceContext1_Unmap(d3d11_device_of(base)->context, (ID3D11Resource *)buffer->handle, 0);
    buffer->mapped = false;
}
