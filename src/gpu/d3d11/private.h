/* What the files of the Direct3D 11 back end share. */
#ifndef VIDWALL_GPU_D3D11_PRIVATE_H
#define VIDWALL_GPU_D3D11_PRIVATE_H

#include "gpu/dxgi/common.h"

#include <d2d1.h>
#include <d3d11_4.h>

typedef struct d3d11_image d3d11_image;

/* Tells when submissions have finished: by a fence, or for older drivers by a ring of queries. */
typedef struct d3d11_progress {
    ID3D11DeviceContext4 *context;
    ID3D11Fence *fence;
    HANDLE event;
    ID3D11Query *queries[GPU_IN_FLIGHT];
    uint64_t submitted, finished;
} d3d11_progress;

typedef struct d3d11_device {
    gpu_device base;
    os_logger log;
    ID3D11Device1 *handle;
    ID3D11DeviceContext1 *context;
    ID3D10Multithread *lock; /* NULL on a host's single-threaded device */
    ID3D11InfoQueue *messages;
    IDXGIFactory2 *factory;
    uint64_t luid;
    ID3DDeviceContextState *our_state, *host_state;
    bool entered;
    ID3D11Buffer *constants;
    ID3D11RasterizerState *rasterizer;
    ID3D11BlendState *source_over;
    ID2D1Factory *direct2d;
    d3d11_progress progress;
    d3d11_image *turns; /* the shared images whose turn we hold */
    HRESULT failure;    /* the first of the open submission */
    bool dropped_a_chain;
} d3d11_device;

struct gpu_buffer {
    ID3D11Buffer *handle;
    ID3D11ShaderResourceView *views[2]; /* for slot 0, and for the others */
    size_t bytes;
    bool mapped;
};

struct d3d11_image {
    gpu_image base;
    ID3D11Texture2D *handle;
    UINT subresource;
    ID3D11ShaderResourceView *planes[2];
    ID3D11RenderTargetView *target;
    ID3D11UnorderedAccessView *storage;
    ID2D1RenderTarget *direct2d;
    IDXGIKeyedMutex *mutex;
    HANDLE nt_handle; /* a texture gives only one, so exports are duplicates */
    vw_sharing sharing;
    bool has_turn;
    UINT next_key;
    d3d11_image *next_turn;
};

struct gpu_pipeline {
    ID3D11ComputeShader *compute;
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
    bool blend;
};

static inline d3d11_device *d3d11_device_of(gpu_device *device)
{
    return (d3d11_device *)device;
}

static inline d3d11_image *d3d11_image_of(gpu_image *image)
{
    return (d3d11_image *)image;
}

/* Outside our turn the driver would drop the command, or race with the other side. */
static inline d3d11_image *d3d11_use_image(gpu_image *image)
{
    d3d11_image *ours = d3d11_image_of(image);
    assert((!ours->mutex || ours->has_turn) && "a shared texture is used only in our turn");
    return ours;
}

HRESULT d3d11_removal(gpu_device *device);

#define D3D11_CHECK(device, code, action) DXGI_CHECK(code, d3d11_removal(&(device)->base), action)

void d3d11_lock(d3d11_device *device);
void d3d11_unlock(d3d11_device *device);

/* Between these two the immediate context is ours alone, and starts in its default state. Other
 * users of the device find their own state again afterwards. */
void d3d11_enter(d3d11_device *device);
void d3d11_leave(d3d11_device *device);

vw_result d3d11_open_handle(const gpu_device_desc *desc, d3d11_device *device);
void d3d11_report_messages(d3d11_device *device);

vw_result d3d11_progress_create(d3d11_device *device);
void d3d11_progress_destroy(d3d11_progress *progress);
/* Marks the end of the next submission, and sends it to the GPU. */
HRESULT d3d11_progress_mark(d3d11_device *device);

enum d3d11_views { VIEW_SAMPLED = 1, VIEW_TARGET = 2, VIEW_STORAGE = 4 };

/* Takes over the reference to `texture`, also when it fails. `shape` gives size and format. */
vw_result d3d11_image_adopt(d3d11_device *device, ID3D11Texture2D *texture, gpu_image shape,
                            unsigned views, gpu_image **image);
vw_result d3d11_image_check(d3d11_device *device, ID3D11Texture2D *texture, const vw_texture *claim,
                            gpu_format format, bool as_target);

UINT d3d11_sharing_flags(vw_sharing sharing);
/* As d3d11_image_adopt(), for a texture with a keyed mutex. */
vw_result d3d11_share_adopt(d3d11_device *device, ID3D11Texture2D *texture, gpu_image shape,
                            unsigned views, vw_sharing sharing, gpu_image **image);
void d3d11_share_stop(d3d11_device *device, d3d11_image *image);
void d3d11_pass_turns(d3d11_device *device);

/* NULL, with the reason logged, where Direct2D cannot draw on this device. */
ID2D1RenderTarget *d3d11_direct2d_begin(d3d11_device *device, d3d11_image *image);
void d3d11_direct2d_end(d3d11_device *device, d3d11_image *image);

/* The entries of the table, which gpu.h describes. */
#define D3D11_ENTRY(name) __typeof__(*gpu_d3d11.name) d3d11_##name
D3D11_ENTRY(list_adapters);
D3D11_ENTRY(device_create);
D3D11_ENTRY(device_destroy);
D3D11_ENTRY(buffer_create);
D3D11_ENTRY(buffer_destroy);
D3D11_ENTRY(buffer_map);
D3D11_ENTRY(buffer_unmap);
D3D11_ENTRY(image_create);
D3D11_ENTRY(image_wrap);
D3D11_ENTRY(image_destroy);
D3D11_ENTRY(image_read);
D3D11_ENTRY(image_export);
D3D11_ENTRY(image_open);
D3D11_ENTRY(image_take_turn);
D3D11_ENTRY(pipeline_create);
D3D11_ENTRY(pipeline_destroy);
D3D11_ENTRY(begin);
D3D11_ENTRY(upload);
D3D11_ENTRY(run);
D3D11_ENTRY(clear_image);
D3D11_ENTRY(copy_image);
D3D11_ENTRY(write_image);
D3D11_ENTRY(run_hook);
D3D11_ENTRY(submit);
D3D11_ENTRY(wait);
D3D11_ENTRY(surface_create);
D3D11_ENTRY(surface_destroy);
D3D11_ENTRY(surface_acquire);
D3D11_ENTRY(surface_present);

#endif
