/* The arguments are NAME=VALUE, named as in vw_frame and vw_tile_desc; enums go by number. */
#include "render.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool read_frame(const request *asked, void *memory)
{
    return fread(memory, asked->frame_bytes, 1, stdin) == 1;
}

bool write_picture(const request *asked, const void *pixels)
{
    return fwrite(pixels, (size_t)asked->width * (size_t)asked->height * 4, 1, stdout) == 1;
}

static const char *text(char **arguments, const char *name)
{
    const size_t length = strlen(name);
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, name, length) == 0 && (*arguments)[length] == '=')
            return *arguments + length + 1;
    }
    return NULL;
}

static float real(char **arguments, const char *name)
{
    const char *value = text(arguments, name);
    return value ? strtof(value, NULL) : 0;
}

static int32_t whole(char **arguments, const char *name)
{
    return (int32_t)real(arguments, name);
}

int main(int argc, char **argv)
{
    (void)argc;
    request asked = {
        .frame = {.format = vw_format_from_name(text(argv, "format")),
                  .width = whole(argv, "width"),
                  .height = whole(argv, "height"),
                  .matrix = (vw_matrix)whole(argv, "matrix"),
                  .range = (vw_range)whole(argv, "range"),
                  .transfer = (vw_transfer)whole(argv, "transfer"),
                  .primaries = (vw_primaries)whole(argv, "primaries"),
                  .mastering_peak = real(argv, "mastering_peak"),
                  .content_peak = real(argv, "content_peak"),
                  .scan = (vw_scan)whole(argv, "scan")},
        .width = whole(argv, "to_width"),
        .height = whole(argv, "to_height"),
        .tile = {.fit = VW_FIT_STRETCH,
                 .quality = (vw_quality)whole(argv, "quality"),
                 .chroma = (vw_chroma)whole(argv, "chroma"),
                 .deinterlace = (vw_deinterlace)whole(argv, "deinterlace"),
                 .no_tone_mapping = whole(argv, "no_tone_mapping") != 0},
        .live = whole(argv, "live") != 0,
        .placebo = text(argv, "placebo"),
    };
    if (vw_format_frame_bytes(asked.frame.format, asked.frame.width, asked.frame.height,
                              &asked.frame_bytes) != VW_OK) {
        (void)fprintf(stderr, "%s\n", vw_last_error());
        return EXIT_FAILURE;
    }
    const bool drawn = asked.placebo ? render_with_placebo(&asked) : render_with_vidwall(&asked);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
