#include "source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

source_list sources_create(void)
{
    return (source_list){.items = allocate(VW_MAX_STREAMS, sizeof(source))};
}

void sources_destroy(source_list *list)
{
    sources_remove(list, 0, list->count);
    free(list->items);
}

source *sources_add(source_list *list, const char *input)
{
    if (list->count == VW_MAX_STREAMS)
        return NULL;
    source *added = &list->items[list->count++];
    *added = (source){.input = text_copy(input)};
    return added;
}

static void close_source(source *closing)
{
    if (closing->media)
        vw_media_close(closing->media);
    else
        vw_stream_destroy(closing->stream);
    free(closing->input);
    free(closing->substream);
    free(closing->subtitles);
    free(closing->name);
}

void sources_remove(source_list *list, int first, int count)
{
    source *removed = &list->items[first];
    for (int i = 0; i < count; i++)
        vw_media_stop(removed[i].media);
    for (int i = 0; i < count; i++)
        close_source(&removed[i]);
    list->count -= count;
    memmove(removed, removed + count, (size_t)(list->count - first) * sizeof *removed);
}

bool source_is_file(const source *which)
{
    return which->input && vw_media_kind_of(which->input) == VW_MEDIA_FILE;
}

bool source_is_placed(const source *which)
{
    return which->picture.tile.area.width > 0;
}

vw_tile_desc source_tile(const source *which)
{
    vw_tile_desc tile = which->picture.tile;
    tile.stream = which->stream;
    tile.flip_x = which->picture.flip & FLIP_X;
    tile.flip_y = which->picture.flip & FLIP_Y;
    return tile;
}

vw_media_status source_status(const source *which)
{
    vw_media_status status = {.state = which->input ? VW_MEDIA_FAILED : VW_MEDIA_PLAYING};
    if (which->media)
        vw_media_get_status(which->media, &status);
    return status;
}

vw_stream_stats source_stream_stats(const source *which)
{
    vw_stream_stats stats = {0};
    if (which->stream)
        vw_stream_get_stats(which->stream, &stats);
    /* To the user it is all one where a late frame was let go. */
    uint64_t skipped = source_status(which).skipped;
    stats.received += skipped;
    stats.dropped += skipped;
    return stats;
}

phrase source_name(const source *which)
{
    if (which->name && *which->name)
        return phrase_safe(which->name);
    return phrase_safe(which->media ? source_status(which).name : which->input);
}

phrase source_trouble(const source *which)
{
    vw_media_status status = source_status(which);
    if (!*status.message || status.kind == VW_MEDIA_FILE)
        return phrase_of("%s", status.message);
    return phrase_of("%s: %s", source_name(which).text, status.message);
}

extent source_display_size(const source *which)
{
    vw_media_status status = source_status(which);
    const vw_tile_desc *tile = &which->picture.tile;
    extent size = {status.display_width, status.display_height};
    if (tile->rotation == VW_ROTATE_90 || tile->rotation == VW_ROTATE_270)
        size = (extent){size.height, size.width};
    if (tile->aspect > 0 && size.height > 0)
        size.width = (int32_t)fmax(1, round((double)size.height * tile->aspect));
    return size;
}
