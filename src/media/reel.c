#include "media/reel.h"

#include "media/decoder.h"
#include "media/ffmpeg_log.h"
#include "media/state.h"

#include <inttypes.h>
#include <string.h>

/* Times that were meant to be equal differ by their rounding. */
static const vw_time rounding = 1000;
/* Decoding on this far is no slower than a seek. */
static const vw_time near_enough = VW_SECOND / 2;
/* Encoders pad sound at both ends. Less than this does not lengthen the file. */
static const vw_time sound_padding = 100 * VW_MILLISECOND;
static const vw_time sound_lead_in = VW_SECOND / 2;
/* A subtitle's packet lies at its start, and up to about a second out of order. */
static const vw_time longest_subtitle = 30 * VW_SECOND;
static const vw_time interleaving = 1500 * VW_MILLISECOND;

bool reel_is_cut_short(reel *film)
{
    vw_media *media = film->file.media;
    media_lock(media);
    const bool overtaken = media->group->seeks != film->seek;
    media_unlock(media);
    return overtaken || media->stopped || film->tags.hardware.failed;
}

static vw_time duration_of(const reel *film, const AVFrame *frame)
{
#if LIBAVUTIL_VERSION_MAJOR >= 58
    const vw_time stated = frame->duration;
#else
    const vw_time stated = frame->pkt_duration;
#endif
    if (stated > 0 && !film->file.untimed)
        return stated;
    AVRational rate = film->decoder->framerate;
    if ((rate.num <= 0 || rate.den <= 0) && !film->file.untimed)
        rate = film->file.video.stream->avg_frame_rate;
    if (rate.num <= 0 || rate.den <= 0)
        rate = (AVRational){25, 1};
    const int fields = 2 + CLAMP(frame->repeat_pict, 0, 4);
    return CLAMP(av_rescale(fields * VW_SECOND / 2, rate.den, rate.num), rounding,
                 3600 * VW_SECOND);
}

/* Always later than the one before. VW_NO_TIME if a seek has left nothing to go by. */
static vw_time time_of(const reel *film, const AVFrame *frame)
{
    const vw_time stated = film->file.untimed ? VW_NO_TIME : frame->best_effort_timestamp;
    if (film->last == VW_NO_TIME)
        return stated == VW_NO_TIME && film->from_start ? film->file.origin : stated;
    if (stated == VW_NO_TIME)
        return film->end;
    return stated > film->last ? stated : film->last + (film->end - film->last + 1) / 2;
}

static bool add_picture(reel *film, AVFrame *frame)
{
    const vw_time time = time_of(film, frame);
    if (time == VW_NO_TIME)
        return false;
    if (decoder_is_damaged(frame))
        demux_note_damage(&film->file, time, "part of a picture is lost");
    picture_read_frame(&film->tags, frame);
    film->pictures[film->count++] =
        (reel_picture){frame, time + film->file.shift, film->from_start && !film->decoded};
    film->decoded++;
    film->last = time;
    film->end = time + duration_of(film, frame);
    film->file.vigilant = true;
    return true;
}

static void note_end(reel *film)
{
    demux *file = &film->file;
    film->drained = true;
    if (film->length || !film->decoded || file->media->stopped)
        return;
    demux_check_end(file, film->end);
    const bool sound_goes_on = file->sound.next > film->end + sound_padding;
    film->length =
        CLAMP((sound_goes_on ? file->sound.next : film->end) - file->origin, rounding, LATEST_TIME);
}

/* After a jump errors are to be expected, but not from a key frame. */
static void note_decoder_error(reel *film, int error, bool at_key_frame)
{
    const char *logged = ffmpeg_log_take_error();
    const char *why = logged ? logged : av_err2str(error);
    if (film->decoder->hw_device_ctx && (film->file.vigilant || at_key_frame))
        hardware_give_up(&film->tags.hardware, film->file.media, why);
    else
        demux_note_damage(&film->file, film->last, why);
}

/* False if there is nothing to send for now. */
static bool send_packet(reel *film)
{
    AVPacket *packet = demux_take_video(&film->file);
    if (!packet && !film->file.ended)
        return false;
    const bool is_key = packet && (packet->flags & AV_PKT_FLAG_KEY);
    if (is_key)
        film->awaiting_key = false;
    const bool wanted = !packet || (packet->size && !film->awaiting_key);
    const int error = wanted ? avcodec_send_packet(film->decoder, packet) : 0;
    if (error == AVERROR_EOF)
        note_end(film);
    else if (error < 0)
        note_decoder_error(film, error, is_key);
    av_packet_free(&packet);
    return true;
}

