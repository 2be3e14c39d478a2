#include "render/internal.h"

#include <string.h>

/* Every API takes at least 65,535 work groups a side. */
enum { MAX_GROUPS_IN_LINE = 32768 };

vw_result plan_begin(renderer *self)
{
    self->steps.count = self->copies.count = self->transfers.count = 0;
    const uint64_t next = self->submitted + 1;
    TRY(collect_garbage(self, next > GPU_IN_FLIGHT ? next - GPU_IN_FLIGHT : 0));
    arena_trim(self, false);
    staging_trim(self, false);
    return VW_OK;
}

vw_result plan_add(renderer *self, const step *added, size_t *index)
{
    gpu_pipeline *pipeline = NULL;
    if (added->kind == STEP_PASS)
        TRY(pipelines_get(self, added->shader, added->target->format, &pipeline));
    if (!ARRAY_RESERVE(self->steps, self->steps.count + 1))
        return VW_ERROR_MEMORY;
    if (index)
        *index = self->steps.count;
    planned_step *planned = &self->steps.items[self->steps.count++];
    planned->step = *added;
    planned->pipeline = pipeline;
    planned->groups = 0;
    planned->rows.count = 0;
    return VW_OK;
}

/* A pass that reads no buffer, or no image, does not mind which one is bound. */
static bool can_join(const step *earlier, const step *added)
{
    return earlier->kind == STEP_PASS && earlier->shader == added->shader &&
           earlier->target == added->target &&
           (!earlier->buffers[0] || !added->buffers[0] ||
            earlier->buffers[0] == added->buffers[0]) &&
           (!earlier->images[0].image || !added->images[0].image ||
            earlier->images[0].image == added->images[0].image);
}

vw_result plan_join(renderer *self, const step *added, size_t look_back, size_t *index)
{
    for (size_t i = self->steps.count; i-- > 0 && look_back-- > 0;) {
        step *earlier = &self->steps.items[i].step;
        if (!can_join(earlier, added))
            continue;
        if (added->buffers[0])
            earlier->buffers[0] = added->buffers[0];
        if (added->images[0].image)
            earlier->images[0] = added->images[0];
        *index = i;
        return VW_OK;
    }
    return plan_add(self, added, index);
}

vw_result plan_add_jobs(renderer *self, size_t index, const table_row *job, const vw_rect *rects,
                        size_t count)
{
    planned_step *planned = &self->steps.items[index];
    const uint32_t rows = shader_job_rows(planned->step.shader);
    const bool computes = shader_computes(self, planned->step.shader);
    const uint32_t block_height =
        planned->step.shader == SHADER_TILE_ENLARGE ? ENLARGING_BLOCK_HEIGHT : BLOCK_HEIGHT;
    if (!ARRAY_RESERVE(planned->rows, planned->rows.count + rows * count))
        return VW_ERROR_MEMORY;
    for (const vw_rect *rect = rects; rect < rects + count; rect++) {
        table_row *added =
            memcpy(planned->rows.items + planned->rows.count, job, rows * sizeof *job);
        planned->rows.count += rows;
        added[JOB_RECT].rect = *rect;
        if (!computes)
            continue;
        const uint32_t in_line = (uint32_t)(rect->width + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
        added[JOB_PLACE].words[0] = planned->groups;
        added[JOB_PLACE].words[1] = in_line;
        planned->groups += in_line * (((uint32_t)rect->height + block_height - 1) / block_height);
    }
    return VW_OK;
}

static vw_result stage_table(renderer *self, arena_block *table)
{
    size_t bytes = 0;
    ARRAY_EACH (planned, self->steps)
        bytes += planned->rows.count * sizeof(table_row);
    if (!bytes)
        return VW_OK;
    TRY(arena_allocate(self, bytes, table));
    uint8_t *next = NULL;
    TRY(staging_reserve(self, *table, bytes, &next));
    ARRAY_EACH (planned, self->steps) {
        bytes = planned->rows.count * sizeof(table_row);
        if (bytes)
            memcpy(next, planned->rows.items, bytes);
        next += bytes;
    }
    return VW_OK;
}

static void record_pass(renderer *self, const planned_step *planned, gpu_buffer *table,
                        uint32_t first_row, bool disjoint)
{
    const step *pass = &planned->step;
    const uint32_t job_rows = shader_job_rows(pass->shader);
    const uint32_t jobs = (uint32_t)planned->rows.count / job_rows;
    const uint32_t lines = planned->groups / MAX_GROUPS_IN_LINE + 1;
    const uint32_t in_line = (planned->groups + lines - 1) / lines;
    const gpu_pass recorded = {
        .pipeline = planned->pipeline,
        .target = pass->target,
        .buffers = {table, pass->buffers[0], pass->buffers[1], pass->buffers[2]},
        .images = {pass->images[0], pass->images[1], pass->images[2]},
        .constants = {first_row, job_rows, jobs, in_line, (uint32_t)pass->target->width,
                      (uint32_t)pass->target->height},
        .groups_x = in_line,
        .groups_y = lines,
        .instances = jobs,
        .disjoint = disjoint,
    };
    GPU(self, run, &recorded);
}

static void record_other(renderer *self, const step *other, vw_time time)
{
    if (other->kind == STEP_COPY) {
        GPU(self, copy_image, other->target, other->images[0].image);
    } else if (other->kind == STEP_WRITE) {
        GPU(self, write_image, other->target, other->rect, other->buffers[0], other->offset,
            other->pitch);
    } else if (other->kind == STEP_CLEAR) {
        const vw_color color = other->color;
        const float channels[4] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                                   (float)color.a / 255};
        GPU(self, clear_image, other->target, channels);
    } else {
        vw_hook_info info = {.stage = other->stage,
                             .backend = self->device->api->id,
                             .device = self->device->caps.native,
                             .time = time};
        GPU(self, run_hook, other->target, &info, other->hook, other->user);
    }
}

