#include "gpu/d3d11/private.h"

static HRESULT create_shaders(d3d11_device *device, const gpu_pipeline_desc *desc,
                              gpu_pipeline *pipeline)
{
    if (desc->compute.code) {
        assert(device->base.caps.compute);
        return ID3D11Device1_CreateComputeShader(device->handle, desc->compute.code,
                                                 desc->compute.bytes, NULL, &pipeline->compute);
    }
    const HRESULT code = ID3D11Device1_CreateVertexShader(
        device->handle, desc->vertex.code, desc->vertex.bytes, NULL, &pipeline->vertex);
    if (FAILED(code))
        return code;
    return ID3D11Device1_CreatePixelShader(device->handle, desc->fragment.code,
                                           desc->fragment.bytes, NULL, &pipeline->pixel);
}

vw_result d3d11_pipeline_create(gpu_device *base, const gpu_pipeline_desc *desc,
                                gpu_pipeline **pipeline)
{
    d3d11_device *device = d3d11_device_of(base);
    gpu_pipeline *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->blend = desc->blend;
    const vw_result result =
        D3D11_CHECK(device, create_shaders(device, desc, made), "create a shader");
    if (result == VW_OK)
        *pipeline = made;
    else
        d3d11_pipeline_destroy(base, made);
    return result;
}

void d3d11_pipeline_destroy(gpu_device *base, gpu_pipeline *pipeline)
{
    (void)base;
    if (!pipeline)
        return;
    RELEASE(pipeline->compute);
    RELEASE(pipeline->vertex);
    RELEASE(pipeline->pixel);
    os_free(pipeline);
}
