/* For builds without libplacebo: its figures are missing. */
#include "bench.h"

const char *peer_name(void)
{
    return "built without libplacebo";
}

figure time_peer(const workload *work)
{
    (void)work;
    return (figure){0};
}

void peer_close(void)
{
}
