#include "media/group.h"

#include "media/state.h"

#include <stdlib.h>

/* A sound card's readings jitter by a period or so, and are followed over about this long. */
static const vw_time sound_smoothing = 40 * VW_MILLISECOND;
static const vw_time largest_sound_drift = 40 * VW_MILLISECOND;
/* A wall draws for the coming refresh, and so this much ahead of the timeline at most. */
static const vw_time earliest_showing = 50 * VW_MILLISECOND;

vw_result group_get(const vw_media_desc *desc, group **made)
{
    if (desc->in_step_with) {
        *made = desc->in_step_with->group;
        os_lock(&(*made)->lock);
        (*made)->references++;
        os_unlock(&(*made)->lock);
        return VW_OK;
    }
    vw_clock *clock = NULL;
    TRY(vw_clock_create(&clock));
    *made = os_alloc(sizeof **made);
    if (!*made) {
        vw_clock_destroy(clock);
        return VW_ERROR_MEMORY;
    }
    const bool is_file = desc->kind == VW_MEDIA_FILE;
    **made = (group){.references = 1,
                     .clock = clock,
                     .time = is_file ? CLAMP(desc->start, 0, LATEST_TIME) : 0,
                     .speed = 1,
                     .paused = is_file && desc->paused,
                     .loop = is_file && desc->loop,
                     .seeking = is_file};
    return VW_OK;
}

void group_release(group *files)
{
    os_lock(&files->lock);
    const bool last = --files->references == 0;
    os_unlock(&files->lock);
    if (!last)
        return;
    vw_clock_destroy(files->clock);
    ARRAY_FREE(files->files);
    os_free(files);
}

static bool is_running(const group *files)
{
    return !files->paused && !files->seeking && files->files.count;
}

static size_t count_seekable(const group *files)
{
    size_t count = 0;
    for (size_t i = 0; i < files->files.count; i++)
        count += files->files.items[i]->status.seekable;
    return count;
}

bool group_is_seekable(const group *files)
{
    return count_seekable(files) == files->files.count;
}

static bool is_looping(const group *files)
{
    return files->loop && count_seekable(files) > 0;
}

/* Moves `time` and `at` on to the present. */
static void advance(group *files)
{
    const vw_time now = os_now();
    if (is_running(files)) {
        files->time += (vw_time)((double)(now - files->at) * files->speed);
        if (files->length && is_looping(files))
            files->lap_start = files->time / files->length * files->length;
        else if (files->length)
            files->time = MIN(files->time, files->lap_start + files->length);
    }
    files->at = now;
}

static void set_clock(const group *files)
{
    (void)vw_clock_set(files->clock, files->time, is_running(files) ? files->at : VW_NO_TIME);
}

static void note_break(group *files)
{
    files->breaks++;
    (void)vw_clock_set_paused(files->clock, !is_running(files));
    (void)vw_clock_set_rate(files->clock, files->speed);
    set_clock(files);
    os_wake_all(&files->changed);
}

moment group_now(group *files)
{
    advance(files);
    const bool looping = is_looping(files);
    return (moment){.time = files->time,
                    .lap_start = files->lap_start,
                    .length = files->length,
                    .speed = files->speed,
                    .running = is_running(files),
                    .seeking = files->seeking,
                    .looping = looping,
                    .at_end = !files->seeking && !looping && files->length &&
                              files->time >= files->lap_start + files->length,
                    .seeks = files->seeks,
                    .breaks = files->breaks};
}

void group_describe(group *files, vw_media_status *status)
{
    advance(files);
    status->position = MAX(files->time - files->lap_start, 0);
    status->seeking = files->seeking && status->state != VW_MEDIA_FAILED;
    status->paused = files->paused;
    status->loop = files->loop;
    status->speed = files->speed;
    ARRAY_EACH (file, files->files) {
        status->duration = MAX(status->duration, (*file)->status.duration);
        status->seekable &= (*file)->status.seekable;
        status->seeking |= (*file)->member.steps != 0;
    }
    if (files->length) {
        status->duration = files->length;
        status->position = MIN(status->position, files->length);
    }
}

void group_seek(group *files, vw_time position)
{
    advance(files);
    position = CLAMP(position, 0, LATEST_TIME);
    if (files->length && is_looping(files))
        position %= files->length;
    files->time = files->lap_start + position;
    files->seeking = true;
    files->seeks++;
    ARRAY_EACH (file, files->files) {
        /* Now, or what is queued would flash past when the clock moves. */
        (void)vw_stream_flush((*file)->stream, VW_FLUSH_KEEP_PICTURE);
        const vw_media_status *status = &(*file)->status;
        if (status->state == VW_MEDIA_ENDED)
            media_set_state(*file, VW_MEDIA_PLAYING, status->error, status->message);
    }
    note_break(files);
}

