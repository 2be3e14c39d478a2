#include "gpu/d3d12/private.h"

vw_result d3d12_begin(gpu_device *base)
{
    d3d12_device *device = d3d12_device_of(base);
    uint64_t finished;
    TRY(d3d12_wait(base, d3d12_slot_user(device), &finished));
    device->failure = S_OK;
    device->descriptors.tables = 0;
    return D3D12_CHECK(device, d3d12_queue_open(device, &device->direct), "open a command list");
}

void d3d12_upload(gpu_device *base, gpu_buffer *to, size_t to_offset, gpu_buffer *from,
                  size_t from_offset, size_t bytes)
{
    d3d12_device *device = d3d12_device_of(base);
    assert(device->direct.open && device->descriptors.tables == 0 && "uploads come first");
    assert(from->memory && !to->memory);
    assert(from_offset + bytes <= from->bytes && to_offset + bytes <= to->bytes);
    if (device->copy.open || SUCCEEDED(d3d12_queue_open(device, &device->copy)))
        ID3D12GraphicsCommandList_CopyBufferRegion(device->copy.list, to->handle, to_offset,
                                                   from->handle, from_offset, bytes);
}

static D3D12_CPU_DESCRIPTOR_HANDLE bind_target(d3d12_device *device, gpu_image *image)
{
    ID3D12GraphicsCommandList *list = device->direct.list;
    const D3D12_VIEWPORT viewport = {
        .Width = (float)image->width, .Height = (float)image->height, .MaxDepth = 1};
    const D3D12_RECT scissor = {.right = image->width, .bottom = image->height};
    d3d12_transition(device, image, D3D12_RESOURCE_STATE_RENDER_TARGET);
    const D3D12_CPU_DESCRIPTOR_HANDLE view = d3d12_target_view(device, image);
    ID3D12GraphicsCommandList_OMSetRenderTargets(list, 1, &view, FALSE, NULL);
    ID3D12GraphicsCommandList_RSSetViewports(list, 1, &viewport);
    ID3D12GraphicsCommandList_RSSetScissorRects(list, 1, &scissor);
    return view;
}