bool reel_decode(reel *film)
{
    AVFrame *frame = film->count < REEL_PICTURES && !film->drained ? av_frame_alloc() : NULL;
    while (frame && !film->drained && !film->file.media->stopped && !film->tags.hardware.failed) {
        const int error = avcodec_receive_frame(film->decoder, frame);
        if (error >= 0 && add_picture(film, frame))
            return true;
        if (error < 0 && error != AVERROR_EOF && error != AVERROR(EAGAIN))
            note_decoder_error(film, error, false);
        if (error == AVERROR_EOF)
            note_end(film);
        else if (error >= 0 || !send_packet(film))
            break;
    }
    av_frame_free(&frame);
    return false;
}

void reel_drop_first(reel *film)
{
    av_frame_free(&film->pictures[0].frame);
    memmove(film->pictures, film->pictures + 1, --film->count * sizeof *film->pictures);
    film->given -= film->given > 0;
}

static void restart_decoding(reel *film, vw_time lap_start, bool from_start)
{
    avcodec_flush_buffers(film->decoder);
    film->lap_start = lap_start;
    film->file.shift = lap_start - film->file.origin;
    film->last = film->end = VW_NO_TIME;
    film->decoded = 0;
    film->from_start = from_start;
    film->awaiting_key = !from_start;
    film->drained = false;
}

vw_result reel_start_lap(reel *film, vw_time lap_start)
{
    restart_decoding(film, lap_start, true);
    return demux_rewind(&film->file);
}

static vw_result explain_no_picture(const reel *film)
{
    const demux *file = &film->file;
    const vw_media_desc *desc = &file->media->desc;
    if (desc->raw_format)
        return os_fail(VW_ERROR_DATA,
                       "it is shorter than one frame: %" PRId64
                       " bytes, where %s at %dx%d takes %zu",
                       file->last_video_end, vw_format_name(desc->raw_format), desc->raw_width,
                       desc->raw_height, file->raw_frame_bytes);
    const AVCodecContext *decoder = film->decoder;
    if (decoder_is_over_limit(decoder->pix_fmt, decoder->width, decoder->height))
        return os_fail(VW_ERROR_LIMIT, "its pictures of %dx%d are over the limit of %d bytes",
                       decoder->width, decoder->height, VW_MAX_FRAME_BYTES);
    return os_fail(VW_ERROR_DATA, "cannot be decoded: its %s video is damaged or cut short",
                   avcodec_get_name(film->decoder->codec_id));
}

/* Position zero is the first picture, unless sound is meant to come first. */
static vw_time find_origin(const reel *film)
{
    const AVStream *video = film->file.video.stream;
    const AVStream *sound = film->file.sound.stream;
    const vw_time seen = input_time(video->start_time, video->time_base);
    const vw_time heard = sound ? input_time(sound->start_time, sound->time_base) : VW_NO_TIME;
    if (seen != VW_NO_TIME && heard != VW_NO_TIME && heard + sound_lead_in < MIN(seen, film->last))
        return heard;
    return film->last;
}

static void empty(reel *film)
{
    while (film->count)
        reel_drop_first(film);
    demux_forget_sound(&film->file, VW_FOREVER);
}

static vw_result open_decoder(reel *film)
{
    /* A pipe could not go back for a new decoder after a lost device. */
    return decoder_open_video(film->file.media, film->file.video.stream, true,
                              film->seekable ? &film->tags.hardware : NULL, &film->decoder);
}

static vw_result replace_decoder(reel *film)
{
    empty(film);
    hardware_close(&film->tags.hardware);
    avcodec_free_context(&film->decoder);
    TRY(open_decoder(film));
    return reel_start_lap(film, film->lap_start);
}

static vw_result try_new_decoder(reel *film)
{
    const bool on_gpu = reel_decode(film) && film->pictures[0].frame->hw_frames_ctx;
    /* A decoder that was meant for the GPU has one thread, too few for software. */
    if (film->decoder->hw_device_ctx && !on_gpu) {
        film->file.media->hardware_refused = true;
        TRY(replace_decoder(film));
        (void)reel_decode(film);
    }
    return film->count ? VW_OK : explain_no_picture(film);
}

