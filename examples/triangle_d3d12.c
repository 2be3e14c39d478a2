/* Draws a triangle over the video with Direct3D 12, from the host's own buffer and shaders. */
/* Has the header define the interface ids, which MinGW's libraries lack. */
#define INITGUID
#include "triangle_win32.h"

#include <d3d12.h>
#include <string.h>

typedef struct resources {
    ID3D12Resource *vertices;
    ID3D12RootSignature *signature;
    ID3D12PipelineState *pipeline;
} resources;

static void create_vertices(resources *own, ID3D12Device *device)
{
    const D3D12_HEAP_PROPERTIES heap = {.Type = D3D12_HEAP_TYPE_UPLOAD};
    const D3D12_RESOURCE_DESC buffer = {
        D3D12_RESOURCE_DIMENSION_BUFFER,         0, sizeof triangle, 1, 1, 1, .SampleDesc.Count = 1,
        .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
    void *memory = NULL;
    if (SUCCEEDED(ID3D12Device_CreateCommittedResource(
            device, &heap, D3D12_HEAP_FLAG_NONE, &buffer, D3D12_RESOURCE_STATE_GENERIC_READ, NULL,
            &IID_ID3D12Resource, (void **)&own->vertices)) &&
        SUCCEEDED(ID3D12Resource_Map(own->vertices, 0, NULL, &memory))) {
        memcpy(memory, triangle, sizeof triangle);
        ID3D12Resource_Unmap(own->vertices, 0, NULL);
    }
}

static D3D12_SHADER_BYTECODE bytecode(ID3DBlob *blob)
{
    return (D3D12_SHADER_BYTECODE){ID3D10Blob_GetBufferPointer(blob),
                                   ID3D10Blob_GetBufferSize(blob)};
}

static void create_signature(resources *own, ID3D12Device *device)
{
    const D3D12_ROOT_SIGNATURE_DESC desc = {
        .Flags = D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};
    ID3DBlob *blob = NULL;
    if (SUCCEEDED(D3D12SerializeRootSignature(&desc, D3D_ROOT_SIGNATURE_VERSION_1, &blob, NULL)))
        ID3D12Device_CreateRootSignature(device, 0, ID3D10Blob_GetBufferPointer(blob),
                                         ID3D10Blob_GetBufferSize(blob), &IID_ID3D12RootSignature,
                                         (void **)&own->signature);
    release(blob);
}

static void create_pipeline(resources *own, ID3D12Device *device, DXGI_FORMAT format)
{
    const D3D12_INPUT_ELEMENT_DESC elements[] = {{"POSITION", .Format = DXGI_FORMAT_R32G32_FLOAT},
                                                 {"COLOR", .Format = DXGI_FORMAT_R32G32B32_FLOAT,
                                                  .AlignedByteOffset = offsetof(vertex, color)}};
    ID3DBlob *place = compile("place", "vs_5_0"), *shade = compile("shade", "ps_5_0");
    if (place && shade) {
        const D3D12_GRAPHICS_PIPELINE_STATE_DESC desc = {
            .pRootSignature = own->signature,
            .VS = bytecode(place),
            .PS = bytecode(shade),
            .BlendState.RenderTarget[0].RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL,
            .SampleMask = UINT_MAX,
            .RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID,
                                .CullMode = D3D12_CULL_MODE_NONE},
            .InputLayout = {elements, 2},
            .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
            .NumRenderTargets = 1,
            .RTVFormats[0] = format,
            .SampleDesc.Count = 1};
        ID3D12Device_CreateGraphicsPipelineState(device, &desc, &IID_ID3D12PipelineState,
                                                 (void **)&own->pipeline);
    }
    release(place);
    release(shade);
}

/* The target, viewport and scissor are bound, and nothing needs restoring. */
static void draw(const resources *own, ID3D12GraphicsCommandList *list)
{
    const D3D12_VERTEX_BUFFER_VIEW view = {ID3D12Resource_GetGPUVirtualAddress(own->vertices),
                                           sizeof triangle, sizeof(vertex)};
    ID3D12GraphicsCommandList_SetGraphicsRootSignature(list, own->signature);
    ID3D12GraphicsCommandList_SetPipelineState(list, own->pipeline);
    ID3D12GraphicsCommandList_IASetPrimitiveTopology(list, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D12GraphicsCommandList_IASetVertexBuffers(list, 0, 1, &view);
    ID3D12GraphicsCommandList_DrawInstanced(list, 3, 1, 0, 0);
}

static void hook(void *user, const vw_hook_info *info)
{
    resources *own = user;
    if (info->stage == VW_HOOK_CREATED) {
        create_vertices(own, info->device.device);
        create_signature(own, info->device.device);
    }
    /* A pipeline needs the target's format, which for a window never changes. */
    if (info->stage == VW_HOOK_RESIZED && own->signature && !own->pipeline)
        create_pipeline(own, info->device.device, info->format);
    if (info->stage == VW_HOOK_OVER && own->vertices && own->pipeline)
        draw(own, info->commands);
    if (info->stage == VW_HOOK_LOST) {
        release(own->vertices);
        release(own->signature);
        release(own->pipeline);
        *own = (resources){0};
    }
}

int main(void)
{
    static resources own;
    return run_window(VW_BACKEND_D3D12, hook, &own);
}
