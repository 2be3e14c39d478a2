#include "gpu/d3d12/private.h"

vw_result d3d12_root_signature_create(d3d12_device *device)
{
    const D3D12_DESCRIPTOR_RANGE ranges[] = {
        {.RangeType = D3D12_DESCRIPTOR_RANGE_TYPE_SRV, .NumDescriptors = TABLE_READ_VIEWS},
        {.RangeType = D3D12_DESCRIPTOR_RANGE_TYPE_UAV,
         .NumDescriptors = 1,
         .OffsetInDescriptorsFromTableStart = TABLE_READ_VIEWS}};
    const D3D12_ROOT_PARAMETER parameters[ROOT_PARAMETERS] = {
        [ROOT_CONSTANTS] = {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS,
                            .Constants.Num32BitValues = GPU_CONSTANT_WORDS},
        [ROOT_TABLE] = {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE,
                        .DescriptorTable = {COUNT_OF(ranges), ranges}}};
    const D3D12_ROOT_SIGNATURE_DESC desc = {.NumParameters = ROOT_PARAMETERS,
                                            .pParameters = parameters};
    ID3DBlob *blob = NULL;
    HRESULT code =
        device->library.serialize_root_signature(&desc, D3D_ROOT_SIGNATURE_VERSION_1, &blob, NULL);
    if (SUCCEEDED(code))
        code = ID3D12Device_CreateRootSignature(
            device->handle, 0, ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob),
            &IID_ID3D12RootSignature, (void **)&device->root_signature);
    RELEASE(blob);
    return D3D12_CHECK(device, code, "create the root signature");
}

static HRESULT create_compute(d3d12_device *device, const gpu_pipeline_desc *desc, void **handle)
{
    const D3D12_COMPUTE_PIPELINE_STATE_DESC state = {
        .pRootSignature = device->root_signature, .CS = {desc->compute.code, desc->compute.bytes}};
    return ID3D12Device_CreateComputePipelineState(device->handle, &state, &IID_ID3D12PipelineState,
                                                   handle);
}

static HRESULT create_graphics(d3d12_device *device, const gpu_pipeline_desc *desc, void **handle)
{
    const D3D12_GRAPHICS_PIPELINE_STATE_DESC state = {
        .pRootSignature = device->root_signature,
        .VS = {desc->vertex.code, desc->vertex.bytes},
        .PS = {desc->fragment.code, desc->fragment.bytes},
        .BlendState.RenderTarget[0] = {.BlendEnable = desc->blend,
                                       .SrcBlend = D3D12_BLEND_ONE,
                                       .DestBlend = D3D12_BLEND_INV_SRC_ALPHA,
                                       .BlendOp = D3D12_BLEND_OP_ADD,
                                       .SrcBlendAlpha = D3D12_BLEND_ONE,
                                       .DestBlendAlpha = D3D12_BLEND_INV_SRC_ALPHA,
                                       .BlendOpAlpha = D3D12_BLEND_OP_ADD,
                                       .LogicOp = D3D12_LOGIC_OP_NOOP,
                                       .RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL},
        .SampleMask = UINT_MAX,
        .RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID,
                            .CullMode = D3D12_CULL_MODE_NONE,
                            .DepthClipEnable = TRUE},
        .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        .NumRenderTargets = 1,
        .RTVFormats[0] = dxgi_format(desc->target_format),
        .SampleDesc.Count = 1};
    return ID3D12Device_CreateGraphicsPipelineState(device->handle, &state,
                                                    &IID_ID3D12PipelineState, handle);
}

vw_result d3d12_pipeline_create(gpu_device *base, const gpu_pipeline_desc *desc,
                                gpu_pipeline **pipeline)
{
    d3d12_device *device = d3d12_device_of(base);
    gpu_pipeline *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->compute = desc->compute.code != NULL;
    made->target_format = desc->target_format;
    const HRESULT code =
        (made->compute ? create_compute : create_graphics)(device, desc, (void **)&made->handle);
    if (SUCCEEDED(code))
        *pipeline = made;
    else
        os_free(made);
    return D3D12_CHECK(device, code, "create a pipeline");
}

void d3d12_pipeline_destroy(gpu_device *base, gpu_pipeline *pipeline)
{
    (void)base;
    if (pipeline)
        RELEASE(pipeline->handle);
    os_free(pipeline);
}
