/* A host that knows vidwall only by its package. It draws red, and with WITH_MEDIA plays the raw
 * file that it is given. It ends with 0 if it sees that colour on the wall. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vidwall/vidwall.h>
#ifdef WITH_MEDIA
#include <vidwall/media.h>
#endif

enum { SIDE = 16 };

/* The libraries have internal functions of these names. A static link must keep the two apart. */
void os_alloc(void);
void os_free(void);
void frame_create(void);

void os_alloc(void)
{
    abort();
}

void os_free(void)
{
    abort();
}

void frame_create(void)
{
    abort();
}

static void check(vw_result result)
{
    if (result == VW_OK)
        return;
    (void)fprintf(stderr, "%s\n", vw_last_error());
    abort();
}

static bool shows_red(vw_wall *wall)
{
    static const uint8_t red[] = {255, 0, 0, 255};
    vw_image image;
    check(vw_wall_draw(wall, vw_now()));
    check(vw_wall_snapshot(wall, &image));
    const bool same = memcmp(image.data, red, sizeof red) == 0;
    vw_image_free(&image);
    return same;
}

#ifdef WITH_MEDIA
static bool renders(vw_wall *wall, const char *file)
{
    vw_media *media = NULL;
    const vw_media_desc desc = {.input = file,
                                .raw_format = VW_FORMAT_RGB24,
                                .raw_width = SIDE,
                                .raw_height = SIDE,
                                .paused = true};
    check(vw_media_open(wall, &desc, &media));
    check(vw_media_wait(media, 60 * VW_SECOND));
    const bool shown = shows_red(wall);
    vw_media_close(media);
    return shown;
}
#else
static bool renders(vw_wall *wall, const char *file)
{
    (void)file;
    uint8_t pixels[SIDE * SIDE][3] = {{0}};
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i][2] = 255;
    const vw_frame frame = {
        .format = VW_FORMAT_RGB24, .width = SIDE, .height = SIDE, .planes = {pixels}};
    vw_stream *stream = NULL;
    check(vw_stream_create(wall, NULL, &stream));
    check(vw_stream_push(stream, &frame));
    const bool shown = shows_red(wall);
    vw_stream_destroy(stream);
    return shown;
}
#endif

int main(int argc, char **argv)
{
    vw_wall *wall = NULL;
    check(vw_wall_create(&(vw_wall_desc){.width = SIDE, .height = SIDE, .manual = true}, &wall));
    const bool shown = renders(wall, argv[argc - 1]);
    vw_wall_destroy(wall);
    return shown ? EXIT_SUCCESS : EXIT_FAILURE;
}
