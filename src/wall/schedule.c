#include "wall/schedule.h"

#include "wall/cadence.h"

#include <math.h>
#include <string.h>

#define ASSUMED_INTERVAL (40 * VW_MILLISECOND)
/* A frame this late is no longer slow, but from after a stall or a jump. */
#define STALL (500 * VW_MILLISECOND)

/* A live stream plays off needless delay by running one part in this many fast. */
enum { CATCH_UP = 20 };

vw_result schedule_open(schedule *self, const vw_stream_desc *desc)
{
    *self =
        (schedule){.desc = *desc, .stats = {.shown_at = VW_NO_TIME, .last_arrival = VW_NO_TIME}};
    return ARRAY_RESERVE(self->queue, (size_t)desc->queue_length) ? VW_OK : VW_ERROR_MEMORY;
}

static bool learn_interval(timeline *line, vw_time step)
{
    const bool steady = fabs((double)step - line->usual_interval) < line->usual_interval / 4;
    line->usual_interval += ((double)step - line->usual_interval) / (steady ? 32 : 1);
    line->interval = step;
    return steady;
}

static queued_frame place_on_timeline(timeline *line, vw_time pts, vw_time max_gap)
{
    queued_frame placed = {.arrival = VW_NO_TIME,
                           .stamped =
                               pts != VW_NO_TIME && !(line->has_pts && pts == line->last_pts)};
    if (!line->started) {
        *line = (timeline){.started = true, .interval = ASSUMED_INTERVAL};
        placed.due = placed.stamped ? pts : 0;
    } else if (!placed.stamped) {
        placed.due = line->last_due + line->interval;
        placed.steady = true;
    } else {
        const vw_time step = pts + line->shift - line->last_due;
        if (!line->has_pts || pts < line->last_pts || step > max_gap || step < -STALL) {
            placed.due = line->last_due + line->interval;
            line->shift = placed.due - pts;
            placed.steady = true;
        } else {
            /* A guess for a missing timestamp may have run past this one. */
            placed.due = line->last_due + MAX(step, 0);
            placed.steady = step > 0 && (!line->last_stamped || learn_interval(line, step));
        }
    }
    if (placed.stamped) {
        line->has_pts = true;
        line->last_pts = pts;
    }
    line->last_stamped = placed.stamped;
    line->last_due = placed.due = MIN(placed.due, TIME_LIMIT);
    placed.interval = line->interval;
    return placed;
}

static void drop_oldest(schedule *self, frame **released)
{
    frame_release_later(self->queue.items[0].frame, released);
    ARRAY_REMOVE(self->queue, 0);
    self->stats.dropped++;
}

static bool is_interlaced(const frame *picture)
{
    return picture && picture->desc.scan != VW_SCAN_PROGRESSIVE;
}

void schedule_add(schedule *self, frame *added, frame **released)
{
    queued_frame entry = place_on_timeline(&self->timeline, added->desc.pts, self->desc.max_gap);
    entry.frame = added;
    if (self->desc.mode == VW_STREAM_LIVE) {
        while (!entry.stamped && self->queue.count)
            drop_oldest(self, released);
        if (self->queue.count == (size_t)self->desc.queue_length) {
            drop_oldest(self, released);
            self->jitter.overflowed = true;
        }
    }
    self->version += !self->queue.count && is_interlaced(self->current.frame);
    self->queue.items[self->queue.count++] = entry;
    self->stats.received++;
}

/* The delay rises at once to cover a late frame, and sinks slowly while frames wait needlessly. */
static void absorb_jitter(jitter_buffer *jitter, const queued_frame *entry, vw_time time,
                          vw_time longest_wait)
{
    const vw_time on_arrival = time - entry->due;
    if (!jitter->started || !entry->stamped)
        *jitter = (jitter_buffer){.started = true, .delay = on_arrival, .window_start = time};
    const vw_time played_off = MIN(jitter->excess, entry->interval / CATCH_UP);
    jitter->excess -= played_off;
    jitter->delay -= played_off;
    if (jitter->delay < on_arrival) {
        jitter->delay = on_arrival;
        jitter->excess = 0;
    } else if (jitter->delay - on_arrival > longest_wait) {
        jitter->delay = on_arrival + longest_wait / 2;
    }
    jitter->least_wait = MIN(jitter->least_wait, jitter->delay - on_arrival);
    if (time - jitter->window_start >= VW_SECOND) {
        jitter->excess = jitter->least_wait;
        jitter->least_wait = VW_FOREVER;
        jitter->window_start = time;
    }
}