static vw_result submit(renderer *self, arena_block table, vw_time time)
{
    const gpu_backend *api = self->device->api;
    if (api->begin(self->device) != VW_OK)
        return VW_ERROR_DEVICE_LOST;
    ARRAY_EACH (upload, self->transfers) {
        GPU(self, upload, upload->to, upload->to_offset, upload->from, upload->from_offset,
            upload->bytes);
        self->stats->bytes_uploaded += upload->bytes;
    }
    uint32_t row = (uint32_t)(table.range.offset / sizeof(table_row));
    const gpu_image *just_computed = NULL;
    ARRAY_EACH (planned, self->steps) {
        const step *next = &planned->step;
        if (next->kind != STEP_PASS) {
            record_other(self, next, time);
            just_computed = NULL;
        } else if (planned->rows.count && table.page) {
            const bool follows = just_computed && next->target == just_computed;
            record_pass(self, planned, table.page->buffer, row,
                        planned->groups && follows && !next->images[0].image);
            row += (uint32_t)planned->rows.count;
            just_computed = planned->groups ? next->target : NULL;
        }
    }
    self->submitted++;
    /* Whatever the cause, nobody knows what the device holds after a failed submission. */
    return api->submit(self->device) == VW_OK ? VW_OK : VW_ERROR_DEVICE_LOST;
}

vw_result plan_end(renderer *self, vw_result result, vw_time time)
{
    arena_block table = {0};
    if (result == VW_OK)
        result = stage_table(self, &table);
    if (result == VW_OK)
        result = staging_run_copies(self);
    result = cpu_end_plan(self, result);
    staging_unmap(self);
    if (result == VW_OK)
        result = submit(self, table, time);
    if (table.page)
        discard(self, (garbage){.block = table});
    residency_end_plan(self, result == VW_OK);
    /* What was waiting for a submission that never came waits for nothing. */
    ARRAY_EACH (item, self->garbage)
        item->after = MIN(item->after, self->submitted);
    ARRAY_EACH (chunk, self->staging)
        chunk->last_used = MIN(chunk->last_used, self->submitted);
    return result;
}

void plan_close(renderer *self)
{
    for (size_t i = 0; i < self->steps.capacity; i++)
        ARRAY_FREE(self->steps.items[i].rows);
    ARRAY_FREE(self->steps);
    ARRAY_FREE(self->copies);
    ARRAY_FREE(self->transfers);
}
