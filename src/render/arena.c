#include "render/internal.h"

#include <string.h>

enum { BLOCK_ALIGNMENT = 256, SMALLEST_PAGE = 1 << 20, LARGEST_PAGE = 256 << 20 };

static bool cut_block(arena_page *page, size_t bytes, arena_block *block)
{
    for (size_t i = 0; i < page->free.count; i++) {
        arena_range *range = &page->free.items[i];
        if (range->bytes < bytes)
            continue;
        *block = (arena_block){page, {range->offset, bytes}};
        *range = (arena_range){range->offset + bytes, range->bytes - bytes};
        if (!range->bytes)
            ARRAY_REMOVE(page->free, i);
        page->blocks++;
        return true;
    }
    return false;
}

/* There are never more gaps than blocks plus one. Making room for them here lets freeing never
 * fail. */
static vw_result cut_from_any_page(renderer *self, size_t bytes, arena_block *block)
{
    *block = (arena_block){0};
    ARRAY_EACH (page, self->arena) {
        if (!ARRAY_RESERVE((*page)->free, (*page)->blocks + 2))
            return VW_ERROR_MEMORY;
        if (cut_block(*page, bytes, block))
            break;
    }
    return VW_OK;
}

static vw_result add_page(renderer *self, size_t bytes)
{
    arena_page *page =
        ARRAY_RESERVE(self->arena, self->arena.count + 1) ? os_alloc(sizeof *page) : NULL;
    if (!page)
        return VW_ERROR_MEMORY;
    page->bytes = bytes;
    const vw_result result = ARRAY_PUSH(page->free, (arena_range){0, bytes})
                                 ? create_buffer(self, GPU_BUFFER_DEVICE, bytes, &page->buffer)
                                 : VW_ERROR_MEMORY;
    if (result != VW_OK) {
        ARRAY_FREE(page->free);
        os_free(page);
        return result;
    }
    self->arena.items[self->arena.count++] = page;
    return VW_OK;
}

vw_result arena_allocate(renderer *self, size_t bytes, arena_block *block)
{
    bytes = os_align_up(bytes, BLOCK_ALIGNMENT);
    const size_t largest = MIN(self->device->caps.max_buffer_bytes, (size_t)LARGEST_PAGE);
    if (bytes > largest)
        return os_fail(VW_ERROR_LIMIT, "%zu bytes are more than a buffer of the device holds",
                       bytes);
    TRY(cut_from_any_page(self, bytes, block));
    if (block->page)
        return VW_OK;

    /* Each page is a dispatch, so they double; and a stream has a frame in each submission in
     * flight. */
    uint64_t roomy = (uint64_t)bytes * (GPU_IN_FLIGHT + 1);
    ARRAY_EACH (page, self->arena)
        roomy = MAX(roomy, (uint64_t)(*page)->bytes * 2);
    vw_result result = add_page(self, (size_t)CLAMP(roomy, SMALLEST_PAGE, largest));
    if (result == VW_ERROR_MEMORY) {
        TRY(collect_garbage(self, self->submitted));
        TRY(cut_from_any_page(self, bytes, block));
        if (block->page)
            return VW_OK;
        arena_trim(self, true);
        result = add_page(self, bytes);
    }
    TRY(result);
    return cut_from_any_page(self, bytes, block);
}

void arena_free(renderer *self, arena_block block)
{
    arena_page *page = block.page;
    if (!page)
        return;
    page->blocks--;
    page->last_used = self->submitted;
    arena_range *ranges = page->free.items;
    size_t at = page->free.count;
    while (at > 0 && ranges[at - 1].offset > block.range.offset)
        at--;
    if (at > 0 && ranges[at - 1].offset + ranges[at - 1].bytes == block.range.offset) {
        ranges[--at].bytes += block.range.bytes;
    } else {
        memmove(ranges + at + 1, ranges + at, (page->free.count++ - at) * sizeof *ranges);
        ranges[at] = block.range;
    }
    if (at + 1 < page->free.count &&
        ranges[at].offset + ranges[at].bytes == ranges[at + 1].offset) {
        ranges[at].bytes += ranges[at + 1].bytes;
        ARRAY_REMOVE(page->free, at + 1);
    }
}

static bool destroy_if_idle(renderer *self, arena_page *page, bool at_once)
{
    if (page->blocks || (!at_once && self->submitted - page->last_used < IDLE_SUBMISSIONS))
        return false;
    destroy_buffer(self, page->buffer, page->bytes);
    ARRAY_FREE(page->free);
    os_free(page);
    return true;
}

void arena_trim(renderer *self, bool all_empty_pages)
{
    ARRAY_FILTER(page, self->arena, !destroy_if_idle(self, *page, all_empty_pages));
}
