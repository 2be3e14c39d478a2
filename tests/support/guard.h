/* Memory between two pages that fault when touched. Unlike a sanitizer's red zones, they also catch
 * drivers and generated code, and work on Windows. */
#ifndef VIDWALL_TEST_GUARD_H
#define VIDWALL_TEST_GUARD_H

#include <vidwall/base.h>

typedef enum guard_side {
    GUARD_AFTER = 0, /* the byte after the last one faults */
    GUARD_BEFORE     /* the byte before the first one does */
} guard_side;

typedef struct guarded {
    uint8_t *bytes; /* zeroed */
    size_t count;
    uint8_t *mapping;
    size_t mapping_bytes;
} guarded;

guarded guarded_alloc(size_t count, guard_side side);

/* Makes writing fault too. */
void guarded_freeze(const guarded *memory);

/* A zeroed one is ignored. Any thread. */
void guarded_free(guarded *memory);

#endif
