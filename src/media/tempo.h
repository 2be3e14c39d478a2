/* Changes the speed of sound and keeps its pitch, by joining short pieces of it where their waves
 * agree best. */
#ifndef VIDWALL_MEDIA_TEMPO_H
#define VIDWALL_MEDIA_TEMPO_H

#include "media/speaker.h"
#include "os/memory.h"

enum { TEMPO_PIECE = SPEAKER_RATE / 50, TEMPO_OVERLAP = SPEAKER_RATE / 100 };

/* Zeroed is ready. */
typedef struct tempo {
    ARRAY(sample) waiting;
    double next;                /* where in `waiting` the next piece is due */
    sample tail[TEMPO_OVERLAP]; /* what followed the last piece */
} tempo;

/* False without memory. */
bool tempo_add(tempo *changer, const sample *samples, size_t count);

/* False until it has been given enough. */
bool tempo_take(tempo *changer, double speed, sample piece[TEMPO_PIECE]);

/* Forgets and frees everything. */
void tempo_reset(tempo *changer);

#endif
