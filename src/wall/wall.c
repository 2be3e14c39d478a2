/* A wall's life, lock and settings. */
#include "canvas/system.h"
#include "wall/internal.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, MAX_FRAME_RATE = 1000 };

void wall_lock(vw_wall *wall)
{
    os_lock(&wall->lock);
    if (atomic_exchange(&wall->waker.stream_destroyed, false))
        members_sweep(wall);
    target_follow_window(wall);
}

vw_result wall_unlock(vw_wall *wall, vw_result result)
{
    os_unlock(&wall->lock);
    return result;
}

vw_result wall_unlock_changed(vw_wall *wall, vw_result result)
{
    wall->changed = true;
    waker_wake(&wall->waker);
    return wall_unlock(wall, result);
}

void wall_retain(vw_wall *wall)
{
    atomic_fetch_add(&wall->references, 1);
}

/* With the lock held. */
static void remove_everything(vw_wall *wall)
{
    overlays_free(wall);
    ARRAY_EACH (entry, wall->members)
        stream_detach(entry->stream, &wall->waker);
    ARRAY_FREE(wall->members);
    ARRAY_FREE(wall->tiles);
    ARRAY_FREE(wall->stacked_tiles);
}

static void free_wall(vw_wall *wall)
{
    remove_everything(wall);
    bitmaps_trim(wall, true);
    ARRAY_FREE(wall->bitmaps);
    events_free(wall);
    ARRAY_FREE(wall->scene.pictures);
    ARRAY_FREE(wall->scene.quads);
    ARRAY_FREE(wall->scene.layers);
    ARRAY_FREE(wall->views);
    ARRAY_FREE(wall->held_bitmaps);
    ARRAY_FREE(wall->uncovered);
    ARRAY_FREE(wall->path);
    ARRAY_FREE(wall->figures);
    os_free(wall);
    surfaces_release();
}

void wall_release(vw_wall *wall)
{
    if (atomic_fetch_sub(&wall->references, 1) != 1)
        return;
    const vw_wall_desc desc = wall->desc;
    const vw_event last = {
        .kind = VW_EVENT_DESTROYED, .message = "", .time = wall->time, .pts = VW_NO_TIME};
    free_wall(wall);
    if (desc.on_event)
        desc.on_event(desc.user, &last);
}

vw_result wall_check_size(const char *owner, int32_t width, int32_t height)
{
    REQUIRE(width >= 0 && height >= 0,
            "%swidth and %sheight are %d and %d, but neither may be negative", owner, owner, width,
            height);
    if (width > VW_MAX_SIZE || height > VW_MAX_SIZE)
        return os_fail(VW_ERROR_LIMIT, "%swidth and %sheight are %d and %d, over the limit of %d",
                       owner, owner, width, height, VW_MAX_SIZE);
    return VW_OK;
}

static vw_result check_desc(vw_wall_desc *desc)
{
    TRY(wall_check_size("desc.", desc->width, desc->height));
    REQUIRE(!desc->width == !desc->height,
            "desc.width and desc.height are %d and %d: give both or neither", desc->width,
            desc->height);
    REQUIRE_RANGE("desc.backend", desc->backend, 0, VW_BACKEND_D3D12);
    REQUIRE_RANGE("desc.pixels", desc->pixels, 0, VW_PIXELS_RGB10A2);
    REQUIRE_RANGE("desc.sharing", desc->sharing, 0, VW_SHARING_LEGACY_HANDLE);
    REQUIRE_RANGE("desc.restrictions", desc->restrictions, 0, 2 * VW_RESTRICT_NO_CPU_SCALING - 1);
    if (desc->frame_rate != 0)
        REQUIRE_RANGE("desc.frame_rate", desc->frame_rate, 0.001, MAX_FRAME_RATE);
    REQUIRE(desc->pixels != VW_PIXELS_BGRA || desc->sharing,
            "desc.pixels may be BGRA only with desc.sharing");
    REQUIRE(!desc->sharing || !desc->window.kind,
            "desc.sharing and desc.window exclude each other");
    REQUIRE(!desc->device.device || desc->backend,
            "desc.backend must say what kind desc.device is");
    if (!desc->width) {
        desc->width = DEFAULT_WIDTH;
        desc->height = DEFAULT_HEIGHT;
    }
    desc->manual |= desc->device.device != NULL;
    return VW_OK;
}

static void close_target(vw_wall *wall)
{
    sharing_close_inputs(wall);
    recovery_close_device(wall);
    os_lock(&wall->lock);
    os_window *window = wall->window;
    wall->window = NULL;
    remove_everything(wall);
    os_unlock(&wall->lock);
    os_window_close(window);
}

