/* The parts of memory.h that are the same on every system. */
#include "os/log.h"
#include "os/memory.h"

#include <stdatomic.h>
#include <string.h>

char *os_copy_text(const char *text)
{
    const size_t bytes = strlen(text) + 1;
    char *copy = os_alloc(bytes);
    return copy ? memcpy(copy, text, bytes) : NULL;
}

bool os_grow_array(void *items_pointer, size_t *capacity, size_t wanted, size_t item_bytes)
{
    const size_t grown = MAX(MAX(wanted, *capacity * 2), (size_t)4);
    void *items = os_alloc(grown * item_bytes);
    if (!items)
        return false;
    void *old = NULL;
    memcpy(&old, items_pointer, sizeof old);
    if (old)
        memcpy(items, old, *capacity * item_bytes);
    os_free(old);
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

void os_remove_item(void *items, size_t *count, size_t index, size_t item_bytes)
{
    char *item = (char *)items + index * item_bytes;
    *count -= 1;
    memmove(item, item + item_bytes, (*count - index) * item_bytes);
}

static uint64_t key_at(const void *items, size_t index, size_t item_bytes)
{
    uint64_t key = 0;
    memcpy(&key, (const char *)items + index * item_bytes, sizeof key);
    return key;
}

static size_t first_not_below(const void *items, size_t count, uint64_t key, size_t item_bytes)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (key_at(items, middle, item_bytes) < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void *os_find_item(void *items, size_t count, uint64_t key, size_t item_bytes)
{
    const size_t index = first_not_below(items, count, key, item_bytes);
    const bool found = index < count && key_at(items, index, item_bytes) == key;
    return found ? (char *)items + index * item_bytes : NULL;
}

void *os_obtain_item(void *items, size_t *count, uint64_t key, size_t item_bytes)
{
    const size_t index = first_not_below(items, *count, key, item_bytes);
    char *item = (char *)items + index * item_bytes;
    if (index < *count && key_at(items, index, item_bytes) == key)
        return item;
    memmove(item + item_bytes, item, (*count - index) * item_bytes);
    memset(item, 0, item_bytes);
    *count += 1;
    return memcpy(item, &key, sizeof key);
}

uint64_t os_unique(void)
{
    static _Atomic uint64_t last;
    return atomic_fetch_add_explicit(&last, 1, memory_order_relaxed) + 1;
}

vw_result os_read_sized(void *ours, size_t our_size, const void *theirs, size_t their_size,
                        const char *name)
{
    os_write_sized(ours, our_size, theirs, theirs ? their_size : 0);
    for (size_t i = our_size; theirs && i < their_size; i++) {
        if (((const uint8_t *)theirs)[i])
            return os_fail(VW_ERROR_UNSUPPORTED, "%s sets a field that is newer than this library",
                           name);
    }
    return VW_OK;
}

void os_write_sized(void *theirs, size_t their_size, const void *ours, size_t our_size)
{
    const size_t common = MIN(their_size, our_size);
    if (common)
        memcpy(theirs, ours, common);
    memset((char *)theirs + common, 0, their_size - common);
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    hash = (hash ^ (hash >> 32)) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ (hash >> 29);
}

uint64_t os_hash(uint64_t hash, const void *bytes, size_t count)
{
    const char *next = bytes;
    uint64_t word = 0;
    hash = mix(hash, count);
    for (; count >= sizeof word; count -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = mix(hash, word);
    }
    if (!count)
        return hash;
    word = 0;
    memcpy(&word, next, count);
    return mix(hash, word);
}
