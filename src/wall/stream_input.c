/* The ways in which a frame gets into a stream. */
#include "canvas/image_check.h"
#include "wall/internal.h"

#include <string.h>

enum { ACQUIRED_ROW_ALIGNMENT = 64 };

static vw_result read_frame(vw_stream *stream, const vw_frame *given, size_t given_size,
                            vw_frame *desc)
{
    REQUIRE_POINTER(stream);
    REQUIRE(given, "frame is NULL");
    if (atomic_load(&stream->closed))
        return os_fail(VW_ERROR_CLOSED, "the stream is closed");
    return os_read_sized(desc, sizeof *desc, given, given_size, "frame");
}

static vw_result read_described_frame(vw_stream *stream, const vw_frame *given, size_t given_size,
                                      vw_frame *desc)
{
    TRY(read_frame(stream, given, given_size, desc));
    TRY(describe_picture(desc));
    return describe_planes(desc);
}

/* Uses up the reference to `made`, without calling the host after a failure. */
static vw_result enqueue(vw_stream *stream, frame *made)
{
    stream_retain(stream);
    const vw_result result = stream_enqueue(stream, made);
    stream_release(stream);
    if (result != VW_OK) {
        made->release = NULL;
        frame_release(made);
    }
    return result;
}

static vw_result allocate_planes(vw_stream *stream, vw_frame *desc, size_t row_alignment,
                                 vw_buffer **buffer)
{
    size_t offsets[VW_MAX_PLANES];
    size_t bytes = 0;
    TRY(describe_new_layout(desc, row_alignment, offsets, &bytes));
    TRY(pool_acquire(&stream->pool, bytes, buffer));
    for (int plane = 0; plane < VW_MAX_PLANES; plane++)
        desc->planes[plane] = plane < format_plane_count(format_get(desc->format))
                                  ? (*buffer)->memory + offsets[plane]
                                  : NULL;
    return VW_OK;
}

static vw_result copy_into_own_memory(vw_stream *stream, frame *made)
{
    const vw_frame theirs = made->desc;
    vw_frame *ours = &made->desc;
    memset(ours->pitches, 0, sizeof ours->pitches);
    TRY(allocate_planes(stream, ours, 1, &made->buffer));
    for (int plane = 0; plane < format_plane_count(made->format); plane++)
        frame_copy_rows(ours->planes[plane], ours->pitches[plane], theirs.planes[plane],
                        theirs.pitches[plane], (size_t)ours->pitches[plane],
                        format_rows(made->format, plane, ours->height));
    return VW_OK;
}

vw_result vw_stream_push_sized(vw_stream *stream, const vw_frame *given, size_t given_size)
{
    vw_frame desc;
    TRY(read_described_frame(stream, given, given_size, &desc));
    frame *made = NULL;
    TRY(frame_create(stream->recycler, &desc, &made));
    stream_retain(stream);
    vw_result result = copy_into_own_memory(stream, made);
    if (result == VW_OK)
        result = enqueue(stream, made);
    else
        frame_release(made);
    stream_release(stream);
    return result;
}

vw_result vw_stream_push_image(vw_stream *stream, const vw_image *image, vw_time pts)
{
    vw_image checked;
    TRY(image_check(image, "image", &checked));
    REQUIRE(checked.pixels != VW_PIXELS_RGB10A2, "image.pixels must be an 8-bit format");
    REQUIRE(!checked.straight_alpha,
            "image.straight_alpha is set, but a stream takes only premultiplied images");
    vw_frame desc = frame_describe_image(&checked);
    desc.pts = pts;
    return vw_stream_push(stream, &desc);
}

vw_result vw_stream_acquire_sized(vw_stream *stream, vw_frame *given, size_t given_size,
                                  vw_buffer **buffer)
{
    vw_frame desc;
    TRY(read_frame(stream, given, given_size, &desc));
    REQUIRE_POINTER(buffer);
    TRY(allocate_planes(stream, &desc, ACQUIRED_ROW_ALIGNMENT, buffer));
    os_write_sized(given, given_size, &desc, sizeof desc);
    return VW_OK;
}

