/* One round of the benchmark, as bench/Rig.cs has it in C#. Both run on the same wall and streams.
 */
#include <string.h>
#include <vidwall/vidwall.h>

enum { WAY_COMMIT, WAY_PUSH, WAY_LEND };

typedef struct bench_round {
    vw_wall *wall;
    vw_stream **streams;
    uint8_t *pixels;
    vw_time time;
    int32_t stream_count, format, width, height, rotation, way;
} bench_round;

vw_result bench_run_round(const bench_round *round);

static void keep_lent(void *user)
{
    (void)user;
}

static void fill_if_new(const vw_frame *frame, uint8_t grey)
{
    for (int plane = 0; plane < VW_MAX_PLANES; plane++)
        if (*(const uint8_t *)frame->planes[plane] != grey)
            memset(frame->planes[plane], grey, frame->lengths[plane]);
}

static vw_result give(const bench_round *round, vw_stream *stream)
{
    vw_frame frame = {.format = (vw_format)round->format,
                      .width = round->width,
                      .height = round->height,
                      .rotation = (vw_rotation)round->rotation,
                      .planes = {round->pixels},
                      .pts = round->time};
    if (round->way == WAY_PUSH)
        return vw_stream_push(stream, &frame);
    if (round->way == WAY_LEND)
        return vw_stream_lend(stream, &frame, keep_lent, NULL);
    vw_buffer *buffer = NULL;
    vw_result result = vw_stream_acquire(stream, &frame, &buffer);
    if (result != VW_OK)
        return result;
    fill_if_new(&frame, round->pixels[0]);
    result = vw_stream_commit(stream, &frame, buffer);
    vw_buffer_release(buffer);
    return result;
}

vw_result bench_run_round(const bench_round *round)
{
    vw_result result = VW_OK;
    for (int i = 0; i < round->stream_count && result == VW_OK; i++)
        result = give(round, round->streams[i]);
    return result == VW_OK ? vw_wall_draw(round->wall, round->time) : result;
}
