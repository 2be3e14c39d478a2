#include "media/linux/decoder_double.h"

#include "media/hardware.h"
#include "media/state.h"
#include "support/test.h"

#include <libavutil/hwcontext.h>

/* Visible, as the linker also wraps the calls of the shared library, which goes unused. */
#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    __attribute__((visibility("default"))) type __wrap_##name parameters;                          \
    type __wrap_##name parameters

decoder_double the_decoder;

void decoder_double_reset(void)
{
    the_decoder = (decoder_double){0};
    const AVCodec *codec = avcodec_find_decoder(AV_CODEC_ID_H264);
    const AVCodecHWConfig *config = NULL;
    for (int i = 0; (config = avcodec_get_hw_config(codec, i)); i++)
        if (config->device_type == direct_type)
            return;
    test_skip("this FFmpeg has no NVDEC");
}

static enum AVPixelFormat choose_software(AVCodecContext *decoder,
                                          const enum AVPixelFormat *offered)
{
    (void)decoder;
    while (offered[1] != AV_PIX_FMT_NONE)
        offered++;
    return *offered;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the linker's names

WRAP(vw_result, vw_wall_get_stats_sized, (vw_wall * wall, vw_wall_stats *stats, size_t size))
{
    TRY(__real_vw_wall_get_stats_sized(wall, stats, size));
    stats->adapter.kind =
        the_decoder.wall_is_in_software ? VW_ADAPTER_SOFTWARE : VW_ADAPTER_DISCRETE;
    return VW_OK;
}

WRAP(vw_result, vw_stream_acquire_sized,
     (vw_stream * stream, vw_frame *frame, size_t size, vw_buffer **buffer))
{
    if (the_decoder.acquisitions_to_failure && --the_decoder.acquisitions_to_failure == 0)
        return VW_ERROR_MEMORY;
    return __real_vw_stream_acquire_sized(stream, frame, size, buffer);
}

WRAP(int, avcodec_send_packet, (AVCodecContext * decoder, const AVPacket *packet))
{
    decoder->get_format = choose_software;
    if (packet && decoder->hw_device_ctx && the_decoder.refuses_packets)
        return AVERROR_INVALIDDATA; /* as H.264 says when it can get no surface */
    return __real_avcodec_send_packet(decoder, packet);
}

WRAP(int, avcodec_receive_frame, (AVCodecContext * decoder, AVFrame *frame))
{
    const int error = __real_avcodec_receive_frame(decoder, frame);
    if (error >= 0 && decoder->hw_device_ctx) {
        frame->hw_frames_ctx = av_hwframe_ctx_alloc(decoder->hw_device_ctx);
        ((AVHWFramesContext *)frame->hw_frames_ctx->data)->sw_format = frame->format;
    }
    return error;
}

WRAP(int, av_hwframe_transfer_data, (AVFrame * to, const AVFrame *from, int flags))
{
    (void)flags;
    const int error = av_frame_ref(to, from);
    av_buffer_unref(&to->hw_frames_ctx);
    return error;
}

WRAP(AVBufferRef *, direct_open_device, (vw_wall * wall))
{
    (void)wall;
    return av_hwdevice_ctx_alloc(direct_type);
}

WRAP(bool, direct_survives, (const AVBufferRef *device))
{
    (void)device;
    return the_decoder.survives_losses;
}

WRAP(vw_result, direct_lend,
     (hardware_output * output, vw_media *media, const AVFrame *from, vw_frame frame))
{
    (void)output;
    if (the_decoder.loses_frames)
        return os_fail(VW_ERROR_IO, "the double loses frames");
    /* Through the wall's gate, as making a buffer goes. */
    TRY(vw_wall_finish(media->wall));
    for (int i = 0; i < VW_MAX_PLANES; i++) {
        frame.planes[i] = from->data[i];
        frame.pitches[i] = from->linesize[i];
    }
    return vw_stream_push(media->stream, &frame);
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)
