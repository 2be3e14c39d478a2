#include "media/tempo.h"

#include <math.h>
#include <string.h>

/* One wave of the lowest voice. */
enum { SEARCH = SPEAKER_RATE / 80 };

bool tempo_add(tempo *changer, const sample *samples, size_t count)
{
    if (!count)
        return true;
    if (!ARRAY_RESERVE(changer->waiting, changer->waiting.count + count))
        return false;
    memcpy(changer->waiting.items + changer->waiting.count, samples, count * sizeof *samples);
    changer->waiting.count += count;
    return true;
}

static float likeness(const sample *tail, const sample *candidate)
{
    float product = 0;
    float energy = 1e-9F;
    for (int i = 0; i < TEMPO_OVERLAP; i += 2) {
        product += tail[i].left * candidate[i].left + tail[i].right * candidate[i].right;
        energy += candidate[i].left * candidate[i].left + candidate[i].right * candidate[i].right;
    }
    return product / sqrtf(energy);
}

static const sample *find_join(const sample *tail, const sample *from)
{
    const sample *best = from;
    float best_likeness = 0;
    for (int offset = 0; offset < SEARCH; offset++) {
        const float here = likeness(tail, from + offset);
        if (here > best_likeness) {
            best_likeness = here;
            best = from + offset;
        }
    }
    return best;
}

static void drop_used(tempo *changer)
{
    const size_t used = MIN((size_t)changer->next, changer->waiting.count);
    changer->waiting.count -= used;
    changer->next -= (double)used;
    memmove(changer->waiting.items, changer->waiting.items + used,
            changer->waiting.count * sizeof(sample));
}

bool tempo_take(tempo *changer, double speed, sample piece[TEMPO_PIECE])
{
    const size_t due = (size_t)changer->next;
    if (changer->waiting.count < due + SEARCH + TEMPO_PIECE + TEMPO_OVERLAP)
        return false;
    const sample *from = find_join(changer->tail, changer->waiting.items + due);
    memcpy(piece, from, TEMPO_PIECE * sizeof *piece);
    for (int i = 0; i < TEMPO_OVERLAP; i++) {
        const float fading = 1 - (float)i / TEMPO_OVERLAP;
        piece[i].left += fading * (changer->tail[i].left - piece[i].left);
        piece[i].right += fading * (changer->tail[i].right - piece[i].right);
    }
    memcpy(changer->tail, from + TEMPO_PIECE, sizeof changer->tail);
    changer->next += TEMPO_PIECE * speed;
    drop_used(changer);
    return true;
}

void tempo_reset(tempo *changer)
{
    ARRAY_FREE(changer->waiting);
    memset(changer, 0, sizeof *changer);
}
