/* The library's allocations, counted and failed on command. Link with failing_memory.cmake. */
#ifndef VIDWALL_TEST_FAILING_MEMORY_H
#define VIDWALL_TEST_FAILING_MEMORY_H

#include <vidwall/base.h>

/* On any thread: all so far, and those that are not freed. */
int memory_allocations(void);
int memory_live_blocks(void);

/* The bytes of this thread's largest since the last call. */
size_t memory_take_largest(void);

/* The `nth` allocation from now on this thread fails. */
void memory_fail_allocation(int nth);

/* Whether that has happened; if not, it no longer will. `kept` is how many of the allocations
 * before it are still alive. */
bool memory_disarm(int *kept);

/* While it is set, every allocation on this thread fails. */
void memory_set_exhausted(bool exhausted);

/* The `nth` allocation from now fails, on whichever thread is not spared. Zero is none. Gives
 * whether the one asked for before has failed. */
bool memory_fail_on_any_thread(int nth);
void memory_spare_this_thread(bool spared);

#endif
