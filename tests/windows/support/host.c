#include "windows/support/host.h"

#include "gpu/d3d12/private.h"

#include <string.h>

static const D3D12_RESOURCE_STATES resting_state = D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE;

void test_check_com(HRESULT code, const char *call, const char *file, int line)
{
    if (FAILED(code))
        test_fail(file, line, "%s gave 0x%08lX", call, (unsigned long)code);
}

void host_need_direct3d(void)
{
    if (test_backend() == VW_BACKEND_VULKAN)
        test_skip("it is about Direct3D");
}

void host_need(vw_backend backend)
{
    if (test_backend() != backend)
        test_skip("it is about %s alone", vw_backend_name(backend));
}

vw_device host_create(void)
{
    host_need_direct3d();
    vw_device host = {0};
    if (test_backend() == VW_BACKEND_D3D12) {
        const D3D12_COMMAND_QUEUE_DESC queue = {.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
        d3d12_library library;
        assert_ok(d3d12_load_library(&library));
        assert_com(
            library.create_device(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, &host.device));
        assert_com(ID3D12Device_CreateCommandQueue((ID3D12Device *)host.device, &queue,
                                                   &IID_ID3D12CommandQueue, &host.queue));
        return host;
    }
    const D3D_FEATURE_LEVEL level = test_restrictions() & VW_RESTRICT_FEATURE_LEVEL_10
                                        ? D3D_FEATURE_LEVEL_10_0
                                        : D3D_FEATURE_LEVEL_11_0;
    assert_com(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL,
                                 D3D11_CREATE_DEVICE_BGRA_SUPPORT, &level, 1, D3D11_SDK_VERSION,
                                 (ID3D11Device **)&host.device, NULL, NULL));
    return host;
}

void host_destroy(vw_device *host)
{
    assert_int_equal(dxgi_release(host->queue), 0);
    const ULONG references = dxgi_release(host->device);
    if (test_backend() == VW_BACKEND_D3D11)
        assert_int_equal(references, 0);
    *host = (vw_device){0};
}

vw_wall_desc host_wall_desc(const vw_device *host, int width, int height)
{
    vw_wall_desc desc = test_wall_desc(width, height);
    desc.device = *host;
    return desc;
}

ID3D11DeviceContext *host_context(const vw_device *host)
{
    ID3D11DeviceContext *context = NULL;
    ID3D11Device_GetImmediateContext((ID3D11Device *)host->device, &context);
    dxgi_release(context);
    return context;
}

/* A Direct3D 12 command list for one job on one texture. */
typedef struct job {
    ID3D12CommandAllocator *allocator;
    ID3D12GraphicsCommandList *list;
    D3D12_RESOURCE_BARRIER barrier;
} job;

static job begin_job(const vw_device *host, ID3D12Resource *texture, D3D12_RESOURCE_STATES state)
{
    ID3D12Device *device = host->device;
    job work = {.barrier.Transition = {texture, 0, resting_state, state}};
    assert_com(ID3D12Device_CreateCommandAllocator(device, D3D12_COMMAND_LIST_TYPE_DIRECT,
                                                   &IID_ID3D12CommandAllocator,
                                                   (void **)&work.allocator));
    assert_com(ID3D12Device_CreateCommandList(device, 0, D3D12_COMMAND_LIST_TYPE_DIRECT,
                                              work.allocator, NULL, &IID_ID3D12GraphicsCommandList,
                                              (void **)&work.list));
    ID3D12GraphicsCommandList_ResourceBarrier(work.list, 1, &work.barrier);
    return work;
}

static void finish_job(const vw_device *host, job *work)
{
    ID3D12CommandQueue *queue = host->queue;
    work->barrier.Transition.StateBefore = work->barrier.Transition.StateAfter;
    work->barrier.Transition.StateAfter = resting_state;
    ID3D12GraphicsCommandList_ResourceBarrier(work->list, 1, &work->barrier);
    assert_com(ID3D12GraphicsCommandList_Close(work->list));
    ID3D12CommandQueue_ExecuteCommandLists(queue, 1, (ID3D12CommandList **)&work->list);
    ID3D12Fence *fence = NULL;
    assert_com(ID3D12Device_CreateFence((ID3D12Device *)host->device, 0, D3D12_FENCE_FLAG_NONE,
                                        &IID_ID3D12Fence, (void **)&fence));
    assert_com(ID3D12CommandQueue_Signal(queue, fence, 1));
    /* Without an event, this waits. */
    assert_com(ID3D12Fence_SetEventOnCompletion(fence, 1, NULL));
    RELEASE(fence);
    RELEASE(work->list);
    RELEASE(work->allocator);
}

static ID3D12Resource *create_12(const vw_device *host, D3D12_HEAP_TYPE heap,
                                 D3D12_RESOURCE_DESC desc, D3D12_RESOURCE_STATES state)
{
    const D3D12_HEAP_PROPERTIES properties = {.Type = heap};
    desc.DepthOrArraySize = desc.MipLevels = desc.SampleDesc.Count = 1;
    ID3D12Resource *resource = NULL;
    assert_com(ID3D12Device_CreateCommittedResource((ID3D12Device *)host->device, &properties,
                                                    D3D12_HEAP_FLAG_NONE, &desc, state, NULL,
                                                    &IID_ID3D12Resource, (void **)&resource));
    return resource;
}