/* Writes through storage views are not ordered unless a barrier says so. */
static void prepare_storage(d3d12_device *device, const gpu_pass *pass)
{
    const d3d12_image *image = d3d12_image_of(pass->target);
    const D3D12_RESOURCE_BARRIER barrier = {.Type = D3D12_RESOURCE_BARRIER_TYPE_UAV,
                                            .UAV.pResource = image->handle};
    if (image->state != D3D12_RESOURCE_STATE_UNORDERED_ACCESS)
        d3d12_transition(device, pass->target, D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
    else if (!pass->disjoint)
        ID3D12GraphicsCommandList_ResourceBarrier(device->direct.list, 1, &barrier);
}

static void dispatch(d3d12_device *device, const gpu_pass *pass, D3D12_GPU_DESCRIPTOR_HANDLE table)
{
    ID3D12GraphicsCommandList *list = device->direct.list;
    assert(MAX(pass->groups_x, pass->groups_y) <= DXGI_MAX_GROUPS);
    ID3D12GraphicsCommandList_SetComputeRootSignature(list, device->root_signature);
    ID3D12GraphicsCommandList_SetComputeRoot32BitConstants(list, ROOT_CONSTANTS, GPU_CONSTANT_WORDS,
                                                           pass->constants, 0);
    ID3D12GraphicsCommandList_SetComputeRootDescriptorTable(list, ROOT_TABLE, table);
    ID3D12GraphicsCommandList_Dispatch(list, pass->groups_x, pass->groups_y, 1);
}

static void draw(d3d12_device *device, const gpu_pass *pass, D3D12_GPU_DESCRIPTOR_HANDLE table)
{
    ID3D12GraphicsCommandList *list = device->direct.list;
    assert(pass->pipeline->target_format == pass->target->format);
    bind_target(device, pass->target);
    ID3D12GraphicsCommandList_SetGraphicsRootSignature(list, device->root_signature);
    ID3D12GraphicsCommandList_SetGraphicsRoot32BitConstants(list, ROOT_CONSTANTS,
                                                            GPU_CONSTANT_WORDS, pass->constants, 0);
    ID3D12GraphicsCommandList_SetGraphicsRootDescriptorTable(list, ROOT_TABLE, table);
    ID3D12GraphicsCommandList_IASetPrimitiveTopology(list, D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
    ID3D12GraphicsCommandList_DrawInstanced(list, 4, pass->instances, 0, 0);
}

/* Each pass sets all that it needs, so a hook may leave anything bound. */
void d3d12_run(gpu_device *base, const gpu_pass *pass)
{
    d3d12_device *device = d3d12_device_of(base);
    for (int i = 0; i < GPU_IMAGE_SLOTS; i++) {
        assert(pass->images[i].image != pass->target && "an image has one state at a time");
        if (pass->images[i].image)
            d3d12_transition(device, pass->images[i].image, SAMPLED_STATE);
    }
    if (pass->pipeline->compute)
        prepare_storage(device, pass);
    D3D12_GPU_DESCRIPTOR_HANDLE table;
    const HRESULT code = d3d12_write_table(device, pass, &table);
    if (FAILED(code)) {
        device->failure = code;
        return;
    }
    ID3D12GraphicsCommandList_SetPipelineState(device->direct.list, pass->pipeline->handle);
    (pass->pipeline->compute ? dispatch : draw)(device, pass, table);
}

void d3d12_clear_image(gpu_device *base, gpu_image *image, const float color[4])
{
    d3d12_device *device = d3d12_device_of(base);
    d3d12_transition(device, image, D3D12_RESOURCE_STATE_RENDER_TARGET);
    ID3D12GraphicsCommandList_ClearRenderTargetView(
        device->direct.list, d3d12_target_view(device, image), color, 0, NULL);
}

/* Two copies to one image are not ordered unless a barrier lies between them. */
static void begin_copy_to(d3d12_device *device, gpu_image *image)
{
    if (d3d12_image_of(image)->state == D3D12_RESOURCE_STATE_COPY_DEST)
        d3d12_transition(device, image, D3D12_RESOURCE_STATE_COMMON);
    d3d12_transition(device, image, D3D12_RESOURCE_STATE_COPY_DEST);
}

void d3d12_copy_image(gpu_device *base, gpu_image *to, gpu_image *from)
{
    d3d12_device *device = d3d12_device_of(base);
    dxgi_assert_copyable(to, from);
    begin_copy_to(device, to);
    d3d12_transition(device, from, D3D12_RESOURCE_STATE_COPY_SOURCE);
    const D3D12_TEXTURE_COPY_LOCATION target = {.pResource = d3d12_image_of(to)->handle};
    const D3D12_TEXTURE_COPY_LOCATION source = {.pResource = d3d12_image_of(from)->handle};
    const D3D12_BOX box = {.right = (UINT)to->width, .bottom = (UINT)to->height, .back = 1};
    ID3D12GraphicsCommandList_CopyTextureRegion(device->direct.list, &target, 0, 0, 0, &source,
                                                &box);
}

void d3d12_write_image(gpu_device *base, gpu_image *to, vw_rect rect, gpu_buffer *from,
                       size_t offset, size_t pitch)
{
    d3d12_device *device = d3d12_device_of(base);
    assert(offset % D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT == 0 &&
           pitch % D3D12_TEXTURE_DATA_PITCH_ALIGNMENT == 0);
    assert(from->memory && offset + pitch * (size_t)rect.height <= from->bytes);
    begin_copy_to(device, to);
    const D3D12_TEXTURE_COPY_LOCATION target = {.pResource = d3d12_image_of(to)->handle};
    const D3D12_TEXTURE_COPY_LOCATION source = {
        .pResource = from->handle,
        .Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
        .PlacedFootprint = {
            offset,
            {dxgi_format(to->format), (UINT)rect.width, (UINT)rect.height, 1, (UINT)pitch}}};
    ID3D12GraphicsCommandList_CopyTextureRegion(device->direct.list, &target, (UINT)rect.x,
                                                (UINT)rect.y, 0, &source, NULL);
}

void d3d12_run_hook(gpu_device *base, gpu_image *target, vw_hook_info *info, vw_hook_fn hook,
                    void *user)
{
    d3d12_device *device = d3d12_device_of(base);
    dxgi_describe_target(target, info);
    info->commands = device->direct.list;
    info->target = (uintptr_t)d3d12_image_of(target)->handle;
    info->view = bind_target(device, target).ptr;
    hook(user, info);
    /* The one piece of state that passes do not set, and that would skip them. */
    ID3D12GraphicsCommandList_SetPredication(device->direct.list, NULL, 0,
                                             D3D12_PREDICATION_OP_EQUAL_ZERO);
}

static void send_uploads(d3d12_device *device, uint64_t number)
{
    d3d12_queue *copy = &device->copy;
    HRESULT code = d3d12_queue_execute(device, copy);
    if (SUCCEEDED(code))
        code = ID3D12CommandQueue_Signal(copy->handle, copy->fence, number);
    if (SUCCEEDED(code))
        code = ID3D12CommandQueue_Wait(device->direct.handle, copy->fence, number);
    d3d12_break_on(device, code);
}

vw_result d3d12_submit(gpu_device *base)
{
    d3d12_device *device = d3d12_device_of(base);
    d3d12_queue *direct = &device->direct;
    d3d12_return_borrowed(device);
    const uint64_t number = ++device->submitted;
    if (device->copy.open)
        send_uploads(device, number);
    d3d12_queue_execute(device, direct);
    d3d12_break_on(device, ID3D12CommandQueue_Signal(direct->handle, direct->fence, number));
    d3d12_report_messages(device);
    TRY(D3D12_CHECK(device, d3d12_removal(base), "submit to the GPU"));
    return D3D12_CHECK(device, device->failure, "record a pass");
}
