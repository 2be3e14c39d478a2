/* The wall's parts.
 *
 * Two things guard a wall. Its lock covers what it shows, and is never held across a call to the
 * GPU or the host. Its gate covers the device: whoever is inside draws, and may take the lock. */
#ifndef VIDWALL_WALL_INTERNAL_H
#define VIDWALL_WALL_INTERNAL_H

#include "render/renderer.h"
#include "wall/stream.h"

#include <vidwall/vidwall.h>

enum { MAX_SCALE = 16, MAX_ZOOM = 256 };

/* A stream that the wall keeps moving. */
typedef struct member {
    uint64_t stream_id;
    vw_stream *stream;
    int uses;  /* its tiles, and one more if it is kept */
    bool kept; /* with or without a tile */
    bool home;
    bool visible; /* in some tile */
    stream_status status;
    size_t view; /* its index in the scene's views plus one, or zero */
    uint64_t presented_id;
    vw_result error, new_error;
    bool told_stale;
    vw_result untold_error;
} member;

typedef struct tile {
    vw_id id;
    vw_tile_desc desc;
    /* From layout_update(): */
    vw_rect rect;
    size_t rank; /* in the stacking order */
    /* From the scene being built; the last two are set only where it covers something: */
    vw_rect covered;
    size_t picture;
    const stream_view *view;
} tile;

typedef struct overlay {
    vw_id id;
    vw_overlay_desc desc; /* with its defaults; owns its text and font, and has no `image` */
    frame *bitmap;        /* the copy of the image */
    bool straight_alpha;
    uint64_t layer_id;
    const tile *under; /* from overlays_stack(); NULL on the wall */
} overlay;

typedef struct cached_bitmap {
    uint64_t key;
    frame *bitmap; /* NULL where only the size is kept */
    int32_t width, height;
    uint64_t last_scene;
} cached_bitmap;

typedef struct boxed_text {
    vw_text text;
    vw_color box;
    float corner_radius;
} boxed_text;

/* The next so many steps of a path. */
typedef struct figure {
    int32_t steps;
    vw_paint paint;
} figure;

typedef struct shared_peer {
    vw_time waiting_since; /* VW_NO_TIME while it keeps up */
    vw_result reported;
} shared_peer;

typedef struct shared_input {
    uint64_t link_id;
    vw_stream *stream;
    vw_shared_texture handles;
    uint64_t opened_on; /* that device */
    shared_peer peer;
} shared_input;

typedef struct pending_event {
    vw_event event;
    char message[256];
} pending_event;

typedef struct recovery {
    vw_wall_state state;
    int strikes;  /* losses with no 10 s of health between them, and failed rebuilds since */
    int attempts; /* to rebuild after this loss */
    int losses_in_a_row;
    vw_time retry_at, restored_at, noticed_at;
    vw_adapter first_adapter;
    vw_time look_for_better_at; /* while on another adapter than the first */
    bool quality_lowered;
    uint64_t losses, recoveries;
    vw_time last_recovery;
} recovery;

typedef enum forced_loss { NO_LOSS, LOSS_SIMULATED, LOSS_ON_ANOTHER_WALL } forced_loss;

struct vw_wall {
    atomic_int references; /* the owner's, the thread's, and one for each call that may call back */
    vw_wall_desc desc;
    os_logger log;
    waker waker;
    atomic_bool closing;
    _Atomic forced_loss forced_loss;

    /* Under the lock. */
    os_mutex lock;
    os_condition idle; /* the gate, the delivery of events or the thread has come free */
    uintptr_t gate_holder, deliverer, thread_id;
    bool destroy_at_gate, thread_running;
    os_thread *thread;
    ARRAY(member) members;
    ARRAY(tile) tiles;
    ARRAY(overlay) overlays;
    ARRAY(tile *) stacked_tiles;       /* those not hidden, bottom first */
    ARRAY(overlay *) stacked_overlays; /* likewise */
    vw_wall_style style;
    int32_t width, height;
    float scale;
    bool tiles_may_overlap;
    bool layout_stale, overlays_stale, changed, redraw;
    os_window *window; /* changed only from inside the gate too */
    os_window_state window_state;
    bool has_texture;
    render_info device; /* its id is zero while there is none */
    vw_wall_stats stats;
    ARRAY(pending_event) events, delivering;
    /* The wall's own events that there was no memory for: the last of each kind, oldest first. */
    pending_event overflow[VW_EVENT_DESTROYED];
    size_t overflow_count;

