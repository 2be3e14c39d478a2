/* A picture that the library holds: a normalised description and a reference to its pixels. It does
 * not change once it is queued. */
#ifndef VIDWALL_FRAME_FRAME_H
#define VIDWALL_FRAME_FRAME_H

#include "frame/describe.h"
#include "frame/marks.h"
#include "frame/pool.h"

/* Keeps released frames for reuse, so that a steady stream allocates nothing. */
typedef struct frame_recycler frame_recycler;

typedef struct frame {
    uint64_t id;
    atomic_int references;
    vw_frame desc;
    const format_info *format;
    mark_set *marks;

    vw_buffer *buffer; /* holds the pixels, unless they are lent or in a texture */
    vw_release_fn release;
    void *user;

    uint64_t device_id; /* not zero if the pixels are on that device only: in `buffer`, */
    vw_texture texture; /* in the host's texture, */
    uint64_t link_id;   /* or in the latest picture from a shared one */

    frame_recycler *recycler;
    struct frame *next; /* in the recycler, or in a list of frames to release */
} frame;

frame_recycler *frame_recycler_create(void);

/* Frames from it stay valid. Ignores NULL. */
void frame_recycler_release(frame_recycler *recycler);

/* From a described picture, whose marks it checks and copies. `recycler` may be NULL. */
vw_result frame_create(frame_recycler *recycler, const vw_frame *desc, frame **made);

/* A copy of a checked 8-bit image, as RGBX or RGB32 with the alpha in the spare byte. */
vw_result frame_from_image(const vw_image *image, frame **made);

/* Describes such an image without copying it. */
vw_frame frame_describe_image(const vw_image *image);

/* Both take NULL. Releasing may call the host, so hold no lock. */
frame *frame_retain(frame *held);
void frame_release(frame *held);

/* Moves a queue's reference to a list, for frame_release_list() to drop once the locks are gone. */
void frame_release_later(frame *held, frame **list);
void frame_release_list(frame *list);

void frame_copy_rows(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                     size_t row_bytes, int32_t rows);

#endif
