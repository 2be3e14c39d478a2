/* D3D11VA on the wall's own device: the wall is lent slices of the decoder's texture array. */
#include "media/hardware.h"
#include "media/state.h"

#include <libavutil/hwcontext.h>

#include <initguid.h>

#include <d3d11_4.h>
#include <libavutil/hwcontext_d3d11va.h>

const enum AVHWDeviceType direct_type = AV_HWDEVICE_TYPE_D3D11VA;
const enum AVHWDeviceType download_type = AV_HWDEVICE_TYPE_D3D11VA;

/* A host's device may not be ready for a decoder's thread. */
static bool is_thread_safe(ID3D11Device *device)
{
    ID3D10Multithread *threads = NULL;
    if (FAILED(ID3D11Device_QueryInterface(device, &IID_ID3D10Multithread, (void **)&threads)))
        return false;
    const bool safe = ID3D10Multithread_GetMultithreadProtected(threads);
    ID3D10Multithread_Release(threads);
    return safe;
}

static AVD3D11VADeviceContext *context_of(const AVBufferRef *device)
{
    return ((AVHWDeviceContext *)device->data)->hwctx;
}

AVBufferRef *direct_open_device(vw_wall *wall)
{
    vw_wall_stats stats;
    vw_device native;
    if (vw_wall_get_stats(wall, &stats) != VW_OK || stats.backend != VW_BACKEND_D3D11 ||
        vw_wall_retain_device(wall, &native) != VW_OK)
        return NULL;
    AVBufferRef *device = is_thread_safe(native.device) ? av_hwdevice_ctx_alloc(direct_type) : NULL;
    if (!device) {
        ID3D11Device_Release((ID3D11Device *)native.device);
        return NULL;
    }
    /* FFmpeg keeps its own lock. It can return from a failed download with that still held, so with
     * the device's lock in its place the wall would hang. */
    context_of(device)->device = native.device;
    /* Any value: it tells this device from one that FFmpeg made. */
    ((AVHWDeviceContext *)device->data)->user_opaque = wall;
    if (av_hwdevice_ctx_init(device) < 0)
        av_buffer_unref(&device);
    return device;
}

bool direct_survives(const AVBufferRef *device)
{
    (void)device;
    return false;
}

static void release_frame(void *held)
{
    av_frame_free(&(AVFrame *){held});
}

vw_result direct_lend(hardware_output *output, vw_media *media, const AVFrame *from, vw_frame frame)
{
    (void)output;
    const AVHWFramesContext *frames = (const AVHWFramesContext *)from->hw_frames_ctx->data;
    if (!frames->device_ctx->user_opaque)
        return os_fail(VW_ERROR_UNSUPPORTED, "the decoder is not on the wall's device");
    vw_device native;
    if (vw_wall_get_device(media->wall, &native) != VW_OK ||
        native.device != context_of(frames->device_ref)->device)
        return os_fail(VW_ERROR_DEVICE_LOST, "the decoder's device is lost");
    D3D11_TEXTURE2D_DESC size;
    ID3D11Texture2D_GetDesc((ID3D11Texture2D *)from->data[0], &size);
    const vw_texture texture = {.handle = (uintptr_t)from->data[0],
                                .width = (int32_t)size.Width,
                                .height = (int32_t)size.Height,
                                .slice = (uint32_t)(uintptr_t)from->data[1]};
    AVFrame *held = av_frame_clone(from);
    const vw_result result = held ? vw_stream_lend_texture(media->stream, &frame, media->wall,
                                                           &texture, release_frame, held)
                                  : os_out_of_memory();
    if (result != VW_OK)
        av_frame_free(&held);
    return result;
}
