/* A stream is a bounded queue of frames, of which walls show the one that is due. */
#ifndef VIDWALL_STREAM_H
#define VIDWALL_STREAM_H

#include <vidwall/base.h>
#include <vidwall/clock.h>
#include <vidwall/frame.h>
#include <vidwall/image.h>
#include <vidwall/native.h>

VW_BEGIN_DECLARATIONS

typedef enum vw_stream_mode {
    /* For cameras. Giving a frame never waits. Timestamps smooth out jitter, within `max_latency`;
     * frames without one show at once. */
    VW_STREAM_LIVE = 0,
    /* For files. Frames show when the clock reaches them, and giving one waits while the queue is
     * full. A frame without a timestamp follows the one before at the last known interval. */
    VW_STREAM_TIMED
} vw_stream_mode;

typedef struct vw_stream_desc {
    vw_stream_mode mode;
    bool no_tile; /* Default: the stream gets a tile in the wall's grid */
    /* Refuses masks in pixels in vw_stream_set_marks(), for frames that come in several sizes. */
    bool no_pixel_masks;
    int32_t queue_length; /* frames that may wait. Default: 8 if live, 4 if timed */
    vw_clock *clock;      /* Default: one of its own */
    vw_time max_latency;  /* live: the longest that a frame waits. Default: 200 ms */
    vw_time stale_after;  /* live: this long without a frame is stale. Default: 2 s */
    /* A longer step between timestamps is a jump, and is closed up as steps backwards are.
     * Default: 10 s */
    vw_time max_gap;
    void *user; /* comes back in events */
} vw_stream_desc;

typedef struct vw_stream_stats {
    uint64_t received; /* frames accepted: shown + dropped + flushed + queued */
    uint64_t shown;    /* became the stream's picture */
    uint64_t dropped;  /* were overtaken before their turn, and never uploaded */
    uint64_t flushed;
    int32_t queued;
    vw_format format;      /* of the picture; VW_FORMAT_NONE while there is none */
    int32_t width, height; /* of its crop */
    /* After pixel aspect and rotation. The pixel aspect changes the width, before rotation. */
    int32_t display_width, display_height;
    vw_time pts;          /* of the picture, or VW_NO_TIME */
    vw_time next_pts;     /* of the first frame waiting, or VW_NO_TIME */
    vw_time shown_at;     /* the time of the draw that brought the picture, or VW_NO_TIME */
    vw_time latency;      /* live: how long the picture had waited by then */
    vw_time last_arrival; /* live: the time of the first draw after the last frame, or VW_NO_TIME */
    bool stale;           /* live: it has had frames, but none for `stale_after` */
    vw_result error;      /* why the picture could not be drawn, or VW_OK */
    uint64_t memory_bytes; /* frame memory that the stream holds */
    int32_t walls;         /* that it is on */
} vw_stream_stats;

/* Frame memory, counted by reference. It is ordinary cached memory that outlives its stream and any
 * device. */
typedef struct vw_buffer vw_buffer;

/* Runs once, on any thread, when the library is done with what was lent. It may give frames to a
 * live stream; like a hook, it cannot draw or take snapshots. */
typedef void (*vw_release_fn)(void *user);

VW_API vw_result vw_stream_create_sized(vw_wall *wall, const vw_stream_desc *desc, size_t desc_size,
                                        vw_stream **stream);
VW_API vw_result vw_stream_push_sized(vw_stream *stream, const vw_frame *frame, size_t frame_size);
VW_API vw_result vw_stream_acquire_sized(vw_stream *stream, vw_frame *frame, size_t frame_size,
                                         vw_buffer **buffer);
VW_API vw_result vw_stream_commit_sized(vw_stream *stream, const vw_frame *frame, size_t frame_size,
                                        vw_buffer *buffer);
VW_API vw_result vw_stream_lend_sized(vw_stream *stream, const vw_frame *frame, size_t frame_size,
                                      vw_release_fn release, void *user);
VW_API vw_result vw_stream_lend_texture_sized(vw_stream *stream, const vw_frame *frame,
                                              size_t frame_size, vw_wall *wall,
                                              const vw_texture *texture, vw_release_fn release,
                                              void *user);
VW_API vw_result vw_stream_lend_buffer_sized(vw_stream *stream, const vw_frame *frame,
                                             size_t frame_size, vw_buffer *buffer,
                                             vw_release_fn release, void *user);
VW_API vw_result vw_stream_get_stats_sized(vw_stream *stream, vw_stream_stats *stats,
                                           size_t stats_size);

/* Makes a stream whose queue `wall` keeps moving, with or without a tile. `desc` may be NULL. The
 * caller owns the stream, and may destroy it before or after the wall. Errors: VW_ERROR_LIMIT.
 * Any thread. */
static inline vw_result vw_stream_create(vw_wall *wall, const vw_stream_desc *desc,
                                         vw_stream **stream)
{
    return vw_stream_create_sized(wall, desc, sizeof *desc, stream);
}

/* Closes the stream and removes its tiles from every wall. Lent frames that a wall is still showing
 * are released by its next draw. NULL is ignored. Any thread. */
VW_API void vw_stream_destroy(vw_stream *stream);

/* Makes every call that gives or acquires a frame, waiting or yet to come, fail with
 * VW_ERROR_CLOSED, so that a producer can be stopped before the stream is destroyed. What is queued
 * still plays. NULL is ignored. Any thread. */
VW_API void vw_stream_close(vw_stream *stream);

/* The tile that the stream was created with, or 0. Any thread. */
VW_API vw_id vw_stream_tile(vw_stream *stream);

