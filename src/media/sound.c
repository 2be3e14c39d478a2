#include "media/sound.h"

#include "media/decoder.h"
#include "media/state.h"

#include <libavutil/opt.h>
#include <libswresample/swresample.h>
#include <math.h>
#include <stdlib.h>

enum { LIVE_DELAY = SPEAKER_RATE / 8, LONGEST_LIVE_DELAY = SPEAKER_RATE / 2 };

/* Timestamps are often rounded; a step larger than this is a real gap or overlap. */
static const vw_time timestamp_jitter = 10 * VW_MILLISECOND;

static vw_result open_parts(sound *out, const AVStream *stream)
{
    TRY(decoder_open(stream, &out->decoder));
    out->resampler = swr_alloc();
    if (!out->resampler)
        return os_out_of_memory();
    /* So that surround sound, mixed down, cannot clip. */
    av_opt_set_double(out->resampler, "rematrix_maxval", 1, 0);
    TRY(speaker_open(&out->speaker));
    sound_restart(out, 0, 1);
    return VW_OK;
}

void sound_close(sound *out)
{
    speaker_close(out->speaker);
    out->speaker = NULL;
    avcodec_free_context(&out->decoder);
    swr_free(&out->resampler);
    tempo_reset(&out->tempo);
}

bool sound_follow_host(sound *out, vw_media *media, const AVStream *stream)
{
    media_lock(media);
    const bool wanted = media->status.sound && stream;
    const float gain = media->status.muted ? 0 : (float)media->status.volume;
    const bool was_audible = media->status.audible;
    media_unlock(media);

    out->unavailable &= wanted;
    if (!wanted && out->speaker) {
        sound_close(out);
    } else if (wanted && !out->speaker && !out->unavailable && open_parts(out, stream) != VW_OK) {
        media_log(media, VW_LOG_INFO, "no sound: %s", vw_last_error());
        sound_close(out);
        out->unavailable = true;
    }
    if (out->speaker)
        speaker_set_gain(out->speaker, gain);
    if (was_audible != (out->speaker != NULL)) {
        media_lock(media);
        media->status.audible = out->speaker != NULL;
        media_unlock(media);
    }
    return out->speaker != NULL;
}

void sound_restart(sound *out, vw_time origin, double speed)
{
    speaker_reset(out->speaker);
    avcodec_flush_buffers(out->decoder);
    swr_close(out->resampler);
    out->origin = origin;
    out->speed = speed;
    out->expected = VW_NO_TIME;
    out->place = 0;
}

static bool resample(sound *out, AVFrame *from, AVFrame *to)
{
    if (from->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&from->ch_layout, from->ch_layout.nb_channels);
    to->format = AV_SAMPLE_FMT_FLT;
    to->sample_rate = SPEAKER_RATE;
    av_channel_layout_default(&to->ch_layout, 2);
    if (swr_convert_frame(out->resampler, to, from) >= 0)
        return true;
    swr_close(out->resampler); /* the format has changed, and it takes up the new one */
    return swr_convert_frame(out->resampler, to, from) >= 0;
}

static void place_by_time(sound *out, const AVFrame *frame)
{
    const vw_time time = frame->pts != VW_NO_TIME ? frame->pts : out->expected;
    if (time == VW_NO_TIME)
        return;
    if (out->expected == VW_NO_TIME || llabs(time - out->expected) > timestamp_jitter) {
        out->place = llround((double)(time - out->origin) / VW_SECOND * SPEAKER_RATE / out->speed);
        out->expected = time;
        tempo_reset(&out->tempo);
    }
    out->expected += av_rescale(frame->nb_samples, VW_SECOND, frame->sample_rate);
}

static void place_live(sound *out, const AVFrame *frame)
{
    (void)frame;
    const int64_t now = speaker_place(out->speaker);
    if (out->place <= now || out->place > now + LONGEST_LIVE_DELAY)
        out->place = now + LIVE_DELAY;
    speaker_start(out->speaker);
}

static void write_samples(sound *out, const sample *samples, size_t count)
{
    speaker_write(out->speaker, out->place, samples, count);
    out->place += (int64_t)count;
}

static void write_at_speed(sound *out, const AVFrame *frame)
{
    const sample *samples = (const sample *)frame->data[0];
    sample piece[TEMPO_PIECE];
    if (out->speed == 1)
        write_samples(out, samples, (size_t)frame->nb_samples);
    else if (tempo_add(&out->tempo, samples, (size_t)frame->nb_samples))
        while (tempo_take(&out->tempo, out->speed, piece))
            write_samples(out, piece, TEMPO_PIECE);
}

/* A packet that cannot be decoded leaves a silence. */
static void play(sound *out, const AVPacket *packet, void (*place)(sound *, const AVFrame *))
{
    if (!packet->size || avcodec_send_packet(out->decoder, packet) < 0)
        return;
    AVFrame *decoded = av_frame_alloc();
    AVFrame *resampled = av_frame_alloc();
    while (decoded && resampled && avcodec_receive_frame(out->decoder, decoded) >= 0) {
        if (resample(out, decoded, resampled)) {
            place(out, decoded);
            write_at_speed(out, resampled);
        }
        av_frame_unref(resampled);
    }
    av_frame_free(&decoded);
    av_frame_free(&resampled);
}

void sound_play(sound *out, const AVPacket *packet)
{
    play(out, packet, place_by_time);
}

void sound_play_live(sound *out, const AVPacket *packet)
{
    play(out, packet, place_live);
}

vw_time sound_heard(sound *out)
{
    const vw_time elapsed = speaker_elapsed(out->speaker);
    return elapsed == VW_NO_TIME ? VW_NO_TIME
                                 : out->origin + (vw_time)((double)elapsed * out->speed);
}
