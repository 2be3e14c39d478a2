#include "render/internal.h"

enum {
    SMALLEST_CHUNK = 64 << 10,
    LARGEST_SHARED_CHUNK = 32 << 20,
    BYTES_PER_TASK = 512 << 10, /* so that even one frame is shared among the copiers */
};

/* One that this plan has mapped and that has room, or else the smallest idle one that will do. */
static staging_chunk *find_chunk(renderer *self, size_t bytes)
{
    staging_chunk *idle = NULL;
    ARRAY_EACH (chunk, self->staging) {
        if (chunk->memory && chunk->bytes - chunk->used >= bytes)
            return chunk;
        if (!chunk->memory && chunk->last_used <= self->finished && chunk->bytes >= bytes &&
            (!idle || chunk->bytes < idle->bytes))
            idle = chunk;
    }
    return idle;
}

static vw_result add_chunk(renderer *self, size_t bytes, staging_chunk **added)
{
    size_t in_plan = 0;
    ARRAY_EACH (chunk, self->staging)
        in_plan += chunk->used;
    const size_t shared = CLAMP(in_plan, (size_t)SMALLEST_CHUNK, (size_t)LARGEST_SHARED_CHUNK);
    staging_chunk chunk = {.bytes = os_align_up(MAX(bytes, shared), SMALLEST_CHUNK)};
    if (!ARRAY_RESERVE(self->staging, self->staging.count + 1))
        return VW_ERROR_MEMORY;
    TRY(create_buffer(self, GPU_BUFFER_UPLOAD, chunk.bytes, &chunk.buffer));
    *added = &self->staging.items[self->staging.count++];
    **added = chunk;
    return VW_OK;
}

vw_result staging_take(renderer *self, size_t bytes, staged *place)
{
    const size_t reserved = os_align_up(bytes, GPU_PIXELS_OFFSET);
    staging_chunk *chunk = find_chunk(self, reserved);
    if (!chunk)
        TRY(add_chunk(self, reserved, &chunk));
    if (!chunk->memory) {
        void *mapped = NULL;
        TRY(GPU(self, buffer_map, chunk->buffer, &mapped));
        chunk->memory = mapped;
        chunk->last_used = self->submitted + 1;
    }
    *place = (staged){chunk->buffer, chunk->used, chunk->memory + chunk->used};
    chunk->used += reserved;
    return VW_OK;
}

vw_result staging_reserve(renderer *self, arena_block block, size_t bytes, uint8_t **memory)
{
    staged place;
    TRY(staging_take(self, bytes, &place));
    *memory = place.memory;
    const transfer upload = {block.page->buffer, place.buffer, block.range.offset, place.offset,
                             os_align_up(bytes, 4)};
    return ARRAY_PUSH(self->transfers, upload) ? VW_OK : VW_ERROR_MEMORY;
}

vw_result staging_add_copy(renderer *self, row_copy copy)
{
    const int32_t rows_per_task = (int32_t)(BYTES_PER_TASK / copy.row_bytes);
    for (int32_t row = 0; row < copy.rows; row += rows_per_task) {
        row_copy task = copy;
        task.to += (size_t)row * copy.row_bytes;
        task.from += row * copy.from_pitch;
        task.rows = MIN(rows_per_task, copy.rows - row);
        if (!ARRAY_PUSH(self->copies, task))
            return VW_ERROR_MEMORY;
    }
    return VW_OK;
}

static void run_copy(void *copies, size_t index, int worker)
{
    (void)worker;
    const row_copy *copy = (const row_copy *)copies + index;
    frame_copy_rows(copy->to, (ptrdiff_t)copy->row_bytes, copy->from, copy->from_pitch,
                    copy->row_bytes, copy->rows);
}

vw_result staging_run_copies(renderer *self)
{
    TRY(os_workers_run(&self->workers, self->copies.count, run_copy, self->copies.items));
    ARRAY_EACH (copy, self->copies)
        self->stats->bytes_copied += copy->row_bytes * (size_t)copy->rows;
    return VW_OK;
}

void staging_unmap(renderer *self)
{
    ARRAY_EACH (chunk, self->staging) {
        if (chunk->memory)
            GPU(self, buffer_unmap, chunk->buffer);
        chunk->memory = NULL;
        chunk->used = 0;
    }
}

static bool destroy_if_idle(renderer *self, const staging_chunk *chunk, bool at_once)
{
    if (!at_once && chunk->last_used + IDLE_SUBMISSIONS > self->finished)
        return false;
    destroy_buffer(self, chunk->buffer, chunk->bytes);
    return true;
}

void staging_trim(renderer *self, bool all)
{
    ARRAY_FILTER(chunk, self->staging, !destroy_if_idle(self, chunk, all));
}
