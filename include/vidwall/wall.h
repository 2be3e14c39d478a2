/* A wall is tiles and overlays on one target: a window, an offscreen picture or a texture. */
#ifndef VIDWALL_WALL_H
#define VIDWALL_WALL_H

#include <vidwall/base.h>
#include <vidwall/image.h>
#include <vidwall/native.h>

VW_BEGIN_DECLARATIONS

typedef enum vw_window_kind {
    VW_WINDOW_NONE = 0,
    VW_WINDOW_WIN32,
    VW_WINDOW_X11,
    VW_WINDOW_WAYLAND
} vw_window_kind;

/* Fixed. Make one with the three functions below. */
typedef struct vw_window {
    vw_window_kind kind;
    void *display;
    uint64_t handle;
} vw_window;

/* These three only fill in the struct: they cannot fail, on any thread. The window stays yours. */

/* Any HWND. The wall covers its client area with a child window that lets all input through, and
 * follows its size and DPI. */
static inline vw_window vw_window_win32(void *hwnd)
{
    vw_window window = {VW_WINDOW_WIN32, NULL, (uintptr_t)hwnd};
    return window;
}

/* The wall opens a connection of its own to the display of that name (NULL: $DISPLAY), so the
 * server must know the window already: call XSync first. The wall follows its size. */
static inline vw_window vw_window_x11(const char *display_name, uint32_t id)
{
    vw_window window = {VW_WINDOW_X11, (void *)display_name, id};
    return window;
}

/* A wl_display and a wl_surface, which must outlive their use by the wall. A Wayland surface has no
 * size of its own: give it one with vw_wall_desc and vw_wall_resize(). */
static inline vw_window vw_window_wayland(void *display, void *surface)
{
    vw_window window = {VW_WINDOW_WAYLAND, display, (uintptr_t)surface};
    return window;
}

typedef enum vw_adapter_kind {
    VW_ADAPTER_DISCRETE = 0,
    VW_ADAPTER_INTEGRATED,
    VW_ADAPTER_OTHER,
    VW_ADAPTER_SOFTWARE
} vw_adapter_kind;

/* Fixed. */
typedef struct vw_adapter {
    uint64_t id; /* for vw_wall_desc.adapter; never zero */
    uint64_t memory_bytes;
    vw_adapter_kind kind;
    char name[128];
} vw_adapter;

typedef enum vw_event_kind {
    VW_EVENT_DEVICE_LOST = 0, /* the wall has let go of its device, and is rebuilding */
    VW_EVENT_DEVICE_NEEDED,   /* it was the host's device: call vw_wall_set_device() */
    VW_EVENT_DEVICE_RESTORED, /* the picture is back; lent textures must be made and drawn again */
    VW_EVENT_QUALITY_LOWERED, /* devices keep dying, so tiles are drawn at VW_QUALITY_FAST for now
                               */
    VW_EVENT_WINDOW_LOST,     /* the window is gone; streams run on until vw_wall_set_window() */
    VW_EVENT_STREAM_STALE,
    VW_EVENT_STREAM_RESUMED,
    VW_EVENT_STREAM_FAILED,   /* its picture could not be drawn; the next frame is tried as usual */
    VW_EVENT_FRAME_PRESENTED, /* only with `report_frames` */
    /* The other side of a shared texture has held it for a second (VW_ERROR_TIMEOUT), has died
     * (VW_ERROR_PEER_GONE), or is back (VW_OK). `stream` is set where the wall is the reader. */
    VW_EVENT_SHARED_PEER,
    VW_EVENT_SHARED_REPLACED, /* after a resize, a loss or a dead reader: export the new texture */
    VW_EVENT_DESTROYED        /* always the last call of any callback: `user` may be freed */
} vw_event_kind;

/* The wall owns it, and it lasts until the callback returns. */
typedef struct vw_event {
    vw_event_kind kind;
    vw_result result;
    const char *message; /* never NULL */
    vw_time time;        /* of the draw; for a presented frame, the refresh that it is meant for */
    /* Or NULL. A destroyed stream has no more events, but another thread may destroy it during
     * this one. */
    vw_stream *stream;
    void *stream_user;
    vw_time pts; /* of a presented frame */
} vw_event;

/* Runs on the thread that draws, between draws, one event at a time. It may call any function, and
 * destroy the wall. When memory runs out, events may come late and repeats be merged, but only
 * VW_EVENT_FRAME_PRESENTED is dropped. */
typedef void (*vw_event_fn)(void *user, const vw_event *event);

