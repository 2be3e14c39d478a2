/* Describing workloads. */
#include "bench.h"

vw_frame frame_kind(vw_format format, int width, int height)
{
    /* Stated, so that a peer and a shrunken trial use the same one. */
    return (vw_frame){.format = format,
                      .width = width / bench.shrink,
                      .height = height / bench.shrink,
                      .matrix = VW_MATRIX_BT709};
}

workload standard_workload(int streams)
{
    return (workload){.streams = streams,
                      .kinds = {frame_kind(VW_FORMAT_I420, 1920, 1080)},
                      .width = 3840 / bench.shrink,
                      .height = 2160 / bench.shrink};
}

int workload_kinds(const workload *work)
{
    int count = 1;
    while (count < MAX_KINDS && work->kinds[count].format)
        count++;
    return count;
}

double workload_frame_bytes(const workload *work)
{
    double total = 0;
    for (int i = 0; i < work->streams; i++)
        total += (double)frame_bytes(&work->kinds[i % workload_kinds(work)]);
    return total / work->streams;
}
