#include "os/memory.h"

#include "os/log.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

void *os_alloc(size_t bytes)
{
    void *memory = calloc(1, bytes ? bytes : 1);
    if (!memory)
        os_set_error("out of memory for %zu bytes", bytes);
    return memory;
}

void os_free(void *memory)
{
    free(memory);
}

#ifdef _WIN32

static void *map_pages(size_t bytes)
{
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os_free_pages(void *memory, size_t bytes)
{
    (void)bytes;
    VirtualFree(memory, 0, MEM_RELEASE);
}

#else

static void *map_pages(size_t bytes)
{
    /* Huge pages make importing, DMA and copying faster, but would waste memory on small frames. */
    const size_t huge_page = (size_t)2 << 20;
    const size_t alignment = bytes >= 2 * huge_page ? huge_page : OS_PAGE_BYTES;
    char *mapping =
        mmap(NULL, bytes + alignment, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    const size_t head = os_align_up((uintptr_t)mapping, alignment) - (uintptr_t)mapping;
    if (head)
        munmap(mapping, head);
    munmap(mapping + head + bytes, alignment - head);
    if (alignment == huge_page)
        madvise(mapping + head, bytes, MADV_HUGEPAGE);
    return mapping + head;
}

void os_free_pages(void *memory, size_t bytes)
{
    munmap(memory, bytes);
}

#endif

void *os_alloc_pages(size_t bytes)
{
    void *memory = map_pages(bytes);
    if (!memory)
        os_set_error("out of memory for %zu bytes", bytes);
    return memory;
}
