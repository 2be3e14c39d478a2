#include "media/feed.h"

#include "media/decoder.h"
#include "media/ffmpeg_log.h"
#include "media/input.h"
#include "media/lag.h"
#include "media/picture.h"
#include "media/sound.h"
#include "media/state.h"

/* The longest back-off, and a key frame a second, bring a camera back within two seconds. */
static const vw_time first_back_off = 100 * VW_MILLISECOND;
static const vw_time longest_back_off = 500 * VW_MILLISECOND;
static const vw_time longest_back_off_in_background = 4 * VW_SECOND;
/* Cameras lock an account after a few wrong passwords in quick succession. */
static const vw_time first_back_off_when_refused = 2 * VW_SECOND;
static const vw_time longest_back_off_when_refused = 60 * VW_SECOND;

static const vw_time shortest_timeout = 5 * VW_SECOND;
static const vw_time time_to_say_goodbye = 50 * VW_MILLISECOND;
/* Some streams refresh gradually, and never mark a key frame. */
static const vw_time longest_wait_for_key = 10 * VW_SECOND;
static const vw_time tolerated_backlog = 300 * VW_MILLISECOND;

typedef struct connection {
    feed *feed;
    vw_media *media;
    uintptr_t thread;
    _Atomic vw_time deadline; /* for the next sign of life */
    atomic_bool closing;

    input source;
    AVStream *video, *audio;
    AVCodecContext *decoder;
    bool threaded;
    int keys_refused; /* by the decoder, since its last picture */
    picture_source tags;
    sound sound;
    AVPacket *packet;
    AVFrame *frame;

    lag lag;
    vw_time waited;       /* in reads, since the last video packet */
    vw_time await_key_to; /* zero if it is not waiting for a key frame */
    vw_time picture_due;  /* the first one, by when packets are not enough */
    vw_time pace_origin;  /* of a recording; VW_NO_TIME before its first packet */
    bool delivered;
} connection;

static bool is_over(const feed *own)
{
    return own->cancelled || own->media->stopped;
}

/* FFmpeg calls this ten times a second while it waits, which saves a thread for watching. */
static int should_give_up(void *user)
{
    connection *link = user;
    if (!link->closing && os_thread_id() == link->thread)
        camera_watch(link->feed);
    return (!link->closing && is_over(link->feed)) || os_now() > link->deadline;
}

static void renew_deadline(connection *link)
{
    const vw_time timeout = MAX(shortest_timeout, 2 * link->media->desc.frozen_after);
    link->deadline = os_deadline(link->delivered ? 2 * timeout : timeout);
}

static void sleep_until(feed *own, vw_time time)
{
    while (!is_over(own) && os_now() < time) {
        camera_watch(own);
        media_lock(own->media);
        if (!is_over(own))
            media_await(own->media, MIN(time, os_deadline(first_back_off)));
        media_unlock(own->media);
    }
}

static vw_result find_streams(connection *link)
{
    link->video = input_find_stream(&link->source, AVMEDIA_TYPE_VIDEO, -1);
    /* Probing costs a second or so, and RTSP has already said all that a decoder needs. */
    if (!link->video || link->video->codecpar->codec_id == AV_CODEC_ID_NONE) {
        const int error = input_probe(&link->source);
        link->video = input_find_stream(&link->source, AVMEDIA_TYPE_VIDEO, -1);
        if (!link->video)
            return error < 0 ? input_fail(&link->source, error)
                             : os_fail(VW_ERROR_DATA, "it has no video");
    }
    link->audio = input_find_stream(&link->source, AVMEDIA_TYPE_AUDIO, link->video->index);
    picture_read_stream(&link->tags, link->video);
    return decoder_open_video(link->media, link->video, false, &link->tags.hardware,
                              &link->decoder);
}

static bool has_timestamps(const connection *link)
{
    return !(link->source.format->iformat->flags & AVFMT_NOTIMESTAMPS);
}

