/* A sound device as a tape that runs by the device's own clock. Samples are written at the place
 * where they are due; what is missing plays as silence, and what comes too late is lost. */
#ifndef VIDWALL_MEDIA_SPEAKER_H
#define VIDWALL_MEDIA_SPEAKER_H

#include <vidwall/base.h>

enum { SPEAKER_RATE = 48000 };

typedef struct sample {
    float left, right;
} sample;

typedef struct speaker speaker;

/* The default device, stopped. Errors: VW_ERROR_NOT_FOUND. */
vw_result speaker_open(speaker **made);

/* NULL is ignored. */
void speaker_close(speaker *out);

/* Stops, and wipes the tape back to place zero. */
void speaker_reset(speaker *out);
void speaker_start(speaker *out);

void speaker_write(speaker *out, int64_t place, const sample *samples, size_t count);
void speaker_set_gain(speaker *out, float gain);

/* The first place that the device has yet to take. */
int64_t speaker_place(speaker *out);

/* How long the tape has been heard for, or VW_NO_TIME if the device is not taking it. */
vw_time speaker_elapsed(speaker *out);

#endif
