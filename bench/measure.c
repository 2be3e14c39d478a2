/* Timing. */
#include "bench.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

/* Enough for every ring of buffers to have gone round. */
enum { WARM_UP_ROUNDS = 10, SPELLS = 3 };

double seconds_now(void)
{
    return (double)vw_now() / VW_SECOND;
}

double cpu_seconds(void)
{
#ifdef _WIN32
    FILETIME created, ended, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
    const double high = (double)kernel.dwHighDateTime + user.dwHighDateTime;
    return (high * 0x1p32 + kernel.dwLowDateTime + user.dwLowDateTime) * 1e-7;
#else
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
#endif
}

static figure spell(timed_work work, int least_rounds, double seconds)
{
    const double cpu_start = cpu_seconds();
    const double start = seconds_now();
    int rounds = 0;
    for (; rounds < least_rounds || seconds_now() - start < seconds; rounds++)
        work.round(work.user);
    if (work.finish)
        work.finish(work.user);
    const double frames = (double)rounds * work.frames;
    return (figure){.rate = frames / (seconds_now() - start),
                    .cpu = (cpu_seconds() - cpu_start) / frames};
}

static int compare_rates(const void *a, const void *b)
{
    const figure *left = a;
    const figure *right = b;
    return (left->rate > right->rate) - (left->rate < right->rate);
}

figure measure(timed_work work)
{
    spell(work, WARM_UP_ROUNDS, 0);
    /* The GPU's clocks sank while the buffers were being filled. */
    spell(work, 1, bench.seconds / (2 * SPELLS));
    figure spells[SPELLS];
    for (int i = 0; i < SPELLS; i++)
        spells[i] = spell(work, 1, bench.seconds / SPELLS);
    qsort(spells, SPELLS, sizeof *spells, compare_rates);
    return spells[SPELLS / 2];
}
