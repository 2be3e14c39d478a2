#include "decode_alone.h"

#include "os/memory.h"
#include "os/thread.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <stdatomic.h>

#ifdef _WIN32
#define DEVICE_TYPE AV_HWDEVICE_TYPE_D3D11VA
#else
#define DEVICE_TYPE AV_HWDEVICE_TYPE_CUDA
#endif

typedef struct race {
    const char *path;
    AVBufferRef *device;
    atomic_int frames;
    atomic_bool over;
} race;

static void loop_file(race *run, AVFormatContext *file, int video, AVCodecContext *decoder)
{
    AVPacket *packet = av_packet_alloc();
    AVFrame *frame = av_frame_alloc();
    while (packet && frame && !run->over) {
        if (av_read_frame(file, packet) < 0 &&
            av_seek_frame(file, video, 0, AVSEEK_FLAG_BACKWARD) < 0)
            break;
        if (packet->size && packet->stream_index == video)
            (void)avcodec_send_packet(decoder, packet);
        av_packet_unref(packet);
        while (avcodec_receive_frame(decoder, frame) >= 0)
            run->frames += frame->hw_frames_ctx != NULL;
    }
    av_packet_free(&packet);
    av_frame_free(&frame);
}

static void decode(void *user)
{
    race *run = user;
    AVFormatContext *file = NULL;
    if (avformat_open_input(&file, run->path, NULL, NULL) < 0)
        return;
    const AVCodec *codec = NULL;
    const int video = av_find_best_stream(file, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0);
    AVCodecContext *decoder = video >= 0 ? avcodec_alloc_context3(codec) : NULL;
    if (decoder && avcodec_parameters_to_context(decoder, file->streams[video]->codecpar) >= 0) {
        decoder->hw_device_ctx = av_buffer_ref(run->device);
        if (avcodec_open2(decoder, codec, NULL) >= 0)
            loop_file(run, file, video, decoder);
    }
    avcodec_free_context(&decoder);
    avformat_close_input(&file);
}

double decode_alone(const char *path, int streams, vw_time duration)
{
    race run = {.path = path};
    os_thread *threads[64] = {0};
    if (av_hwdevice_ctx_create(&run.device, DEVICE_TYPE, NULL, NULL, 0) < 0)
        return 0;
    for (int i = 0; i < MIN(streams, (int)COUNT_OF(threads)); i++)
        (void)os_thread_start("decode", decode, &run, &threads[i]);
    os_sleep_until(os_deadline(duration / 2));
    const int before = run.frames;
    const vw_time start = os_now();
    os_sleep_until(start + duration);
    const double rate = (run.frames - before) * (double)VW_SECOND / (double)(os_now() - start);
    run.over = true;
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        os_thread_join(threads[i]);
    av_buffer_unref(&run.device);
    return rate;
}