typedef enum vw_sharing {
    VW_SHARING_NONE = 0,
    VW_SHARING_HANDLE,       /* an NT handle on Direct3D 11, file descriptors on Vulkan */
    VW_SHARING_LEGACY_HANDLE /* Direct3D 11, for readers as old as Direct3D 10.1 */
} vw_sharing;

/* Bits that keep a wall off some of its paths: for tests, and for getting around a driver's bug. */
typedef enum vw_restriction {
    VW_RESTRICT_NO_COMPUTE = 1,  /* draw tiles with fragment shaders */
    VW_RESTRICT_NO_IMPORT = 2,   /* copy frames to upload memory; do not let the GPU read them */
    VW_RESTRICT_NO_IN_PLACE = 4, /* move frames to device memory on integrated GPUs too */
    VW_RESTRICT_FEATURE_LEVEL_10 = 8, /* Direct3D 11 at feature level 10_0 */
    VW_RESTRICT_NO_CPU_SCALING = 16   /* draw every tile with shaders on a software adapter too */
} vw_restriction;

typedef struct vw_wall_desc {
    vw_window window;      /* Default: offscreen */
    int32_t width, height; /* offscreen and on Wayland. Default: 1280x720 */
    vw_pixels pixels;      /* offscreen: RGBA or RGB10A2. Shared: BGRA too */
    vw_backend backend;
    uint64_t adapter;   /* from vw_list_adapters(). Default: the best one that works */
    vw_device device;   /* the host's own, of `backend`; implies `manual` */
    vw_sharing sharing; /* render into a texture for vw_wall_export() */
    bool manual;        /* no render thread: the host calls vw_wall_draw() */
    /* Draws a second, at most 1000. For a manual wall, how often the host means to draw, which
     * steadies the cadence. Default: the display's refresh rate, or 60 without one */
    double frame_rate;
    bool tearing; /* present without waiting for the refresh, where the system allows it */
    bool debug;   /* send the messages of the API's debug layer to the log, if it is installed */
    uint32_t restrictions; /* vw_restriction bits */
    bool report_frames;    /* raise VW_EVENT_FRAME_PRESENTED */
    vw_log_fn log;         /* Default: silence */
    vw_event_fn on_event;
    vw_hook_fn hook;
    bool hook_under; /* call the hook with VW_HOOK_UNDER too, which costs a pass over the target */
    void *user;      /* for the three callbacks */
} vw_wall_desc;

/* The settings that may change while a wall runs. */
typedef struct vw_wall_style {
    /* Of the grid. Default: as near to square as the tiles allow, unless the wall's shape makes
     * another much roomier */
    int32_t columns;
    int32_t rows;        /* at least; more are added when tiles need them */
    int32_t gap;         /* pixels between cells */
    vw_color background; /* its alpha is not read. Default: black */
    bool transparent;    /* no background at all, for targets that the host blends */
    float scale;         /* of overlays and marks, up to 16. Default: the window's DPI over 96 */
    bool continuous;     /* draw at every refresh, changed or not, for an animated hook */
} vw_wall_style;

typedef enum vw_wall_state { VW_WALL_RUNNING = 0, VW_WALL_LOST, VW_WALL_RESETTING } vw_wall_state;

typedef struct vw_wall_stats {
    vw_backend backend;
    vw_adapter adapter;
    vw_wall_state state;
    int32_t width, height;
    float scale;
    vw_time refresh_period;  /* what draws are paced by; zero for a manual wall without a rate */
    uint64_t draws;          /* that reached the GPU */
    uint64_t pixels_drawn;   /* of video and background; unchanged ones are not drawn again */
    uint64_t bytes_uploaded; /* frames and bitmaps, and a few hundred for each tile drawn */
    uint64_t
        bytes_copied; /* by the CPU into upload memory, on threads other than the drawing one */
    uint64_t bitmaps_made;     /* texts, lines and polygons rasterised */
    uint64_t gpu_memory_bytes; /* in buffers and images that the wall made */
    uint64_t losses, recoveries;
    vw_time last_recovery; /* from noticing the last loss to the picture being complete again */
    bool quality_lowered;
} vw_wall_stats;

VW_API vw_result vw_wall_create_sized(const vw_wall_desc *desc, size_t desc_size, vw_wall **wall);
VW_API vw_result vw_wall_get_style_sized(vw_wall *wall, vw_wall_style *style, size_t style_size);
VW_API vw_result vw_wall_set_style_sized(vw_wall *wall, const vw_wall_style *style,
                                         size_t style_size);
VW_API vw_result vw_wall_get_stats_sized(vw_wall *wall, vw_wall_stats *stats, size_t stats_size);

