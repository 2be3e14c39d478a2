/* The one copy that a pushed or lent frame gets. */
#include "frame/frame.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>

enum { CACHE_LINE = 64, LANES = 4, LARGE_BYTES = 256 << 10 };

/* A GPU reads the copy next, so a large one goes past the caches, which saves reading what it
 * overwrites. One core has more requests under way if it works at several places at once. */
static void copy_bytes(uint8_t *to, const uint8_t *from, size_t bytes)
{
    if (bytes < LARGE_BYTES) {
        memcpy(to, from, bytes);
        return;
    }
    const size_t head = os_align_up((uintptr_t)to, CACHE_LINE) - (uintptr_t)to;
    const size_t lane = (bytes - head) / LANES / CACHE_LINE * CACHE_LINE;
    const size_t end = head + LANES * lane;
    for (size_t first = head; first < head + lane; first += CACHE_LINE) {
        for (size_t line = first; line < end; line += lane) {
            for (size_t i = 0; i < CACHE_LINE / sizeof(__m128i); i++)
                _mm_stream_si128((__m128i *)(to + line) + i,
                                 _mm_loadu_si128((const __m128i *)(from + line) + i));
        }
    }
    _mm_sfence();
    memcpy(to, from, head);
    memcpy(to + end, from + end, bytes - end);
}
#else
#define copy_bytes memcpy
#endif

void frame_copy_rows(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                     size_t row_bytes, int32_t rows)
{
    if (to_pitch == (ptrdiff_t)row_bytes && from_pitch == to_pitch) {
        copy_bytes(to, from, row_bytes * (size_t)rows);
        return;
    }
    for (int32_t row = 0; row < rows; row++)
        memcpy(to + row * to_pitch, from + row * from_pitch, row_bytes);
}
