/* NVDEC through CUDA, which is loaded at run time. Each frame is copied within the GPU into a
 * buffer of the wall's Vulkan device, which CUDA has opened. */
#include "media/hardware.h"
#include "media/state.h"

#define FFNV_LOG_FUNC(context, ...) ((void)(context))
#define FFNV_DEBUG_LOG_FUNC(context, ...) ((void)(context))
#include <ffnvcodec/dynlink_loader.h>

#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <string.h>
#include <unistd.h>

const enum AVHWDeviceType direct_type = AV_HWDEVICE_TYPE_CUDA;
const enum AVHWDeviceType download_type = AV_HWDEVICE_TYPE_VAAPI;

enum { ROW_ALIGNMENT = 256 };

/* For the life of the process; NULL where there is no driver. */
static CudaFunctions *cuda;

static void load_cuda(void)
{
    if (cuda_load_functions(&cuda, NULL) == 0 &&
        (!cuda->cuImportExternalMemory || !cuda->cuDeviceGetUuid ||
         cuda->cuInit(0) != CUDA_SUCCESS))
        cuda = NULL;
}

static vw_result check(CUresult code, const char *action)
{
    const char *name = "an unknown error";
    if (code == CUDA_SUCCESS)
        return VW_OK;
    (void)cuda->cuGetErrorName(code, &name);
    return os_fail(VW_ERROR_IO, "CUDA cannot %s: %s", action, name);
}

static AVCUDADeviceContext *enter(const AVHWDeviceContext *device)
{
    AVCUDADeviceContext *context = device->hwctx;
    (void)cuda->cuCtxPushCurrent(context->cuda_ctx);
    return context;
}

static void leave(void)
{
    (void)cuda->cuCtxPopCurrent(&(CUcontext){0});
}

/* The wall names its GPU only with a buffer. */
static bool find_device_of(vw_wall *wall, CUdevice *found)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_cuda);
    vw_shared_memory shared;
    vw_buffer *probe = NULL;
    if (!cuda || vw_wall_create_buffer(wall, 1, &shared, &probe) != VW_OK)
        return false;
    close((int)shared.handle);
    vw_buffer_release(probe);
    CUuuid uuid;
    for (int i = 0; cuda->cuDeviceGet(found, i) == CUDA_SUCCESS; i++) {
        if (cuda->cuDeviceGetUuid(&uuid, *found) == CUDA_SUCCESS &&
            memcmp(uuid.bytes, shared.adapter, sizeof shared.adapter) == 0)
            return true;
    }
    return false;
}

static void close_device(AVHWDeviceContext *device)
{
    const AVCUDADeviceContext *context = enter(device);
    if (context->stream)
        (void)cuda->cuStreamDestroy(context->stream);
    leave();
}

/* All decoders share the GPU's primary context, and each has a stream of its own in it. The context
 * is never released: making it again would hold up every stream that reopens after a loss. */
AVBufferRef *direct_open_device(vw_wall *wall)
{
    CUdevice gpu = 0;
    AVBufferRef *reference = find_device_of(wall, &gpu) ? av_hwdevice_ctx_alloc(direct_type) : NULL;
    if (!reference)
        return NULL;
    AVHWDeviceContext *device = (AVHWDeviceContext *)reference->data;
    AVCUDADeviceContext *context = device->hwctx;
    /* So that waiting sleeps. A host that is using the context already keeps its own choice. */
    int active = 0;
    if (cuda->cuDevicePrimaryCtxGetState(gpu, &(unsigned){0}, &active) == CUDA_SUCCESS && !active)
        (void)cuda->cuDevicePrimaryCtxSetFlags(gpu, CU_CTX_SCHED_BLOCKING_SYNC);
    bool ready = cuda->cuDevicePrimaryCtxRetain(&context->cuda_ctx, gpu) == CUDA_SUCCESS;
    if (ready) {
        device->free = close_device;
        ready =
            cuda->cuStreamCreate(&enter(device)->stream, CU_STREAM_NON_BLOCKING) == CUDA_SUCCESS;
        leave();
    }
    if (!ready || av_hwdevice_ctx_init(reference) < 0)
        av_buffer_unref(&reference);
    return reference;
}

bool direct_survives(const AVBufferRef *device)
{
    const CUresult code =
        cuda->cuStreamSynchronize(enter((AVHWDeviceContext *)device->data)->stream);
    leave();
    return code == CUDA_SUCCESS;
}

/* What the pool hands out. A new one is empty until it is first used. */
typedef struct shared_buffer {
    vw_buffer *buffer;
    AVBufferRef *device;
    CUexternalMemory memory;
    CUdeviceptr address;
} shared_buffer;

static void empty_buffer(shared_buffer *shared)
{
    if (shared->device) {
        enter((AVHWDeviceContext *)shared->device->data);
        if (shared->address)
            (void)cuda->cuMemFree(shared->address);
        if (shared->memory)
            (void)cuda->cuDestroyExternalMemory(shared->memory);
        leave();
    }
    av_buffer_unref(&shared->device);
    vw_buffer_release(shared->buffer);
    *shared = (shared_buffer){0};
}

