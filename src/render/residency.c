#include "render/internal.h"

enum { SPAN_ALIGNMENT = 64 };

void residency_keep(renderer *self, const frame *kept)
{
    resident *entry = kept ? ARRAY_FIND(self->residents, kept->id) : NULL;
    if (entry)
        entry->in_scene = true;
}

vw_result residency_want(renderer *self, frame *wanted, row_span rows)
{
    if (!wanted)
        return VW_OK;
    resident *entry = ARRAY_OBTAIN(self->residents, wanted->id);
    if (!entry)
        return VW_ERROR_MEMORY;
    if (entry->frame)
        rows = (row_span){MIN(rows.first, entry->wanted.first), MAX(rows.end, entry->wanted.end)};
    entry->frame = wanted;
    entry->wanted = rows;
    entry->in_scene = true;
    return VW_OK;
}

static void empty(renderer *self, resident *entry)
{
    if (entry->block.page)
        discard(self, (garbage){.block = entry->block});
    give_back_image(self, entry->image);
    entry->block = (arena_block){0};
    entry->buffer = NULL;
    entry->image = NULL;
    entry->held = (row_span){0};
}

static bool survives(renderer *self, resident *entry, bool needed)
{
    if (!needed)
        empty(self, entry);
    entry->for_target = needed;
    return needed;
}

void residency_evict(renderer *self)
{
    ARRAY_FILTER(entry, self->residents, survives(self, entry, entry->in_scene));
}

void residency_evict_newcomers(renderer *self)
{
    ARRAY_FILTER(entry, self->residents, survives(self, entry, entry->for_target));
}

/* Gives NULL where the frame's memory cannot be imported. */
static vw_result imported_buffer(renderer *self, const frame *wanted, gpu_buffer **buffer)
{
    const size_t alignment = self->device->caps.import_alignment;
    *buffer = NULL;
    if (!wanted->buffer || !alignment || alignment > OS_PAGE_BYTES ||
        (self->desc.restrictions & VW_RESTRICT_NO_IMPORT))
        return VW_OK;
    pool_page *page = wanted->buffer->page;
    import *entry = ARRAY_OBTAIN(self->imports, page->id);
    if (!entry)
        return VW_ERROR_MEMORY;
    if (!entry->page) {
        entry->page = page;
        pool_retain_page(page);
        /* A refusal is remembered, and that page's frames are copied. */
        if (GPU(self, buffer_create, GPU_BUFFER_IMPORTED, page->bytes, page->memory,
                &entry->buffer) == VW_ERROR_DEVICE_LOST)
            return VW_ERROR_DEVICE_LOST;
    }
    *buffer = entry->buffer;
    return VW_OK;
}

static bool release_if_retired(renderer *self, const import *entry, bool anyway)
{
    if (!anyway && !atomic_load(&entry->page->retired))
        return false;
    atomic_store(&entry->page->device_lost, entry->page->device_id != 0);
    discard(self, (garbage){.buffer = entry->buffer, .page = entry->page});
    return true;
}

void residency_release_imports(renderer *self, bool all)
{
    ARRAY_FILTER(entry, self->imports, !release_if_retired(self, entry, all));
}

/* The GPU reads the frame's own memory, which must not be reused until it has. */
static vw_result hold_for_plan(renderer *self, frame *read)
{
    TRY(discard_after_plan(self, (garbage){.frame = read}));
    frame_retain(read);
    return VW_OK;
}

static row_span plane_rows(const resident *entry, int plane)
{
    const row_span rows = entry->wanted;
    return entry->frame->format->planes[plane].half_height
               ? (row_span){rows.first / 2, (rows.end + 1) / 2}
               : rows;
}

static uint32_t offset_in_page(const frame *held, const void *pointer)
{
    return (uint32_t)((const uint8_t *)pointer - held->buffer->page->memory);
}