static clock_reading read_live(schedule *self, vw_clock *clock, vw_time time, vw_time period)
{
    jitter_buffer *jitter = &self->jitter;
    ARRAY_EACH (entry, self->queue) {
        if (entry->arrival != VW_NO_TIME)
            continue;
        entry->arrival = self->stats.last_arrival = time;
        /* A frame may wait for the next refresh, and one more for the cadence. */
        absorb_jitter(jitter, entry, time, MAX(self->desc.max_latency - 2 * period, 0));
    }
    /* A full queue would otherwise lose each frame before its turn, and freeze the picture. */
    if (jitter->overflowed && self->queue.count)
        jitter->delay = MIN(jitter->delay, time + MIN(self->bias, 0) - self->queue.items[0].due);
    jitter->overflowed = false;
    if (self->queue.count && (!self->queue.items[0].stamped || !self->current.frame))
        self->bias = 0;

    const vw_time first = self->queue.count ? self->queue.items[0].due : VW_NO_TIME;
    const bool holding = clock_read(clock, time, first).paused && self->current.frame;
    return (clock_reading){
        .position = jitter->started && !holding ? time - jitter->delay : VW_NO_TIME, .rate = 1};
}

static clock_reading read_timed(schedule *self, vw_clock *clock, vw_time time)
{
    const vw_time first = self->queue.count ? self->queue.items[0].due : VW_NO_TIME;
    clock_reading reading = clock_read(clock, time, first);
    /* After its producer has stalled, a stream that keeps its own time goes on from where it was.
     */
    const bool stalled = first != VW_NO_TIME && self->starved && reading.position - first > STALL;
    if (stalled && !self->desc.clock && !reading.set_by_host) {
        (void)vw_clock_set(clock, VW_NO_TIME, VW_NO_TIME);
        reading = clock_read(clock, time, first);
        self->bias = 0;
    }
    return reading;
}

static void take_due_frames(schedule *self, vw_time threshold, vw_time time, frame **released)
{
    size_t taken = 0;
    for (; taken < self->queue.count && self->queue.items[taken].due <= threshold; taken++) {
        frame_release_later(self->previous, released);
        self->previous = self->current.frame;
        self->current = self->queue.items[taken];
    }
    if (!is_interlaced(self->current.frame)) {
        frame_release_later(self->previous, released);
        self->previous = NULL;
    }
    self->queue.count -= taken;
    memmove(self->queue.items, self->queue.items + taken, self->queue.count * sizeof(queued_frame));
    self->second_field = false;
    self->version++;
    self->stats.shown++;
    self->stats.dropped += taken - 1;
    self->stats.shown_at = time;
    self->stats.latency = self->current.arrival == VW_NO_TIME ? 0 : time - self->current.arrival;
}

static void steady_cadence(schedule *self, vw_time threshold, double period)
{
    const double interval = self->timeline.usual_interval > 0 ? self->timeline.usual_interval
                                                              : (double)self->current.interval;
    const int fields = is_interlaced(self->current.frame) ? 2 : 1;
    /* The first frame is on the very edge, so it counts if those behind it are steady. */
    const bool steady =
        self->current.steady || (self->queue.count > 1 && self->queue.items[1].steady);
    self->bias = steady ? cadence_next_bias(self->bias, threshold - self->current.due,
                                            interval / fields, period)
                        : 0;
}

static vw_time second_field_due(const schedule *self)
{
    if (self->second_field || !is_interlaced(self->current.frame) ||
        self->current.due == VW_NO_TIME)
        return VW_FOREVER;
    const vw_time duration =
        self->queue.count ? self->queue.items[0].due - self->current.due : self->current.interval;
    return self->current.due + MAX(duration / 2, 1);
}

