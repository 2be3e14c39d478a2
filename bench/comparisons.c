/* The scenarios that stand beside libplacebo. */
#include "bench.h"

#include <stdio.h>

#define COMPARED                                                                                   \
    "\tframes/s\tCPU us\terror\tlibplacebo\tCPU us\terror\tratio\tbus alone\tof the bus"

static const int wall_sizes[] = {1, 4, 16, 64};

static figure compare(const char *name, const workload *work)
{
    const figure bus = work->feed == FEED_NONE ? (figure){0} : time_bus(work);
    const figure ours = time_vidwall(work);
    const bool comparable = !work->changing && work->kinds[0].scan == VW_SCAN_PROGRESSIVE;
    const figure peer = comparable ? time_peer(work) : (figure){0};
    print_row("%s\t%s\t%s\t%.0f\t%s\t%s\t%s\t%s\t%s\t%s", name, text_rate(ours),
              text_micros(ours.cpu), ours.error, text_rate(peer), text_micros(peer.cpu),
              peer.rate > 0 ? text_whole(peer.error) : "-", text_ratio(ours.rate, peer.rate),
              text_rate(bus), text_ratio(ours.rate, bus.rate));
    return ours;
}

static void compare_walls(feed way)
{
    for (size_t i = 0; i < COUNT_OF(wall_sizes); i++) {
        workload work = standard_workload(wall_sizes[i]);
        work.feed = way;
        compare(text_whole(work.streams), &work);
    }
}

void run_walls(void)
{
    print_table("New 1080p I420 frames into 3840x2160, by acquire and commit", "streams" COMPARED);
    compare_walls(FEED_COMMIT);
}

void run_redraw(void)
{
    print_table("1080p I420 frames that are on the GPU, into 3840x2160", "streams" COMPARED);
    compare_walls(FEED_NONE);
}

void run_single(void)
{
    print_table("One new 1080p I420 frame a draw", "work" COMPARED);
    workload work = standard_workload(1);
    work.width = work.kinds[0].width;
    work.height = work.kinds[0].height;
    compare("one stream at 1:1", &work);

    work = standard_workload(64);
    const figure all = time_vidwall(&work);
    work.changing = 1;
    const figure one = compare("one tile of 64", &work);
    printf("A draw takes %s us with one new frame and %s us with 64: 1/%.0f\n",
           text_micros(1 / one.rate), text_micros(64 / all.rate), 64 * one.rate / all.rate);
}

void run_push(void)
{
    print_table("16 streams of 1080p I420 from the caller's memory", "way" COMPARED);
    workload work = standard_workload(16);
    work.feed = FEED_PUSH;
    compare("push, one thread", &work);

    print_table("64 streams of 1080p I420 from the caller's memory",
                "way\tframes/s\tCPU us\terror\tmemcpy\tratio");
    work.streams = 64;
    for (work.threads = 1; work.threads <= 8; work.threads *= 2) {
        const figure ours = time_vidwall(&work);
        const figure copy = time_memcpy(&work);
        print_row("push, threads: %d\t%s\t%s\t%.0f\t%s\t%s", work.threads, text_rate(ours),
                  text_micros(ours.cpu), ours.error, text_rate(copy),
                  text_ratio(ours.rate, copy.rate));
    }
    work.feed = FEED_LEND;
    work.threads = 0;
    const figure lent = time_vidwall(&work);
    print_row("lend\t%s\t%s\t%.0f", text_rate(lent), text_micros(lent.cpu), lent.error);
}

void run_software(void)
{
    print_table("New 1080p I420 frames into 1920x1080, for machines without a GPU",
                "streams" COMPARED);
    workload work = standard_workload(4);
    work.width = work.kinds[0].width;
    work.height = work.kinds[0].height;
    compare("4", &work);
}

static void compare_new_and_resident(const char *name, workload work)
{
    char resident[64];
    (void)snprintf(resident, sizeof resident, "%s, on the GPU", name);
    compare(name, &work);
    work.feed = FEED_NONE;
    compare(resident, &work);
}

static void compare_best(const char *name, int streams)
{
    workload work = standard_workload(streams);
    work.quality = VW_QUALITY_BEST;
    compare_new_and_resident(name, work);
}

void run_picture(void)
{
    print_table("Into 3840x2160; `best` is beside libplacebo's default preset", "work" COMPARED);
    compare_best("best, 1", 1);
    compare_best("best, 16", 16);
    compare_best("best, 64", 64);

    workload work = standard_workload(4);
    work.kinds[0] = frame_kind(VW_FORMAT_P010, 3840, 2160);
    work.kinds[0].matrix = VW_MATRIX_BT2020;
    work.kinds[0].transfer = VW_TRANSFER_PQ;
    compare_new_and_resident("4K PQ, 4", work);

    work = standard_workload(16);
    work.kinds[0].scan = VW_SCAN_TOP_FIELD_FIRST;
    compare("1080i, 16, both fields", &work);
}