static vw_result read_in_place(renderer *self, resident *entry, gpu_buffer *imported)
{
    const frame *wanted = entry->frame;
    for (int plane = 0; plane < format_plane_count(wanted->format); plane++) {
        entry->addresses[plane] = offset_in_page(wanted, wanted->desc.planes[plane]);
        entry->pitches[plane] = wanted->desc.pitches[plane];
    }
    entry->buffer = imported;
    return hold_for_plan(self, entry->frame);
}

/* The bytes cross the bus as they lie, pitch and all; planes that nearly touch go in one copy. */
static vw_result upload_imported(renderer *self, resident *entry, gpu_buffer *imported)
{
    const frame *wanted = entry->frame;
    transfer spans[VW_MAX_PLANES];
    size_t count = 0;
    size_t total = 0;
    for (int plane = 0; plane < format_plane_count(wanted->format); plane++) {
        const row_span rows = plane_rows(entry, plane);
        size_t bytes = 0;
        const size_t start = offset_in_page(
            wanted, describe_span(&wanted->desc, plane, rows.first, rows.end - rows.first, &bytes));
        const transfer *last = count ? &spans[count - 1] : NULL;
        if (!last || start < last->from_offset ||
            start > last->from_offset + last->bytes + bytes / 16 + FRAME_SLACK)
            spans[count++] = (transfer){.from = imported,
                                        .to_offset = total,
                                        .from_offset = start - start % SPAN_ALIGNMENT};
        transfer *span = &spans[count - 1];
        span->bytes =
            MAX(span->bytes, os_align_up(start + bytes - span->from_offset, SPAN_ALIGNMENT));
        total = span->to_offset + span->bytes;
        entry->addresses[plane] = offset_in_page(wanted, wanted->desc.planes[plane]) +
                                  (uint32_t)(span->to_offset - span->from_offset);
        entry->pitches[plane] = wanted->desc.pitches[plane];
    }
    TRY(arena_allocate(self, total + FRAME_SLACK, &entry->block));
    TRY(hold_for_plan(self, entry->frame));
    for (size_t i = 0; i < count; i++) {
        spans[i].to = entry->block.page->buffer;
        spans[i].to_offset += entry->block.range.offset;
        if (!ARRAY_PUSH(self->transfers, spans[i]))
            return VW_ERROR_MEMORY;
    }
    return VW_OK;
}

static vw_result upload_copied(renderer *self, resident *entry)
{
    const frame *wanted = entry->frame;
    const int count = format_plane_count(wanted->format);
    size_t offsets[VW_MAX_PLANES] = {0};
    size_t total = 0;
    for (int plane = 0; plane < count; plane++) {
        const row_span rows = plane_rows(entry, plane);
        const int32_t pitch = format_row_bytes(wanted->format, plane, wanted->desc.width);
        offsets[plane] = os_align_up(total, SPAN_ALIGNMENT);
        total = offsets[plane] + (size_t)pitch * (size_t)(rows.end - rows.first);
        entry->addresses[plane] = (uint32_t)offsets[plane] - (uint32_t)(rows.first * pitch);
        entry->pitches[plane] = pitch;
    }
    uint8_t *memory = NULL;
    TRY(arena_allocate(self, total + FRAME_SLACK, &entry->block));
    TRY(staging_reserve(self, entry->block, total, &memory));
    for (int plane = 0; plane < count; plane++) {
        const row_span rows = plane_rows(entry, plane);
        const ptrdiff_t pitch = wanted->desc.pitches[plane];
        const uint8_t *first = (const uint8_t *)wanted->desc.planes[plane] + rows.first * pitch;
        TRY(staging_add_copy(self,
                             (row_copy){memory + offsets[plane], first, pitch,
                                        (size_t)entry->pitches[plane], rows.end - rows.first}));
    }
    return VW_OK;
}

