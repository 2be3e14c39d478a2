/* The library's allocations, counted and failed on command. Link with failing_memory.cmake. */
#ifndef VIDWALL_TEST_FAILING_MEMORY_H
#define VIDWALL_TEST_FAILING_MEMORY_H

#include <vidwall/base.h>

/* On any thread: all so far, and those that are not freed. */
int memory_allocations(void);
int memory_live_blocks(void);

/* The `nth` allocation from now on this thread fails. */
void memory_fail_allocation(int nth);

/* Whether that has happened; if not, it no longer will. `kept` is how many of the allocations
 * before it are still alive. */
bool memory_disarm(int *kept);

#endif
