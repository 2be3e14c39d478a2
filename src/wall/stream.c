#include "wall/stream.h"

#include "os/log.h"

#include <math.h>

static vw_result fill_defaults(vw_stream_desc *desc)
{
    REQUIRE_RANGE("desc.mode", desc->mode, 0, VW_STREAM_TIMED);
    if (desc->queue_length > VW_MAX_QUEUE)
        return os_fail(VW_ERROR_LIMIT, "desc.queue_length is %d, over the limit of %d",
                       desc->queue_length, VW_MAX_QUEUE);
    REQUIRE_RANGE("desc.queue_length", desc->queue_length, 0, VW_MAX_QUEUE);
    REQUIRE_RANGE("desc.max_latency", desc->max_latency, 0, VW_FOREVER);
    REQUIRE_RANGE("desc.stale_after", desc->stale_after, 0, VW_FOREVER);
    REQUIRE_RANGE("desc.max_gap", desc->max_gap, 0, VW_FOREVER);
    if (!desc->queue_length)
        desc->queue_length = desc->mode == VW_STREAM_LIVE ? 8 : 4;
    /* A year is as good as for ever, and leaves sums room. */
    const vw_time year = VW_SECOND * 3600 * 24 * 365;
    desc->max_latency = desc->max_latency ? MIN(desc->max_latency, year) : 200 * VW_MILLISECOND;
    desc->stale_after = desc->stale_after ? MIN(desc->stale_after, TIME_LIMIT) : 2 * VW_SECOND;
    desc->max_gap = desc->max_gap ? MIN(desc->max_gap, year) : 10 * VW_SECOND;
    return VW_OK;
}

vw_result stream_create(const vw_stream_desc *desc, vw_stream **made)
{
    vw_stream_desc full = *desc;
    TRY(fill_defaults(&full));
    vw_stream *stream = os_alloc(sizeof *stream);
    if (!stream)
        return VW_ERROR_MEMORY;
    stream->id = os_unique();
    atomic_init(&stream->references, 1);
    stream->user = desc->user;
    stream->clock = desc->clock;
    if (stream->clock)
        clock_retain(stream->clock);
    stream->recycler = frame_recycler_create();
    if (!stream->recycler || schedule_open(&stream->schedule, &full) != VW_OK ||
        (!stream->clock && vw_clock_create(&stream->clock) != VW_OK)) {
        stream_release(stream);
        return VW_ERROR_MEMORY;
    }
    *made = stream;
    return VW_OK;
}

void stream_retain(vw_stream *stream)
{
    atomic_fetch_add(&stream->references, 1);
}

/* Its frames are gone by now, so this calls no host code and is safe under a wall's lock. */
void stream_release(vw_stream *stream)
{
    if (atomic_fetch_sub(&stream->references, 1) != 1)
        return;
    pool_empty(&stream->pool);
    frame_recycler_release(stream->recycler);
    frame_release(stream->stand_in);
    marks_release(stream->marks);
    marks_release(atomic_load(&stream->spare_marks));
    vw_clock_destroy(stream->clock);
    ARRAY_FREE(stream->schedule.queue);
    ARRAY_FREE(stream->wakers.watchers);
    os_free(stream);
}

static void count_wall(vw_stream *stream, int change)
{
    os_lock(&stream->lock);
    stream->wall_count += change;
    os_wake_all(&stream->room);
    os_unlock(&stream->lock);
}

vw_result stream_attach(vw_stream *stream, waker *wall)
{
    TRY(wakers_add(&stream->wakers, wall));
    if (wakers_add(clock_wakers(stream->clock), wall) != VW_OK) {
        wakers_remove(&stream->wakers, wall);
        return VW_ERROR_MEMORY;
    }
    count_wall(stream, 1);
    stream_retain(stream);
    return VW_OK;
}

void stream_detach(vw_stream *stream, const waker *wall)
{
    wakers_remove(&stream->wakers, wall);
    wakers_remove(clock_wakers(stream->clock), wall);
    count_wall(stream, -1);
    stream_release(stream);
}

void vw_stream_close(vw_stream *stream)
{
    if (!stream)
        return;
    atomic_store(&stream->closed, true);
    count_wall(stream, 0);
}

static void flush(vw_stream *stream, vw_flush picture)
{
    frame *released = NULL;
    os_lock(&stream->lock);
    schedule_flush(&stream->schedule, picture, &released);
    if (!stream->schedule.desc.clock)
        (void)vw_clock_set(stream->clock, VW_NO_TIME, VW_NO_TIME);
    if (picture == VW_FLUSH_CLEAR_PICTURE) /* what comes next may be another view */
        stream->marked = (marked_shapes){.when_set = stream->marked.when_set};
    stream->flushes++;
    os_wake_all(&stream->room);
    os_unlock(&stream->lock);
    frame_release_list(released);
}

