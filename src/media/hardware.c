#include "media/hardware.h"

#include "media/formats.h"
#include "media/reel.h"
#include "media/state.h"

#include <libavutil/hwcontext.h>

/* The second is a live queue, its picture and the draws in flight. */
enum { FRAMES_IN_FLIGHT = 4, FRAMES_IN_WALL = 14 };

static bool codec_can_use(const AVCodec *codec, enum AVHWDeviceType type)
{
    const AVCodecHWConfig *config = NULL;
    for (int i = 0; (config = avcodec_get_hw_config(codec, i)); i++) {
        if (config->device_type == type &&
            (config->methods & AV_CODEC_HW_CONFIG_METHOD_HW_DEVICE_CTX))
            return true;
    }
    return false;
}

static bool has_gpu(const vw_wall_stats *wall)
{
    return wall->state == VW_WALL_RUNNING && wall->adapter.kind != VW_ADAPTER_SOFTWARE;
}

/* A decoder has a fixed set of surfaces, and each frame that we keep takes one out of it. */
static int surfaces_held(const vw_media *media, bool direct)
{
    const int in_reel = media->desc.kind == VW_MEDIA_FILE ? REEL_PICTURES : 0;
    if (!direct)
        return in_reel;
    if (direct_type != AV_HWDEVICE_TYPE_CUDA)
        return MAX(in_reel + FRAMES_IN_FLIGHT, FRAMES_IN_WALL);
    /* The wall has copies of CUDA's frames, and from FFmpeg 6 on so has the reel. */
    return LIBAVCODEC_VERSION_MAJOR < 60 ? in_reel : 0;
}

static void attach_device(hardware_output *output, vw_media *media, AVCodecContext *decoder)
{
    const bool can_be_direct = codec_can_use(decoder->codec, direct_type);
    const bool can_download = codec_can_use(decoder->codec, download_type);
    vw_wall_stats wall;
    if ((!can_be_direct && !can_download) || vw_wall_get_stats(media->wall, &wall) != VW_OK)
        return;
    output->device_changes = wall.losses + wall.recoveries;
    if (!has_gpu(&wall) || media->hardware_refused) {
        /* A wall that has been on a software adapter from its start stays there. */
        output->watching = has_gpu(&wall) || wall.losses;
        return;
    }
    decoder->hw_device_ctx = can_be_direct ? direct_open_device(media->wall) : NULL;
    decoder->extra_hw_frames = surfaces_held(media, decoder->hw_device_ctx);
    if (!decoder->hw_device_ctx && can_download)
        (void)av_hwdevice_ctx_create(&decoder->hw_device_ctx, download_type, NULL, NULL, 0);
    output->watching = decoder->hw_device_ctx;
}

bool hardware_attach(hardware_output *output, vw_media *media, AVCodecContext *decoder)
{
    /* Hardware gains little on pictures that stand alone, and gets some of their layouts wrong. */
    const bool intra_only =
        avcodec_descriptor_get(decoder->codec_id)->props & AV_CODEC_PROP_INTRA_ONLY;
    if (media->desc.hwdec == VW_HWDEC_OFF || intra_only || !media_enter(media))
        return false;
    attach_device(output, media, decoder);
    media_leave(media);
    if (decoder->hw_device_ctx)
        media->has_used_gpu = true;
    return decoder->hw_device_ctx;
}

hardware_news hardware_check(hardware_output *output, vw_media *media,
                             const AVCodecContext *decoder)
{
    vw_wall_stats wall = {0};
    if (!output->watching || !media_enter(media))
        return HARDWARE_WELL;
    (void)vw_wall_get_stats(media->wall, &wall);
    media_leave(media);
    const AVBufferRef *device = decoder->hw_device_ctx;
    const bool changed = wall.losses + wall.recoveries != output->device_changes;
    if ((!changed && !output->failed) || (!device && !has_gpu(&wall)))
        return HARDWARE_WELL;
    output->device_changes = wall.losses + wall.recoveries;
    /* What one device failed at says nothing about the next. */
    media->hardware_refused = !changed;
    const bool survives = !output->failed && device &&
                          ((AVHWDeviceContext *)device->data)->type == direct_type &&
                          direct_survives(device);
    return survives ? HARDWARE_PICTURES_LOST : HARDWARE_OUTDATED;
}

void hardware_give_up(hardware_output *output, vw_media *media, const char *why)
{
    media_log(media, VW_LOG_WARNING, "decoding on the GPU failed, so it goes on in software: %s",
              why);
    output->failed = true;
}

static bool can_lend(const hardware_output *output, vw_media *media,
                     const AVHWFramesContext *frames)
{
    vw_stream_stats stream;
    return !output->must_download && frames->device_ctx->type == direct_type &&
           format_from_ffmpeg(frames->sw_format) &&
           vw_stream_get_stats(media->stream, &stream) == VW_OK && stream.walls == 1;
}

vw_result hardware_give(hardware_output *output, vw_media *media, const AVFrame *from,
                        const vw_frame *frame, AVFrame **downloaded)
{
    const AVHWFramesContext *frames = (const AVHWFramesContext *)from->hw_frames_ctx->data;
    if (output->failed)
        return VW_OK;
    if (can_lend(output, media, frames)) {
        vw_frame lent = *frame;
        lent.format = format_from_ffmpeg(frames->sw_format);
        const vw_result result = direct_lend(output, media, from, lent);
        if (result == VW_OK || result == VW_ERROR_CLOSED)
            return result;
        if (result == VW_ERROR_IO) {
            hardware_give_up(output, media, vw_last_error());
            return VW_OK;
        }
        output->must_download = result != VW_ERROR_DEVICE_LOST && result != VW_ERROR_MEMORY;
    }
    *downloaded = av_frame_alloc();
    if (!*downloaded)
        return os_out_of_memory();
    const int error = av_hwframe_transfer_data(*downloaded, from, 0);
    if (error < 0) {
        av_frame_free(downloaded);
        hardware_give_up(output, media, av_err2str(error));
    }
    return VW_OK;
}

void hardware_close(hardware_output *output)
{
    av_buffer_pool_uninit(&output->buffers);
    *output = (hardware_output){0};
}
