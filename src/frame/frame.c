#include "frame/frame.h"

#include "os/log.h"

struct frame_recycler {
    atomic_int references; /* the owner's, and one for each frame in use */
    os_mutex lock;
    frame *spare; /* each keeps its marks, for their memory */
};

frame_recycler *frame_recycler_create(void)
{
    frame_recycler *recycler = os_alloc(sizeof *recycler);
    if (recycler)
        atomic_init(&recycler->references, 1);
    return recycler;
}

static void free_frame(frame *unused)
{
    marks_release(unused->marks);
    os_free(unused);
}

void frame_recycler_release(frame_recycler *recycler)
{
    if (!recycler || atomic_fetch_sub(&recycler->references, 1) != 1)
        return;
    while (recycler->spare) {
        frame *spare = recycler->spare;
        recycler->spare = spare->next;
        free_frame(spare);
    }
    os_free(recycler);
}

static frame *take_spare(frame_recycler *recycler)
{
    os_lock(&recycler->lock);
    frame *spare = recycler->spare;
    if (spare)
        recycler->spare = spare->next;
    os_unlock(&recycler->lock);
    return spare;
}

vw_result frame_create(frame_recycler *recycler, const vw_frame *desc, frame **made)
{
    frame *fresh = recycler ? take_spare(recycler) : NULL;
    if (!fresh)
        fresh = os_alloc(sizeof *fresh);
    if (!fresh)
        return VW_ERROR_MEMORY;
    mark_set *marks = fresh->marks;
    const vw_result result = marks_copy("frame.marks", desc->marks, desc->mark_count, &marks);
    if (result != VW_OK) {
        os_free(fresh);
        return result;
    }
    if (recycler)
        atomic_fetch_add(&recycler->references, 1);
    *fresh = (frame){.id = os_unique(),
                     .references = 1,
                     .desc = *desc,
                     .format = format_get(desc->format),
                     .marks = marks,
                     .recycler = recycler};
    fresh->desc.marks = NULL;
    fresh->desc.mark_count = 0;
    *made = fresh;
    return VW_OK;
}

vw_frame frame_describe_image(const vw_image *image)
{
    return (vw_frame){
        .format = image->pixels == VW_PIXELS_BGRA ? VW_FORMAT_RGB32 : VW_FORMAT_RGBX,
        .width = image->width,
        .height = image->height,
        .planes = {image->data},
        .pitches = {image->pitch},
    };
}

vw_result frame_from_image(const vw_image *image, frame **made)
{
    vw_frame desc = frame_describe_image(image);
    TRY(describe_picture(&desc));
    const size_t row_bytes = (size_t)image->width * 4;
    desc.pitches[0] = (int32_t)row_bytes;
    desc.planes[0] = os_alloc(row_bytes * (size_t)image->height);
    const vw_result result = desc.planes[0] ? frame_create(NULL, &desc, made) : VW_ERROR_MEMORY;
    if (result != VW_OK) {
        os_free(desc.planes[0]);
        return result;
    }
    frame_copy_rows(desc.planes[0], desc.pitches[0], image->data, image->pitch, row_bytes,
                    image->height);
    (*made)->release = os_free;
    (*made)->user = desc.planes[0];
    return VW_OK;
}

frame *frame_retain(frame *held)
{
    if (held)
        atomic_fetch_add(&held->references, 1);
    return held;
}

void frame_release(frame *held)
{
    if (!held || atomic_fetch_sub(&held->references, 1) != 1)
        return;
    if (held->release)
        held->release(held->user);
    vw_buffer_release(held->buffer);

    frame_recycler *recycler = held->recycler;
    if (!recycler) {
        free_frame(held);
        return;
    }
    os_lock(&recycler->lock);
    held->next = recycler->spare;
    recycler->spare = held;
    os_unlock(&recycler->lock);
    frame_recycler_release(recycler);
}

void frame_release_later(frame *held, frame **list)
{
    if (!held)
        return;
    held->next = *list;
    *list = held;
}

void frame_release_list(frame *list)
{
    /* Oldest first, as a host that lends from a ring expects. */
    frame *oldest = NULL;
    while (list) {
        frame *next = list->next;
        frame_release_later(list, &oldest);
        list = next;
    }
    while (oldest) {
        frame *next = oldest->next;
        frame_release(oldest);
        oldest = next;
    }
}
