#include "media/soundtrack.h"

#include "media/state.h"

/* Decoded this far ahead, sound carries on while a slow picture is decoded. */
static const vw_time lead = 500 * VW_MILLISECOND;
static const double slowest = 0.25;
static const double fastest = 4;

static bool read_ahead(demux *file, vw_time time)
{
    return file->sound.next < time - file->shift &&
           /* The two tracks may lie a few seconds apart, and the sound may end first. */
           demux_read_towards(file, time - file->shift + 4 * lead);
}

void soundtrack_prepare(soundtrack *audio, demux *file, vw_time time)
{
    if (sound_follow_host(&audio->out, file->media, file->sound.stream))
        while (read_ahead(file, time + lead / 4)) {
        }
}

void soundtrack_halt(soundtrack *audio, vw_media *media)
{
    if (!audio->playing)
        return;
    audio->playing = false;
    if (audio->out.speaker)
        speaker_reset(audio->out.speaker);
    media_lock(media);
    (void)group_follow_sound(media, VW_NO_TIME);
    media_unlock(media);
}

static void lead_or_follow(soundtrack *audio, vw_media *media)
{
    media_lock(media);
    const bool in_step = media->group->breaks == audio->breaks &&
                         group_follow_sound(media, sound_heard(&audio->out));
    media_unlock(media);
    if (!in_step)
        soundtrack_halt(audio, media);
}

bool soundtrack_play(soundtrack *audio, demux *file, const moment *now)
{
    vw_media *media = file->media;
    const bool was_open = audio->out.speaker != NULL;
    demux_forget_sound(file, now->time);
    if (!sound_follow_host(&audio->out, media, file->sound.stream) || !now->running ||
        now->at_end || now->speed < slowest || now->speed > fastest) {
        soundtrack_halt(audio, media);
        return false;
    }
    if (!was_open)
        return true; /* opening took a while, so `now` is past */

    if (!audio->playing) {
        sound_restart(&audio->out, now->time, now->speed);
        file->sound_played = 0;
        audio->breaks = now->breaks;
        audio->playing = true;
    }
    const vw_time horizon = now->time + (vw_time)((double)lead * now->speed);
    /* All at once, as the next turn may be long in coming; but a pipe or a server may keep us. */
    while (file->source.local && input_is_seekable(&file->source) && read_ahead(file, horizon)) {
    }
    while (file->sound_played < file->sound.packets.count &&
           file->sound.packets.items[file->sound_played]->pts < horizon)
        sound_play(&audio->out, file->sound.packets.items[file->sound_played++]);
    speaker_start(audio->out.speaker);
    lead_or_follow(audio, media);
    return !audio->playing || read_ahead(file, horizon);
}

void soundtrack_close(soundtrack *audio)
{
    sound_close(&audio->out);
}
