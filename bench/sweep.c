/* The scenarios that look for whatever is slow for the bytes that it moves. */
#include "bench.h"

#define SWEPT "\tframes/s\tCPU us\tGB/s\tof the bus\tredraws/s\tredraw GB/s\terror"

/* A redraw reads each frame and writes the target. */
static void sweep(const char *name, workload work)
{
    const double bytes = workload_frame_bytes(&work);
    const figure bus = time_bus(&work);
    const figure fed = time_vidwall(&work);
    work.feed = FEED_NONE;
    const figure redrawn = time_vidwall(&work);
    const double draws = redrawn.rate / work.streams;
    print_row("%s\t%s\t%s\t%.1f\t%s\t%.0f\t%.0f\t%.0f", name, text_rate(fed), text_micros(fed.cpu),
              fed.rate * bytes * 1e-9, text_ratio(fed.rate, bus.rate), draws,
              draws * (bytes * work.streams + 4.0 * work.width * work.height) * 1e-9,
              MAX(fed.error, redrawn.error));
}

void run_scaling(void)
{
    static const int counts[] = {16, 64, 160, 320, 640};
    print_table("1080p I420 into 3840x2160", "streams" SWEPT);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        sweep(text_whole(counts[i]), standard_workload(counts[i]));
}

void run_formats(void)
{
    print_table("16 streams of 1080p into 3840x2160", "format" SWEPT);
    workload work = standard_workload(16);
    for (vw_format format = VW_FORMAT_YV12; vw_format_name(format); format++) {
        work.kinds[0].format = format;
        sweep(vw_format_name(format), work);
    }
}

void run_sizes(void)
{
    static const struct {
        const char *name;
        int streams, width, height;
        vw_rotation rotation;
    } cases[] = {
        {"1 of 360p, enlarged", 1, 640, 360, VW_ROTATE_0},
        {"16 of 360p, enlarged", 16, 640, 360, VW_ROTATE_0},
        {"64 of 360p", 64, 640, 360, VW_ROTATE_0},
        {"640 of 360p", 640, 640, 360, VW_ROTATE_0},
        {"16 of 720p", 16, 1280, 720, VW_ROTATE_0},
        {"16 of 1919x1079", 16, 1919, 1079, VW_ROTATE_0},
        {"16 of 1080x1920, turned", 16, 1080, 1920, VW_ROTATE_90},
        {"16 of 1080p, upside down", 16, 1920, 1080, VW_ROTATE_180},
        {"16 of 4K", 16, 3840, 2160, VW_ROTATE_0},
        {"4 of 8K", 4, 7680, 4320, VW_ROTATE_0},
    };
    print_table("I420 into 3840x2160", "streams" SWEPT);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workload work = standard_workload(cases[i].streams);
        work.kinds[0] = frame_kind(VW_FORMAT_I420, cases[i].width, cases[i].height);
        work.kinds[0].rotation = cases[i].rotation;
        sweep(cases[i].name, work);
    }

    workload mixed = standard_workload(36);
    mixed.kinds[1] = frame_kind(VW_FORMAT_NV12, 2560, 1440);
    mixed.kinds[2] = frame_kind(VW_FORMAT_YUY2, 1280, 720);
    mixed.kinds[3] = frame_kind(VW_FORMAT_YV12, 704, 576);
    mixed.kinds[4] = frame_kind(VW_FORMAT_P010, 3840, 2160);
    mixed.kinds[5] = frame_kind(VW_FORMAT_RGB24, 1023, 767);
    sweep("36 of six formats and sizes", mixed);
}
