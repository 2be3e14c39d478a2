/* Draws a triangle over the video with Direct3D 11, from the host's own buffer and shaders. */
#include "triangle_win32.h"

#include <d3d11.h>

typedef struct resources {
    ID3D11Buffer *vertices;
    ID3D11InputLayout *layout;
    ID3D11VertexShader *vertex_shader;
    ID3D11PixelShader *pixel_shader;
} resources;

static void create(resources *own, ID3D11Device *device)
{
    const D3D11_BUFFER_DESC buffer = {sizeof triangle, D3D11_USAGE_IMMUTABLE,
                                      .BindFlags = D3D11_BIND_VERTEX_BUFFER};
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = triangle};
    const D3D11_INPUT_ELEMENT_DESC elements[] = {{"POSITION", .Format = DXGI_FORMAT_R32G32_FLOAT},
                                                 {"COLOR", .Format = DXGI_FORMAT_R32G32B32_FLOAT,
                                                  .AlignedByteOffset = offsetof(vertex, color)}};
    ID3DBlob *place = compile("place", "vs_4_0"), *shade = compile("shade", "ps_4_0");
    if (place && shade) {
        const void *code = ID3D10Blob_GetBufferPointer(place);
        const size_t bytes = ID3D10Blob_GetBufferSize(place);
        ID3D11Device_CreateBuffer(device, &buffer, &data, &own->vertices);
        ID3D11Device_CreateInputLayout(device, elements, 2, code, bytes, &own->layout);
        ID3D11Device_CreateVertexShader(device, code, bytes, NULL, &own->vertex_shader);
        ID3D11Device_CreatePixelShader(device, ID3D10Blob_GetBufferPointer(shade),
                                       ID3D10Blob_GetBufferSize(shade), NULL, &own->pixel_shader);
    }
    release(place);
    release(shade);
}

/* The target and viewport are bound, and nothing needs restoring. */
static void draw(const resources *own, ID3D11DeviceContext *context)
{
    const UINT stride = sizeof(vertex), offset = 0;
    ID3D11DeviceContext_IASetInputLayout(context, own->layout);
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &own->vertices, &stride, &offset);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetShader(context, own->vertex_shader, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, own->pixel_shader, NULL, 0);
    ID3D11DeviceContext_Draw(context, 3, 0);
}

static void hook(void *user, const vw_hook_info *info)
{
    resources *own = user;
    if (info->stage == VW_HOOK_CREATED)
        create(own, info->device.device);
    if (info->stage == VW_HOOK_OVER && own->pixel_shader)
        draw(own, info->commands);
    if (info->stage == VW_HOOK_LOST) {
        release(own->vertices);
        release(own->layout);
        release(own->vertex_shader);
        release(own->pixel_shader);
        *own = (resources){0};
    }
}

int main(void)
{
    static resources own;
    return run_window(VW_BACKEND_D3D11, hook, &own);
}
