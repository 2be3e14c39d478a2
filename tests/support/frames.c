#include "support/frames.h"

#include <stdlib.h>
#include <string.h>

static size_t bytes_spanned(oracle_plane plane)
{
    return (size_t)(llabs(plane.pitch) * (plane.rows - 1) + plane.row_bytes);
}

static void allocate_block(test_frame *frame, int index, size_t bytes, test_storage storage)
{
    frame->memory[index] = guarded_alloc(bytes, storage.guard);
    random_fill(frame->memory[index].bytes, bytes);
    frame->desc.planes[index] = frame->memory[index].bytes;
    frame->desc.lengths[index] = storage.no_lengths ? 0 : bytes;
}

test_frame *test_frame_make(vw_frame desc, test_storage storage)
{
    test_frame *frame = calloc(1, sizeof *frame);
    CHECK(frame);
    memset(desc.planes, 0, sizeof desc.planes);
    memset(desc.lengths, 0, sizeof desc.lengths);
    desc.pts = VW_NO_TIME;
    frame->desc = desc;
    frame->references = 1;

    const int planes = oracle_format_of(&desc)->planes;
    size_t earlier_planes = 0;
    for (int i = 0; i < planes; i++) {
        const oracle_plane plane = oracle_plane_of(&desc, i);
        if (storage.separate) {
            allocate_block(frame, i, bytes_spanned(plane), storage);
            if (plane.pitch < 0)
                frame->desc.planes[i] = frame->memory[i].bytes - plane.pitch * (plane.rows - 1);
        } else if (i < planes - 1) {
            earlier_planes += (size_t)(plane.pitch * plane.rows);
        } else {
            allocate_block(frame, 0, earlier_planes + bytes_spanned(plane), storage);
        }
    }
    return frame;
}

static int random_pitch(int row_bytes)
{
    switch (random_int(0, 3)) {
    case 0:
        return row_bytes;
    case 1:
        return (int)os_align_up((size_t)row_bytes, (size_t)4 << random_int(0, 5));
    default:
        return row_bytes + random_int(1, 37);
    }
}

test_frame *test_frame_make_randomly_stored(vw_frame desc)
{
    const test_storage storage = {.separate = random_one_in(2),
                                  .guard = random_one_in(3) ? GUARD_BEFORE : GUARD_AFTER,
                                  .no_lengths = random_one_in(2)};
    const int planes = oracle_format_of(&desc)->planes;
    const int pitches_given = random_one_in(2) ? planes : random_int(0, 1);
    const bool may_be_negative = storage.separate && pitches_given == planes;
    for (int i = 0; i < pitches_given; i++) {
        const int pitch = random_pitch(oracle_plane_of(&desc, i).row_bytes);
        desc.pitches[i] = may_be_negative && random_one_in(3) ? -pitch : pitch;
    }
    desc.bottom_up = random_one_in(4);
    return test_frame_make(desc, storage);
}

vw_format test_random_format(void)
{
    return (vw_format)random_int(VW_FORMAT_YV12, ORACLE_FORMATS);
}

vw_frame test_random_desc(vw_format format, int largest)
{
    vw_frame desc = {.format = format};
    desc.width = random_int(1, random_one_in(8) ? 4 : largest);
    desc.height = random_int(1, random_one_in(8) ? 4 : largest);
    if (random_one_in(2)) {
        desc.crop.width = random_int(1, desc.width);
        desc.crop.height = random_int(1, desc.height);
        desc.crop.x = random_int(0, desc.width - desc.crop.width);
        desc.crop.y = random_int(0, desc.height - desc.crop.height);
    }
    if (random_one_in(2)) {
        desc.flip_x = random_one_in(2);
        desc.flip_y = random_one_in(2);
        desc.rotation = (vw_rotation)random_int(VW_ROTATE_0, VW_ROTATE_270);
    }
    if (random_one_in(4)) {
        desc.aspect_width = random_int(0, 5);
        desc.aspect_height = random_int(0, 5);
    }
    desc.matrix = (vw_matrix)random_int(VW_MATRIX_AUTO, VW_MATRIX_BT2020);
    desc.range = (vw_range)random_int(VW_RANGE_AUTO, VW_RANGE_FULL);
    desc.siting = (vw_siting)random_int(VW_SITING_LEFT, VW_SITING_TOP_LEFT);
    return desc;
}

