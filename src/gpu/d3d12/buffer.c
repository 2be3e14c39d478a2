#include "gpu/d3d12/private.h"

HRESULT d3d12_create_buffer_resource(d3d12_device *device, D3D12_HEAP_TYPE heap, size_t bytes,
                                     ID3D12Resource **resource)
{
    /* Each kind of heap dictates the first state. */
    static const D3D12_RESOURCE_STATES states[] = {
        [D3D12_HEAP_TYPE_DEFAULT] = D3D12_RESOURCE_STATE_COMMON,
        [D3D12_HEAP_TYPE_UPLOAD] = D3D12_RESOURCE_STATE_GENERIC_READ,
        [D3D12_HEAP_TYPE_READBACK] = D3D12_RESOURCE_STATE_COPY_DEST};
    const D3D12_HEAP_PROPERTIES properties = {.Type = heap};
    const D3D12_RESOURCE_DESC desc = {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                      .Width = bytes,
                                      .Height = 1,
                                      .DepthOrArraySize = 1,
                                      .MipLevels = 1,
                                      .SampleDesc.Count = 1,
                                      .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
    return ID3D12Device_CreateCommittedResource(device->handle, &properties, D3D12_HEAP_FLAG_NONE,
                                                &desc, states[heap], NULL, &IID_ID3D12Resource,
                                                (void **)resource);
}

static HRESULT create_handle(d3d12_device *device, gpu_buffer *buffer, bool upload)
{
    const HRESULT code = d3d12_create_buffer_resource(
        device, upload ? D3D12_HEAP_TYPE_UPLOAD : D3D12_HEAP_TYPE_DEFAULT, buffer->bytes,
        &buffer->handle);
    if (FAILED(code) || !upload)
        return code;
    const D3D12_RANGE nothing_read = {0};
    return ID3D12Resource_Map(buffer->handle, 0, &nothing_read, &buffer->memory);
}

vw_result d3d12_buffer_create(gpu_device *base, gpu_buffer_kind kind, size_t bytes, void *memory,
                              gpu_buffer **buffer)
{
    (void)memory;
    d3d12_device *device = d3d12_device_of(base);
    assert(bytes > 0 && bytes % 16 == 0 && bytes <= base->caps.max_buffer_bytes);
    /* OpenExistingHeapFromAddress() could, but is documented as meant for diagnostics. */
    if (kind == GPU_BUFFER_IMPORTED)
        return os_fail(VW_ERROR_UNSUPPORTED, "the Direct3D 12 back end does not import memory");
    gpu_buffer *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->bytes = bytes;
    const vw_result result = D3D12_CHECK(
        device, create_handle(device, made, kind == GPU_BUFFER_UPLOAD), "create a buffer");
    if (result == VW_OK)
        *buffer = made;
    else
        d3d12_buffer_destroy(base, made);
    return result;
}

void d3d12_buffer_destroy(gpu_device *base, gpu_buffer *buffer)
{
    (void)base;
    if (buffer)
        RELEASE(buffer->handle);
    os_free(buffer);
}

vw_result d3d12_buffer_map(gpu_device *base, gpu_buffer *buffer, void **memory)
{
    (void)base;
    assert(buffer->memory);
    *memory = buffer->memory;
    return VW_OK;
}

/* Upload memory is coherent, so there is nothing to flush. */
void d3d12_buffer_unmap(gpu_device *base, gpu_buffer *buffer)
{
    (void)base, (void)buffer;
}
