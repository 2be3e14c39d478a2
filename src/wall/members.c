/* The streams that a wall keeps moving. */
#include "wall/internal.h"

vw_result members_use(vw_wall *wall, vw_stream *stream)
{
    if (!stream)
        return VW_OK;
    member *entry = ARRAY_FIND(wall->members, stream->id);
    if (!entry) {
        if (wall->members.count >= VW_MAX_STREAMS)
            return os_fail(VW_ERROR_LIMIT, "the wall has reached its limit of %d streams",
                           VW_MAX_STREAMS);
        if (!ARRAY_RESERVE(wall->members, wall->members.count + 1))
            return VW_ERROR_MEMORY;
        TRY(stream_attach(stream, &wall->waker));
        entry =
            os_obtain_item(wall->members.items, &wall->members.count, stream->id, sizeof *entry);
        entry->stream = stream;
        /* It may have been destroyed just before it could tell this wall. */
        if (atomic_load(&stream->destroyed))
            atomic_store(&wall->waker.stream_destroyed, true);
    }
    entry->uses++;
    return VW_OK;
}

void members_drop_use(vw_wall *wall, const vw_stream *stream)
{
    member *entry = stream ? ARRAY_FIND(wall->members, stream->id) : NULL;
    if (!entry || --entry->uses)
        return;
    stream_detach(entry->stream, &wall->waker);
    ARRAY_REMOVE(wall->members, (size_t)(entry - wall->members.items));
}

void members_keep(vw_wall *wall, const vw_stream *stream)
{
    member *entry = ARRAY_FIND(wall->members, stream->id);
    if (entry && !entry->kept) {
        entry->kept = true;
        entry->uses++;
    }
}

static bool forget_if_destroyed(vw_wall *wall, const member *entry)
{
    if (!atomic_load(&entry->stream->destroyed))
        return false;
    tiles_remove_showing(wall, entry->stream);
    stream_detach(entry->stream, &wall->waker);
    return true;
}

void members_sweep(vw_wall *wall)
{
    ARRAY_FILTER(entry, wall->members, !forget_if_destroyed(wall, entry));
    wall->changed = true;
}

static vw_result join(vw_wall *wall, vw_stream *stream, bool with_tile)
{
    TRY(members_use(wall, stream));
    const vw_result result =
        with_tile ? tiles_add(wall, &(vw_tile_desc){.stream = stream}, &stream->tile) : VW_OK;
    member *entry = ARRAY_FIND(wall->members, stream->id);
    if (result == VW_OK && entry)
        entry->home = entry->kept = true;
    else
        members_drop_use(wall, stream);
    return result;
}

vw_result vw_stream_create_sized(vw_wall *wall, const vw_stream_desc *desc, size_t desc_size,
                                 vw_stream **stream)
{
    REQUIRE_POINTER(wall);
    REQUIRE_POINTER(stream);
    vw_stream_desc ours;
    TRY(os_read_sized(&ours, sizeof ours, desc, desc_size, "desc"));
    vw_stream *made = NULL;
    TRY(stream_create(&ours, &made));
    wall_lock(wall);
    const vw_result result = wall_unlock_changed(wall, join(wall, made, !ours.no_tile));
    if (result == VW_OK)
        *stream = made;
    else
        stream_release(made);
    return result;
}

static const char *failure_text(vw_result error)
{
    switch (error) {
    case VW_ERROR_MEMORY:
        return "there is not enough memory to draw the stream's frame";
    case VW_ERROR_LIMIT:
        return "the stream's frame is too large for the device";
    default:
        return "the stream's frame is a texture that this wall's device cannot read";
    }
}

/* What there is no memory to tell now is told in a later draw. */
static void tell_news(vw_wall *wall, member *entry)
{
    const bool stale = entry->status.stale;
    if (stale != entry->told_stale &&
        events_add(wall, (vw_event){.kind = stale ? VW_EVENT_STREAM_STALE : VW_EVENT_STREAM_RESUMED,
                                    .stream = entry->stream}))
        entry->told_stale = stale;
    if (entry->untold_error != VW_OK &&
        events_add(wall, (vw_event){.kind = VW_EVENT_STREAM_FAILED,
                                    .result = entry->untold_error,
                                    .message = failure_text(entry->untold_error),
                                    .stream = entry->stream}))
        entry->untold_error = VW_OK;
}

void members_advance(vw_wall *wall, frame **released)
{
    ARRAY_EACH (entry, wall->members) {
        /* A snapshot before the first draw is at no time that the host knows. */
        const bool preview = !wall->drawn && clock_awaits_draw(entry->stream->clock);
        /* Two walls with different refreshes would fight over the cadence, so one sets it. */
        const stream_status status =
            stream_advance(entry->stream, wall->time, entry->home ? wall->period : 0, released);
        if (preview)
            clock_await_draw(entry->stream->clock);
        wall->changed |= entry->visible && status.version != entry->status.version;
        entry->status = status;
        tell_news(wall, entry);
        draw_again_by(wall, status.next_change);
    }
}

static void report_member(vw_wall *wall, member *entry)
{
    if (entry->new_error != entry->error) {
        stream_set_error(entry->stream, entry->new_error);
        if (entry->new_error != VW_OK)
            entry->untold_error = entry->new_error;
        tell_news(wall, entry);
    }
    entry->error = entry->new_error;
    entry->new_error = VW_OK;

    const frame *shown = entry->view ? wall->views.items[entry->view - 1].frame : NULL;
    if (!wall->desc.report_frames || !shown || entry->error != VW_OK ||
        shown->id == entry->presented_id)
        return;
    entry->presented_id = shown->id;
    /* This one is no news later. */
    events_add(wall, (vw_event){.kind = VW_EVENT_FRAME_PRESENTED,
                                .stream = entry->stream,
                                .pts = shown->desc.pts});
}

void members_report(vw_wall *wall)
{
    ARRAY_EACH (picture, wall->scene.pictures) {
        member *entry = picture->result != VW_OK ? ARRAY_FIND(wall->members, picture->owner) : NULL;
        if (entry)
            entry->new_error = picture->result;
        wall->unfinished |= picture->result != VW_OK;
    }
    ARRAY_EACH (entry, wall->members)
        report_member(wall, entry);
}
