/* A show is the wall with its sources playing on it. */
#ifndef PLAYER_SHOW_H
#define PLAYER_SHOW_H

#include "demo.h"
#include "source.h"

/* Of a wall whose size nothing else decides. */
#define DEFAULT_WALL_SIZE ((extent){1280, 720})

typedef struct show {
    const options *options;
    picture_settings picture; /* for sources that come later */
    source_list sources;
    vw_wall *wall;
    bool manual;
    bool opened;
    demo *demo; /* NULL unless the sources are its scenes */
    vw_time started;
    vw_time last_opened; /* when a source was */

    int page;
    source *enlarged; /* fills the wall alone; or NULL */
    source *chosen;   /* its sound plays, and keys act on it; or NULL */
    bool labels_hidden;
    bool paused;
    bool muted;
    double volume;
} show;

/* Makes the wall, offscreen and of no size, and opens the sources, or the demo if there are none.
 * Files are paused at their first picture when it returns. Complains if it fails. */
bool show_open(show *shown, bool manual);

/* Also after a failure to open. */
void show_close(show *shown);

/* Starts opening one source of the list; a file starts paused at `start`, unless it joins others
 * that are in step. On failure vw_last_error() says why. */
bool show_open_source(show *shown, source *opening, vw_time start, bool in_step);

/* Waits for the source's picture. False if it failed, or on an interrupt or at the deadline. */
bool show_await_picture(const source *opening, vw_time deadline);

/* Says on stderr what has gone wrong with a source, or right again, since the last call. */
void show_report_changes(show *shown);

/* Whether it is one picture that fills the wall, as in any player. */
bool show_is_single(const show *shown);

/* Any of the files, which play in step; NULL if there is none. */
source *show_first_file(const show *shown);

/* Whether there are files, and all have played to their end or failed. */
bool show_has_ended(const show *shown);

/* The size asked for, or that of a single picture; zero while that is not known yet. */
extent show_natural_size(const show *shown);

vw_wall_stats show_wall_stats(const show *shown);

void show_set_paused(show *shown, bool paused);

/* Gives every source the show's choice of sound, volume and muting. */
void show_apply_sound(const show *shown);

/* Chooses the first file that has sound, or a single camera. */
void show_choose_first_sound(show *shown);

#endif
