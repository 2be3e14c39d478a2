#include "support/guard.h"

#include "support/test.h"

/* A multiple of every system's page size. */
enum { GUARD_BYTES = OS_PAGE_BYTES };

#ifdef _WIN32
#include <windows.h>

enum { NO_ACCESS = PAGE_NOACCESS, READ_ONLY = PAGE_READONLY };

static void protect(void *memory, size_t bytes, int access)
{
    DWORD before;
    CHECK(VirtualProtect(memory, bytes, (DWORD)access, &before));
}
#else
#include <sys/mman.h>

enum { NO_ACCESS = PROT_NONE, READ_ONLY = PROT_READ };

static void protect(void *memory, size_t bytes, int access)
{
    CHECK(mprotect(memory, bytes, access) == 0);
}
#endif

guarded guarded_alloc(size_t count, guard_side side)
{
    const size_t inner = os_align_up(count, GUARD_BYTES);
    guarded memory = {.count = count, .mapping_bytes = inner + 2 * GUARD_BYTES};
    memory.mapping = os_alloc_pages(memory.mapping_bytes);
    CHECK(memory.mapping);
    protect(memory.mapping, GUARD_BYTES, NO_ACCESS);
    protect(memory.mapping + GUARD_BYTES + inner, GUARD_BYTES, NO_ACCESS);
    memory.bytes = memory.mapping + GUARD_BYTES + (side == GUARD_AFTER ? inner - count : 0);
    return memory;
}

void guarded_freeze(const guarded *memory)
{
    protect(memory->mapping + GUARD_BYTES, memory->mapping_bytes - 2 * GUARD_BYTES, READ_ONLY);
}

void guarded_free(guarded *memory)
{
    if (memory->mapping)
        os_free_pages(memory->mapping, memory->mapping_bytes);
    *memory = (guarded){0};
}