void vw_stream_destroy(vw_stream *stream)
{
    if (!stream)
        return;
    atomic_store(&stream->destroyed, true);
    vw_stream_close(stream);
    flush(stream, VW_FLUSH_CLEAR_PICTURE);
    pool_empty(&stream->pool);
    wakers_wake(&stream->wakers, true);
    stream_release(stream);
}

vw_result vw_stream_flush(vw_stream *stream, vw_flush picture)
{
    REQUIRE_POINTER(stream);
    REQUIRE_RANGE("picture", picture, 0, VW_FLUSH_CLEAR_PICTURE);
    flush(stream, picture);
    wakers_wake(&stream->wakers, false);
    return VW_OK;
}

vw_id vw_stream_tile(vw_stream *stream)
{
    return stream ? stream->tile : 0;
}

vw_clock *vw_stream_clock(vw_stream *stream)
{
    return stream ? stream->clock : NULL;
}

/* With the lock held. A flush ends the wait too. */
static vw_result wait_for_room(vw_stream *stream, vw_time deadline)
{
    const schedule *queue = &stream->schedule;
    const uint64_t flushes = stream->flushes;
    for (bool in_time = true;; in_time = os_wait(&stream->room, &stream->lock, deadline)) {
        if (atomic_load(&stream->closed))
            return os_fail(VW_ERROR_CLOSED, "the stream is closed");
        if (queue->desc.mode == VW_STREAM_LIVE ||
            queue->queue.count < (size_t)queue->desc.queue_length || stream->flushes != flushes)
            return VW_OK;
        if (!stream->wall_count)
            return os_fail(VW_ERROR_CLOSED,
                           "the stream's queue is full, and no wall is left to show it");
        if (!in_time)
            return os_fail(VW_ERROR_TIMEOUT, "the stream's queue is full");
    }
}

vw_result vw_stream_wait_for_room(vw_stream *stream, vw_time timeout)
{
    REQUIRE_POINTER(stream);
    REQUIRE_RANGE("timeout", timeout, 0, VW_FOREVER);
    stream_retain(stream);
    os_lock(&stream->lock);
    const vw_result result = wait_for_room(stream, os_deadline(timeout));
    os_unlock(&stream->lock);
    stream_release(stream);
    return result;
}

/* With the lock held. */
static void note_shape(vw_stream *stream, const vw_frame *desc)
{
    marked_shapes *shapes = &stream->marked;
    size_t place = 0;
    while (place + 1 < COUNT_OF(shapes->latest) && !shape_is_size_of(&shapes->latest[place], desc))
        place++;
    stream->schedule.version += stream->marks && !shape_is_size_of(&shapes->latest[place], desc);
    for (; place; place--)
        shapes->latest[place] = shapes->latest[place - 1];
    shapes->latest[0] = (frame_shape){desc->width, desc->height, desc->crop};
    if (!shapes->when_set.width)
        shapes->when_set = shapes->latest[0];
}

vw_result stream_enqueue(vw_stream *stream, frame *added)
{
    schedule *queue = &stream->schedule;
    frame *released = NULL;
    bool wake = false;
    os_lock(&stream->lock);
    const uint64_t flushes = stream->flushes;
    vw_result result = wait_for_room(stream, VW_FOREVER);
    if (result == VW_OK && added->device_id && added->device_id == stream->lost_device_id)
        result = os_fail(VW_ERROR_DEVICE_LOST, "the texture's device is lost");
    if (result == VW_OK && stream->flushes != flushes) {
        queue->stats.received++;
        queue->stats.flushed++;
        frame_release_later(added, &released);
    } else if (result == VW_OK) {
        /* Walls already know when the first frame of a timed queue is due. */
        wake = queue->desc.mode == VW_STREAM_LIVE || !queue->queue.count;
        note_shape(stream, &added->desc);
        schedule_add(queue, added, &released);
    }
    os_unlock(&stream->lock);
    if (wake)
        wakers_wake(&stream->wakers, false);
    frame_release_list(released);
    return result;
}

/* marks_copy() refuses a bad pointer or count. */
static vw_result refuse_pixel_masks(const vw_mark *marks, int32_t count)
{
    for (int32_t i = 0; marks && count <= VW_MAX_MARKS && i < count; i++) {
        const bool masks = marks[i].kind == VW_MARK_MASK || marks[i].kind == VW_MARK_PIXELATE;
        REQUIRE(!masks || marks[i].unit != VW_UNIT_PIXELS,
                "marks[%d] is a mask in pixels, which would slip as this stream changes size: give "
                "it in VW_UNIT_FRACTION",
                i);
    }
    return VW_OK;
}

vw_result vw_stream_set_marks(vw_stream *stream, const vw_mark *marks, int32_t count)
{
    REQUIRE_POINTER(stream);
    if (stream->schedule.desc.no_pixel_masks)
        TRY(refuse_pixel_masks(marks, count));
    mark_set *fresh = atomic_exchange(&stream->spare_marks, NULL);
    TRY(marks_copy("marks", marks, count, &fresh));
    os_lock(&stream->lock);
    mark_set *old = stream->marks;
    stream->marks = fresh;
    if (stream->marked.latest[0].width)
        stream->marked.when_set = stream->marked.latest[0];
    stream->schedule.version++;
    os_unlock(&stream->lock);
    marks_release(atomic_exchange(&stream->spare_marks, old));
    wakers_wake(&stream->wakers, false);
    return VW_OK;
}

