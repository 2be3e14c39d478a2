/* Pictures read back from the GPU. */
#include "wall/internal.h"

/* A texture shown for this long is paused or stalled, and would be missed after a loss. */
#define STILL_AFTER (250 * VW_MILLISECOND)

static vw_result catch_up(vw_wall *wall)
{
    return draw_prepare(wall, wall->desc.manual ? wall->time : MAX(wall->time, os_now()));
}

/* A picture that the wall shows, or has not tried to, must not be missing from a snapshot. */
static vw_result check_complete(vw_wall *wall)
{
    vw_result result = VW_OK;
    wall_lock(wall);
    ARRAY_EACH (picture, wall->scene.pictures) {
        const member *entry = ARRAY_FIND(wall->members, picture->owner);
        if (picture->result == VW_ERROR_MEMORY && !(entry && entry->error == VW_ERROR_MEMORY))
            result = os_fail(VW_ERROR_MEMORY, "there is not enough memory to draw every picture");
    }
    return wall_unlock(wall, result);
}

static vw_result snapshot_wall(vw_wall *wall, vw_image *image)
{
    REQUIRE_POINTER(image);
    TRY(catch_up(wall));
    wall_lock(wall);
    if (!wall->width || !wall->height)
        return wall_unlock(wall, os_fail(VW_ERROR_STATE, "the wall's size is zero"));
    /* The real target has not had this scene. */
    wall->unfinished = true;
    vw_result result = wall_unlock(wall, scene_build(wall));
    vw_image taken = {0};
    if (result == VW_OK)
        result = renderer_snapshot(wall->renderer, &wall->scene, &taken);
    if (result == VW_OK)
        result = check_complete(wall);
    if (result == VW_OK)
        *image = taken;
    else
        vw_image_free(&taken);
    scene_release(wall);
    return recovery_check(wall, result);
}

vw_result vw_wall_snapshot(vw_wall *wall, vw_image *image)
{
    TRY(gate_enter(wall));
    return gate_leave(wall, snapshot_wall(wall, image));
}

static vw_result render_alone(vw_wall *wall, const stream_view *view, const scene_picture *picture,
                              vw_rect all, bool masked, vw_image *image)
{
    scene alone = {
        .width = all.width, .height = all.height, .time = wall->time, .background = {0, 0, 0, 255}};
    vw_result result = ARRAY_PUSH(alone.pictures, *picture) ? VW_OK : VW_ERROR_MEMORY;
    if (result == VW_OK && masked)
        result = marks_add_masks(&alone, picture, view);
    if (result == VW_OK)
        result = renderer_snapshot_pictures(wall->renderer, &alone, image);
    ARRAY_FREE(alone.pictures);
    return result;
}

static vw_result snapshot_stream(vw_wall *wall, vw_stream *stream, vw_image *image)
{
    REQUIRE_POINTER(stream);
    REQUIRE_POINTER(image);
    TRY(catch_up(wall));
    render_info device;
    TRY(wall_device_for(wall, stream, &device));
    stream_view view = stream_get_view(stream, wall->device.device_id);
    vw_result result = VW_OK;
    if (view.frame) {
        const vw_rect crop = view.frame->desc.crop;
        const vw_rect all = view.frame->desc.rotation % 2
                                ? (vw_rect){0, 0, crop.height, crop.width}
                                : (vw_rect){0, 0, crop.width, crop.height};
        const scene_picture picture =
            scene_picture_of(&view, &(vw_tile_desc){.fit = VW_FIT_STRETCH}, all, all);
        result = render_alone(wall, &view, &picture, all, true, image);
    } else {
        result = os_fail(VW_ERROR_STATE, "the stream has no picture");
    }
    stream_release_view(&view);
    return recovery_check(wall, result);
}

vw_result vw_wall_snapshot_stream(vw_wall *wall, vw_stream *stream, vw_image *image)
{
    TRY(gate_enter(wall));
    return gate_leave(wall, snapshot_stream(wall, stream, image));
}

/* An RGB frame with the same geometry and marks, so that it can take the other's place. */
static vw_result download(vw_wall *wall, const stream_view *view, frame **stand_in)
{
    const vw_frame *original = &view->frame->desc;
    const vw_rect all = {0, 0, original->width, original->height};
    scene_picture picture = scene_picture_of(view, &(vw_tile_desc){0}, all, all);
    picture.clip = picture.look.whole = original->crop;
    picture.look.orientation = (orientation){0};
    vw_image image;
    TRY(render_alone(wall, view, &picture, all, false, &image));
    const vw_result result = frame_from_image(&image, stand_in);
    vw_image_free(&image);
    TRY(result);
    vw_frame *copy = &(*stand_in)->desc;
    copy->pts = original->pts;
    copy->crop = original->crop;
    copy->aspect_width = original->aspect_width;
    copy->aspect_height = original->aspect_height;
    copy->flip_x = original->flip_x;
    copy->flip_y = original->flip_y;
    copy->rotation = original->rotation;
    (*stand_in)->marks = marks_retain(view->frame->marks);
    return VW_OK;
}

/* With a reference; NULL if there is none yet. */
static vw_stream *find_still_texture(vw_wall *wall)
{
    vw_stream *found = NULL;
    wall_lock(wall);
    ARRAY_EACH (entry, wall->members) {
        if (entry->status.only_on_device != wall->device.device_id)
            continue;
        draw_again_by(wall, entry->status.shown_at + STILL_AFTER);
        if (!found && wall->time - entry->status.shown_at >= STILL_AFTER) {
            found = entry->stream;
            stream_retain(found);
        }
    }
    os_unlock(&wall->lock);
    return found;
}

/* One a draw, so that pausing a whole wall does not hold up the rest of it. */
vw_result snapshot_download_still_textures(vw_wall *wall)
{
    vw_stream *stream = find_still_texture(wall);
    if (!stream)
        return VW_OK;
    stream_view view = stream_get_view(stream, wall->device.device_id);
    vw_result result = VW_OK;
    if (view.frame) {
        frame *stand_in = NULL;
        result = download(wall, &view, &stand_in);
        stream_set_stand_in(stream, view.frame->id, stand_in);
    }
    stream_release_view(&view);
    stream_release(stream);
    return result == VW_ERROR_DEVICE_LOST ? result : VW_OK;
}
