/* Runs a workload through the public API, on one manual offscreen wall. */
#include "bench.h"
#include "os/workers.h"

#include <stdio.h>

#define FRAME_INTERVAL (40 * VW_MILLISECOND)
/* Too little to show, but enough to have a tile drawn again. */
#define NUDGE 1e-6F

typedef struct camera {
    vw_stream *stream;
    vw_tile_desc tile;
    const vw_frame *picture;
    vw_frame own;  /* a copy in the caller's memory, for pushing and lending */
    vw_frame last; /* whose memory the stream keeps while it shows it */
    int given;
} camera;

struct rig {
    workload work;
    vw_frame pictures[MAX_KINDS];
    int kinds, rounds;
    bool interlaced;
    camera *cameras;
    os_workers producers;
};

static vw_wall *wall;
static vw_time wall_time;

static void print_errors(void *user, vw_log_level level, const char *message)
{
    (void)user;
    if (level == VW_LOG_ERROR)
        (void)fprintf(stderr, "vidwall: %s\n", message);
}

vw_wall *bench_wall(void)
{
    bench.wall.log = print_errors;
    if (!wall)
        must(vw_wall_create(&bench.wall, &wall));
    return wall;
}

void bench_wall_close(void)
{
    vw_wall_destroy(wall);
    wall = NULL;
}

static void keep_lent(void *user)
{
    (void)user;
}

/* Filling is a decoder's work, so only new memory gets all of the picture. */
static void commit_frame(camera *from, int stamp)
{
    vw_frame frame = *from->picture;
    vw_buffer *buffer = NULL;
    must(vw_stream_acquire(from->stream, &frame, &buffer));
    content_ensure(&frame, from->picture);
    content_stamp(&frame, stamp);
    frame.pts = from->given * FRAME_INTERVAL;
    must(vw_stream_commit(from->stream, &frame, buffer));
    vw_buffer_release(buffer);
    from->last = frame;
}

static void give_frame(const rig *self, int index)
{
    camera *from = &self->cameras[index];
    /* A deinterlacer mixes neighbouring frames, which only a still picture survives unchanged. */
    const int stamp = index + (self->interlaced ? 0 : from->given);
    from->own.pts = from->given * FRAME_INTERVAL;
    if (self->work.feed == FEED_PUSH) {
        content_stamp(&from->own, stamp);
        must(vw_stream_push(from->stream, &from->own));
    } else if (self->work.feed == FEED_LEND) {
        must(vw_stream_lend(from->stream, &from->own, keep_lent, NULL));
    } else {
        commit_frame(from, stamp);
    }
    from->given++;
}

static void give_share(void *user, size_t share, int worker)
{
    (void)worker;
    const rig *self = user;
    const int changing = self->work.changing;
    for (int i = (int)share; i < changing; i += MAX(self->work.threads, 1))
        give_frame(self, (int)(((int64_t)self->rounds * changing + i) % self->work.streams));
}

static void nudge_tiles(const rig *self)
{
    for (camera *each = self->cameras; each < self->cameras + self->work.streams; each++) {
        each->tile.brightness = self->rounds % 2 ? 0 : NUDGE;
        must(vw_tile_set(wall, vw_stream_tile(each->stream), &each->tile));
    }
}

/* An interlaced frame is drawn once for each field. */
static void draw(const rig *self)
{
    must(vw_wall_draw(wall, wall_time));
    if (self->interlaced)
        must(vw_wall_draw(wall, wall_time + FRAME_INTERVAL / 2));
    wall_time += FRAME_INTERVAL;
}

void rig_round(void *self)
{
    rig *running = self;
    if (running->work.feed == FEED_NONE)
        nudge_tiles(running);
    else if (running->work.threads)
        must(os_workers_run(&running->producers, (size_t)running->work.threads, give_share, self));
    else
        give_share(self, 0, 0);
    draw(running);
    running->rounds++;
}

void rig_finish(void *self)
{
    (void)self;
    must(vw_wall_finish(wall));
}

void rig_lose_device(rig *self)
{
    must(vw_wall_simulate_loss(wall));
    if (vw_wall_draw(wall, wall_time - FRAME_INTERVAL / 2) != VW_ERROR_DEVICE_LOST)
        die("the wall did not lose its device");
    rig_round(self);
    rig_finish(self);
}

static void open_camera(const rig *self, int index)
{
    camera *added = &self->cameras[index];
    must(vw_stream_create(wall, &(vw_stream_desc){.mode = VW_STREAM_TIMED}, &added->stream));
    added->tile = (vw_tile_desc){.stream = added->stream, .quality = self->work.quality};
    must(vw_tile_set(wall, vw_stream_tile(added->stream), &added->tile));
    added->picture = &self->pictures[index % self->kinds];
    if (self->work.feed == FEED_PUSH || self->work.feed == FEED_LEND) {
        added->own = *added->picture;
        added->own.planes[0] = must_alloc(frame_bytes(added->picture));
        content_ensure(&added->own, added->picture);
        content_stamp(&added->own, index);
        added->last = added->own;
    }
    give_frame(self, index);
    /* A file has the next frame waiting, which the deinterlacer reads. */
    if (self->interlaced)
        give_frame(self, index);
}

rig *rig_open(const workload *work)
{
    rig *self = must_alloc(sizeof *self);
    self->work = *work;
    self->work.changing = work->changing ? work->changing : work->streams;
    self->interlaced = work->kinds[0].scan != VW_SCAN_PROGRESSIVE;
    self->kinds = workload_kinds(work);
    for (int i = 0; i < self->kinds; i++)
        self->pictures[i] = content_make(work->kinds[i]);
    must(vw_wall_resize(bench_wall(), work->width, work->height));
    self->cameras = must_alloc((size_t)work->streams * sizeof(camera));
    for (int i = 0; i < work->streams; i++)
        open_camera(self, i);
    draw(self);
    return self;
}

vw_stream *rig_stream(const rig *self, int index)
{
    return self->cameras[index].stream;
}

double rig_check(const rig *self)
{
    vw_image image;
    must(vw_wall_snapshot(wall, &image));
    double worst = 0;
    for (int i = 0; i < self->work.streams; i++) {
        const camera *shown = &self->cameras[i];
        vw_stream_stats stats;
        vw_placement place;
        must(vw_stream_get_stats(shown->stream, &stats));
        must(vw_tile_get_placement(wall, vw_stream_tile(shown->stream), &place));
        if (stats.shown + self->interlaced != (uint64_t)shown->given)
            die("stream %d showed %d of its %d frames", i, (int)stats.shown, shown->given);
        const double error = content_error(&image, &shown->last, self->work.quality, place.picture);
        if (error > 1)
            die("stream %d is %.0f of 255 away from the exact picture", i, error);
        worst = MAX(worst, error);
    }
    vw_image_free(&image);
    return worst;
}

void rig_close(rig *self)
{
    os_workers_stop(&self->producers);
    for (int i = 0; i < self->work.streams; i++)
        vw_stream_destroy(self->cameras[i].stream);
    draw(self);
    rig_finish(self);
    for (int i = 0; i < self->work.streams; i++)
        os_free(self->cameras[i].own.planes[0]);
    for (int i = 0; i < self->kinds; i++)
        os_free(self->pictures[i].planes[0]);
    os_free(self->cameras);
    os_free(self);
}

figure time_vidwall(const workload *work)
{
    rig *self = rig_open(work);
    figure timed = measure((timed_work){rig_round, rig_finish, self, self->work.changing});
    timed.error = rig_check(self);
    rig_close(self);
    return timed;
}
