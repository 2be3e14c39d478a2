/* The time from a lost device to the complete picture. */
#include "bench.h"

enum { TRIALS = 3, ROUNDS_BEFORE = 10 };

void run_recovery(void)
{
    print_table("From a simulated loss to the picture, under 16 streams of 1080p I420",
                "trial\tms\terror");
    /* Another open device would keep the GPU awake, and flatter the figure. */
    peer_close();
    bus_close();
    const workload work = standard_workload(16);
    for (int trial = 1; trial <= TRIALS; trial++) {
        rig *video = rig_open(&work);
        for (int i = 0; i < ROUNDS_BEFORE; i++)
            rig_round(video);
        const double start = seconds_now();
        rig_lose_device(video);
        const double taken = seconds_now() - start;
        print_row("%d\t%.0f\t%.0f", trial, taken * 1e3, rig_check(video));
        rig_close(video);
        /* A wall that loses its device again so soon would back off. */
        bench_wall_close();
    }
}
