#include "frame/describe.h"

#include "os/log.h"
#include "os/memory.h"

#include <stdlib.h>

enum { PLANE_ALIGNMENT = 64, PQ_PEAK = 10000 };

static vw_result describe_crop(vw_frame *frame)
{
    vw_rect *crop = &frame->crop;
    if (!crop->x && !crop->y && !crop->width && !crop->height)
        *crop = (vw_rect){0, 0, frame->width, frame->height};
    REQUIRE(crop->x >= 0 && crop->y >= 0 && crop->width > 0 && crop->height > 0 &&
                crop->width <= frame->width - crop->x && crop->height <= frame->height - crop->y,
            "frame.crop is %dx%d at (%d, %d), which is empty or not inside the %dx%d frame",
            crop->width, crop->height, crop->x, crop->y, frame->width, frame->height);
    return VW_OK;
}

static vw_result describe_color(vw_frame *frame)
{
    REQUIRE_RANGE("frame.matrix", frame->matrix, 0, VW_MATRIX_BT2020);
    REQUIRE_RANGE("frame.range", frame->range, 0, VW_RANGE_FULL);
    REQUIRE_RANGE("frame.siting", frame->siting, 0, VW_SITING_TOP_LEFT);
    REQUIRE_RANGE("frame.transfer", frame->transfer, 0, VW_TRANSFER_HLG);
    REQUIRE_RANGE("frame.primaries", frame->primaries, 0, VW_PRIMARIES_P3);
    REQUIRE_RANGE("frame.mastering_peak", frame->mastering_peak, 0, PQ_PEAK);
    REQUIRE_RANGE("frame.content_peak", frame->content_peak, 0, UINT16_MAX);
    if (frame->primaries == VW_PRIMARIES_AUTO)
        frame->primaries =
            frame->transfer == VW_TRANSFER_SDR ? VW_PRIMARIES_BT709 : VW_PRIMARIES_BT2020;
    if (frame->matrix == VW_MATRIX_AUTO && frame->primaries == VW_PRIMARIES_BT2020) {
        frame->matrix = VW_MATRIX_BT2020;
    } else if (frame->matrix == VW_MATRIX_AUTO) {
        const bool high_definition = frame->crop.width >= 1280 || frame->crop.height > 576;
        frame->matrix = high_definition ? VW_MATRIX_BT709 : VW_MATRIX_BT601;
    }
    if (frame->range == VW_RANGE_AUTO)
        frame->range = format_get(frame->format)->rgb ? VW_RANGE_FULL : VW_RANGE_LIMITED;
    return VW_OK;
}

vw_result describe_picture(vw_frame *frame)
{
    size_t bytes = 0;
    TRY(format_check("frame.", frame->format, frame->width, frame->height, &bytes));
    TRY(describe_crop(frame));
    if (frame->pts != VW_NO_TIME)
        REQUIRE_RANGE("frame.pts", frame->pts, -TIME_LIMIT, TIME_LIMIT);
    REQUIRE_RANGE("frame.aspect_width", frame->aspect_width, 0, INT32_MAX);
    REQUIRE_RANGE("frame.aspect_height", frame->aspect_height, 0, INT32_MAX);
    if (!frame->aspect_width || !frame->aspect_height)
        frame->aspect_width = frame->aspect_height = 1;
    REQUIRE_RANGE("frame.rotation", frame->rotation, 0, VW_ROTATE_270);
    REQUIRE_RANGE("frame.scan", frame->scan, 0, VW_SCAN_BOTTOM_FIELD_FIRST);
    return describe_color(frame);
}

/* The pitch of a later plane that the caller left out: the first plane's, scaled as the rows are.
 */
static int64_t derived_pitch(const format_info *format, int plane, int32_t first_pitch,
                             int32_t row_bytes)
{
    const format_plane *layout = &format->planes[plane];
    const int64_t per_group = 2 * format->planes[0].group_bytes;
    const int64_t groups = (llabs(first_pitch) + per_group - 1) / per_group;
    const int64_t scaled =
        layout->group_pixels == 2 ? groups * layout->group_bytes : llabs(first_pitch);
    return (first_pitch < 0 ? -1 : 1) * MAX(scaled, row_bytes);
}

static vw_result describe_pitch(vw_frame *frame, int plane)
{
    const format_info *format = format_get(frame->format);
    const int32_t row_bytes = format_row_bytes(format, plane, frame->width);
    int64_t pitch = frame->pitches[plane];
    if (!pitch)
        pitch = plane ? derived_pitch(format, plane, frame->pitches[0], row_bytes) : row_bytes;
    REQUIRE(llabs(pitch) >= row_bytes,
            "frame.pitches[%d] is %lld, but a row of %d pixels in %s has %d bytes", plane,
            (long long)pitch, frame->width, format->name, row_bytes);
    if (llabs(pitch) * format_rows(format, plane, frame->height) > INT32_MAX)
        return os_fail(VW_ERROR_LIMIT,
                       "frame.pitches[%d] is %lld, which spreads the plane over more than 2 GiB",
                       plane, (long long)pitch);
    frame->pitches[plane] = (int32_t)pitch;
    return VW_OK;
}

