/* A file's decoded pictures on the group's timeline, from the one that is due onwards. It finds the
 * exact picture for any time, in any format. */
#ifndef VIDWALL_MEDIA_REEL_H
#define VIDWALL_MEDIA_REEL_H

#include "media/demux.h"
#include "media/picture.h"

enum { REEL_PICTURES = 16 };

typedef struct reel_picture {
    AVFrame *frame;
    vw_time time;
    bool is_first; /* of the file, and so due from its start */
} reel_picture;

typedef struct reel {
    demux file;
    AVCodecContext *decoder;
    picture_source tags;
    reel_picture pictures[REEL_PICTURES];
    size_t count;
    size_t given; /* the first so many are in the stream */

    vw_time lap_start; /* of the pictures being decoded */
    vw_time last, end; /* of the newest, in the file's time; VW_NO_TIME after a jump */
    uint64_t decoded;  /* since the last jump */
    bool from_start;   /* the last jump was to the start */
    bool awaiting_key;
    bool drained;   /* the lap has no more pictures */
    vw_time length; /* zero until it has been drained once */
    bool seekable;
    uint64_t seek; /* the one being served; a newer one cuts the work short */
} reel;

/* Decodes the first picture. Close it after a failure too. */
vw_result reel_open(reel *film, vw_media *media);
void reel_close(reel *film);

/* Drops its pictures and its decoder, and decodes from the file's start with a new one. */
vw_result reel_reopen(reel *film);

/* Adds the next picture. False if there is no room, or none for now. */
bool reel_decode(reel *film);

void reel_drop_first(reel *film);

/* Whether seeking and stepping stop short: for a newer seek, a stop, or an outdated decoder. */
bool reel_is_cut_short(reel *film);

/* Makes the picture that is due at `time`, in the lap from `lap_start`, the first. */
vw_result reel_seek(reel *film, vw_time lap_start, vw_time time);

/* From the first picture, goes that many on or back within the lap. */
vw_result reel_step(reel *film, vw_time lap_start, int64_t frames);

/* Goes on from the file's start, behind the pictures that it holds. */
vw_result reel_start_lap(reel *film, vw_time lap_start);

#endif