static vw_time watch_for_staleness(schedule *self, vw_time time)
{
    if (self->stats.last_arrival == VW_NO_TIME)
        return VW_FOREVER;
    const vw_time stale_at = self->stats.last_arrival + self->desc.stale_after;
    self->stats.stale = time >= stale_at;
    return self->stats.stale ? VW_FOREVER : stale_at;
}

vw_time schedule_advance(schedule *self, vw_clock *clock, vw_time time, vw_time period,
                         frame **released)
{
    const bool live = self->desc.mode == VW_STREAM_LIVE;
    const clock_reading reading =
        live ? read_live(self, clock, time, period) : read_timed(self, clock, time);
    const vw_time next_change = watch_for_staleness(self, time);
    if (reading.position == VW_NO_TIME)
        return next_change;

    /* A pause is exact, so that stepping and seeking land on the frame asked for. */
    if (reading.paused)
        self->bias = 0;
    const vw_time threshold = reading.position + self->bias;
    self->starved = !self->queue.count;
    if (self->queue.count && self->queue.items[0].due <= threshold) {
        take_due_frames(self, threshold, time, released);
        if (period && !reading.paused)
            steady_cadence(self, threshold, (double)period * reading.rate);
    }
    if (second_field_due(self) <= threshold) {
        self->second_field = true;
        self->version++;
    }
    /* A wall that empties the queue by being late has not starved: its producer has more. */
    if (!self->starved && !self->queue.count)
        self->starved = threshold - self->current.due < STALL;

    const vw_time next_due =
        MIN(self->queue.count ? self->queue.items[0].due : VW_FOREVER, second_field_due(self));
    if (reading.paused || next_due == VW_FOREVER)
        return next_change;
    const double wait = (double)(next_due - reading.position - self->bias) / reading.rate;
    return MIN(next_change, time + (vw_time)fmin(wait, (double)TIME_LIMIT));
}

void schedule_flush(schedule *self, vw_flush picture, frame **released)
{
    ARRAY_EACH (entry, self->queue)
        frame_release_later(entry->frame, released);
    self->stats.flushed += self->queue.count;
    self->queue.count = 0;
    self->timeline = (timeline){0};
    self->jitter = (jitter_buffer){0};
    self->bias = 0;
    self->starved = false;
    self->current.due = VW_NO_TIME;
    frame_release_later(self->previous, released);
    self->previous = NULL;
    if (picture == VW_FLUSH_CLEAR_PICTURE) {
        frame_release_later(self->current.frame, released);
        self->current.frame = NULL;
    }
    self->version++;
}

static bool drop_if_on(frame **held, uint64_t device_id, frame **released)
{
    if (!*held || (*held)->device_id != device_id)
        return false;
    frame_release_later(*held, released);
    *held = NULL;
    return true;
}

void schedule_drop_device(schedule *self, uint64_t device_id, frame *stand_in, frame **released)
{
    const size_t queued = self->queue.count;
    ARRAY_FILTER(entry, self->queue, !drop_if_on(&entry->frame, device_id, released));
    self->stats.dropped += queued - self->queue.count;
    drop_if_on(&self->previous, device_id, released);
    if (drop_if_on(&self->current.frame, device_id, released))
        self->current.frame = stand_in;
    else
        frame_release_later(stand_in, released);
    self->version++;
}

static frame *if_alike(const frame *current, frame *other)
{
    const bool alike = is_interlaced(current) && other &&
                       other->desc.format == current->desc.format &&
                       other->device_id == current->device_id &&
                       memcmp(&other->desc.crop, &current->desc.crop, sizeof(vw_rect)) == 0;
    return alike ? other : NULL;
}

frame *schedule_before(const schedule *self)
{
    return if_alike(self->current.frame, self->previous);
}

frame *schedule_after(const schedule *self)
{
    return self->queue.count ? if_alike(self->current.frame, self->queue.items[0].frame) : NULL;
}
