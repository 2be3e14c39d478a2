#include "media/decoder.h"

#include "media/ffmpeg_log.h"
#include "media/formats.h"
#include "media/input.h"
#include "media/state.h"

#include <libavutil/imgutils.h>

/* Halved, this still makes rows a multiple of the 64 bytes that vector code wants. */
enum { WIDTH_MULTIPLE = 128, PIXELS_PER_THREAD = 640 * 480, MOST_THREADS = 16 };

static void release_buffer(void *buffer, uint8_t *data)
{
    (void)data;
    vw_buffer_release(buffer);
}

static vw_result acquire(AVCodecContext *decoder, const AVFrame *frame, vw_frame *memory,
                         vw_buffer **buffer)
{
    vw_media *media = decoder->opaque;
    int alignments[AV_NUM_DATA_POINTERS];
    int pitches[4];
    *memory = (vw_frame){.format = format_from_ffmpeg(frame->format),
                         .width = frame->width,
                         .height = frame->height};
    if (!(decoder->codec->capabilities & AV_CODEC_CAP_DR1) || !memory->format ||
        av_pix_fmt_count_planes(frame->format) > VW_MAX_PLANES)
        return VW_ERROR_UNSUPPORTED;
    avcodec_align_dimensions2(decoder, &memory->width, &memory->height, alignments);
    memory->width = FFALIGN(memory->width, WIDTH_MULTIPLE);
    if (av_image_fill_linesizes(pitches, frame->format, memory->width) < 0)
        return VW_ERROR_LIMIT;
    for (int i = 0; i < VW_MAX_PLANES; i++)
        memory->pitches[i] = pitches[i];
    if (!media_enter(media))
        return VW_ERROR_CLOSED;
    const vw_result result = vw_stream_acquire(media->stream, memory, buffer);
    media_leave(media);
    return result;
}

bool decoder_is_over_limit(enum AVPixelFormat format, int width, int height)
{
    return width > 0 && av_image_get_buffer_size(format, width, height, 1) > VW_MAX_FRAME_BYTES;
}

static int get_buffer(AVCodecContext *decoder, AVFrame *frame, int flags)
{
    ffmpeg_log_adopt_thread(decoder->opaque);
    if (decoder_is_over_limit(frame->format, frame->width, frame->height)) {
        av_log(decoder, AV_LOG_ERROR, "a picture of %dx%d is over the limit of %d bytes\n",
               frame->width, frame->height, VW_MAX_FRAME_BYTES);
        return AVERROR(ERANGE);
    }
    vw_frame memory;
    vw_buffer *buffer = NULL;
    const vw_result result = acquire(decoder, frame, &memory, &buffer);
    /* FFmpeg's own memory has other pitches, and decoders read earlier frames at the newest's. */
    if (result == VW_ERROR_MEMORY) {
        ((vw_media *)decoder->opaque)->lost_data = true;
        return AVERROR(ENOMEM);
    }
    if (result != VW_OK)
        return avcodec_default_get_buffer2(decoder, frame, flags);

    /* Read-only, or a decoder that paints each frame over the last would do so while it shows. */
    frame->buf[0] = av_buffer_create(memory.planes[0], memory.lengths[0], release_buffer, buffer,
                                     AV_BUFFER_FLAG_READONLY);
    if (!frame->buf[0]) {
        vw_buffer_release(buffer);
        return AVERROR(ENOMEM);
    }
    for (int i = 0; i < av_pix_fmt_count_planes(frame->format); i++) {
        frame->data[i] = memory.planes[i];
        frame->linesize[i] = memory.pitches[i];
    }
    frame->extended_data = frame->data;
    frame->opaque = buffer;
    return 0;
}

vw_buffer *decoder_buffer_of(const AVFrame *frame)
{
    return frame->buf[0] && av_buffer_get_opaque(frame->buf[0]) == frame->opaque ? frame->opaque
                                                                                 : NULL;
}

bool decoder_is_damaged(const AVFrame *frame)
{
    return frame->decode_error_flags || (frame->flags & AV_FRAME_FLAG_CORRUPT);
}

static vw_result create(const AVStream *stream, AVCodecContext **decoder)
{
    const enum AVCodecID id = stream->codecpar->codec_id;
    const AVCodec *codec = avcodec_find_decoder(id);
    if (id == AV_CODEC_ID_NONE)
        return os_fail(VW_ERROR_DATA, "cannot be decoded: its codec is unknown");
    if (!codec)
        return os_fail(VW_ERROR_UNSUPPORTED, "this FFmpeg has no decoder for %s",
                       avcodec_get_name(id));
    *decoder = avcodec_alloc_context3(codec);
    if (!*decoder || avcodec_parameters_to_context(*decoder, stream->codecpar) < 0) {
        avcodec_free_context(decoder);
        return os_out_of_memory();
    }
    (*decoder)->pkt_timebase = NANOSECONDS;
    return VW_OK;
}

static vw_result start(AVCodecContext **decoder)
{
    const char *name = avcodec_get_name((*decoder)->codec_id);
    const int error = avcodec_open2(*decoder, NULL, NULL);
    if (error >= 0)
        return VW_OK;
    avcodec_free_context(decoder);
    return os_fail(VW_ERROR_DATA, "cannot be decoded as %s: %s", name, av_err2str(error));
}

vw_result decoder_open(const AVStream *stream, AVCodecContext **decoder)
{
    TRY(create(stream, decoder));
    return start(decoder);
}

static void allow_buffers_on_any_thread(AVCodecContext *decoder)
{
#if LIBAVCODEC_VERSION_MAJOR < 60
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    decoder->thread_safe_callbacks = 1;
#pragma GCC diagnostic pop
#else
    (void)decoder;
#endif
}

vw_result decoder_open_video(vw_media *media, const AVStream *stream, bool threaded,
                             hardware_output *hardware, AVCodecContext **decoder)
{
    const int width = stream->codecpar->width;
    const int height = stream->codecpar->height;
    size_t bytes = 0;
    if (width > 0 && height > 0)
        TRY(vw_format_frame_bytes(VW_FORMAT_GREY, width, height, &bytes));
    TRY(create(stream, decoder));

    const int needed = (int)(bytes / PIXELS_PER_THREAD) + 1;
    const int available = MIN(os_processor_count(), MOST_THREADS);
    const bool on_gpu = hardware && hardware_attach(hardware, media, *decoder);
    (*decoder)->thread_count = threaded && !on_gpu ? MIN(needed, available) : 1;
    (*decoder)->max_pixels = VW_MAX_FRAME_BYTES;
    (*decoder)->apply_cropping = 0; /* FFmpeg would round the left edge to keep rows aligned */
    (*decoder)->opaque = media;
    (*decoder)->get_buffer2 = get_buffer;
    allow_buffers_on_any_thread(*decoder);
    return start(decoder);
}