/* The stream's clock, for pause and rate. The stream owns it. Any thread. */
VW_API vw_clock *vw_stream_clock(vw_stream *stream);

/* Copies the frame, on the calling thread, and queues it. Errors: VW_ERROR_LIMIT, VW_ERROR_CLOSED.
 * Any thread. */
static inline vw_result vw_stream_push(vw_stream *stream, const vw_frame *frame)
{
    return vw_stream_push_sized(stream, frame, sizeof *frame);
}

/* Pushes an 8-bit image, such as a canvas's, as it would look over black. Its alpha must be
 * premultiplied. Errors and threads as for vw_stream_push(). */
VW_API vw_result vw_stream_push_image(vw_stream *stream, const vw_image *image, vw_time pts);

/* Gets memory for a frame of the given format, width and height, and sets its planes, pitches and
 * lengths. Pitches that you set are kept, and must be positive; the others are multiples of 64.
 * Planes start on multiples of 64 and have 64 spare bytes behind them. The content is undefined.
 * The caller owns one reference to `buffer`. Never waits. Errors: VW_ERROR_LIMIT, VW_ERROR_CLOSED.
 * Any thread. */
static inline vw_result vw_stream_acquire(vw_stream *stream, vw_frame *frame, vw_buffer **buffer)
{
    return vw_stream_acquire_sized(stream, frame, sizeof *frame, buffer);
}

/* Queues, without a copy, a frame whose planes lie anywhere in `buffer`. The stream takes a
 * reference of its own, so release yours whether this succeeds or not. You may go on reading the
 * memory, but not write to it. Errors: VW_ERROR_LIMIT, VW_ERROR_CLOSED. Any thread. */
static inline vw_result vw_stream_commit(vw_stream *stream, const vw_frame *frame,
                                         vw_buffer *buffer)
{
    return vw_stream_commit_sized(stream, frame, sizeof *frame, buffer);
}

/* Gives up the reference that came with the buffer. NULL is ignored. Any thread. */
VW_API void vw_buffer_release(vw_buffer *buffer);

/* Queues a frame that stays in the caller's memory, unchanged, until `release` runs: when it has
 * been dropped, or replaced on every wall. After a failure `release` does not run.
 * Errors: VW_ERROR_LIMIT, VW_ERROR_CLOSED. Any thread. */
static inline vw_result vw_stream_lend(vw_stream *stream, const vw_frame *frame,
                                       vw_release_fn release, void *user)
{
    return vw_stream_lend_sized(stream, frame, sizeof *frame, release, user);
}

/* Like vw_stream_lend(), for a frame in a texture on the present device of `wall`, which alone can
 * show it. Planes are not read. The format is RGBX or RGB32, or on Direct3D 11 also NV12 or P010.
 * Writing to the texture must have been submitted to the wall's queue, or be complete.
 * Errors: also VW_ERROR_DEVICE_LOST, VW_ERROR_UNSUPPORTED. Any thread. */
static inline vw_result vw_stream_lend_texture(vw_stream *stream, const vw_frame *frame,
                                               vw_wall *wall, const vw_texture *texture,
                                               vw_release_fn release, void *user)
{
    return vw_stream_lend_texture_sized(stream, frame, sizeof *frame, wall, texture, release, user);
}

/* Makes memory for one frame on the wall's present device, for another API to write. The caller
 * owns one reference to `buffer`, and the descriptor in `shared`. Vulkan on Linux only. Errors:
 * VW_ERROR_UNSUPPORTED, VW_ERROR_LIMIT, VW_ERROR_STATE, VW_ERROR_DEVICE_LOST. Any thread. */
VW_API vw_result vw_wall_create_buffer(vw_wall *wall, size_t bytes, vw_shared_memory *shared,
                                       vw_buffer **buffer);

/* Like vw_stream_lend_texture(), for a contiguous frame of any format at the start of such a
 * buffer. Writing to it must be complete. After VW_ERROR_DEVICE_LOST make new buffers. Any thread.
 */
static inline vw_result vw_stream_lend_buffer(vw_stream *stream, const vw_frame *frame,
                                              vw_buffer *buffer, vw_release_fn release, void *user)
{
    return vw_stream_lend_buffer_sized(stream, frame, sizeof *frame, buffer, release, user);
}

/* Waits until giving a frame would not have to; for producers that must stay responsive.
 * Errors: VW_ERROR_TIMEOUT, VW_ERROR_CLOSED. Any thread. */
VW_API vw_result vw_stream_wait_for_room(vw_stream *stream, vw_time timeout);

typedef enum vw_flush {
    VW_FLUSH_KEEP_PICTURE = 0, /* until the next frame shows */
    VW_FLUSH_CLEAR_PICTURE
} vw_flush;

/* For seeking and changing source: discards the queue, and the frames of calls that are waiting for
 * room, and forgets the timestamps so far. The stream's own clock restarts at the next frame; a
 * clock that you gave it is yours to set. Any thread. */
VW_API vw_result vw_stream_flush(vw_stream *stream, vw_flush picture);

/* Replaces the marks shown with every frame. Errors: VW_ERROR_LIMIT; VW_ERROR_ARGUMENT for a mask
 * in pixels with desc.no_pixel_masks, as on a camera with a substream. Any thread. */
VW_API vw_result vw_stream_set_marks(vw_stream *stream, const vw_mark *marks, int32_t count);

/* Any thread. */
static inline vw_result vw_stream_get_stats(vw_stream *stream, vw_stream_stats *stats)
{
    return vw_stream_get_stats_sized(stream, stats, sizeof *stats);
}

VW_END_DECLARATIONS

#endif
