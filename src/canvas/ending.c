#include "canvas/ending.h"

#include "os/log.h"
#include "os/memory.h"

#include <errno.h>
#include <string.h>

enum { PNG_CHECKSUM_BYTES = 4, PNG_HEADER_BYTES = 8 };
enum {
    JPEG_BASELINE = 0xC0,
    JPEG_EXTENDED = 0xC1,
    JPEG_FIRST_RESTART = 0xD0,
    JPEG_START = 0xD8,
    JPEG_END = 0xD9,
    JPEG_SCAN = 0xDA,
};

/* The signature is as long as a chunk's header, which is its length and then its name. */
static void follow_png(ending *end)
{
    if (end->count < PNG_HEADER_BYTES)
        return;
    const uint8_t *header = end->header;
    end->reached = memcmp(header + 4, "IEND", 4) == 0;
    if (header[0] != 0x89)
        end->skip = ((uint64_t)header[0] << 24 | header[1] << 16 | header[2] << 8 | header[3]) +
                    PNG_CHECKSUM_BYTES;
    end->count = 0;
}

/* Skipping a segment by its length passes over the end markers of thumbnails. */
static void follow_jpeg_segment(ending *end)
{
    const uint8_t *header = end->header;
    const bool is_sequential_frame = header[1] == JPEG_BASELINE || header[1] == JPEG_EXTENDED;
    /* Far enough to have the number of channels. */
    const int wanted = is_sequential_frame ? 10 : header[1] == JPEG_SCAN ? 5 : 4;
    if (end->count < wanted)
        return;
    if (is_sequential_frame)
        end->channels = header[wanted - 1];
    end->in_only_scan = header[1] == JPEG_SCAN && header[wanted - 1] == end->channels;
    end->skip = (uint64_t)MAX((header[2] << 8 | header[3]) + 2 - wanted, 0);
    end->count = 0;
}

static void follow_jpeg(ending *end)
{
    const uint8_t last = end->header[end->count - 1];
    if (end->count > 2)
        follow_jpeg_segment(end);
    else if (last == 0xFF)
        end->count = 1;
    else if (end->count == 1 || last < JPEG_BASELINE ||
             (last >= JPEG_FIRST_RESTART && last <= JPEG_START))
        end->count = 0;
    else /* Some phones go on to data of their own without an end marker. */
        end->reached = last == JPEG_END || end->in_only_scan;
}

vw_result ending_read(ending *end, FILE *file, uint8_t bytes[ENDING_READ_BYTES], size_t *count)
{
    *count = fread(bytes, 1, ENDING_READ_BYTES, file);
    if (ferror(file))
        return os_fail(VW_ERROR_IO, "cannot read %s: %s", end->path, strerror(errno));
    for (size_t i = 0; i < *count && !end->reached; i++) {
        if (end->skip) {
            end->skip--;
            continue;
        }
        end->header[end->count++] = bytes[i];
        if (end->kind == CODEC_PNG)
            follow_png(end);
        else
            follow_jpeg(end);
    }
    return VW_OK;
}

vw_result ending_require(const ending *end)
{
    return end->reached ? VW_OK
                        : os_fail(VW_ERROR_DATA, "cannot decode %s: it is cut short", end->path);
}
