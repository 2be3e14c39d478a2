/* A checked, unchanging copy of a caller's marks, with their defaults filled in. */
#ifndef VIDWALL_FRAME_MARKS_H
#define VIDWALL_FRAME_MARKS_H

#include <stdatomic.h>
#include <vidwall/mark.h>

/* No coordinate or length that a caller gives may be larger than this. */
#define COORDINATE_LIMIT 1e6

typedef struct mark_set {
    atomic_int references;
    int32_t count;
    size_t bytes;    /* of the allocation */
    vw_mark marks[]; /* their points and labels follow in the same allocation */
} mark_set;

/* Gives NULL for no marks, and after a failure. `*set` starts as NULL or as a reference to give up,
 * whose memory is used again if it can be. `name` is the array's, for messages. */
vw_result marks_copy(const char *name, const vw_mark *marks, int32_t count, mark_set **set);

/* Both take NULL. */
mark_set *marks_retain(mark_set *set);
void marks_release(mark_set *set);

/* Fails unless the area is finite, within COORDINATE_LIMIT, and of no negative size. */
vw_result check_area(const char *name, vw_area area);
vw_result check_point(const char *name, vw_point point);

static inline bool color_is_unset(vw_color color)
{
    return !color.r && !color.g && !color.b && !color.a;
}

#endif
