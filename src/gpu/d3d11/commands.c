#include "gpu/d3d11/private.h"

#include <string.h>

enum { VIEW_SLOTS = GPU_BUFFER_SLOTS + GPU_IMAGE_SLOTS };

static ID3D11ShaderResourceView *const no_views[VIEW_SLOTS];

static ID3D11DeviceContext1 *recording(gpu_device *base)
{
    d3d11_device *device = d3d11_device_of(base);
    assert(device->entered);
    return device->context;
}

vw_result d3d11_begin(gpu_device *base)
{
    d3d11_device *device = d3d11_device_of(base);
    /* The query that this submission reuses must have been read. */
    const uint64_t number = device->progress.submitted + 1;
    uint64_t finished;
    TRY(d3d11_wait(base, number > GPU_IN_FLIGHT ? number - GPU_IN_FLIGHT : 0, &finished));
    device->failure = S_OK;
    d3d11_enter(device);
    return VW_OK;
}

void d3d11_upload(gpu_device *base, gpu_buffer *to, size_t to_offset, gpu_buffer *from,
                  size_t from_offset, size_t bytes)
{
    assert(!from->mapped && "Direct3D 11 drops a copy from a mapped buffer");
    assert(from_offset + bytes <= from->bytes && to_offset + bytes <= to->bytes);
    const D3D11_BOX range = {
        .left = (UINT)from_offset, .right = (UINT)(from_offset + bytes), .bottom = 1, .back = 1};
    ID3D11DeviceContext1_CopySubresourceRegion(recording(base), (ID3D11Resource *)to->handle, 0,
                                               (UINT)to_offset, 0, 0,
                                               (ID3D11Resource *)from->handle, 0, &range);
}

static bool write_constants(d3d11_device *device, const gpu_pass *pass)
{
    ID3D11Resource *buffer = (ID3D11Resource *)device->constants;
    D3D11_MAPPED_SUBRESOURCE mapping;
    const HRESULT code =
        ID3D11DeviceContext1_Map(device->context, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapping);
    if (FAILED(code)) {
        device->failure = code;
        return false;
    }
    memcpy(mapping.pData, pass->constants, sizeof pass->constants);
    ID3D11DeviceContext1_Unmap(device->context, buffer, 0);
    return true;
}

static void collect_views(const gpu_pass *pass, ID3D11ShaderResourceView *views[VIEW_SLOTS])
{
    for (int i = 0; i < GPU_BUFFER_SLOTS; i++) {
        views[i] = pass->buffers[i] ? pass->buffers[i]->views[i > 0] : NULL;
        assert((views[i] || !pass->buffers[i]) && "shaders cannot read an upload buffer");
    }
    for (int i = 0; i < GPU_IMAGE_SLOTS; i++) {
        const gpu_view *view = &pass->images[i];
        assert(view->image != pass->target && "the runtime unbinds what is read and written");
        views[GPU_BUFFER_SLOTS + i] =
            view->image ? d3d11_use_image(view->image)->planes[view->plane] : NULL;
        assert(views[GPU_BUFFER_SLOTS + i] || !view->image);
    }
}

/* Each pass unbinds what it bound, since the next may write what this one read, or the reverse. */
static void dispatch(d3d11_device *device, const gpu_pass *pass,
                     ID3D11ShaderResourceView *const *views)
{
    ID3D11DeviceContext1 *context = device->context;
    ID3D11UnorderedAccessView *target = d3d11_use_image(pass->target)->storage, *no_target = NULL;
    assert(target);
    assert(MAX(pass->groups_x, pass->groups_y) <= DXGI_MAX_GROUPS);
    ID3D11DeviceContext1_CSSetShader(context, pass->pipeline->compute, NULL, 0);
    ID3D11DeviceContext1_CSSetConstantBuffers(context, 0, 1, &device->constants);
    ID3D11DeviceContext1_CSSetShaderResources(context, 0, VIEW_SLOTS, views);
    ID3D11DeviceContext1_CSSetUnorderedAccessViews(context, 0, 1, &target, NULL);
    ID3D11DeviceContext1_Dispatch(context, pass->groups_x, pass->groups_y, 1);
    ID3D11DeviceContext1_CSSetUnorderedAccessViews(context, 0, 1, &no_target, NULL);
    ID3D11DeviceContext1_CSSetShaderResources(context, 0, VIEW_SLOTS, no_views);
}

static void bind_target(ID3D11DeviceContext1 *context, gpu_image *image)
{
    const D3D11_VIEWPORT viewport = {
        .Width = (float)image->width, .Height = (float)image->height, .MaxDepth = 1};
    const D3D11_RECT scissor = {.right = image->width, .bottom = image->height};
    ID3D11RenderTargetView *view = d3d11_use_image(image)->target;
    assert(view);
    ID3D11DeviceContext1_OMSetRenderTargets(context, 1, &view, NULL);
    ID3D11DeviceContext1_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext1_RSSetScissorRects(context, 1, &scissor);
}