vw_result vw_stream_commit_sized(vw_stream *stream, const vw_frame *given, size_t given_size,
                                 vw_buffer *buffer)
{
    vw_frame desc;
    TRY(read_described_frame(stream, given, given_size, &desc));
    REQUIRE_POINTER(buffer);
    REQUIRE(!buffer->page->device_id, "buffer is on a device; use vw_stream_lend_buffer()");
    TRY(describe_check_inside(&desc, buffer->memory, buffer->bytes - FRAME_SLACK));
    frame *made = NULL;
    TRY(frame_create(stream->recycler, &desc, &made));
    pool_retain_buffer(buffer);
    made->buffer = buffer;
    return enqueue(stream, made);
}

vw_result vw_stream_lend_sized(vw_stream *stream, const vw_frame *given, size_t given_size,
                               vw_release_fn release, void *user)
{
    vw_frame desc;
    TRY(read_described_frame(stream, given, given_size, &desc));
    REQUIRE_POINTER(release);
    frame *made = NULL;
    TRY(frame_create(stream->recycler, &desc, &made));
    made->release = release;
    made->user = user;
    return enqueue(stream, made);
}

static vw_result check_texture(const vw_frame *desc, const vw_texture *texture,
                               const render_info *device)
{
    const bool planar = desc->format == VW_FORMAT_NV12 || desc->format == VW_FORMAT_P010;
    REQUIRE(texture->handle, "texture.handle is zero");
    REQUIRE_RANGE("texture.width", texture->width, desc->width, VW_MAX_SIZE);
    REQUIRE_RANGE("texture.height", texture->height, desc->height, VW_MAX_SIZE);
    REQUIRE(!desc->bottom_up, "frame.bottom_up does not apply to a texture; use frame.flip_y");
    if (planar ? !device->planar_textures
               : desc->format != VW_FORMAT_RGBX && desc->format != VW_FORMAT_RGB32)
        return os_fail(VW_ERROR_UNSUPPORTED, "frame.format: %s on %s takes no %s textures",
                       vw_backend_name(device->backend), device->adapter.name,
                       vw_format_name(desc->format));
    REQUIRE(!planar || (texture->width % 2 == 0 && texture->height % 2 == 0),
            "texture.width and texture.height must be even in %s", vw_format_name(desc->format));
    return VW_OK;
}

vw_result vw_stream_lend_texture_sized(vw_stream *stream, const vw_frame *given, size_t given_size,
                                       vw_wall *wall, const vw_texture *texture,
                                       vw_release_fn release, void *user)
{
    vw_frame desc;
    TRY(read_frame(stream, given, given_size, &desc));
    TRY(describe_picture(&desc));
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(texture);
    REQUIRE_POINTER(release);
    render_info device;
    TRY(wall_device_for(wall, stream, &device));
    TRY(check_texture(&desc, texture, &device));
    frame *made = NULL;
    TRY(frame_create(stream->recycler, &desc, &made));
    made->device_id = device.device_id;
    made->texture = *texture;
    /* Only members give their textures back when the device goes. */
    wall_lock(wall);
    members_keep(wall, stream);
    os_unlock(&wall->lock);
    made->release = release;
    made->user = user;
    return enqueue(stream, made);
}

vw_result vw_stream_lend_buffer_sized(vw_stream *stream, const vw_frame *given, size_t given_size,
                                      vw_buffer *buffer, vw_release_fn release, void *user)
{
    vw_frame desc;
    TRY(read_frame(stream, given, given_size, &desc));
    REQUIRE(buffer && buffer->page->device_id, "buffer is not from vw_wall_create_buffer()");
    REQUIRE_POINTER(release);
    if (atomic_load(&buffer->page->device_lost))
        return os_fail(VW_ERROR_DEVICE_LOST, "the buffer's device is lost");
    memset(desc.planes, 0, sizeof desc.planes);
    desc.planes[0] = buffer->memory;
    TRY(describe_picture(&desc));
    TRY(describe_planes(&desc));
    TRY(describe_check_inside(&desc, buffer->memory, buffer->bytes - FRAME_SLACK));
    frame *made = NULL;
    TRY(frame_create(stream->recycler, &desc, &made));
    pool_retain_buffer(buffer);
    made->buffer = buffer;
    made->device_id = buffer->page->device_id;
    made->release = release;
    made->user = user;
    return enqueue(stream, made);
}