static vw_result show_frame(connection *link)
{
    if (!camera_claim(link->feed))
        return os_fail(VW_ERROR_CLOSED, "it is closed");
    if (!link->delivered) {
        media_lock(link->media);
        input_describe(&link->source, link->video, link->audio, &link->media->status);
        media_unlock(link->media);
    }
    link->delivered = true;
    return picture_give(&link->tags, link->media, link->frame,
                        has_timestamps(link) ? link->frame->best_effort_timestamp : VW_NO_TIME);
}

/* One can be damaged on its way; a second with no picture between is the decoder. */
static void note_refused_key(connection *link, int error)
{
    if (++link->keys_refused >= 2 && link->decoder->hw_device_ctx)
        hardware_give_up(&link->tags.hardware, link->media, av_err2str(error));
}

/* NULL drains the decoder. */
static vw_result decode(connection *link, const AVPacket *packet, bool show)
{
    const int error = avcodec_send_packet(link->decoder, packet);
    bool damaged = error < 0;
    if (damaged && packet && (packet->flags & AV_PKT_FLAG_KEY))
        note_refused_key(link, error);
    while (avcodec_receive_frame(link->decoder, link->frame) >= 0) {
        link->keys_refused = 0;
        damaged |= decoder_is_damaged(link->frame);
        picture_read_frame(&link->tags, link->frame);
        if (show || !link->delivered)
            TRY(show_frame(link));
        av_frame_unref(link->frame);
        camera_note_alive(link->feed);
    }
    if (damaged && link->delivered && packet)
        media_note_damage(link->media, "damaged");
    return VW_OK;
}

static vw_result reopen_decoder(connection *link)
{
    link->await_key_to = os_deadline(longest_wait_for_key);
    link->keys_refused = 0;
    link->video->codecpar->width = link->decoder->width;
    link->video->codecpar->height = link->decoder->height;
    hardware_close(&link->tags.hardware);
    avcodec_free_context(&link->decoder);
    return decoder_open_video(link->media, link->video, link->threaded, &link->tags.hardware,
                              &link->decoder);
}

/* One thread is enough for most cameras, and adds no delay. This one has shown that it needs more,
 * or that the GPU's decoder has too much to do. */
static vw_result skip_to_key_frame(connection *link)
{
    media_log(link->media, VW_LOG_INFO, "decoding fell behind; jumping to live");
    if (link->threaded && !link->decoder->hw_device_ctx) {
        link->await_key_to = os_deadline(longest_wait_for_key);
        avcodec_flush_buffers(link->decoder);
        return VW_OK;
    }
    /* Once can be the network; twice in one connection is the decoder. */
    if (link->threaded)
        link->media->hardware_refused = true;
    link->threaded = true;
    return reopen_decoder(link);
}

/* A recording that was taken for a camera arrives as fast as it is read. */
static void pace_recording(connection *link, vw_time timestamp)
{
    if (link->pace_origin == VW_NO_TIME)
        link->pace_origin = os_now() - timestamp;
    sleep_until(link->feed, MIN(link->pace_origin + timestamp, os_deadline(VW_SECOND)));
}

static vw_result take_video(connection *link)
{
    const AVPacket *packet = link->packet;
    const vw_time timestamp = packet->dts != VW_NO_TIME ? packet->dts : packet->pts;
    const bool timed = timestamp != VW_NO_TIME && has_timestamps(link);
    lag_verdict verdict = LAG_NONE;
    if (timed && link->source.format->pb && input_is_seekable(&link->source))
        pace_recording(link, timestamp);
    else if (timed)
        verdict = lag_judge(&link->lag, timestamp, os_now(), link->waited,
                            link->media->desc.max_latency + tolerated_backlog);
    link->waited = 0;
    renew_deadline(link);
    if (!link->delivered && os_now() > link->picture_due)
        return os_fail(VW_ERROR_DATA, "its %s video has no picture that can be decoded",
                       avcodec_get_name(link->decoder->codec_id));

    if (hardware_check(&link->tags.hardware, link->media, link->decoder) == HARDWARE_OUTDATED)
        TRY(reopen_decoder(link));
    if (verdict == LAG_HOPELESS && !link->await_key_to)
        TRY(skip_to_key_frame(link));
    if (verdict != LAG_HOPELESS &&
        ((packet->flags & AV_PKT_FLAG_KEY) || os_now() > link->await_key_to))
        link->await_key_to = 0;
    if (!link->await_key_to)
        return packet->size ? decode(link, packet, verdict == LAG_NONE) : VW_OK;
    camera_note_alive(link->feed);
    return VW_OK;
}

