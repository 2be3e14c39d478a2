/* Follows a PNG or JPEG file to the end of its picture. Given a file that is cut short, the
 * systems' decoders make up the rest and report nothing. */
#ifndef VIDWALL_CANVAS_ENDING_H
#define VIDWALL_CANVAS_ENDING_H

#include "canvas/system.h"

/* Set the first two, and zero the rest. */
typedef struct ending {
    codec_kind kind;
    const char *path; /* for messages */
    bool reached;
    uint8_t header[10]; /* of a chunk or a segment, as far as it has come */
    int count;
    uint64_t skip; /* what is left of its body */
    int channels;  /* of a JPEG that is not progressive */
    bool in_only_scan;
} ending;

enum { ENDING_READ_BYTES = 16384 };

/* Reads on in the file, and gives how much. Errors: VW_ERROR_IO. */
vw_result ending_read(ending *end, FILE *file, uint8_t bytes[ENDING_READ_BYTES], size_t *count);

/* VW_ERROR_DATA unless the end has been reached. */
vw_result ending_require(const ending *end);

#endif