    /* Inside the gate. */
    renderer *renderer;
    render_stats counts;
    recovery recovery;
    vw_time time;      /* of the last draw */
    vw_time period;    /* between draws, or zero */
    vw_time next_work; /* when to draw again if nothing wakes the wall */

    bool drawn;      /* at a time that the host or the thread gave */
    bool unfinished; /* the target lacks something of the last scene */
    bool showing;    /* the window, if any, is there and not minimised */
    bool window_lost;
    vw_result logged_failure;
    scene scene;
    uint64_t scenes;
    ARRAY(stream_view) views;
    ARRAY(frame *) held_bitmaps;
    region uncovered;
    ARRAY(cached_bitmap) bitmaps;
    uint64_t bitmaps_made;
    ARRAY(vw_path_step) path;
    ARRAY(figure) figures;
    ARRAY(shared_input) inputs;
    shared_peer reader;
    uint64_t shared_textures_told;

    /* Under the lock of recovery.c's list. */
    vw_wall *next_with_device;
    void *process_device;
};

/* wall.c */

/* Also forgets destroyed streams, and follows the window's size. */
void wall_lock(vw_wall *wall);
/* After an edit: has the wall drawn again, and passes `result` on. */
vw_result wall_unlock_changed(vw_wall *wall, vw_result result);
vw_result wall_unlock(vw_wall *wall, vw_result result);
void wall_retain(vw_wall *wall);
void wall_release(vw_wall *wall);
void wall_finish_destroy(vw_wall *wall);
/* The present device. `stream` must be one of the wall's, unless it is NULL. */
vw_result wall_device_for(vw_wall *wall, const vw_stream *stream, render_info *device);
vw_result wall_check_size(const char *owner, int32_t width, int32_t height);

/* gate.c */

/* Entering holds a reference; leaving drops it, passes `result` on, and keeps the last error. */
vw_result gate_enter(vw_wall *wall);
vw_result gate_leave(vw_wall *wall, vw_result result);
void gate_enter_to_destroy(vw_wall *wall);

/* events.c */

/* Inside the gate: with the lock held, and without. `message` may be NULL. An event without a
 * `stream` cannot fail. For one with, false means no memory: raise it again in the next draw. */
bool events_add(vw_wall *wall, vw_event event);
bool events_raise(vw_wall *wall, vw_event_kind kind, vw_result result, vw_stream *stream,
                  const char *message);
/* Outside the gate. Keeps the last error. */
void events_deliver(vw_wall *wall);
void events_free(vw_wall *wall);

/* members.c, with the lock held. The first two take NULL. */

vw_result members_use(vw_wall *wall, vw_stream *stream);
void members_drop_use(vw_wall *wall, const vw_stream *stream);
/* A member stays one until it or the wall is destroyed. */
void members_keep(vw_wall *wall, const vw_stream *stream);
void members_sweep(vw_wall *wall);
void members_advance(vw_wall *wall, frame **released);
/* Tells of the scene that has been drawn. */
void members_report(vw_wall *wall);

/* tiles.c and overlays.c, with the lock held. */

vw_result tiles_add(vw_wall *wall, const vw_tile_desc *desc, vw_id *id);
vw_result tiles_find(vw_wall *wall, vw_id id, tile **found);
void tiles_remove_showing(vw_wall *wall, const vw_stream *stream);
void overlays_remove_on(vw_wall *wall, vw_id tile_id);
void overlays_free(vw_wall *wall);
void overlays_stack(vw_wall *wall);

/* layout.c */