static void take_sound(connection *link)
{
    vw_media *media = link->media;
    if (!camera_is_current(link->feed) || !sound_follow_host(&link->sound, media, link->audio))
        return;
    media_lock(media);
    const bool paused = media->group->paused;
    media_unlock(media);
    if (!paused && !link->lag.behind)
        sound_play_live(&link->sound, link->packet);
}

static vw_result receive(connection *link)
{
    link->packet = av_packet_alloc();
    link->frame = av_frame_alloc();
    if (!link->packet || !link->frame)
        return os_out_of_memory();
    TRY(find_streams(link));
    link->await_key_to = os_deadline(longest_wait_for_key);
    renew_deadline(link);
    link->picture_due = link->deadline + longest_wait_for_key;
    while (!should_give_up(link)) {
        const vw_time began = os_now();
        const int error = input_read(&link->source, link->packet);
        link->waited += os_now() - began;
        if (error == AVERROR(EAGAIN))
            continue;
        if (error < 0 && os_now() <= link->deadline) {
            TRY(decode(link, NULL, true));
            return input_fail(&link->source, error);
        }
        if (error >= 0 && link->packet->stream_index == link->video->index)
            TRY(take_video(link));
        else if (error >= 0 && link->audio && link->packet->stream_index == link->audio->index)
            take_sound(link);
        av_packet_unref(link->packet);
    }
    return os_fail(VW_ERROR_IO, "no pictures are arriving");
}

static void hang_up(connection *link)
{
    link->closing = true;
    link->deadline = os_deadline(time_to_say_goodbye);
    av_packet_free(&link->packet);
    av_frame_free(&link->frame);
    avcodec_free_context(&link->decoder);
    picture_close(&link->tags);
    sound_close(&link->sound);
    input_close(&link->source);
}

/* Plays for as long as one connection lasts, and gives the pause before the next. */
static vw_time connect_once(feed *own, vw_time last_pause)
{
    const vw_media_desc *desc = &own->media->desc;
    connection link = {
        .feed = own, .media = own->media, .thread = os_thread_id(), .pace_origin = VW_NO_TIME};
    link.source = (input){.location = own->is_substream ? desc->substream : desc->input,
                          .desc = desc,
                          .interrupt = {should_give_up, &link}};
    renew_deadline(&link);
    vw_result result = input_open(&link.source);
    const bool for_good = result == VW_ERROR_UNSUPPORTED;
    if (result == VW_OK)
        result = receive(&link);
    else if (os_now() > link.deadline)
        result = input_fail(&link.source, AVERROR(ETIMEDOUT));
    const bool in_background = camera_note_loss(own, result, for_good);
    hang_up(&link);

    const vw_time pause = link.delivered ? 0 : 2 * last_pause;
    if (link.source.refused)
        return CLAMP(pause, first_back_off_when_refused, longest_back_off_when_refused);
    return CLAMP(pause, first_back_off,
                 in_background ? longest_back_off_in_background : longest_back_off);
}

void feed_run(void *user)
{
    feed *own = user;
    vw_media *media = own->media;
    ffmpeg_log_adopt_thread(media);
    camera_watch(own);
    for (vw_time pause = 0; !is_over(own); sleep_until(own, os_deadline(pause)))
        pause = connect_once(own, pause);
    camera_forget(own);
    os_free(own);
    ffmpeg_log_adopt_thread(NULL);
    media_release(media);
}