static void describe_in_stats(const vw_frame *desc, vw_stream_stats *stats)
{
    const double widened =
        round((double)desc->crop.width * desc->aspect_width / desc->aspect_height);
    const int32_t size[2] = {(int32_t)CLAMP(widened, 1, INT32_MAX), desc->crop.height};
    stats->format = desc->format;
    stats->width = desc->crop.width;
    stats->height = desc->crop.height;
    stats->display_width = size[desc->rotation % 2];
    stats->display_height = size[1 - desc->rotation % 2];
    stats->pts = desc->pts;
}

vw_result vw_stream_get_stats_sized(vw_stream *stream, vw_stream_stats *stats, size_t stats_size)
{
    REQUIRE_POINTER(stream);
    REQUIRE_POINTER(stats);
    const schedule *queue = &stream->schedule;
    os_lock(&stream->lock);
    vw_stream_stats ours = queue->stats;
    ours.walls = stream->wall_count;
    ours.queued = (int32_t)queue->queue.count;
    ours.pts = VW_NO_TIME;
    ours.next_pts = ours.queued ? queue->queue.items[0].frame->desc.pts : VW_NO_TIME;
    if (queue->current.frame)
        describe_in_stats(&queue->current.frame->desc, &ours);
    os_unlock(&stream->lock);
    ours.memory_bytes = pool_bytes(&stream->pool);
    os_write_sized(stats, stats_size, &ours, sizeof ours);
    return VW_OK;
}

stream_status stream_advance(vw_stream *stream, vw_time time, vw_time period, frame **released)
{
    schedule *queue = &stream->schedule;
    os_lock(&stream->lock);
    const size_t queued = queue->queue.count;
    stream_status status = {.next_change =
                                schedule_advance(queue, stream->clock, time, period, released)};
    if (queue->queue.count < queued && queue->desc.mode == VW_STREAM_TIMED)
        os_wake_all(&stream->room);
    const frame *current = queue->current.frame;
    if (!current || current->id != stream->stand_in_for) {
        frame_release_later(stream->stand_in, released);
        stream->stand_in = NULL;
        status.only_on_device = current ? current->device_id : 0;
    }
    status.version = queue->version;
    status.stale = queue->stats.stale;
    status.shown_at = queue->stats.shown_at;
    os_unlock(&stream->lock);
    return status;
}

stream_view stream_get_view(vw_stream *stream, uint64_t device_id)
{
    const schedule *queue = &stream->schedule;
    os_lock(&stream->lock);
    frame *current = queue->current.frame;
    const bool elsewhere = current && current->device_id != device_id && stream->stand_in &&
                           current->id == stream->stand_in_for;
    const stream_view view = {
        .frame = frame_retain(elsewhere ? stream->stand_in : current),
        .before = frame_retain(schedule_before(queue)),
        .after = frame_retain(schedule_after(queue)),
        .second_field = queue->second_field,
        .marks = marks_retain(stream->marks),
        .marked = stream->marked,
    };
    os_unlock(&stream->lock);
    return view;
}

void stream_release_view(stream_view *view)
{
    frame_release(view->before);
    frame_release(view->frame);
    frame_release(view->after);
    marks_release(view->marks);
    *view = (stream_view){0};
}

bool stream_describe_picture(vw_stream *stream, vw_frame *desc)
{
    os_lock(&stream->lock);
    const frame *current = stream->schedule.current.frame;
    if (current)
        *desc = current->desc;
    os_unlock(&stream->lock);
    return current;
}

void stream_set_error(vw_stream *stream, vw_result error)
{
    os_lock(&stream->lock);
    stream->schedule.stats.error = error;
    os_unlock(&stream->lock);
}

void stream_set_stand_in(vw_stream *stream, uint64_t frame_id, frame *stand_in)
{
    os_lock(&stream->lock);
    frame *old = stream->stand_in;
    stream->stand_in = stand_in;
    stream->stand_in_for = frame_id;
    stream->schedule.version++;
    os_unlock(&stream->lock);
    wakers_wake(&stream->wakers, false);
    frame_release(old);
}

void stream_drop_device(vw_stream *stream, uint64_t device_id, frame **released)
{
    os_lock(&stream->lock);
    const frame *current = stream->schedule.current.frame;
    frame *stand_in = NULL;
    if (current && current->device_id == device_id && current->id == stream->stand_in_for) {
        stand_in = stream->stand_in;
        stream->stand_in = NULL;
    }
    stream->lost_device_id = device_id;
    schedule_drop_device(&stream->schedule, device_id, stand_in, released);
    os_wake_all(&stream->room);
    os_unlock(&stream->lock);
}
