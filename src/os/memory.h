/* Every allocation of the library goes through here, so that tests can count and fail them. */
#ifndef VIDWALL_OS_MEMORY_H
#define VIDWALL_OS_MEMORY_H

#include <vidwall/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* Of the address and size of what os_alloc_pages() gives. */
enum { OS_PAGE_BYTES = 64 * 1024 };

/* Zeroed. These return NULL, with the error set, when there is no memory. */
void *os_alloc(size_t bytes);
char *os_copy_text(const char *text);
void os_free(void *memory);

/* Zeroed memory straight from the system, fit for a GPU to import. */
void *os_alloc_pages(size_t bytes);
void os_free_pages(void *memory, size_t bytes);

static inline size_t os_align_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/* A growing array. Zeroed is empty; emptying it keeps its memory, so steady use allocates nothing.
 */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* These two give false, with the error set, when there is no memory. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) <= (array).capacity || os_grow_array(&(array).items, &(array).capacity, (wanted),    \
                                                   sizeof(__typeof__(*(array).items))))
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array).count + 1) &&                                                    \
     ((array).items[(array).count++] = (__VA_ARGS__), true))

/* Keeps the order. */
#define ARRAY_REMOVE(array, index)                                                                 \
    os_remove_item((array).items, &(array).count, (index), sizeof(__typeof__(*(array).items)))
#define ARRAY_FREE(array)                                                                          \
    (os_free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)
#define ARRAY_EACH(item, array)                                                                    \
    for (__typeof__ (&*(array).items)(item) = (array).items;                                       \
         (item) && (item) < (array).items + (array).count; (item)++)

/* For arrays sorted by a uint64_t at the start of each item. Finding gives NULL if the key is
 * absent; obtaining adds a zeroed item then, and gives NULL only when there is no memory. */
#define ARRAY_FIND(array, key)                                                                     \
    ((__typeof__(&*(array).items))os_find_item((array).items, (array).count, (key),                \
                                               sizeof(*(array).items)))
#define ARRAY_OBTAIN(array, key)                                                                   \
    (ARRAY_RESERVE(array, (array).count + 1)                                                       \
         ? (__typeof__(&*(array).items))os_obtain_item((array).items, &(array).count, (key),       \
                                                       sizeof(*(array).items))                     \
         : NULL)

/* Keeps, in order, the items for which `keep` is true; it is evaluated once for each `item`. */
#define ARRAY_FILTER(item, array, keep)                                                            \
    do {                                                                                           \
        size_t kept = 0;                                                                           \
        ARRAY_EACH (item, array) {                                                                 \
            if (keep)                                                                              \
                (array).items[kept++] = *(item);                                                   \
        }                                                                                          \
        (array).count = kept;                                                                      \
    } while (0)

void *os_find_item(void *items, size_t count, uint64_t key, size_t item_bytes);
void *os_obtain_item(void *items, size_t *count, uint64_t key, size_t item_bytes);
bool os_grow_array(void *items_pointer, size_t *capacity, size_t wanted, size_t item_bytes);
void os_remove_item(void *items, size_t *count, size_t index, size_t item_bytes);

/* Takes a caller's struct of any version into ours. Fields that it lacks are zero; NULL is all
 * zero. Fails if the caller set a field that this version does not know. */
vw_result os_read_sized(void *ours, size_t our_size, const void *theirs, size_t their_size,
                        const char *name);

/* The other way: fields that we lack come out zero. */
void os_write_sized(void *theirs, size_t their_size, const void *ours, size_t our_size);

/* A number that the process has not given out before. Never zero. */
uint64_t os_unique(void);

/* Continues a 64-bit hash, for telling whether something has changed. Start from zero. */
uint64_t os_hash(uint64_t hash, const void *bytes, size_t count);

#endif
