/* A scene that the CPU draws whole goes straight into its window's memory, where it has some. A
 * software driver's swap chain would copy all of the window several times over for each draw. */
#include "render/internal.h"

#include "os/thread.h"

/* Marks that need a shader may come and go with each frame, and changing hands is costly. */
enum { DRAWS_BEFORE_RETURNING = 100 };

/* A picture that the swap chain has queued must not land on top of ours. */
#define LAST_PRESENT_LANDS (50 * VW_MILLISECOND)

void direct_close(renderer *self)
{
    self->target_stale |= self->direct.memory != NULL;
    os_window_image_destroy(self->direct.memory);
    composite_close(self, &self->direct);
    self->direct = (composite){0};
}

bool direct_takes(renderer *self, const scene *wanted)
{
    const bool suits = self->window && !self->direct_refused && !self->desc.hook &&
                       cpu_takes_all(self, wanted, GPU_FORMAT_BGRA8);
    const os_window_image *memory = self->direct.memory;
    if (suits && memory && memory->width == wanted->width && memory->height == wanted->height)
        return true;
    direct_close(self);
    if (!suits)
        self->direct_wait = DRAWS_BEFORE_RETURNING;
    if (self->direct_wait && --self->direct_wait)
        return false;
    const vw_result result =
        os_window_image_create(self->window, wanted->width, wanted->height, &self->direct.memory);
    self->direct_refused = result == VW_ERROR_UNSUPPORTED;
    if (result != VW_OK)
        return false;
    const bool presented = self->surface && self->submitted;
    target_drop_surface(self);
    if (presented)
        os_sleep_until(os_deadline(LAST_PRESENT_LANDS));
    return true;
}

static vw_result list_changes(composite *video, bool everything)
{
    video->scratch.count = 0;
    ARRAY_EACH (part, video->pieces) {
        if ((everything || part->drawn != part->wanted) && !ARRAY_PUSH(video->scratch, part->rect))
            return VW_ERROR_MEMORY;
    }
    return VW_OK;
}

vw_result direct_draw(renderer *self, scene *wanted)
{
    composite *video = &self->direct;
    video->format = GPU_FORMAT_BGRA8;
    video->background = wanted->background;
    video->has_quads = true;
    bool differs = false;
    self->target_stale |= wanted->redraw;
    TRY(composite_compare(video, wanted, &differs));
    if (!differs && !self->target_stale)
        return VW_OK;

    vw_result result = composite_plan(self, video, wanted);
    if (result == VW_OK)
        result = list_changes(video, self->target_stale);
    TRY(cpu_end_plan(self, result));
    composite_commit(self, video, wanted);
    self->stats->draws++;
    result = os_window_image_present(video->memory, video->scratch.items, video->scratch.count);
    self->target_stale = result != VW_OK;
    return result;
}