vw_result reel_open(reel *film, vw_media *media)
{
    TRY(demux_open(&film->file, media));
    film->seekable = input_is_seekable(&film->file.source);
    TRY(open_decoder(film));
    picture_read_stream(&film->tags, film->file.video.stream);
    restart_decoding(film, 0, true);
    TRY(try_new_decoder(film));
    demux_set_origin(&film->file, find_origin(film));
    film->pictures[0].time += film->file.shift;
    return VW_OK;
}

vw_result reel_reopen(reel *film)
{
    TRY(replace_decoder(film));
    return try_new_decoder(film);
}

void reel_close(reel *film)
{
    empty(film);
    avcodec_free_context(&film->decoder);
    picture_close(&film->tags);
    demux_close(&film->file);
}

/* Reads, without decoding, the stretch in which a subtitle that shows at `position` may begin. */
static vw_result gather_subtitles(reel *film, vw_time position)
{
    demux *file = &film->file;
    if (position <= longest_subtitle ||
        !demux_seek(file, file->origin + position - longest_subtitle))
        TRY(demux_rewind(file));
    while (!reel_is_cut_short(film) && demux_read_towards(file, file->origin + position)) {
        AVPacket *unwanted = file->video.packets.count ? demux_take_video(file) : NULL;
        av_packet_free(&unwanted);
        demux_forget_sound(file, VW_FOREVER);
    }
    return VW_OK;
}

/* Starts decoding at or before `time`. Formats without an index often land too late, so this tries
 * earlier and earlier, and at last the start. */
static vw_result jump(reel *film, vw_time lap_start, vw_time time)
{
    demux *file = &film->file;
    vw_time position = time - lap_start;
    const vw_time stated = input_time(file->source.format->duration, AV_TIME_BASE_Q);
    if (film->length || stated > 0)
        position = MIN(position, film->length ? film->length : stated);
    if (file->text)
        TRY(gather_subtitles(film, position));
    for (vw_time margin = 0; margin < position; margin = MAX(2 * margin, VW_SECOND)) {
        empty(film);
        if (!demux_seek(file, file->origin + position - margin))
            break;
        restart_decoding(film, lap_start, false);
        if ((reel_decode(film) && film->pictures[0].time <= time + rounding) ||
            reel_is_cut_short(film))
            return VW_OK;
    }
    empty(film);
    TRY(reel_start_lap(film, lap_start));
    return reel_decode(film) || reel_is_cut_short(film) ? VW_OK : explain_no_picture(film);
}

static bool can_decode_to(const reel *film, vw_time lap_start, vw_time time)
{
    if (!film->count || film->lap_start != lap_start)
        return false;
    const reel_picture *first = &film->pictures[0];
    const bool has_passed = first->time > time + rounding && !first->is_first;
    const bool is_far = time > film->pictures[film->count - 1].time + near_enough;
    return !has_passed && (!is_far || film->drained || film->file.has_jumps || film->file.untimed);
}

static bool has_second(reel *film)
{
    return film->count > 1 || reel_decode(film);
}

vw_result reel_seek(reel *film, vw_time lap_start, vw_time time)
{
    demux *file = &film->file;
    if (film->seekable && !can_decode_to(film, lap_start, time))
        TRY(jump(film, lap_start, time));
    /* On a pipe the next picture may be long in coming, so it is not decoded without need. */
    while (film->count && film->pictures[0].time < time - rounding && !reel_is_cut_short(film) &&
           has_second(film) && film->pictures[1].time <= time + rounding) {
        reel_drop_first(film);
        demux_forget_sound(file, film->pictures[0].time);
    }
    while (file->text && !reel_is_cut_short(film) &&
           demux_read_towards(file, time - file->shift + interleaving)) {
    }
    return VW_OK;
}

vw_result reel_step(reel *film, vw_time lap_start, int64_t frames)
{
    for (; frames > 0 && !reel_is_cut_short(film) && has_second(film); frames--)
        reel_drop_first(film);
    for (; frames < 0 && film->count && !film->pictures[0].is_first && !reel_is_cut_short(film);
         frames++)
        TRY(reel_seek(film, lap_start, film->pictures[0].time - 2 * rounding));
    return VW_OK;
}