/* With the lock held. */
void layout_update(vw_wall *wall);
/* Sets where the frame lands in a tile: the look's source, whole and orientation. */
picture_look layout_picture(const vw_tile_desc *desc, vw_rect tile_rect, const vw_frame *picture);
void layout_to_wall(const picture_look *look, const double source[2], double point[2]);
void layout_to_source(const picture_look *look, const double point[2], double source[2]);
/* Rounds the edges, and keeps them far from overflow. */
vw_rect layout_round(double left, double top, double right, double bottom);

/* scene.c */

/* With the lock held, inside the gate. Call scene_release() afterwards, without the lock. */
vw_result scene_build(vw_wall *wall);
void scene_release(vw_wall *wall);
/* A stream's picture as a tile would show it. Its clip may be empty. */
scene_picture scene_picture_of(const stream_view *view, const vw_tile_desc *desc, vw_rect tile_rect,
                               vw_rect bounds);
/* Makes `uncovered` what the pictures above a tile leave of `rect`; NULL is above them all. */
vw_result scene_uncover(vw_wall *wall, const tile *under, vw_rect rect);
/* Adds the parts of a quad, whose `clip` need not be set, that lie in `uncovered`. */
vw_result scene_add_quad(vw_wall *wall, scene_quad quad);
/* A filled rectangle with an edge just inside it. */
vw_result scene_add_box(vw_wall *wall, vw_rect rect, vw_color fill, vw_color edge, float edge_width,
                        float opacity);

/* mark_scene.c and overlay_scene.c */

vw_result marks_add_masks(scene *into, const scene_picture *picture, const stream_view *view);
vw_result marks_add_drawings(vw_wall *wall, const scene_picture *picture, const stream_view *view);
vw_result overlays_add_to_scene(vw_wall *wall);

/* bitmaps.c: rasterised text and paths, kept while scenes use them. */

/* Sets the width and height of `whole`, for a text that is not empty. */
vw_result bitmaps_measure_text(vw_wall *wall, const boxed_text *label, vw_rect *whole);
/* Adds it to the scene at `whole`. Nothing outside `clip` need show. */
vw_result bitmaps_add_text(vw_wall *wall, const boxed_text *label, vw_rect whole, vw_rect clip,
                           float opacity);
/* Of `wall->figures`, whose steps are in `wall->path`. */
vw_result bitmaps_figures(vw_wall *wall, int32_t width, int32_t height, frame **bitmap);
void bitmaps_trim(vw_wall *wall, bool all);

/* draw.c, inside the gate. */

/* Brings streams, device and window up to `time`, without drawing. */
vw_result draw_prepare(vw_wall *wall, vw_time time);
vw_result draw_at(vw_wall *wall, vw_time time);
void draw_again_by(vw_wall *wall, vw_time time);

/* recovery.c, inside the gate. */

vw_result recovery_open_first(vw_wall *wall);
/* Notices a loss, and rebuilds when it is time to. Sets no message. VW_OK means that there is a
 * renderer. */
vw_result recovery_ensure_device(vw_wall *wall);
/* Passes on the result of a call to the renderer, after acting on a loss. */
vw_result recovery_check(vw_wall *wall, vw_result result);
vw_result recovery_picture_complete(vw_wall *wall);
vw_result recovery_require_device(const vw_wall *wall);
void recovery_close_device(vw_wall *wall);

/* target.c */

vw_result target_open_window(vw_wall *wall, vw_window host, os_window **window);
/* With the lock held. */
void target_follow_window(vw_wall *wall);
/* Inside the gate. */
void target_check_window(vw_wall *wall);

/* sharing.c, inside the gate. */

vw_result sharing_poll_inputs(vw_wall *wall);
/* After a draw with that result. */
void sharing_report_output(vw_wall *wall, vw_result result);
void sharing_close_inputs(vw_wall *wall);

/* snapshot.c, inside the gate. */

vw_result snapshot_download_still_textures(vw_wall *wall);

/* thread.c */

vw_result thread_start(vw_wall *wall);
void thread_stop(vw_wall *wall);

#endif
