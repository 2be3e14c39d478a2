/* Made-up cameras for the examples: each frame is a grey ramp that slides, in a tint of its own. */
#ifndef CAMERAS_H
#define CAMERAS_H

#include <stdio.h>
#include <string.h>
#include <vidwall/vidwall.h>

enum { CAMERAS = 4, FRAME_WIDTH = 320, FRAME_HEIGHT = 180, FRAME_MILLISECONDS = 40 };

static inline vw_result push_frame(vw_stream *stream, int camera, int number)
{
    enum { LUMA = FRAME_WIDTH * FRAME_HEIGHT, CHROMA = LUMA / 4 };
    static uint8_t pixels[LUMA + 2 * CHROMA];
    for (int i = 0; i < LUMA; i++)
        pixels[i] = (uint8_t)(60 + (i % FRAME_WIDTH + i / FRAME_WIDTH + 2 * number) % 128);
    memset(pixels + LUMA, camera & 1 ? 160 : 96, CHROMA);
    memset(pixels + LUMA + CHROMA, camera & 2 ? 160 : 96, CHROMA);
    return vw_stream_push(stream, &(vw_frame){.format = VW_FORMAT_YV12,
                                              .width = FRAME_WIDTH,
                                              .height = FRAME_HEIGHT,
                                              .planes = {pixels}});
}

/* Gives every camera its next frame, making its stream the first time. */
static inline vw_result run_cameras(vw_wall *wall, vw_stream *streams[CAMERAS])
{
    static int number;
    number = (number + 1) % 128;
    vw_result result = VW_OK;
    for (int i = 0; i < CAMERAS && result == VW_OK; i++) {
        if (!streams[i])
            result = vw_stream_create(wall, NULL, &streams[i]);
        if (result == VW_OK)
            result = push_frame(streams[i], i, number);
    }
    return result;
}

/* Says what went wrong, if anything, frees everything and gives the exit status. */
static inline int finish(vw_result result, vw_wall *wall, vw_stream *streams[CAMERAS])
{
    if (result != VW_OK)
        (void)fprintf(stderr, "%s\n", vw_last_error());
    for (int i = 0; i < CAMERAS; i++)
        vw_stream_destroy(streams[i]);
    vw_wall_destroy(wall);
    return result != VW_OK;
}

#endif
