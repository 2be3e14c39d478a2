/* What a media's threads and its host share, and how that is handed over and let go. */
#ifndef VIDWALL_MEDIA_STATE_H
#define VIDWALL_MEDIA_STATE_H

#include "media/camera.h"
#include "media/captions.h"
#include "media/group.h"
#include "os/log.h"

#include <stdatomic.h>
#include <vidwall/media.h>

struct vw_media {
    /* Fixed once it is open. */
    vw_media_desc desc; /* with a kind, and strings of its own */
    char *shown_input;  /* for messages */
    vw_wall *wall;      /* this and the stream are used between media_enter() and media_leave() */
    vw_stream *stream;
    group *group;

    atomic_bool stopped;
    atomic_bool lost_data; /* for lack of memory, which fails a file */
    atomic_bool has_used_gpu;
    atomic_bool hardware_refused; /* so decoders are in software until the wall's next device */
    captions captions;

    /* The rest is under the group's lock. */
    vw_media_status status; /* but for what the group knows */
    char subtitle[SUBTITLE_BYTES];
    char *subtitle_file;
    vw_id tile;
    membership member;
    camera camera;
    bool opened; /* the host is getting the media, so events may come */
    bool closed;
    int references; /* the host's, and one for each thread */
    int entered;
    bool state_is_news, subtitle_is_news;
    uintptr_t announcer; /* the thread that is raising events, or zero */
};

void media_lock(vw_media *media);
void media_unlock(vw_media *media);

/* These two need the lock. A wait may end early, and gives false once `deadline` has passed. */
void media_wake(vw_media *media);
bool media_await(vw_media *media, vw_time deadline);

/* The wall and the stream stay alive until media_leave(). False once the media is closed. */
bool media_enter(vw_media *media);
void media_leave(vw_media *media);

/* Needs the lock. The thread holds a reference, which it gives up with media_release(). */
vw_result media_start_thread(vw_media *media, const char *name, void (*run)(void *), void *user);

/* The last reference raises VW_MEDIA_EVENT_CLOSED, and frees the media. */
void media_release(vw_media *media);

/* Needs the lock. A failed media stays so. */
void media_set_state(vw_media *media, vw_media_state state, vw_result error, const char *message);

/* Counts damage, and reports the first of a file's. */
void media_note_damage(vw_media *media, const char *format, ...) OS_PRINTF(2);

void media_set_subtitle(vw_media *media, const char *text);

/* Brings the tile's captions up to date, and raises the events that are due. */
void media_announce(vw_media *media);

void media_log(vw_media *media, vw_log_level level, const char *format, ...) OS_PRINTF(3);

#endif
