/* Seeded random numbers, the same on every platform. Each thread has its own sequence; the runner
 * seeds the main thread's before each test. */
#ifndef VIDWALL_TEST_RANDOM_H
#define VIDWALL_TEST_RANDOM_H

#include <vidwall/base.h>

void random_seed(uint64_t seed);
uint64_t random_bits(void);

/* From `low` to `high`, both included. */
int random_int(int low, int high);
double random_real(double low, double high);

/* True one time in `times`. */
bool random_one_in(int times);

void random_fill(void *memory, size_t bytes);

#endif
