#include "gpu/d3d12/private.h"

/* Takes over the reference in `image`, also when it fails. */
static vw_result keep(d3d12_image image, gpu_image **kept)
{
    d3d12_image *made = os_alloc(sizeof *made);
    if (!made) {
        RELEASE(image.handle);
        return VW_ERROR_MEMORY;
    }
    *made = image;
    *kept = &made->base;
    return VW_OK;
}

vw_result d3d12_image_create(gpu_device *base, const gpu_image_desc *desc, gpu_image **image)
{
    d3d12_device *device = d3d12_device_of(base);
    dxgi_assert_allowed(&base->caps, desc);
    if (desc->sharing || dxgi_is_planar(desc->format))
        return os_fail(VW_ERROR_UNSUPPORTED, "shared and planar textures need Direct3D 11");
    const D3D12_HEAP_PROPERTIES properties = {.Type = D3D12_HEAP_TYPE_DEFAULT};
    const D3D12_RESOURCE_DESC resource = {
        .Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
        .Width = (UINT64)desc->width,
        .Height = (UINT)desc->height,
        .DepthOrArraySize = 1,
        .MipLevels = 1,
        .Format = dxgi_format(desc->format),
        .SampleDesc.Count = 1,
        .Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET |
                 (desc->storage ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS : 0)};
    d3d12_image made = {.base = {desc->width, desc->height, desc->format, .copy_target = true},
                        .state = D3D12_RESOURCE_STATE_COMMON,
                        .storage = desc->storage};
    TRY(D3D12_CHECK(device,
                    ID3D12Device_CreateCommittedResource(
                        device->handle, &properties, D3D12_HEAP_FLAG_NONE, &resource, made.state,
                        NULL, &IID_ID3D12Resource, (void **)&made.handle),
                    "create a texture"));
    return keep(made, image);
}

static vw_result check_texture(d3d12_device *device, ID3D12Resource *resource,
                               const vw_texture *claim, gpu_format format, bool as_target)
{
    D3D12_RESOURCE_DESC desc;
    resource->lpVtbl->GetDesc(resource, &desc);
    REQUIRE(desc.Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE2D && desc.DepthOrArraySize == 1,
            "the resource is not a 2D texture of one slice");
    const dxgi_texture_facts facts = {
        .width = desc.Width,
        .height = desc.Height,
        .slices = 1,
        .levels = desc.MipLevels,
        .samples = desc.SampleDesc.Count,
        .format = desc.Format,
        .on_this_device = d3d12_owns(device, (ID3D12DeviceChild *)resource),
        .render_target = desc.Flags & D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET};
    return dxgi_check_texture(&facts, claim, format, as_target);
}

vw_result d3d12_image_wrap(gpu_device *base, const vw_texture *texture, gpu_format format,
                           bool as_target, gpu_image **image)
{
    d3d12_image made = {.base = {texture->width, texture->height, format, .copy_target = as_target},
                        .foreign = true,
                        .state = texture->state,
                        .home_state = texture->state};
    REQUIRE(texture->handle &&
                SUCCEEDED(QUERY((uintptr_t)texture->handle, ID3D12Resource, &made.handle)),
            "the texture's handle is not an ID3D12Resource");
    const vw_result result =
        check_texture(d3d12_device_of(base), made.handle, texture, format, as_target);
    if (result == VW_OK)
        return keep(made, image);
    RELEASE(made.handle);
    return result;
}

void d3d12_image_destroy(gpu_device *base, gpu_image *image)
{
    (void)base;
    d3d12_image *ours = d3d12_image_of(image);
    if (!ours)
        return;
    assert(!ours->listed && "command lists hold no references");
    RELEASE(ours->handle);
    os_free(ours);
}

static void record_barrier(d3d12_device *device, d3d12_image *image, D3D12_RESOURCE_STATES state)
{
    assert(device->direct.open);
    if (image->state == state)
        return;
    const D3D12_RESOURCE_BARRIER barrier = {.Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION,
                                            .Transition = {image->handle,
                                                           D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
                                                           image->state, state}};
    ID3D12GraphicsCommandList_ResourceBarrier(device->direct.list, 1, &barrier);
    image->state = state;
}

void d3d12_transition(d3d12_device *device, gpu_image *image, D3D12_RESOURCE_STATES state)
{
    d3d12_image *ours = d3d12_image_of(image);
    if (ours->foreign && !ours->listed) {
        ours->listed = true;
        ours->next_borrowed = device->borrowed;
        device->borrowed = ours;
    }
    record_barrier(device, ours, state);
}

void d3d12_return_borrowed(d3d12_device *device)
{
    for (; device->borrowed; device->borrowed = device->borrowed->next_borrowed) {
        record_barrier(device, device->borrowed, device->borrowed->home_state);
        device->borrowed->listed = false;
    }
}

/* Borrows the next submission's allocator, and leaves it idle again. */
static HRESULT copy_to_buffer(d3d12_device *device, gpu_image *image, ID3D12Resource *buffer,
                              UINT pitch)
{
    assert(pitch % D3D12_TEXTURE_DATA_PITCH_ALIGNMENT == 0);
    const D3D12_TEXTURE_COPY_LOCATION from = {.pResource = d3d12_image_of(image)->handle};
    const D3D12_TEXTURE_COPY_LOCATION to = {
        .pResource = buffer,
        .Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
        .PlacedFootprint.Footprint = {dxgi_format(image->format), (UINT)image->width,
                                      (UINT)image->height, 1, pitch}};
    const D3D12_BOX box = {.right = (UINT)image->width, .bottom = (UINT)image->height, .back = 1};
    HRESULT code = d3d12_wait_until_idle(device);
    if (SUCCEEDED(code))
        code = d3d12_queue_open(device, &device->direct);
    if (FAILED(code))
        return code;
    d3d12_transition(device, image, D3D12_RESOURCE_STATE_COPY_SOURCE);
    ID3D12GraphicsCommandList_CopyTextureRegion(device->direct.list, &to, 0, 0, 0, &from, &box);
    d3d12_return_borrowed(device);
    code = d3d12_queue_execute(device, &device->direct);
    return FAILED(code) ? code : d3d12_wait_until_idle(device);
}

vw_result d3d12_image_read(gpu_device *base, gpu_image *image, void *pixels)
{
    d3d12_device *device = d3d12_device_of(base);
    const size_t pitch = os_align_up((size_t)image->width * 4, D3D12_TEXTURE_DATA_PITCH_ALIGNMENT);
    const D3D12_RANGE all = {0, pitch * (size_t)image->height};
    ID3D12Resource *buffer = NULL;
    void *mapped = NULL;
    HRESULT code = d3d12_create_buffer_resource(device, D3D12_HEAP_TYPE_READBACK, all.End, &buffer);
    if (SUCCEEDED(code))
        code = copy_to_buffer(device, image, buffer, (UINT)pitch);
    if (SUCCEEDED(code))
        code = ID3D12Resource_Map(buffer, 0, &all, &mapped);
    if (SUCCEEDED(code))
        dxgi_read_rows(image, mapped, pitch, pixels);
    RELEASE(buffer);
    return D3D12_CHECK(device, code, "read a texture back");
}
