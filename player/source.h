/* A source is one input, and the tile that shows it. */
#ifndef PLAYER_SOURCE_H
#define PLAYER_SOURCE_H

#include "settings.h"

#include <vidwall/media.h>

typedef struct source {
    /* What the user asked for. The source owns the texts; any of them may be NULL. */
    char *input; /* NULL for a scene of the demo */
    char *substream;
    char *subtitles;
    char *name;
    picture_settings picture;

    /* While it plays. */
    vw_media *media; /* NULL for a scene of the demo */
    vw_stream *stream;
    vw_id tile;
    vw_id label, sound_badge, outage;
    vw_time outage_began;
    vw_media_state reported_state;
    vw_result reported_error;
} source;

typedef struct source_list {
    source *items; /* room for VW_MAX_STREAMS, so pointers to them last */
    int count;
} source_list;

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name being declared */
#define EACH_SOURCE(each, list)                                                                    \
    for (source *each = (list)->items; each < (list)->items + (list)->count; each++)
/* NOLINTEND(bugprone-macro-parentheses) */

source_list sources_create(void);

void sources_destroy(source_list *list);

/* NULL when the list is full. `input` may be NULL. */
source *sources_add(source_list *list, const char *input);

/* Closes them, which takes their tiles off the wall. */
void sources_remove(source_list *list, int first, int count);

bool source_is_file(const source *which);

/* Whether it has a rectangle of its own in place of a cell of the grid. */
bool source_is_placed(const source *which);

/* Its tile as the user asked for it. */
vw_tile_desc source_tile(const source *which);

/* A scene of the demo is always playing. */
vw_media_status source_status(const source *which);

vw_stream_stats source_stream_stats(const source *which);

/* The given name, or else the input's. Holds no password. */
phrase source_name(const source *which);

/* What is wrong, with the input's name; empty if nothing is. */
phrase source_trouble(const source *which);

/* The size at which its picture is shown unscaled; zero while there is none. */
extent source_display_size(const source *which);

#endif
