#include "media/file.h"

#include "media/ffmpeg_log.h"
#include "media/reel.h"
#include "media/soundtrack.h"
#include "media/state.h"

#include <libavutil/avstring.h>
#include <stdio.h>

/* How often the thread looks in when there is nothing to decode. */
static const vw_time brisk_pace = 10 * VW_MILLISECOND;
static const vw_time easy_pace = 30 * VW_MILLISECOND;
static const vw_time idle_pace = 200 * VW_MILLISECOND;
/* Further behind than this, the timeline waits for the pictures. */
static const vw_time longest_lag = VW_SECOND;
static const vw_time subtitle_lead = VW_SECOND;

typedef struct playback {
    vw_media *media;
    reel film;
    soundtrack sound;
    bool length_told;
} playback;

/* Playing on would show a wrong picture, or call a good file damaged. */
static vw_result check_memory(const vw_media *media)
{
    return media->lost_data ? os_out_of_memory() : VW_OK;
}

static vw_result wait_for_room(vw_media *media, vw_time timeout)
{
    if (!media_enter(media))
        return VW_ERROR_CLOSED;
    const vw_result result = vw_stream_wait_for_room(media->stream, timeout);
    media_leave(media);
    return result;
}

static void flush_stream(playback *play)
{
    play->film.given = 0;
    if (!media_enter(play->media))
        return;
    (void)vw_stream_flush(play->media->stream, VW_FLUSH_KEEP_PICTURE);
    media_leave(play->media);
}

static bool stream_is_empty(vw_media *media)
{
    vw_stream_stats stats = {0};
    if (media_enter(media)) {
        (void)vw_stream_get_stats(media->stream, &stats);
        media_leave(media);
    }
    return stats.queued == 0;
}

static vw_result give_next(playback *play, vw_time time)
{
    reel *film = &play->film;
    return picture_give(&film->tags, play->media, film->pictures[film->given++].frame, time);
}

static void show_subtitle(playback *play, const moment *now)
{
    const demux *file = &play->film.file;
    const vw_time position = now->time - now->lap_start;
    char text[SUBTITLE_BYTES];
    subtitles_at(&file->subtitles, position + (file->subtitles.from_file ? 0 : file->origin), text);
    media_set_subtitle(play->media, text);
}

/* Needs the lock. */
static void tell_length(playback *play)
{
    if (play->film.length && !play->length_told) {
        play->length_told = true;
        group_note_length(play->media, play->film.length);
    }
}

static vw_result serve_seek(playback *play, const moment *now)
{
    vw_media *media = play->media;
    reel *film = &play->film;
    soundtrack_halt(&play->sound, media);
    film->seek = now->seeks;
    TRY(reel_seek(film, now->lap_start, now->time));
    soundtrack_prepare(&play->sound, &film->file, now->time);
    TRY(check_memory(media));

    if (reel_is_cut_short(film) || !film->count)
        return VW_OK;
    flush_stream(play);
    TRY(give_next(play, MIN(film->pictures[0].time, now->time)));
    /* Deinterlacing needs a neighbour, while paused too. On a pipe it may be long in coming. */
    if (picture_scan(film->pictures[0].frame) && film->seekable &&
        (film->count > 1 || reel_decode(film)))
        TRY(give_next(play, film->pictures[1].time));
    if (film->tags.hardware.failed)
        return VW_OK;
    show_subtitle(play, now);
    captions_update(media);

    media_lock(media);
    tell_length(play);
    group_note_landing(media, now->seeks);
    media_unlock(media);
    return VW_OK;
}

/* Finds the frame, then has the whole group seek to it. */
static vw_result serve_steps(playback *play, const moment *now, int64_t steps)
{
    vw_media *media = play->media;
    reel *film = &play->film;
    soundtrack_halt(&play->sound, media);
    TRY(reel_seek(film, now->lap_start, now->time));
    TRY(reel_step(film, now->lap_start, steps));
    if (reel_is_cut_short(film))
        return VW_OK;

    media_lock(media);
    if (media->group->seeks == now->seeks && film->count) {
        media->member.steps -= steps;
        group_seek(media->group, film->pictures[0].time - film->lap_start);
    }
    media_unlock(media);
    return VW_OK;
}

/* A pipe cannot start again, and a single picture need not. */
static bool can_start_lap(const reel *film)
{
    return film->seekable && (film->file.sound.stream || !film->from_start || film->decoded > 1);
}

static void drop_past_pictures(playback *play, vw_time time)
{
    reel *film = &play->film;
    while (film->count > 1 && film->pictures[1].time <= time) {
        if (!film->given) {
            media_lock(play->media);
            play->media->status.skipped++;
            media_unlock(play->media);
        }
        reel_drop_first(film);
    }
}

static void decode_next(playback *play, const moment *now, bool *busy)
{
    reel *film = &play->film;
    if (!reel_decode(film))
        return;
    *busy = true;
    const vw_time time = film->pictures[film->count - 1].time;
    media_lock(play->media);
    const vw_time lag = group_now(play->media->group).time - time;
    if ((double)lag > (double)longest_lag * MAX(now->speed, 1))
        group_hold_back(play->media->group, time);
    media_unlock(play->media);
}

/* Keeps pace with the timeline even if the wall does not, so that sound never waits for it. */
static vw_result feed_stream(playback *play, const moment *now, bool *busy)
{
    reel *film = &play->film;
    while (film->given < film->count && wait_for_room(play->media, 0) == VW_OK)
        TRY(give_next(play, film->pictures[film->given].time));
    drop_past_pictures(play, now->time);
    if (film->given == film->count || film->pictures[film->count - 1].time <= now->time)
        decode_next(play, now, busy);
    if (film->file.text)
        *busy |= demux_read_towards(&film->file, now->time - film->file.shift + subtitle_lead);

    if (film->drained && now->looping && now->length && can_start_lap(film)) {
        *busy = true;
        return reel_start_lap(film, MAX(film->lap_start + now->length, now->lap_start));
    }
    return VW_OK;
}

