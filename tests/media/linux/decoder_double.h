/* A hardware decoder for any machine. FFmpeg decodes in software, and its frames are dressed as the
 * GPU's, so everything above hardware_cuda.c runs as it does on one. */
#ifndef VIDWALL_TEST_DECODER_DOUBLE_H
#define VIDWALL_TEST_DECODER_DOUBLE_H

#include <stdatomic.h>
#include <stdbool.h>

/* Zeroed is a GPU that works, and whose decoders go when the wall's device does. */
typedef struct decoder_double {
    atomic_bool refuses_packets;
    atomic_bool loses_frames; /* on their way to the wall */
    atomic_bool survives_losses;
    atomic_bool wall_is_in_software;
    atomic_int acquisitions_to_failure; /* of frame memory; zero for never */
} decoder_double;

extern decoder_double the_decoder;

/* Zeroes it. Skips the test where FFmpeg is built without NVDEC. */
void decoder_double_reset(void);

#endif