static void *texture_12(const vw_device *host, const vw_texture *shape, const float color[4])
{
    ID3D12Device *device = host->device;
    const D3D12_RESOURCE_DESC desc = {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                      .Width = (UINT64)shape->width,
                                      .Height = (UINT)shape->height,
                                      .Format = dxgi_format((gpu_format)shape->pixels),
                                      .Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET};
    ID3D12Resource *texture = create_12(host, D3D12_HEAP_TYPE_DEFAULT, desc, resting_state);
    const D3D12_DESCRIPTOR_HEAP_DESC one_target = {D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 1, 0, 0};
    ID3D12DescriptorHeap *heap = NULL;
    assert_com(ID3D12Device_CreateDescriptorHeap(device, &one_target, &IID_ID3D12DescriptorHeap,
                                                 (void **)&heap));
    D3D12_CPU_DESCRIPTOR_HANDLE view;
    heap->lpVtbl->GetCPUDescriptorHandleForHeapStart(heap, &view);
    ID3D12Device_CreateRenderTargetView(device, texture, NULL, view);
    job work = begin_job(host, texture, D3D12_RESOURCE_STATE_RENDER_TARGET);
    ID3D12GraphicsCommandList_ClearRenderTargetView(work.list, view, color, 0, NULL);
    finish_job(host, &work);
    RELEASE(heap);
    return texture;
}

static void *texture_11(const vw_device *host, const vw_texture *shape, const float color[4])
{
    ID3D11Device *device = host->device;
    const D3D11_TEXTURE2D_DESC desc = {(UINT)shape->width,
                                       (UINT)shape->height,
                                       1,
                                       1,
                                       dxgi_format((gpu_format)shape->pixels),
                                       .SampleDesc.Count = 1,
                                       .BindFlags =
                                           D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE};
    ID3D11Texture2D *texture = NULL;
    ID3D11RenderTargetView *view = NULL;
    assert_com(ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture));
    assert_com(ID3D11Device_CreateRenderTargetView(device, (ID3D11Resource *)texture, NULL, &view));
    ID3D11DeviceContext_ClearRenderTargetView(host_context(host), view, color);
    RELEASE(view);
    return texture;
}

vw_texture host_texture(const vw_device *host, int width, int height, vw_pixels pixels,
                        vw_color color)
{
    vw_texture texture = {.width = width, .height = height, .pixels = pixels};
    const float channels[4] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1};
    texture.handle = (uintptr_t)(host->queue ? texture_12 : texture_11)(host, &texture, channels);
    texture.state = host->queue ? resting_state : 0;
    return texture;
}

ULONG host_release(const vw_texture *texture)
{
    return dxgi_release((void *)(uintptr_t)texture->handle);
}

static vw_image copy_of(const vw_texture *texture, const void *mapped, UINT pitch)
{
    const size_t bytes = (size_t)pitch * (size_t)(texture->height - 1) + (size_t)texture->width * 4;
    void *data = os_alloc(bytes);
    CHECK(data);
    memcpy(data, mapped, bytes);
    return (vw_image){data,           texture->width,  texture->height,
                      (int32_t)pitch, texture->pixels, false};
}

static vw_image read_12(const vw_device *host, const vw_texture *texture)
{
    ID3D12Resource *source = (ID3D12Resource *)(uintptr_t)texture->handle;
    D3D12_RESOURCE_DESC desc;
    source->lpVtbl->GetDesc(source, &desc);
    D3D12_TEXTURE_COPY_LOCATION to = {.Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
    D3D12_RESOURCE_DESC buffer = {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                  .Height = 1,
                                  .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
    ID3D12Device_GetCopyableFootprints((ID3D12Device *)host->device, &desc, 0, 1, 0,
                                       &to.PlacedFootprint, NULL, NULL, &buffer.Width);
    to.pResource =
        create_12(host, D3D12_HEAP_TYPE_READBACK, buffer, D3D12_RESOURCE_STATE_COPY_DEST);
    const D3D12_TEXTURE_COPY_LOCATION from = {.pResource = source};
    job work = begin_job(host, source, D3D12_RESOURCE_STATE_COPY_SOURCE);
    ID3D12GraphicsCommandList_CopyTextureRegion(work.list, &to, 0, 0, 0, &from, NULL);
    finish_job(host, &work);
    void *mapped = NULL;
    assert_com(ID3D12Resource_Map(to.pResource, 0, NULL, &mapped));
    const vw_image image = copy_of(texture, mapped, to.PlacedFootprint.Footprint.RowPitch);
    RELEASE(to.pResource);
    return image;
}

static vw_image read_11(const vw_device *host, const vw_texture *texture)
{
    ID3D11Texture2D *source = (ID3D11Texture2D *)(uintptr_t)texture->handle;
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc(source, &desc);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.BindFlags = desc.MiscFlags = 0;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ID3D11Resource *staging = NULL;
    assert_com(ID3D11Device_CreateTexture2D((ID3D11Device *)host->device, &desc, NULL,
                                            (ID3D11Texture2D **)&staging));
    ID3D11DeviceContext *context = host_context(host);
    ID3D11DeviceContext_CopyResource(context, staging, (ID3D11Resource *)source);
    D3D11_MAPPED_SUBRESOURCE mapping;
    assert_com(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapping));
    const vw_image image = copy_of(texture, mapping.pData, mapping.RowPitch);
    ID3D11DeviceContext_Unmap(context, staging, 0);
    RELEASE(staging);
    return image;
}

vw_image host_read(const vw_device *host, const vw_texture *texture)
{
    return host->queue ? read_12(host, texture) : read_11(host, texture);
}

void host_free_image(vw_image *image)
{
    os_free(image->data);
    *image = (vw_image){0};
}

host_method host_patch(void *slot, host_method replacement)
{
    DWORD protection;
    CHECK(VirtualProtect(slot, sizeof replacement, PAGE_EXECUTE_READWRITE, &protection));
    const host_method old = *(host_method *)slot;
    *(host_method *)slot = replacement;
    VirtualProtect(slot, sizeof replacement, protection, &protection);
    return old;
}
