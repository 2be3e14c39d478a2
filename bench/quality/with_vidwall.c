#include "render.h"

#include <stdio.h>
#include <stdlib.h>

#define FRAME_INTERVAL (40 * VW_MILLISECOND)

/* One picture for each field. */
static bool show_frame(const request *asked, vw_wall *wall, int64_t index)
{
    const int fields = asked->frame.scan == VW_SCAN_PROGRESSIVE ? 1 : 2;
    bool shown = true;
    for (int field = 0; shown && field < fields; field++) {
        vw_image image = {0};
        shown = vw_wall_draw(wall, index * FRAME_INTERVAL + field * FRAME_INTERVAL / 2) == VW_OK &&
                vw_wall_snapshot(wall, &image) == VW_OK && write_picture(asked, image.data);
        vw_image_free(&image);
    }
    return shown;
}

/* A file's next frame is queued while this one shows; a camera's is not there yet. */
static bool play(const request *asked, vw_wall *wall, vw_stream *stream, void *memory)
{
    const int ahead = asked->live ? 0 : 1;
    vw_frame frame = asked->frame;
    frame.planes[0] = memory;
    int64_t given = 0;
    for (; read_frame(asked, memory); given++) {
        frame.pts = given * FRAME_INTERVAL;
        if (vw_stream_push(stream, &frame) != VW_OK ||
            (given >= ahead && !show_frame(asked, wall, given - ahead)))
            return false;
    }
    return !ahead || !given || show_frame(asked, wall, given - 1);
}

bool render_with_vidwall(const request *asked)
{
    const vw_wall_desc wall_desc = {.width = asked->width,
                                    .height = asked->height,
                                    .pixels = VW_PIXELS_RGB10A2,
                                    .manual = true,
                                    .restrictions = VW_RESTRICT_NO_CPU_SCALING};
    const vw_stream_desc stream_desc = {.mode = asked->live ? VW_STREAM_LIVE : VW_STREAM_TIMED,
                                        .no_tile = true};
    vw_wall *wall = NULL;
    vw_tile_desc tile = asked->tile;
    void *memory = malloc(asked->frame_bytes);
    const bool drawn = memory && vw_wall_create(&wall_desc, &wall) == VW_OK &&
                       vw_stream_create(wall, &stream_desc, &tile.stream) == VW_OK &&
                       vw_tile_add(wall, &tile, NULL) == VW_OK &&
                       play(asked, wall, tile.stream, memory);
    if (!drawn)
        (void)fprintf(stderr, "vidwall could not draw: %s\n", vw_last_error());
    vw_stream_destroy(tile.stream);
    vw_wall_destroy(wall);
    free(memory);
    return drawn;
}
