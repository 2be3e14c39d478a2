/* Views are written afresh for each pass, so buffers and images own none. */
#include "gpu/d3d12/private.h"

enum { TABLES_IN_HEAP = 128 };

static HRESULT create_heap(d3d12_device *device, const D3D12_DESCRIPTOR_HEAP_DESC *desc,
                           ID3D12DescriptorHeap **heap)
{
    return ID3D12Device_CreateDescriptorHeap(device->handle, desc, &IID_ID3D12DescriptorHeap,
                                             (void **)heap);
}

static HRESULT add_heap(d3d12_device *device, d3d12_heaps *heaps)
{
    const D3D12_DESCRIPTOR_HEAP_DESC desc = {.Type = D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
                                             .NumDescriptors = TABLES_IN_HEAP * TABLE_VIEWS,
                                             .Flags = D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE};
    if (!ARRAY_RESERVE(*heaps, heaps->count + 1))
        return E_OUTOFMEMORY;
    const HRESULT code = create_heap(device, &desc, &heaps->items[heaps->count]);
    heaps->count += SUCCEEDED(code);
    return code;
}

HRESULT d3d12_descriptors_create(d3d12_device *device)
{
    d3d12_descriptors *descriptors = &device->descriptors;
    descriptors->stride = ID3D12Device_GetDescriptorHandleIncrementSize(
        device->handle, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    const D3D12_DESCRIPTOR_HEAP_DESC desc = {.Type = D3D12_DESCRIPTOR_HEAP_TYPE_RTV,
                                             .NumDescriptors = 1};
    HRESULT code = create_heap(device, &desc, &descriptors->target_heap);
    for (size_t i = 0; SUCCEEDED(code) && i < GPU_IN_FLIGHT; i++)
        code = add_heap(device, &descriptors->heaps[i]);
    return code;
}

void d3d12_descriptors_destroy(d3d12_descriptors *descriptors)
{
    for (size_t i = 0; i < GPU_IN_FLIGHT; i++) {
        ARRAY_EACH (heap, descriptors->heaps[i])
            RELEASE(*heap);
        ARRAY_FREE(descriptors->heaps[i]);
    }
    RELEASE(descriptors->target_heap);
}

/* An empty slot gets a null view of the right kind: older hardware wants the whole table valid. */
static void write_buffer_view(d3d12_device *device, const gpu_buffer *buffer, int slot,
                              D3D12_CPU_DESCRIPTOR_HANDLE place)
{
    assert((!buffer || !buffer->memory) && "shaders do not read upload buffers");
    UINT element_bytes;
    D3D12_SHADER_RESOURCE_VIEW_DESC desc = {.Format = dxgi_buffer_format(slot, &element_bytes),
                                            .ViewDimension = D3D12_SRV_DIMENSION_BUFFER,
                                            .Shader4ComponentMapping =
                                                D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    desc.Buffer.NumElements = buffer ? (UINT)(buffer->bytes / element_bytes) : 0;
    ID3D12Device_CreateShaderResourceView(device->handle, buffer ? buffer->handle : NULL, &desc,
                                          place);
}

static void write_image_view(d3d12_device *device, const gpu_view *view,
                             D3D12_CPU_DESCRIPTOR_HANDLE place)
{
    const d3d12_image *image = d3d12_image_of(view->image);
    assert(!image || image->state == SAMPLED_STATE);
    const D3D12_SHADER_RESOURCE_VIEW_DESC desc = {
        .Format = dxgi_format(image ? image->base.format : GPU_FORMAT_RGBA8),
        .ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2D,
        .Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING,
        .Texture2D.MipLevels = 1};
    ID3D12Device_CreateShaderResourceView(device->handle, image ? image->handle : NULL, &desc,
                                          place);
}

static void write_storage_view(d3d12_device *device, const d3d12_image *image,
                               D3D12_CPU_DESCRIPTOR_HANDLE place)
{
    assert(!image || (image->storage && image->state == D3D12_RESOURCE_STATE_UNORDERED_ACCESS));
    const D3D12_UNORDERED_ACCESS_VIEW_DESC desc = {
        .Format = dxgi_format(image ? image->base.format : GPU_FORMAT_RGBA8),
        .ViewDimension = D3D12_UAV_DIMENSION_TEXTURE2D};
    ID3D12Device_CreateUnorderedAccessView(device->handle, image ? image->handle : NULL, NULL,
                                           &desc, place);
}

static void write_views(d3d12_device *device, const gpu_pass *pass,
                        D3D12_CPU_DESCRIPTOR_HANDLE place)
{
    const UINT stride = device->descriptors.stride;
    for (int i = 0; i < GPU_BUFFER_SLOTS; i++, place.ptr += stride)
        write_buffer_view(device, pass->buffers[i], i, place);
    for (int i = 0; i < GPU_IMAGE_SLOTS; i++, place.ptr += stride)
        write_image_view(device, &pass->images[i], place);
    write_storage_view(device, pass->pipeline->compute ? d3d12_image_of(pass->target) : NULL,
                       place);
}

HRESULT d3d12_write_table(d3d12_device *device, const gpu_pass *pass,
                          D3D12_GPU_DESCRIPTOR_HANDLE *table)
{
    d3d12_descriptors *descriptors = &device->descriptors;
    d3d12_heaps *heaps = &descriptors->heaps[d3d12_slot(device)];
    const size_t index = descriptors->tables / TABLES_IN_HEAP;
    const HRESULT code = index < heaps->count ? S_OK : add_heap(device, heaps);
    if (FAILED(code))
        return code;
    ID3D12DescriptorHeap *heap = heaps->items[index];
    const size_t offset =
        descriptors->tables++ % TABLES_IN_HEAP * TABLE_VIEWS * descriptors->stride;
    D3D12_CPU_DESCRIPTOR_HANDLE place;
    heap->lpVtbl->GetCPUDescriptorHandleForHeapStart(heap, &place);
    heap->lpVtbl->GetGPUDescriptorHandleForHeapStart(heap, table);
    place.ptr += offset;
    table->ptr += offset;
    write_views(device, pass, place);
    ID3D12GraphicsCommandList_SetDescriptorHeaps(device->direct.list, 1, &heap);
    return S_OK;
}

D3D12_CPU_DESCRIPTOR_HANDLE d3d12_target_view(d3d12_device *device, gpu_image *image)
{
    assert(d3d12_image_of(image)->state == D3D12_RESOURCE_STATE_RENDER_TARGET);
    ID3D12DescriptorHeap *heap = device->descriptors.target_heap;
    D3D12_CPU_DESCRIPTOR_HANDLE view;
    heap->lpVtbl->GetCPUDescriptorHandleForHeapStart(heap, &view);
    const D3D12_RENDER_TARGET_VIEW_DESC desc = {.Format = dxgi_format(image->format),
                                                .ViewDimension = D3D12_RTV_DIMENSION_TEXTURE2D};
    ID3D12Device_CreateRenderTargetView(device->handle, d3d12_image_of(image)->handle, &desc, view);
    return view;
}
