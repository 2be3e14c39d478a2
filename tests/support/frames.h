/* Frames in guarded memory, laid out in every way that a host might, and the ways to give them. */
#ifndef VIDWALL_TEST_FRAMES_H
#define VIDWALL_TEST_FRAMES_H

#include <stdatomic.h>

#include "oracle/oracle.h"
#include "support/guard.h"
#include "support/test.h"

#define EACH_FORMAT(format)                                                                        \
    for (vw_format format = VW_FORMAT_YV12; (int)(format) <= ORACLE_FORMATS; (format)++)

/* Counted by reference, so that it can be lent. */
typedef struct test_frame {
    vw_frame desc;
    guarded memory[VW_MAX_PLANES];
    atomic_int references;
} test_frame;

typedef struct test_storage {
    bool separate; /* each plane has memory of its own */
    guard_side guard;
    bool no_lengths;
} test_storage;

typedef enum test_way {
    WAY_PUSH = 0,
    WAY_COMMIT,          /* in the planes that acquiring gave */
    WAY_COMMIT_ANYWHERE, /* with its own layout, somewhere inside a larger buffer */
    WAY_LEND,
    WAY_COUNT
} test_way;

/* Gives `desc` memory for its pitches, with no byte to spare, and random in every bit. */
test_frame *test_frame_make(vw_frame desc, test_storage storage);

/* The same, choosing the pitches, the row order and the storage at random. */
test_frame *test_frame_make_randomly_stored(vw_frame desc);

/* Random in size (up to `largest` each way), crop, orientation, pixel aspect and colour tags. */
vw_frame test_random_desc(vw_format format, int largest);
vw_format test_random_format(void);
test_way test_random_way(void);

/* Sets the samples that cover any pixel of `rect`. */
void test_frame_paint(test_frame *frame, vw_rect rect, const int codes[3]);

/* Sets every byte, padding too. */
void test_frame_fill_bytes(test_frame *frame, int byte);

/* Copies the pixels between two frames of one format and size. */
void test_copy_pixels(const vw_frame *to, const vw_frame *from);

void test_frame_give(vw_stream *stream, test_frame *frame, test_way way);

/* A vw_release_fn too. NULL is ignored. */
void test_frame_release(void *frame);

#endif