static vw_result start(vw_wall *wall, vw_wall **handle)
{
    TRY(target_open_window(wall, wall->desc.window, &wall->window));
    TRY(gate_enter(wall));
    vw_result result = recovery_open_first(wall);
    if (result == VW_OK && !wall->desc.manual)
        result = thread_start(wall);
    /* Before the thread gets through the gate, since its callbacks will want the handle. */
    if (result == VW_OK)
        *handle = wall;
    return gate_leave(wall, result);
}

vw_result vw_wall_create_sized(const vw_wall_desc *desc, size_t desc_size, vw_wall **wall)
{
    REQUIRE_POINTER(wall);
    vw_wall_desc ours;
    TRY(os_read_sized(&ours, sizeof ours, desc, desc_size, "desc"));
    TRY(check_desc(&ours));
    vw_wall *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    surfaces_retain();
    atomic_init(&made->references, 1);
    made->desc = ours;
    made->log = (os_logger){ours.log, ours.user};
    made->width = ours.width;
    made->height = ours.height;
    made->period = ours.frame_rate > 0 ? (vw_time)((double)VW_SECOND / ours.frame_rate) : 0;
    made->reader.waiting_since = VW_NO_TIME;
    made->changed = made->layout_stale = true;

    const vw_result result = start(made, wall);
    if (result != VW_OK) {
        close_target(made);
        free_wall(made);
    }
    return result;
}

void wall_finish_destroy(vw_wall *wall)
{
    gate_enter_to_destroy(wall);
    close_target(wall);
    (void)gate_leave(wall, VW_OK);
    thread_stop(wall);
    wall_release(wall);
}

void vw_wall_destroy(vw_wall *wall)
{
    if (!wall)
        return;
    os_lock(&wall->lock);
    atomic_store(&wall->closing, true);
    const bool inside = wall->gate_holder == os_thread_id();
    wall->destroy_at_gate = inside;
    os_wake_all(&wall->idle);
    waker_wake(&wall->waker);
    os_unlock(&wall->lock);
    if (!inside)
        wall_finish_destroy(wall);
}

vw_result wall_device_for(vw_wall *wall, const vw_stream *stream, render_info *device)
{
    wall_lock(wall);
    *device = wall->device;
    const bool known = !stream || ARRAY_FIND(wall->members, stream->id);
    os_unlock(&wall->lock);
    if (!known)
        return os_fail(VW_ERROR_NOT_FOUND, "the stream is not on this wall");
    return device->device_id
               ? VW_OK
               : os_fail(VW_ERROR_DEVICE_LOST, "the wall has no device at the moment");
}

vw_result vw_wall_get_device(vw_wall *wall, vw_device *device)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(device);
    render_info info;
    TRY(wall_device_for(wall, NULL, &info));
    *device = info.native;
    return VW_OK;
}

vw_result vw_wall_request_redraw(vw_wall *wall)
{
    REQUIRE_POINTER(wall);
    wall_lock(wall);
    wall->redraw = true;
    return wall_unlock_changed(wall, VW_OK);
}

vw_result vw_wall_get_style_sized(vw_wall *wall, vw_wall_style *style, size_t style_size)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(style);
    wall_lock(wall);
    os_write_sized(style, style_size, &wall->style, sizeof wall->style);
    return wall_unlock(wall, VW_OK);
}

vw_result vw_wall_set_style_sized(vw_wall *wall, const vw_wall_style *style, size_t style_size)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(style);
    vw_wall_style ours;
    TRY(os_read_sized(&ours, sizeof ours, style, style_size, "style"));
    REQUIRE_RANGE("style.columns", ours.columns, 0, VW_MAX_TILES);
    REQUIRE_RANGE("style.rows", ours.rows, 0, VW_MAX_TILES);
    REQUIRE_RANGE("style.gap", ours.gap, 0, VW_MAX_SIZE);
    REQUIRE_RANGE("style.scale", ours.scale, 0, MAX_SCALE);
    wall_lock(wall);
    wall->style = ours;
    wall->layout_stale = true;
    return wall_unlock_changed(wall, VW_OK);
}

vw_result vw_wall_get_stats_sized(vw_wall *wall, vw_wall_stats *stats, size_t stats_size)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(stats);
    wall_lock(wall);
    vw_wall_stats ours = wall->stats;
    ours.backend = wall->device.backend;
    ours.adapter = wall->device.adapter;
    ours.width = wall->width;
    ours.height = wall->height;
    ours.scale = wall->scale;
    os_write_sized(stats, stats_size, &ours, sizeof ours);
    return wall_unlock(wall, VW_OK);
}