static void draw(d3d11_device *device, const gpu_pass *pass, ID3D11ShaderResourceView *const *views)
{
    ID3D11DeviceContext1 *context = device->context;
    const gpu_pipeline *pipeline = pass->pipeline;
    bind_target(context, pass->target);
    ID3D11DeviceContext1_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
    ID3D11DeviceContext1_RSSetState(context, device->rasterizer);
    ID3D11DeviceContext1_OMSetBlendState(context, pipeline->blend ? device->source_over : NULL,
                                         NULL, D3D11_DEFAULT_SAMPLE_MASK);
    ID3D11DeviceContext1_VSSetShader(context, pipeline->vertex, NULL, 0);
    ID3D11DeviceContext1_VSSetConstantBuffers(context, 0, 1, &device->constants);
    ID3D11DeviceContext1_VSSetShaderResources(context, 0, VIEW_SLOTS, views);
    ID3D11DeviceContext1_PSSetShader(context, pipeline->pixel, NULL, 0);
    ID3D11DeviceContext1_PSSetConstantBuffers(context, 0, 1, &device->constants);
    ID3D11DeviceContext1_PSSetShaderResources(context, 0, VIEW_SLOTS, views);
    ID3D11DeviceContext1_DrawInstanced(context, 4, pass->instances, 0, 0);
    ID3D11DeviceContext1_VSSetShaderResources(context, 0, VIEW_SLOTS, no_views);
    ID3D11DeviceContext1_PSSetShaderResources(context, 0, VIEW_SLOTS, no_views);
    ID3D11DeviceContext1_OMSetRenderTargets(context, 0, NULL, NULL);
}

void d3d11_run(gpu_device *base, const gpu_pass *pass)
{
    d3d11_device *device = d3d11_device_of(base);
    assert(device->entered);
    ID3D11ShaderResourceView *views[VIEW_SLOTS];
    collect_views(pass, views);
    if (!write_constants(device, pass))
        return;
    if (pass->pipeline->compute)
        dispatch(device, pass, views);
    else
        draw(device, pass, views);
}

void d3d11_clear_image(gpu_device *base, gpu_image *image, const float color[4])
{
    ID3D11DeviceContext1_ClearRenderTargetView(recording(base), d3d11_use_image(image)->target,
                                               color);
}

void d3d11_copy_image(gpu_device *base, gpu_image *to, gpu_image *from)
{
    dxgi_assert_copyable(to, from);
    const d3d11_image *source = d3d11_use_image(from);
    const D3D11_BOX box = {.right = (UINT)to->width, .bottom = (UINT)to->height, .back = 1};
    ID3D11DeviceContext1_CopySubresourceRegion(
        recording(base), (ID3D11Resource *)d3d11_use_image(to)->handle, 0, 0, 0, 0,
        (ID3D11Resource *)source->handle, source->subresource, &box);
}

/* Direct3D 11 has no copy from a buffer to a texture, so the buffer is read as memory. */
void d3d11_write_image(gpu_device *base, gpu_image *to, vw_rect rect, gpu_buffer *from,
                       size_t offset, size_t pitch)
{
    d3d11_device *device = d3d11_device_of(base);
    ID3D11DeviceContext1 *context = recording(base);
    assert(!from->mapped && offset + pitch * (size_t)rect.height <= from->bytes);
    D3D11_MAPPED_SUBRESOURCE mapping;
    const HRESULT code = ID3D11DeviceContext1_Map(context, (ID3D11Resource *)from->handle, 0,
                                                  D3D11_MAP_READ, 0, &mapping);
    if (FAILED(code)) {
        device->failure = code;
        return;
    }
    const D3D11_BOX box = {(UINT)rect.x,
                           (UINT)rect.y,
                           0,
                           (UINT)(rect.x + rect.width),
                           (UINT)(rect.y + rect.height),
                           1};
    ID3D11DeviceContext1_UpdateSubresource(context, (ID3D11Resource *)d3d11_use_image(to)->handle,
                                           0, &box, (const char *)mapping.pData + offset,
                                           (UINT)pitch, 0);
    ID3D11DeviceContext1_Unmap(context, (ID3D11Resource *)from->handle, 0);
}

void d3d11_run_hook(gpu_device *base, gpu_image *target, vw_hook_info *info, vw_hook_fn hook,
                    void *user)
{
    d3d11_device *device = d3d11_device_of(base);
    d3d11_image *image = d3d11_image_of(target);
    ID3D11DeviceContext1 *context = recording(base);
    ID3D11DeviceContext1_ClearState(context);
    bind_target(context, target);
    dxgi_describe_target(target, info);
    info->commands = context;
    info->target = (uintptr_t)image->handle;
    info->view = (uintptr_t)image->target;
    info->direct2d = info->stage == VW_HOOK_LAYER ? d3d11_direct2d_begin(device, image) : NULL;
    const bool direct2d = info->direct2d != NULL;
    hook(user, info);
    if (direct2d)
        d3d11_direct2d_end(device, image);
    ID3D11DeviceContext1_ClearState(context);
}

vw_result d3d11_submit(gpu_device *base)
{
    d3d11_device *device = d3d11_device_of(base);
    const HRESULT marked = d3d11_progress_mark(device);
    d3d11_leave(device);
    d3d11_pass_turns(device);
    d3d11_report_messages(device);
    TRY(D3D11_CHECK(device, device->failure, "record a pass"));
    return D3D11_CHECK(device, FAILED(marked) ? marked : d3d11_removal(base), "submit to the GPU");
}