static void update_state(playback *play, const moment *now)
{
    vw_media *media = play->media;
    const reel *film = &play->film;
    const bool ended =
        now->at_end && (film->given == film->count || !now->running) && stream_is_empty(media);
    media_lock(media);
    tell_length(play);
    const bool current = media->group->seeks == now->seeks;
    /* The next lap was queued, and then looping was turned off. */
    if (current && !now->looping && film->lap_start > now->lap_start)
        group_seek(media->group, now->time - now->lap_start);
    else if (current && !now->seeking)
        media_set_state(media, ended ? VW_MEDIA_ENDED : VW_MEDIA_PLAYING, media->status.error,
                        media->status.message);
    media->opened |= media->status.state != VW_MEDIA_OPENING;
    media_unlock(media);
}

static void rest(playback *play, const moment *now)
{
    vw_media *media = play->media;
    const reel *film = &play->film;
    const bool timed = play->sound.playing || film->file.subtitles.cues.count;
    const vw_time pace = timed ? brisk_pace : easy_pace;
    if (now->running && film->given < film->count) {
        (void)wait_for_room(media, pace);
        return;
    }
    media_lock(media);
    const bool idle = media->status.state == VW_MEDIA_ENDED || (!now->running && !now->at_end);
    if (media->group->breaks == now->breaks && !media->stopped &&
        (now->seeking || !media->member.steps))
        media_await(media, os_deadline(idle ? idle_pace : pace));
    media_unlock(media);
}

static vw_result decode_again(playback *play, const moment *now, hardware_news news)
{
    if (news == HARDWARE_OUTDATED)
        TRY(reel_reopen(&play->film));
    media_lock(play->media);
    if (play->media->group->seeks == now->seeks)
        group_seek(play->media->group, now->time - now->lap_start);
    media_unlock(play->media);
    return VW_OK;
}

static vw_result take_turn(playback *play)
{
    vw_media *media = play->media;
    media_lock(media);
    const moment now = group_now(media->group);
    const membership member = media->member;
    media_unlock(media);
    const hardware_news news = hardware_check(&play->film.tags.hardware, media, play->film.decoder);
    /* While it plays, the next picture replaces a lost one. */
    if (news == HARDWARE_OUTDATED || (news == HARDWARE_PICTURES_LOST && !now.running))
        return decode_again(play, &now, news);
    if (member.landed != now.seeks)
        return serve_seek(play, &now);
    if (member.steps && !now.seeking)
        return serve_steps(play, &now, member.steps);

    bool busy = soundtrack_play(&play->sound, &play->film.file, &now);
    if (now.running)
        TRY(feed_stream(play, &now, &busy));
    TRY(check_memory(media));
    show_subtitle(play, &now);
    update_state(play, &now);
    media_announce(media);
    if (!busy)
        rest(play, &now);
    return VW_OK;
}

/* Until the file has been read to its end, this is the best there is. */
static vw_time stated_duration(const demux *file)
{
    const AVFormatContext *format = file->source.format;
    const AVStream *video = file->video.stream;
    const int64_t bytes = file->raw_frame_bytes ? avio_size(format->pb) : 0;
    if (bytes > 0)
        return input_time(bytes / (int64_t)file->raw_frame_bytes, video->time_base);
    if (file->untimed)
        return 0;
    const vw_time duration = input_time(format->duration, AV_TIME_BASE_Q);
    const vw_time start = input_time(format->start_time, AV_TIME_BASE_Q);
    if (duration <= 0 || start == VW_NO_TIME)
        return duration;
    /* Matroska states its end, and the others their length. */
    const bool states_end = av_match_name("matroska", format->iformat->name);
    return duration - (file->origin - (states_end ? 0 : start));
}

static vw_result join_group(playback *play)
{
    vw_media *media = play->media;
    const demux *file = &play->film.file;
    const vw_time duration = stated_duration(file);
    media_lock(media);
    input_describe(&file->source, file->video.stream, file->sound.stream, &media->status);
    if (file->untimed)
        media->status.frame_rate = VW_SECOND / (double)(play->film.end - play->film.last);
    media->status.duration = MAX(duration, 0);
    media->status.seekable = play->film.seekable;
    media->status.has_subtitles = file->text || file->subtitles.from_file;
    const vw_result result = media->stopped ? VW_ERROR_CLOSED : group_join(media);
    media_unlock(media);
    return result;
}

static vw_result play_until_stopped(playback *play)
{
    TRY(reel_open(&play->film, play->media));
    TRY(join_group(play));
    while (!play->media->stopped)
        TRY(take_turn(play));
    return VW_OK;
}

static void run(void *user)
{
    playback play = {.media = user};
    vw_media *media = user;
    ffmpeg_log_adopt_thread(media);
    vw_result result = play_until_stopped(&play);
    if (result != VW_OK && media->lost_data)
        result = check_memory(media); /* the cause, whatever it looked like */
    if (result != VW_OK) {
        char message[OS_MESSAGE_BYTES];
        (void)snprintf(message, sizeof message, "%s: %s", media->shown_input, vw_last_error());
        media_lock(media);
        group_leave(media);
        media->status.audible = false;
        media_set_state(media, VW_MEDIA_FAILED, result, message);
        media_unlock(media);
        media_announce(media);
    }
    soundtrack_close(&play.sound);
    reel_close(&play.film);
    ffmpeg_log_adopt_thread(NULL);
    media_release(media);
}

vw_result file_start(vw_media *media)
{
    return media_start_thread(media, "vidwall file", run, media);
}