static void free_buffer(void *user, uint8_t *data)
{
    (void)user;
    empty_buffer((shared_buffer *)data);
    os_free(data);
}

static AVBufferRef *new_buffer(size_t bytes)
{
    uint8_t *data = os_alloc(bytes);
    AVBufferRef *reference = data ? av_buffer_create(data, bytes, free_buffer, NULL, 0) : NULL;
    if (!reference)
        os_free(data);
    return reference;
}

static vw_result open_buffer(shared_buffer *shared, vw_wall *wall, AVBufferRef *device,
                             size_t bytes)
{
    vw_shared_memory memory;
    shared->device = av_buffer_ref(device);
    TRY(shared->device ? vw_wall_create_buffer(wall, bytes, &memory, &shared->buffer)
                       : os_out_of_memory());
    const CUDA_EXTERNAL_MEMORY_HANDLE_DESC handle = {.type =
                                                         CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD,
                                                     .handle.fd = (int)memory.handle,
                                                     .size = memory.bytes};
    const CUDA_EXTERNAL_MEMORY_BUFFER_DESC all = {.size = memory.bytes};
    enter((AVHWDeviceContext *)device->data);
    CUresult code = cuda->cuImportExternalMemory(&shared->memory, &handle);
    if (code == CUDA_SUCCESS)
        code = cuda->cuExternalMemoryGetMappedBuffer(&shared->address, shared->memory, &all);
    else
        close((int)memory.handle);
    leave();
    /* Downloading may still work. */
    return check(code, "open the wall's buffer") == VW_OK ? VW_OK : VW_ERROR_UNSUPPORTED;
}

/* Lays the planes out one after another, and gives their total. */
static size_t plan_copies(const AVFrame *from, enum AVPixelFormat format, vw_frame *frame,
                          CUDA_MEMCPY2D copies[VW_MAX_PLANES])
{
    size_t bytes = 0;
    for (int plane = 0; plane < av_pix_fmt_count_planes(format); plane++) {
        const int row_bytes = av_image_get_linesize(format, from->width, plane);
        const int rows =
            AV_CEIL_RSHIFT(from->height, plane ? av_pix_fmt_desc_get(format)->log2_chroma_h : 0);
        frame->pitches[plane] = FFALIGN(row_bytes, ROW_ALIGNMENT);
        copies[plane] = (CUDA_MEMCPY2D){
            .srcMemoryType = CU_MEMORYTYPE_DEVICE,
            .srcDevice = (CUdeviceptr)(uintptr_t)from->data[plane],
            .srcPitch = (size_t)from->linesize[plane],
            .dstMemoryType = CU_MEMORYTYPE_DEVICE,
            .dstDevice = bytes,
            .dstPitch = (size_t)frame->pitches[plane],
            .WidthInBytes = (size_t)row_bytes,
            .Height = (size_t)rows,
        };
        bytes += (size_t)frame->pitches[plane] * (size_t)rows;
    }
    return bytes;
}

static vw_result copy_planes(const AVHWDeviceContext *device, CUDA_MEMCPY2D copies[VW_MAX_PLANES],
                             CUdeviceptr to)
{
    const AVCUDADeviceContext *context = enter(device);
    CUresult code = CUDA_SUCCESS;
    for (int plane = 0; plane < VW_MAX_PLANES && copies[plane].Height && code == CUDA_SUCCESS;
         plane++) {
        copies[plane].dstDevice += to;
        code = cuda->cuMemcpy2DAsync(&copies[plane], context->stream);
    }
    if (code == CUDA_SUCCESS)
        code = cuda->cuStreamSynchronize(context->stream);
    leave();
    return check(code, "copy a frame");
}

static void release_buffer(void *reference)
{
    av_buffer_unref(&(AVBufferRef *){reference});
}

vw_result direct_lend(hardware_output *output, vw_media *media, const AVFrame *from, vw_frame frame)
{
    const AVHWFramesContext *frames = (const AVHWFramesContext *)from->hw_frames_ctx->data;
    CUDA_MEMCPY2D copies[VW_MAX_PLANES] = {0};
    const size_t bytes = plan_copies(from, frames->sw_format, &frame, copies);
    if (!output->buffers || bytes != output->buffer_bytes) {
        av_buffer_pool_uninit(&output->buffers);
        output->buffers = av_buffer_pool_init(sizeof(shared_buffer), new_buffer);
        output->buffer_bytes = bytes;
    }
    AVBufferRef *reference = output->buffers ? av_buffer_pool_get(output->buffers) : NULL;
    if (!reference)
        return os_out_of_memory();

    shared_buffer *shared = (shared_buffer *)reference->data;
    vw_result result =
        shared->buffer ? VW_OK : open_buffer(shared, media->wall, frames->device_ref, bytes);
    if (result == VW_OK)
        result = copy_planes(frames->device_ctx, copies, shared->address);
    if (result == VW_OK)
        result =
            vw_stream_lend_buffer(media->stream, &frame, shared->buffer, release_buffer, reference);
    if (result == VW_OK)
        return VW_OK;
    /* After a loss, all of the buffers are on the old device. */
    av_buffer_unref(&reference);
    av_buffer_pool_uninit(&output->buffers);
    return result;
}
