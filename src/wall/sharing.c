/* Textures shared with other devices, in both directions, and news of the other side. */
#include "os/shared_handles.h"
#include "wall/internal.h"

#define PATIENCE VW_SECOND

/* `result` is that of trying to take the turn. */
static void report_peer(vw_wall *wall, shared_peer *peer, vw_stream *stream, vw_result result)
{
    if (result != VW_ERROR_TIMEOUT)
        peer->waiting_since = VW_NO_TIME;
    else if (peer->waiting_since == VW_NO_TIME)
        peer->waiting_since = wall->time;
    if (result == peer->reported ||
        (result == VW_ERROR_TIMEOUT && wall->time - peer->waiting_since < PATIENCE))
        return;
    const char *message = result == VW_OK ? "the other side of the shared texture is back"
                          : result == VW_ERROR_TIMEOUT
                              ? "the other side is holding the shared texture"
                              : "the other side of the shared texture is gone";
    if (!events_raise(wall, VW_EVENT_SHARED_PEER, result, stream, message))
        return;
    peer->reported = result;
    os_log(&wall->log, VW_LOG_INFO, "%s", message);
}

/* A new texture has no reader yet, so nobody is gone or back. */
static bool note_new_texture(vw_wall *wall)
{
    if (wall->counts.shared_textures == wall->shared_textures_told)
        return false;
    wall->shared_textures_told = wall->counts.shared_textures;
    wall->reader = (shared_peer){VW_NO_TIME, VW_OK};
    return true;
}

void sharing_report_output(vw_wall *wall, vw_result result)
{
    if (!wall->desc.sharing)
        return;
    const bool had_one = wall->shared_textures_told > 0;
    if (note_new_texture(wall) && had_one)
        events_raise(wall, VW_EVENT_SHARED_REPLACED, VW_OK, NULL, NULL);
    if (result == VW_OK || result == VW_ERROR_TIMEOUT || result == VW_ERROR_PEER_GONE)
        report_peer(wall, &wall->reader, NULL, result);
}

static vw_result export_texture(vw_wall *wall, vw_shared_texture *shared)
{
    REQUIRE_POINTER(shared);
    wall_lock(wall);
    const int32_t width = wall->width;
    const int32_t height = wall->height;
    os_unlock(&wall->lock);
    if (!wall->desc.sharing || !width || !height)
        return os_fail(VW_ERROR_STATE, "%s",
                       wall->desc.sharing ? "the wall's size is zero"
                                          : "the wall was not made with desc.sharing");
    TRY(recovery_require_device(wall));
    TRY(recovery_check(wall, renderer_export(wall->renderer, width, height, shared)));
    note_new_texture(wall);
    wall->unfinished = true;
    return VW_OK;
}

vw_result vw_wall_export(vw_wall *wall, vw_shared_texture *shared)
{
    TRY(gate_enter(wall));
    return gate_leave(wall, export_texture(wall, shared));
}

static vw_result create_buffer(vw_wall *wall, size_t bytes, vw_shared_memory *shared,
                               vw_buffer **buffer)
{
    REQUIRE_POINTER(shared);
    REQUIRE_POINTER(buffer);
    REQUIRE(bytes, "bytes is zero");
    if (bytes > VW_MAX_FRAME_BYTES)
        return os_fail(VW_ERROR_LIMIT, "bytes is %zu, over the limit of %d", bytes,
                       VW_MAX_FRAME_BYTES);
    TRY(recovery_require_device(wall));
    return recovery_check(wall, renderer_create_buffer(wall->renderer, bytes, shared, buffer));
}

vw_result vw_wall_create_buffer(vw_wall *wall, size_t bytes, vw_shared_memory *shared,
                                vw_buffer **buffer)
{
    TRY(gate_enter(wall));
    return gate_leave(wall, create_buffer(wall, bytes, shared, buffer));
}

static void close_input(vw_wall *wall, shared_input *input)
{
    if (wall->renderer)
        renderer_close_link(wall->renderer, input->link_id);
    vw_shared_texture_close(&input->handles);
    stream_release(input->stream);
}

void sharing_close_inputs(vw_wall *wall)
{
    ARRAY_EACH (input, wall->inputs)
        close_input(wall, input);
    ARRAY_FREE(wall->inputs);
}

static bool close_if(vw_wall *wall, shared_input *input, bool condition)
{
    if (condition)
        close_input(wall, input);
    return condition;
}