/* "auto", "vulkan", "d3d11" or "d3d12"; NULL if there is no such back end. Static text. Any thread.
 */
VW_API const char *vw_backend_name(vw_backend backend);

/* Fills in up to `capacity` adapters, the best first, and sets `count` to how many there are.
 * Errors: VW_ERROR_UNSUPPORTED. Any thread. */
VW_API vw_result vw_list_adapters(vw_backend backend, vw_adapter *adapters, int32_t capacity,
                                  int32_t *count);

/* `desc` may be NULL. The caller owns the wall. Errors: VW_ERROR_UNSUPPORTED, VW_ERROR_NOT_FOUND,
 * VW_ERROR_LIMIT, VW_ERROR_SURFACE_LOST, VW_ERROR_DEVICE_LOST. Any thread. */
static inline vw_result vw_wall_create(const vw_wall_desc *desc, vw_wall **wall)
{
    return vw_wall_create_sized(desc, sizeof *desc, wall);
}

/* Lets go of the device and the window, and frees the tiles and overlays; streams remain the
 * caller's. From one of the wall's own callbacks it finishes when that returns. An event callback
 * that is stuck on another thread is waited for half a second at most, so where that can happen
 * free `user` on VW_EVENT_DESTROYED. NULL is ignored. Any thread. */
VW_API void vw_wall_destroy(vw_wall *wall);

/* For a manual wall: shows what is due at `time`, which never goes backwards and has any origin.
 * Draws only if something changed, and does not wait for the GPU to finish. A lost device is
 * rebuilt by later calls, so carry on after any error. Errors: VW_ERROR_STATE,
 * VW_ERROR_DEVICE_LOST, VW_ERROR_SURFACE_LOST. Any thread. */
VW_API vw_result vw_wall_draw(vw_wall *wall, vw_time time);

/* Waits until the GPU has finished every draw so far. Errors: VW_ERROR_DEVICE_LOST. Any thread. */
VW_API vw_result vw_wall_finish(vw_wall *wall);

/* Has the next draw redo the target, and call the hook, even if nothing changed. Any thread. */
VW_API vw_result vw_wall_request_redraw(vw_wall *wall);

/* Sizes an offscreen, shared or Wayland wall. At 0x0 it draws nothing, as when minimised.
 * Errors: VW_ERROR_LIMIT, VW_ERROR_STATE where a window or texture sets the size. Any thread. */
VW_API vw_result vw_wall_resize(vw_wall *wall, int32_t width, int32_t height);

/* Moves the wall to another window, or with a zeroed one offscreen. The old one is free once this
 * returns. Errors: VW_ERROR_SURFACE_LOST, VW_ERROR_UNSUPPORTED, VW_ERROR_STATE. Any thread. */
VW_API vw_result vw_wall_set_window(vw_wall *wall, vw_window window);

/* Any thread. */
static inline vw_result vw_wall_get_style(vw_wall *wall, vw_wall_style *style)
{
    return vw_wall_get_style_sized(wall, style, sizeof *style);
}

/* Replaces every setting. Any thread. */
static inline vw_result vw_wall_set_style(vw_wall *wall, const vw_wall_style *style)
{
    return vw_wall_set_style_sized(wall, style, sizeof *style);
}

/* The wall as it is now, overlays and all; for a manual wall, at the time of its last draw. The
 * image is RGBA, or RGB10A2 from a 10-bit wall; free it with vw_image_free(). Errors:
 * VW_ERROR_STATE at size 0x0, VW_ERROR_DEVICE_LOST. Any thread. */
VW_API vw_result vw_wall_snapshot(vw_wall *wall, vw_image *image);

/* The picture of one of the wall's streams at the size of its crop, turned upright, with its
 * privacy masks and no other marks. The image is RGBA; free it with vw_image_free(). Errors:
 * VW_ERROR_STATE while there is no picture, VW_ERROR_NOT_FOUND, VW_ERROR_LIMIT,
 * VW_ERROR_DEVICE_LOST. Any thread. */
VW_API vw_result vw_wall_snapshot_stream(vw_wall *wall, vw_stream *stream, vw_image *image);

/* Has the next draw treat the device as lost, with every event and hook call of a real loss.
 * Any thread. */
VW_API vw_result vw_wall_simulate_loss(vw_wall *wall);

/* Any thread. */
static inline vw_result vw_wall_get_stats(vw_wall *wall, vw_wall_stats *stats)
{
    return vw_wall_get_stats_sized(wall, stats, sizeof *stats);
}

VW_END_DECLARATIONS

#endif
