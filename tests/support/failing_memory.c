#include "support/failing_memory.h"

#include <stdatomic.h>

#include "os/log.h"
#include "os/memory.h"

static atomic_int allocations, live_blocks, shared_countdown;
static atomic_bool shared_fired;

static _Thread_local struct {
    int countdown;
    bool fired, exhausted, spared;
    void *made[256];
    int made_count;
    size_t largest;
} trap;

int memory_allocations(void)
{
    return allocations;
}

int memory_live_blocks(void)
{
    return live_blocks;
}

size_t memory_take_largest(void)
{
    const size_t largest = trap.largest;
    trap.largest = 0;
    return largest;
}

void memory_fail_allocation(int nth)
{
    trap.countdown = nth;
    trap.fired = false;
    trap.made_count = 0;
}

bool memory_disarm(int *kept)
{
    trap.countdown = 0;
    *kept = trap.made_count;
    return trap.fired;
}

void memory_set_exhausted(bool exhausted)
{
    trap.exhausted = exhausted;
}

bool memory_fail_on_any_thread(int nth)
{
    shared_countdown = 0;
    const bool fired = atomic_exchange(&shared_fired, false);
    shared_countdown = nth;
    return fired;
}

void memory_spare_this_thread(bool spared)
{
    trap.spared = spared;
}

static bool shared_trap_fires(void)
{
    const bool fires = !trap.spared && shared_countdown > 0 && --shared_countdown == 0;
    if (fires)
        shared_fired = true;
    return fires;
}

static void *allocate(void *(*really)(size_t bytes), size_t bytes)
{
    if (trap.exhausted || (trap.countdown && !--trap.countdown) || shared_trap_fires()) {
        trap.fired = true;
        os_set_error("out of memory, on purpose");
        return NULL;
    }
    void *memory = really(bytes);
    trap.largest = MAX(trap.largest, bytes);
    allocations++;
    live_blocks += memory != NULL;
    if (trap.countdown && trap.made_count < (int)COUNT_OF(trap.made))
        trap.made[trap.made_count++] = memory;
    return memory;
}

static void forget(const void *memory)
{
    live_blocks -= memory != NULL;
    for (int i = 0; i < trap.made_count; i++) {
        if (trap.made[i] == memory)
            trap.made[i] = trap.made[--trap.made_count];
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(os_alloc) __real_os_alloc, __wrap_os_alloc, __real_os_alloc_pages, __wrap_os_alloc_pages;
__typeof__(os_free) __real_os_free, __wrap_os_free;
__typeof__(os_free_pages) __real_os_free_pages, __wrap_os_free_pages;

void *__wrap_os_alloc(size_t bytes)
{
    return allocate(__real_os_alloc, bytes);
}

void *__wrap_os_alloc_pages(size_t bytes)
{
    return allocate(__real_os_alloc_pages, bytes);
}

void __wrap_os_free(void *memory)
{
    forget(memory);
    __real_os_free(memory);
}

void __wrap_os_free_pages(void *memory, size_t bytes)
{
    forget(memory);
    __real_os_free_pages(memory, bytes);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