/* Sees whether every file now knows its length, or has landed. */
static void take_stock(group *files)
{
    bool measured = files->files.count > 0;
    bool landed = measured;
    vw_time longest = 0;
    ARRAY_EACH (file, files->files) {
        measured &= (*file)->member.length > 0;
        landed &= (*file)->member.landed == files->seeks;
        longest = MAX(longest, (*file)->member.length);
    }
    advance(files);
    if (measured && !files->length)
        files->length = longest;
    if (!files->seeking || !landed)
        return;

    const vw_time position = files->time - files->lap_start;
    if (files->length && position >= files->length && is_looping(files)) {
        group_seek(files, position);
    } else {
        files->seeking = false;
        note_break(files);
    }
}

vw_result group_join(vw_media *file)
{
    group *files = file->group;
    advance(files);
    if (!ARRAY_PUSH(files->files, file))
        return VW_ERROR_MEMORY;
    const vw_time position = files->time - files->lap_start;
    const bool may_have_lapped = files->lap_start || (files->length && files->loop);
    files->lap_start = files->length = 0;
    if (may_have_lapped || !files->seeks) {
        group_seek(files, position);
    } else { /* the others are in place, and only wait for this one */
        files->seeking = true;
        note_break(files);
    }
    return VW_OK;
}

void group_leave(vw_media *file)
{
    group *files = file->group;
    advance(files);
    for (size_t i = 0; i < files->files.count; i++)
        if (files->files.items[i] == file)
            ARRAY_REMOVE(files->files, i);
    if (files->leader == file)
        files->leader = NULL;
    take_stock(files);
}

/* A pause must hold what is on screen, or the first step after it would change nothing. */
static void reach_pictures_shown(group *files)
{
    const vw_time limit = files->time + (vw_time)((double)earliest_showing * files->speed);
    ARRAY_EACH (file, files->files) {
        vw_stream_stats stats;
        if (vw_stream_get_stats((*file)->stream, &stats) == VW_OK && stats.pts <= limit)
            files->time = MAX(files->time, stats.pts);
    }
}

/* Each stream's next frame lies ahead, so the one that it shows is the one that is due. */
static bool shows_what_is_due(group *files)
{
    bool due = true;
    ARRAY_EACH (file, files->files) {
        vw_stream_stats stats;
        due &= vw_stream_get_stats((*file)->stream, &stats) == VW_OK &&
               (stats.next_pts > files->time || (*file)->status.state == VW_MEDIA_ENDED);
    }
    return due;
}

void group_set_motion(group *files, bool paused, double speed, bool loop)
{
    if (paused == files->paused && speed == files->speed && loop == files->loop)
        return;
    advance(files);
    const bool stops = paused && is_running(files);
    if (stops)
        reach_pictures_shown(files);
    files->paused = paused;
    files->speed = speed;
    files->loop = loop;
    /* A decoder or a wall that had fallen behind would stay so. */
    if (stops && !shows_what_is_due(files))
        group_seek(files, files->time - files->lap_start);
    else
        note_break(files);
}

void group_note_landing(vw_media *file, uint64_t seek)
{
    file->member.landed = seek;
    media_wake(file);
    take_stock(file->group);
}

void group_note_length(vw_media *file, vw_time length)
{
    file->member.length = file->status.duration = length;
    take_stock(file->group);
}

void group_hold_back(group *files, vw_time time)
{
    advance(files);
    if (!is_running(files) || time >= files->time)
        return;
    files->time = time;
    note_break(files);
}

bool group_follow_sound(vw_media *file, vw_time heard)
{
    group *files = file->group;
    if (heard == VW_NO_TIME || file->stopped) {
        if (files->leader == file)
            files->leader = NULL;
        return true;
    }
    advance(files);
    const vw_time error = heard - files->time;
    if (files->leader && files->leader != file)
        return (double)llabs(error) <= (double)largest_sound_drift * files->speed;

    const vw_time interval = files->leader ? files->at - files->followed_at : 0;
    files->time += (vw_time)((double)error * MIN((double)interval / (double)sound_smoothing, 1));
    files->leader = file;
    files->followed_at = files->at;
    set_clock(files);
    return true;
}
