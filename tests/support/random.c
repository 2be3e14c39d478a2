#include "support/random.h"

#include <string.h>

static _Thread_local uint64_t counter;

void random_seed(uint64_t seed)
{
    counter = seed;
}

/* SplitMix64. */
uint64_t random_bits(void)
{
    uint64_t bits = counter += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

int random_int(int low, int high)
{
    return (int)(low + (int64_t)(random_bits() % (uint64_t)((int64_t)high - low + 1)));
}

double random_real(double low, double high)
{
    return low + (high - low) * (double)(random_bits() >> 11) * 0x1p-53;
}

bool random_one_in(int times)
{
    return random_int(1, times) == 1;
}

void random_fill(void *memory, size_t bytes)
{
    for (size_t done = 0; done < bytes; done += sizeof(uint64_t)) {
        const uint64_t bits = random_bits();
        memcpy((char *)memory + done, &bits,
               bytes - done < sizeof bits ? bytes - done : sizeof bits);
    }
}