static gpu_format texture_format(vw_format format)
{
    switch (format) {
    case VW_FORMAT_NV12:
        return GPU_FORMAT_NV12;
    case VW_FORMAT_P010:
        return GPU_FORMAT_P010;
    case VW_FORMAT_RGB32:
        return GPU_FORMAT_BGRA8;
    default:
        return GPU_FORMAT_RGBA8;
    }
}

/* Copied, because a decoder's texture array may not be sampled. */
static vw_result copy_texture(renderer *self, resident *entry)
{
    const vw_texture *texture = &entry->frame->texture;
    const gpu_format format = texture_format(entry->frame->desc.format);
    TRY(take_image(
        self,
        (gpu_image_desc){.width = texture->width, .height = texture->height, .format = format},
        &entry->image));
    gpu_image *wrapped = NULL;
    TRY(GPU(self, image_wrap, texture, format, false, &wrapped));
    const vw_result result =
        discard_after_plan(self, (garbage){.image = wrapped, .frame = entry->frame});
    if (result != VW_OK) {
        GPU(self, image_destroy, wrapped);
        return result;
    }
    frame_retain(entry->frame);
    entry->held = (row_span){0, entry->frame->desc.height};
    return plan_add(
        self, &(step){.kind = STEP_COPY, .target = entry->image, .images = {{wrapped, 0}}}, NULL);
}

static vw_result bring(renderer *self, resident *entry)
{
    const frame *wanted = entry->frame;
    if (wanted->device_id && wanted->device_id != self->device_id)
        return os_fail(VW_ERROR_UNSUPPORTED, "the frame is a texture on another device");
    if (wanted->link_id) {
        const shared_link *link = ARRAY_FIND(self->links, wanted->link_id);
        entry->image = link ? link->copy : NULL;
        return link ? VW_OK : os_fail(VW_ERROR_STATE, "the frame's shared texture is closed");
    }
    if (wanted->device_id && wanted->buffer) {
        const import *own = ARRAY_FIND(self->imports, wanted->buffer->page->id);
        return own ? read_in_place(self, entry, own->buffer)
                   : os_fail(VW_ERROR_STATE, "the frame's buffer is gone");
    }
    if (wanted->device_id)
        return copy_texture(self, entry);

    gpu_buffer *imported = NULL;
    TRY(imported_buffer(self, wanted, &imported));
    /* Nothing counts as held then, so each plan that reads the frame holds it anew. */
    if (imported && self->device->caps.unified_memory &&
        !(self->desc.restrictions & VW_RESTRICT_NO_IN_PLACE))
        return read_in_place(self, entry, imported);

    TRY(imported ? upload_imported(self, entry, imported) : upload_copied(self, entry));
    entry->buffer = entry->block.page->buffer;
    entry->held = entry->wanted;
    for (int plane = 0; plane < VW_MAX_PLANES; plane++)
        entry->addresses[plane] += (uint32_t)entry->block.range.offset;
    return VW_OK;
}

vw_result residency_plan(renderer *self)
{
    ARRAY_EACH (entry, self->residents) {
        if (!entry->frame ||
            (entry->wanted.first >= entry->held.first && entry->wanted.end <= entry->held.end))
            continue;
        empty(self, entry);
        const size_t transfers = self->transfers.count;
        entry->planned = true;
        entry->result = bring(self, entry);
        if (entry->result == VW_ERROR_DEVICE_LOST)
            return entry->result;
        if (entry->result != VW_OK) {
            self->transfers.count = transfers;
            empty(self, entry);
        }
    }
    return VW_OK;
}

vw_result residency_find(renderer *self, const frame *wanted, const resident **found)
{
    *found = ARRAY_FIND(self->residents, wanted->id);
    return *found ? (*found)->result
                  : os_fail(VW_ERROR_STATE, "a frame is drawn that was not asked for");
}

void residency_end_plan(renderer *self, bool submitted)
{
    ARRAY_EACH (entry, self->residents) {
        if (entry->planned && !submitted)
            empty(self, entry);
        entry->frame = NULL;
        entry->planned = entry->in_scene = false;
    }
}