void test_frame_paint(test_frame *frame, vw_rect rect, const int codes[3])
{
    const oracle_format *format = oracle_format_of(&frame->desc);
    for (int c = 0; c < format->components; c++) {
        const oracle_plane plane = oracle_plane_of(&frame->desc, format->component[c].plane);
        const int across = c && format->halved[0], down = c && format->halved[1];
        for (int y = rect.y >> down; y <= (rect.y + rect.height - 1) >> down; y++)
            for (int x = rect.x >> across; x <= (rect.x + rect.width - 1) >> across; x++)
                oracle_write(&plane, &format->component[c], x, y, codes[c]);
    }
}

void test_frame_fill_bytes(test_frame *frame, int byte)
{
    for (int i = 0; i < VW_MAX_PLANES && frame->memory[i].bytes; i++)
        memset(frame->memory[i].bytes, byte, frame->memory[i].count);
}

void test_copy_pixels(const vw_frame *to, const vw_frame *from)
{
    for (int i = 0; i < oracle_format_of(from)->planes; i++) {
        const oracle_plane target = oracle_plane_of(to, i), source = oracle_plane_of(from, i);
        for (int y = 0; y < source.rows; y++)
            memcpy(target.top + y * target.pitch, source.top + y * source.pitch,
                   (size_t)source.row_bytes);
    }
}

static void commit_in_given_planes(vw_stream *stream, const vw_frame *source)
{
    vw_frame acquired = {
        .format = source->format, .width = source->width, .height = source->height};
    vw_buffer *buffer = NULL;
    assert_ok(vw_stream_acquire(stream, &acquired, &buffer));
    vw_frame frame = *source;
    memcpy(frame.planes, acquired.planes, sizeof frame.planes);
    memcpy(frame.pitches, acquired.pitches, sizeof frame.pitches);
    memcpy(frame.lengths, acquired.lengths, sizeof frame.lengths);
    test_copy_pixels(&frame, source);
    assert_ok(vw_stream_commit(stream, &frame, buffer));
    vw_buffer_release(buffer);
}

static void commit_anywhere(vw_stream *stream, const test_frame *source)
{
    enum { ROW_BYTES = 8192, LARGEST_GAP = 100 };
    size_t bytes = 0;
    for (int i = 0; i < VW_MAX_PLANES; i++)
        bytes += source->memory[i].count + LARGEST_GAP;
    vw_frame room = {
        .format = VW_FORMAT_GREY, .width = ROW_BYTES, .height = (int)(bytes / ROW_BYTES) + 1};
    vw_buffer *buffer = NULL;
    assert_ok(vw_stream_acquire(stream, &room, &buffer));

    vw_frame frame = source->desc;
    uint8_t *next = room.planes[0];
    for (int i = VW_MAX_PLANES - 1; i >= 0; i--) {
        const guarded *block = &source->memory[i];
        if (!block->bytes)
            continue;
        next += random_int(0, LARGEST_GAP);
        memcpy(next, block->bytes, block->count);
        frame.planes[i] = next + ((uint8_t *)frame.planes[i] - block->bytes);
        next += block->count;
    }
    assert_ok(vw_stream_commit(stream, &frame, buffer));
    vw_buffer_release(buffer);
}

void test_frame_give(vw_stream *stream, test_frame *frame, test_way way)
{
    if (way == WAY_PUSH) {
        assert_ok(vw_stream_push(stream, &frame->desc));
    } else if (way == WAY_COMMIT) {
        commit_in_given_planes(stream, &frame->desc);
    } else if (way == WAY_COMMIT_ANYWHERE) {
        commit_anywhere(stream, frame);
    } else {
        frame->references++;
        assert_ok(vw_stream_lend(stream, &frame->desc, test_frame_release, frame));
    }
}

void test_frame_release(void *frame)
{
    test_frame *released = frame;
    if (!released || --released->references)
        return;
    for (int i = 0; i < VW_MAX_PLANES; i++)
        guarded_free(&released->memory[i]);
    free(released);
}

test_way test_random_way(void)
{
    return (test_way)random_int(0, WAY_COUNT - 1);
}
