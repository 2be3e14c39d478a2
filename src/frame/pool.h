/* Frame memory. It comes in pages of a few equal buffers, because a GPU can import a page once and
 * then read every frame that passes through it. */
#ifndef VIDWALL_FRAME_POOL_H
#define VIDWALL_FRAME_POOL_H

#include "os/memory.h"
#include "os/thread.h"

#include <stdatomic.h>
#include <vidwall/stream.h>

enum { POOL_MAX_BUFFERS_PER_PAGE = 4 };

typedef struct pool_page pool_page;

struct vw_buffer {
    atomic_int references; /* zero while it is free */
    pool_page *page;
    uint8_t *memory;
    size_t bytes;
};

struct pool_page {
    uint64_t id;
    atomic_int references; /* the pool's, one for each buffer in use, and one for each import */
    atomic_bool retired;   /* no new frame will come in it, so imports should let go */
    uint8_t *memory;
    size_t bytes;
    uint64_t last_used; /* in acquisitions */
    /* Not zero for a page of one buffer on that device, whose `memory` is only for addresses. */
    uint64_t device_id;
    atomic_bool device_lost;
    int buffer_count;
    vw_buffer buffers[POOL_MAX_BUFFERS_PER_PAGE];
};

/* Zeroed is empty. Any thread may use it. */
typedef struct buffer_pool {
    os_mutex lock;
    ARRAY(pool_page *) pages;
    uint64_t acquisitions;
} buffer_pool;

vw_result pool_acquire(buffer_pool *pool, size_t bytes, vw_buffer **buffer);
uint64_t pool_bytes(buffer_pool *pool);

/* Buffers that are in use stay valid. */
void pool_empty(buffer_pool *pool);

/* Belongs to no pool, and is retired with its last reference. */
vw_buffer *pool_create_device_buffer(uint64_t device_id, size_t bytes);

void pool_retain_buffer(vw_buffer *buffer);
void pool_retain_page(pool_page *page);
void pool_release_page(pool_page *page);

#endif
