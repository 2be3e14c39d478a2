/* The files that are in step, and the timeline that they share. Every media has a group, if only
 * for its lock.
 *
 * The timeline runs on through loops, so that the next lap can be queued behind this one: a time on
 * it is the start of a lap plus a position. */
#ifndef VIDWALL_MEDIA_GROUP_H
#define VIDWALL_MEDIA_GROUP_H

#include "os/memory.h"
#include "os/thread.h"

#include <vidwall/media.h>

/* About 36 years. Sums of a few such times cannot overflow. */
#define LATEST_TIME (INT64_C(1) << 60)

typedef struct membership {
    uint64_t landed; /* the last seek whose picture it has given */
    vw_time length;  /* zero until it has been read to its end */
    int64_t steps;   /* asked for, and not yet taken */
} membership;

typedef struct group {
    os_mutex lock;
    os_condition changed;
    int references;
    vw_clock *clock; /* follows the timeline */

    ARRAY(vw_media *) files;
    vw_media *leader; /* whose sound card the timeline follows */
    vw_time followed_at;
    vw_time time, at; /* the timeline read `time` at `at` */
    vw_time lap_start;
    vw_time length; /* zero until every file knows its own */
    double speed;
    bool paused, loop;
    bool seeking;    /* the timeline waits until every file has landed */
    uint64_t seeks;  /* counts them */
    uint64_t breaks; /* counts the times that the timeline jumped, stopped or changed speed */
} group;

/* The group at one moment. */
typedef struct moment {
    vw_time time, lap_start, length;
    double speed;
    bool running, seeking, looping, at_end;
    uint64_t seeks, breaks;
} moment;

/* Makes the group for `desc`, or takes a reference to that of `in_step_with`. */
vw_result group_get(const vw_media_desc *desc, group **made);
void group_release(group *files);

/* The rest need the group's lock. */

moment group_now(group *files);

/* Fills in what the group knows. */
void group_describe(group *files, vw_media_status *status);

vw_result group_join(vw_media *file);
void group_leave(vw_media *file);

/* Whether every file can go back. */
bool group_is_seekable(const group *files);

void group_seek(group *files, vw_time position);
void group_set_motion(group *files, bool paused, double speed, bool loop);
void group_note_landing(vw_media *file, uint64_t seek);
void group_note_length(vw_media *file, vw_time length);

/* Takes the timeline back to `time`, for a file that could not keep up. */
void group_hold_back(group *files, vw_time time);

/* Says what time the file's sound card is playing, or VW_NO_TIME for none. False if another leads,
 * and this one has drifted from it. */
bool group_follow_sound(vw_media *file, vw_time heard);

#endif