static vw_result open_input(vw_wall *wall, vw_stream *stream, const vw_shared_texture *shared,
                            uint64_t link_id)
{
    if (stream->schedule.desc.mode != VW_STREAM_LIVE)
        return os_fail(VW_ERROR_STATE, "only a live stream can read a shared texture");
    REQUIRE_RANGE("shared.width", shared->width, 1, VW_MAX_SIZE);
    REQUIRE_RANGE("shared.height", shared->height, 1, VW_MAX_SIZE);
    REQUIRE_RANGE("shared.pixels", shared->pixels, 0, VW_PIXELS_RGB10A2);
    if (!ARRAY_RESERVE(wall->inputs, wall->inputs.count + 1))
        return VW_ERROR_MEMORY;
    TRY(recovery_check(wall, renderer_open_link(wall->renderer, link_id, shared)));
    shared_input input = {.link_id = link_id,
                          .stream = stream,
                          .opened_on = wall->device.device_id,
                          .peer.waiting_since = VW_NO_TIME};
    const vw_result result = os_shared_duplicate(shared, &input.handles);
    if (result != VW_OK) {
        renderer_close_link(wall->renderer, link_id);
        return result;
    }
    stream_retain(stream);
    wall->inputs.items[wall->inputs.count++] = input;
    return VW_OK;
}

static vw_result import_texture(vw_wall *wall, vw_stream *stream, const vw_shared_texture *shared)
{
    REQUIRE_POINTER(stream);
    const uint64_t link_id = os_unique();
    if (shared) {
        render_info device;
        TRY(wall_device_for(wall, stream, &device));
        TRY(open_input(wall, stream, shared, link_id));
    }
    const size_t count = wall->inputs.count;
    ARRAY_FILTER(input, wall->inputs,
                 !close_if(wall, input, input->stream == stream && input->link_id != link_id));
    return wall->inputs.count < count ? vw_stream_flush(stream, VW_FLUSH_CLEAR_PICTURE) : VW_OK;
}

vw_result vw_wall_import(vw_wall *wall, vw_stream *stream, const vw_shared_texture *shared)
{
    TRY(gate_enter(wall));
    return gate_leave(wall, import_texture(wall, stream, shared));
}

static void queue_picture(vw_wall *wall, const shared_input *input)
{
    vw_frame desc = {.format = VW_FORMAT_RGBX,
                     .width = input->handles.width,
                     .height = input->handles.height,
                     .pts = VW_NO_TIME};
    frame *made = NULL;
    if (describe_picture(&desc) != VW_OK ||
        frame_create(input->stream->recycler, &desc, &made) != VW_OK)
        return;
    made->device_id = wall->device.device_id;
    made->link_id = input->link_id;
    if (stream_enqueue(input->stream, made) != VW_OK)
        frame_release(made);
}

static vw_result poll_input(vw_wall *wall, shared_input *input)
{
    vw_result result = VW_OK;
    if (input->opened_on != wall->device.device_id)
        result = renderer_open_link(wall->renderer, input->link_id, &input->handles);
    if (result == VW_OK) {
        input->opened_on = wall->device.device_id;
        result = renderer_poll_link(wall->renderer, input->link_id);
    }
    if (result == VW_ERROR_DEVICE_LOST)
        return result;
    if (result == VW_OK)
        queue_picture(wall, input);
    if (result != VW_ERROR_MEMORY)
        report_peer(wall, &input->peer, input->stream,
                    result == VW_OK || result == VW_ERROR_TIMEOUT ? result : VW_ERROR_PEER_GONE);
    draw_again_by(wall, wall->time);
    return VW_OK;
}

vw_result sharing_poll_inputs(vw_wall *wall)
{
    ARRAY_FILTER(input, wall->inputs,
                 !close_if(wall, input, atomic_load(&input->stream->destroyed)));
    ARRAY_EACH (input, wall->inputs) {
        if (input->peer.reported != VW_ERROR_PEER_GONE)
            TRY(poll_input(wall, input));
    }
    return VW_OK;
}

vw_result vw_wall_retain_device(vw_wall *wall, vw_device *device)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(device);
    wall_lock(wall);
    if (wall->device.backend == VW_BACKEND_VULKAN)
        return wall_unlock(wall,
                           os_fail(VW_ERROR_UNSUPPORTED, "a Vulkan device has no references"));
    if (!wall->device.device_id)
        return wall_unlock(wall,
                           os_fail(VW_ERROR_DEVICE_LOST, "the wall has no device at the moment"));
    *device = wall->device.native;
    os_com_retain(device->device);
    return wall_unlock(wall, VW_OK);
}
