/* What walls see of a stream. Its lock comes after a wall's. */
#ifndef VIDWALL_WALL_STREAM_H
#define VIDWALL_WALL_STREAM_H

#include "wall/schedule.h"

/* All zero where there is no frame. */
typedef struct frame_shape {
    int32_t width, height;
    vw_rect crop;
} frame_shape;

/* The sizes that a stream's masks in pixels may have been measured on. */
typedef struct marked_shapes {
    frame_shape when_set;  /* or else just after */
    frame_shape latest[4]; /* that differ in size, newest first */
} marked_shapes;

static inline bool shape_is_size_of(const frame_shape *shape, const vw_frame *desc)
{
    return shape->width == desc->width && shape->height == desc->height;
}

struct vw_stream {
    uint64_t id;
    atomic_int references; /* the owner's, each wall's and event's, and each waiting call's */
    atomic_bool closed, destroyed;
    vw_id tile;
    void *user;
    vw_clock *clock;
    waker_list wakers;
    buffer_pool pool;
    frame_recycler *recycler;
    _Atomic(mark_set *) spare_marks; /* the ones before, for their memory */

    os_mutex lock;
    os_condition room;
    schedule schedule;
    mark_set *marks;
    marked_shapes marked;
    int wall_count;
    uint64_t flushes;
    uint64_t lost_device_id;
    frame *stand_in; /* a download of the current frame, for when its device is lost */
    uint64_t stand_in_for;
};

typedef struct stream_status {
    uint64_t version;
    vw_time next_change;
    bool stale;
    /* Since when the picture has been on that device only; the id is zero if it is not. */
    uint64_t only_on_device;
    vw_time shown_at;
} stream_status;

/* Holds a reference to each part. */
typedef struct stream_view {
    frame *frame, *before, *after;
    bool second_field;
    mark_set *marks;
    marked_shapes marked;
} stream_view;

vw_result stream_create(const vw_stream_desc *desc, vw_stream **made);
void stream_retain(vw_stream *stream);
void stream_release(vw_stream *stream);

/* A wall holds a reference between these two, and is woken by changes. */
vw_result stream_attach(vw_stream *stream, waker *wall);
void stream_detach(vw_stream *stream, const waker *wall);

/* Takes the reference on success, and may wait for room. */
vw_result stream_enqueue(vw_stream *stream, frame *added);

stream_status stream_advance(vw_stream *stream, vw_time time, vw_time period, frame **released);
/* A frame on another device than that one is replaced by its download, once there is one. */
stream_view stream_get_view(vw_stream *stream, uint64_t device_id);
void stream_release_view(stream_view *view);

/* False while there is no picture. Its planes are not to be read. */
bool stream_describe_picture(vw_stream *stream, vw_frame *desc);

void stream_set_error(vw_stream *stream, vw_result error);

/* Takes the reference. NULL says that no download can be had. */
void stream_set_stand_in(vw_stream *stream, uint64_t frame_id, frame *stand_in);
void stream_drop_device(vw_stream *stream, uint64_t device_id, frame **released);

#endif