static size_t plane_bytes(const vw_frame *frame, int plane, int32_t rows)
{
    const size_t row_bytes =
        (size_t)format_row_bytes(format_get(frame->format), plane, frame->width);
    return (size_t)abs(frame->pitches[plane]) * (size_t)(rows - 1) + row_bytes;
}

const uint8_t *describe_span(const vw_frame *frame, int plane, int32_t first, int32_t rows,
                             size_t *bytes)
{
    const ptrdiff_t pitch = frame->pitches[plane];
    *bytes = plane_bytes(frame, plane, rows);
    return (const uint8_t *)frame->planes[plane] + pitch * (pitch < 0 ? first + rows - 1 : first);
}

static vw_result check_length(const vw_frame *frame, int plane, uint64_t needed)
{
    REQUIRE(!frame->lengths[plane] || frame->lengths[plane] >= needed,
            "frame.lengths[%d] is %zu, but %dx%d in %s needs %llu bytes there", plane,
            frame->lengths[plane], frame->width, frame->height, vw_format_name(frame->format),
            (unsigned long long)needed);
    return VW_OK;
}

static vw_result split_contiguous(vw_frame *frame, const format_info *format)
{
    const int count = format_plane_count(format);
    uint64_t offsets[VW_MAX_PLANES] = {0};
    uint64_t next = 0;
    uint64_t end = 0;
    for (int plane = 0; plane < count; plane++) {
        REQUIRE(
            frame->pitches[plane] > 0,
            "frame.pitches[%d] is negative, so every plane must be given; or use frame.bottom_up",
            plane);
        const int32_t rows = format_rows(format, plane, frame->height);
        offsets[plane] = next;
        end = next + plane_bytes(frame, plane, rows);
        next += (uint64_t)frame->pitches[plane] * (uint64_t)rows;
    }
    TRY(check_length(frame, 0, end));
    for (int plane = 1; plane < count; plane++)
        frame->planes[plane] = (uint8_t *)frame->planes[0] + offsets[plane];
    return VW_OK;
}

vw_result describe_planes(vw_frame *frame)
{
    const format_info *format = format_get(frame->format);
    const int count = format_plane_count(format);
    REQUIRE(frame->planes[0], "frame.planes[0] is NULL");
    for (int plane = 0; plane < count; plane++)
        TRY(describe_pitch(frame, plane));

    if (count > 1 && !frame->planes[1] && !frame->planes[count - 1]) {
        TRY(split_contiguous(frame, format));
    } else {
        for (int plane = 0; plane < count; plane++) {
            REQUIRE(frame->planes[plane],
                    "frame.planes[%d] is NULL, but %s has %d planes: give all, or the first alone",
                    plane, format->name, count);
            TRY(check_length(frame, plane,
                             plane_bytes(frame, plane, format_rows(format, plane, frame->height))));
        }
    }

    for (int plane = 0; frame->bottom_up && plane < count; plane++) {
        const ptrdiff_t last_row = format_rows(format, plane, frame->height) - 1;
        frame->planes[plane] = (uint8_t *)frame->planes[plane] + last_row * frame->pitches[plane];
        frame->pitches[plane] = -frame->pitches[plane];
    }
    frame->bottom_up = false;
    return VW_OK;
}

vw_result describe_check_inside(const vw_frame *frame, const void *memory, size_t bytes)
{
    const format_info *format = format_get(frame->format);
    for (int plane = 0; plane < format_plane_count(format); plane++) {
        size_t span = 0;
        const uint8_t *lowest =
            describe_span(frame, plane, 0, format_rows(format, plane, frame->height), &span);
        const uintptr_t offset = (uintptr_t)lowest - (uintptr_t)memory;
        REQUIRE(offset <= bytes && span <= bytes - offset,
                "frame.planes[%d] does not lie inside the buffer", plane);
    }
    return VW_OK;
}

vw_result describe_new_layout(vw_frame *frame, size_t row_alignment, size_t offsets[VW_MAX_PLANES],
                              size_t *bytes)
{
    TRY(format_check("frame.", frame->format, frame->width, frame->height, bytes));
    const format_info *format = format_get(frame->format);
    uint64_t pixels = 0;
    size_t next = 0;
    for (int plane = 0; plane < format_plane_count(format); plane++) {
        REQUIRE(frame->pitches[plane] >= 0,
                "frame.pitches[%d] is %d, but new memory needs a positive one", plane,
                frame->pitches[plane]);
        if (!frame->pitches[plane])
            frame->pitches[plane] = (int32_t)os_align_up(
                (size_t)format_row_bytes(format, plane, frame->width), row_alignment);
        TRY(describe_pitch(frame, plane));
        frame->lengths[plane] =
            (size_t)frame->pitches[plane] * (size_t)format_rows(format, plane, frame->height);
        pixels += frame->lengths[plane];
        if (pixels > VW_MAX_FRAME_BYTES)
            return os_fail(
                VW_ERROR_LIMIT,
                "frame.pitches: with its padding the frame is over the limit of %d bytes",
                VW_MAX_FRAME_BYTES);
        offsets[plane] = next;
        next += os_align_up(frame->lengths[plane], PLANE_ALIGNMENT) + FRAME_SLACK;
    }
    *bytes = next;
    return VW_OK;
}
