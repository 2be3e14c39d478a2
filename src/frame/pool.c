#include "frame/pool.h"

#include "os/log.h"

enum {
    BUFFER_ALIGNMENT = 4096,
    PREFERRED_PAGE_BYTES = 16 << 20,
    IDLE_ACQUISITIONS = 256, /* after which a page that a burst left behind is given back */
};

void pool_retain_page(pool_page *page)
{
    atomic_fetch_add(&page->references, 1);
}

void pool_release_page(pool_page *page)
{
    if (atomic_fetch_sub(&page->references, 1) != 1)
        return;
    if (!page->device_id)
        os_free_pages(page->memory, page->bytes);
    os_free(page);
}

void pool_retain_buffer(vw_buffer *buffer)
{
    atomic_fetch_add(&buffer->references, 1);
}

static void retire(pool_page *page)
{
    atomic_store(&page->retired, true);
    pool_release_page(page);
}

void vw_buffer_release(vw_buffer *buffer)
{
    if (!buffer || atomic_fetch_sub(&buffer->references, 1) != 1)
        return;
    if (buffer->page->device_id)
        retire(buffer->page);
    else
        pool_release_page(buffer->page);
}

vw_buffer *pool_create_device_buffer(uint64_t device_id, size_t bytes)
{
    pool_page *page = os_alloc(sizeof *page);
    if (!page)
        return NULL;
    uint8_t *nowhere = (uint8_t *)(uintptr_t)OS_PAGE_BYTES;
    *page = (pool_page){.id = os_unique(),
                        .references = 1,
                        .memory = nowhere,
                        .bytes = bytes,
                        .device_id = device_id,
                        .buffer_count = 1,
                        .buffers = {{1, page, nowhere, bytes}}};
    return page->buffers;
}

static bool suits(const pool_page *page, size_t bytes)
{
    return page->buffers[0].bytes >= bytes && page->buffers[0].bytes / 2 <= bytes;
}

static bool retire_if_idle(pool_page *page)
{
    for (int i = 0; i < page->buffer_count; i++) {
        if (atomic_load(&page->buffers[i].references))
            return false;
    }
    retire(page);
    return true;
}

static vw_buffer *find_free(const buffer_pool *pool, size_t bytes)
{
    ARRAY_EACH (page, pool->pages) {
        for (int i = 0; suits(*page, bytes) && i < (*page)->buffer_count; i++) {
            if (!atomic_load(&(*page)->buffers[i].references))
                return &(*page)->buffers[i];
        }
    }
    return NULL;
}

static vw_buffer *add_page(buffer_pool *pool, size_t buffer_bytes)
{
    pool_page *page =
        ARRAY_RESERVE(pool->pages, pool->pages.count + 1) ? os_alloc(sizeof *page) : NULL;
    if (!page)
        return NULL;
    page->buffer_count =
        (int)CLAMP(PREFERRED_PAGE_BYTES / buffer_bytes, 1, POOL_MAX_BUFFERS_PER_PAGE);
    page->bytes = os_align_up(buffer_bytes * (size_t)page->buffer_count, OS_PAGE_BYTES);
    page->memory = os_alloc_pages(page->bytes);
    if (!page->memory) {
        os_free(page);
        return NULL;
    }
    page->id = os_unique();
    atomic_init(&page->references, 1);
    for (int i = 0; i < page->buffer_count; i++) {
        page->buffers[i].page = page;
        page->buffers[i].memory = page->memory + (size_t)i * buffer_bytes;
        page->buffers[i].bytes = buffer_bytes;
    }
    pool->pages.items[pool->pages.count++] = page;
    return page->buffers;
}

vw_result pool_acquire(buffer_pool *pool, size_t bytes, vw_buffer **buffer)
{
    bytes = os_align_up(bytes, BUFFER_ALIGNMENT);
    os_lock(&pool->lock);
    const uint64_t now = ++pool->acquisitions;
    vw_buffer *found = find_free(pool, bytes);
    if (!found) {
        ARRAY_FILTER(page, pool->pages, !retire_if_idle(*page));
        found = add_page(pool, bytes);
    }
    if (found) {
        atomic_store(&found->references, 1);
        pool_retain_page(found->page);
        found->page->last_used = now;
        *buffer = found;
    }
    ARRAY_FILTER(page, pool->pages,
                 now - (*page)->last_used < IDLE_ACQUISITIONS || !retire_if_idle(*page));
    os_unlock(&pool->lock);
    return found ? VW_OK : VW_ERROR_MEMORY;
}

uint64_t pool_bytes(buffer_pool *pool)
{
    uint64_t bytes = 0;
    os_lock(&pool->lock);
    ARRAY_EACH (page, pool->pages)
        bytes += (*page)->bytes;
    os_unlock(&pool->lock);
    return bytes;
}

void pool_empty(buffer_pool *pool)
{
    os_lock(&pool->lock);
    ARRAY_EACH (page, pool->pages)
        retire(*page);
    ARRAY_FREE(pool->pages);
    os_unlock(&pool->lock);
}
