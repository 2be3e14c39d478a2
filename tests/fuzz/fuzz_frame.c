/* A frame's description with its marks. One that is taken must draw from no more than its lengths;
 * one that is refused must be told why. */
#include "fuzz/fuzz.h"
#include "os/memory.h"

enum { MOST_BYTES = 1 << 16, MARKS = 2, POINTS = 4 };

typedef struct reader {
    const uint8_t *next, *end;
} reader;

static uint8_t take_byte(reader *from)
{
    return from->next < from->end ? *from->next++ : 0;
}

/* One byte for the small numbers that matter most, and five for any. */
static int32_t take_int(reader *from)
{
    const uint8_t first = take_byte(from);
    uint32_t bits = 0;
    for (int i = 0; first == 0x80 && i < 4; i++)
        bits = bits << 8 | take_byte(from);
    return first == 0x80 ? (int32_t)bits : (int8_t)first;
}

static float take_float(reader *from)
{
    const int32_t bits = take_int(from);
    float any = 0;
    memcpy(&any, &bits, sizeof any);
    return bits == (int8_t)bits ? (float)bits : any;
}

static void take_ints(reader *from, void *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(fields[i], &(int32_t){take_int(from)}, sizeof(int32_t));
}

static void take_floats(reader *from, float *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *fields[i] = take_float(from);
}

static void take_mark(reader *from, vw_mark *mark, vw_point points[POINTS])
{
    void *const whole[] = {&mark->kind, &mark->unit, &mark->point_count, &mark->cells};
    float *const real[] = {&mark->area.x,      &mark->area.y,     &mark->area.width,
                           &mark->area.height, &mark->line_width, &mark->label_size};
    take_ints(from, whole, COUNT_OF(whole));
    take_floats(from, real, COUNT_OF(real));
    for (int i = 0; i < POINTS; i++)
        take_floats(from, (float *[]){&points[i].x, &points[i].y}, 2);
    mark->points = mark->point_count <= POINTS ? points : NULL;
    mark->label = take_byte(from) % 2 ? "a" : NULL;
}

static vw_frame take_frame(reader *from)
{
    vw_frame frame = {0};
    void *const whole[] = {
        &frame.format,     &frame.width,       &frame.height,       &frame.pitches[0],
        &frame.pitches[1], &frame.pitches[2],  &frame.crop.x,       &frame.crop.y,
        &frame.crop.width, &frame.crop.height, &frame.aspect_width, &frame.aspect_height,
        &frame.rotation,   &frame.matrix,      &frame.range,        &frame.siting,
        &frame.transfer,   &frame.primaries,   &frame.scan,         &frame.mark_count};
    take_ints(from, whole, COUNT_OF(whole));
    take_floats(from, (float *[]){&frame.mastering_peak, &frame.content_peak}, 2);
    const uint8_t flags = take_byte(from);
    frame.bottom_up = flags & 1;
    frame.flip_x = flags & 2;
    frame.flip_y = flags & 4;
    frame.pts = (vw_time)((uint64_t)take_int(from) << 32);
    return frame;
}

/* Gives the memory to free. With a negative pitch, the rows run back from the middle of twice as
 * much. */
static void *take_plane(reader *from, vw_frame *frame, int plane)
{
    const size_t length = (uint32_t)take_int(from) % MOST_BYTES;
    const int64_t pitch =
        frame->pitches[plane] || !plane ? frame->pitches[plane] : frame->pitches[0];
    uint8_t *memory = length ? calloc(pitch < 0 ? 2 * length : length, 1) : NULL;
    frame->planes[plane] = memory && pitch < 0 ? memory + length : memory;
    frame->lengths[plane] = length;
    return memory;
}

static void keep(void *user)
{
    (void)user;
}

static void show(const vw_frame *frame, bool lend)
{
    static vw_stream *stream;
    vw_wall *wall = fuzz_wall();
    if (!stream)
        EXPECT(vw_stream_create(wall, NULL, &stream) == VW_OK);
    vw_set_last_error(VW_OK, "");
    const vw_result result =
        lend ? vw_stream_lend(stream, frame, keep, NULL) : vw_stream_push(stream, frame);
    if (result != VW_OK) {
        EXPECT(result == VW_ERROR_ARGUMENT || result == VW_ERROR_LIMIT);
        EXPECT(strstr(vw_last_error(), "frame."));
        return;
    }
    vw_stream_stats stats;
    EXPECT(vw_wall_draw(wall, 0) == VW_OK);
    EXPECT(vw_stream_get_stats(stream, &stats) == VW_OK);
    EXPECT(stats.format == frame->format && stats.error == VW_OK);
    EXPECT(vw_stream_flush(stream, VW_FLUSH_CLEAR_PICTURE) == VW_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    reader from = {data, data + size};
    const bool lend = take_byte(&from) % 2;
    vw_frame frame = take_frame(&from);
    void *memory[VW_MAX_PLANES];
    for (int plane = 0; plane < VW_MAX_PLANES; plane++)
        memory[plane] = take_plane(&from, &frame, plane);
    vw_mark marks[MARKS] = {0};
    vw_point points[MARKS][POINTS];
    for (int i = 0; i < MARKS; i++)
        take_mark(&from, &marks[i], points[i]);
    frame.marks = frame.mark_count <= MARKS ? marks : NULL;
    show(&frame, lend);
    for (int plane = 0; plane < VW_MAX_PLANES; plane++)
        free(memory[plane]);
    return 0;
}
