#include "fuzz/command.h"

#include <getopt.h>

#include "options.h"
#include "system.h"

static const uint8_t *only_file;
static size_t only_file_bytes;
static int complaints;

FILE *system_open(const char *path, const char *mode)
{
    (void)path;
    return fmemopen((void *)only_file, only_file_bytes, mode);
}

/* A complaint is one line, with nothing in it for a terminal to obey. */
void system_write(FILE *stream, const char *text)
{
    (void)stream;
    for (; text[1]; text++)
        EXPECT((unsigned char)*text >= ' ');
    complaints++;
}

size_t system_folder_length(const char *path)
{
    return strlen(path) / 2;
}

bool system_is_absolute(const char *path)
{
    return path[0] == '/';
}

static void check_with_library(const options *chosen, const source_list *sources)
{
    vw_wall *wall = fuzz_wall();
    const vw_wall_style style = {
        .columns = chosen->grid.width, .rows = chosen->grid.height, .gap = chosen->gap};
    EXPECT(vw_wall_set_style(wall, &style) == VW_OK);
    EXPECT(vw_wall_resize(wall, chosen->size.width, chosen->size.height) == VW_OK);
    EXPECT(chosen->at >= 0 && chosen->duration >= 0 && chosen->loss_interval >= 0);
    EACH_SOURCE (each, sources) {
        const vw_tile_desc desc = source_tile(each);
        vw_id tile = 0;
        EXPECT(each->input && *each->input);
        EXPECT(vw_tile_add(wall, &desc, &tile) == VW_OK);
        EXPECT(vw_tile_remove(wall, tile) == VW_OK);
    }
}

void check_command(int argc, char **argv, const uint8_t *file, size_t file_bytes)
{
    static source_list sources;
    if (!sources.items)
        sources = sources_create();
    only_file = file;
    only_file_bytes = file_bytes;
    complaints = 0;
    optind = 0; /* has glibc start again */
    options chosen = {0};
    picture_settings picture = {0};
    const bool taken = options_read(argc, argv, &chosen, &picture, &sources);
    EXPECT(complaints == !taken);
    if (taken)
        check_with_library(&chosen, &sources);
    sources_remove(&sources, 0, sources.count);
}
