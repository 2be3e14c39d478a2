/* vidwall-bench-decode FILE: checks hardware decoding against software, then times it on a 4K wall.
 * Give it 1,500 frames or more: at the end of a lap FFmpeg sets up a new hardware decoder. */
#include "decode_alone.h"
#include "os/memory.h"
#include "os/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vidwall/media.h>
#include <vidwall/vidwall.h>

#define SPELL (3 * VW_SECOND)

enum { MOST_STREAMS = 64 };

static void must(vw_result result)
{
    if (result == VW_OK)
        return;
    (void)fprintf(stderr, "vidwall-bench-decode: %s\n", vw_last_error());
    exit(1);
}

static void print_warning(void *user, vw_log_level level, const char *message)
{
    (void)user;
    if (level <= VW_LOG_WARNING)
        (void)fprintf(stderr, "%s\n", message);
}

static vw_media_status status_of(vw_media *media)
{
    vw_media_status status;
    must(vw_media_get_status(media, &status));
    return status;
}

static void compare(const char *what, vw_wall *wall, vw_media *media, const vw_image *expected)
{
    vw_image image;
    must(vw_wall_snapshot(wall, &image));
    const bool same =
        memcmp(image.data, expected->data, (size_t)image.pitch * (size_t)image.height) == 0;
    printf("%s: decoded in %s, %s\n", what, status_of(media).hardware ? "hardware" : "software",
           same ? "the same pixels as software" : "WRONG PIXELS");
    vw_image_free(&image);
    must(same ? VW_OK : vw_set_last_error(VW_ERROR_DATA, "the picture is wrong"));
}

static void check_pixels(const char *path)
{
    vw_wall *walls[2];
    for (int i = 0; i < 2; i++)
        must(vw_wall_create(&(vw_wall_desc){.log = print_warning}, &walls[i]));
    vw_media_desc desc = {.input = path,
                          .sound = VW_SOUND_OFF,
                          .hwdec = VW_HWDEC_OFF,
                          .paused = true,
                          .start = VW_SECOND / 2,
                          .log = print_warning};
    vw_media *media = NULL;
    vw_image expected;
    must(vw_media_open(walls[0], &desc, &media));
    must(vw_wall_snapshot(walls[0], &expected));
    vw_media_close(media);

    desc.hwdec = VW_HWDEC_AUTO;
    must(vw_media_open(walls[0], &desc, &media));
    compare("Paused", walls[0], media, &expected);
    must(vw_wall_simulate_loss(walls[0]));
    os_sleep_until(os_deadline(2 * VW_SECOND));
    compare("After a lost device", walls[0], media, &expected);
    must(vw_tile_add(walls[1], &(vw_tile_desc){.stream = vw_media_stream(media)}, NULL));
    must(vw_media_seek(media, desc.start));
    must(vw_media_wait(media, VW_FOREVER));
    compare("On a second wall", walls[1], media, &expected);
    vw_media_close(media);
    vw_image_free(&expected);
    for (int i = 0; i < 2; i++)
        vw_wall_destroy(walls[i]);
}

typedef struct tally {
    double seconds, cpu;
    uint64_t given, decoded, lost, uploaded;
    int in_hardware;
} tally;

static tally count(vw_wall *wall, vw_media **media, int streams)
{
    vw_wall_stats stats;
    must(vw_wall_get_stats(wall, &stats));
    tally sum = {.seconds = (double)os_now() / VW_SECOND,
                 .cpu = (double)clock() / CLOCKS_PER_SEC,
                 .uploaded = stats.bytes_uploaded};
    for (int i = 0; i < streams; i++) {
        vw_stream_stats stream;
        must(vw_stream_get_stats(vw_media_stream(media[i]), &stream));
        sum.given += stream.received;
        sum.decoded += stream.received + status_of(media[i]).skipped;
        sum.lost += stream.dropped + status_of(media[i]).skipped;
        sum.in_hardware += status_of(media[i]).hardware;
    }
    return sum;
}

/* A `rate` of zero is the file's own. */
static void play(const char *path, int streams, double rate, double refresh_rate)
{
    vw_wall *wall = NULL;
    vw_media *media[MOST_STREAMS];
    must(vw_wall_create(&(vw_wall_desc){.width = 3840, .height = 2160, .frame_rate = refresh_rate},
                        &wall));
    const vw_media_desc desc = {
        .input = path, .sound = VW_SOUND_OFF, .loop = true, .paused = true, .log = print_warning};
    for (int i = 0; i < streams; i++)
        must(vw_media_open(wall, &desc, &media[i]));
    for (int i = 0; i < streams; i++) {
        must(vw_media_set_speed(media[i],
                                rate > 0 ? rate / streams / status_of(media[i]).frame_rate : 1));
        must(vw_media_set_paused(media[i], false));
    }
    os_sleep_until(os_deadline(SPELL / 2));
    const tally before = count(wall, media, streams);
    os_sleep_until(os_deadline(SPELL));
    const tally after = count(wall, media, streams);
    const double seconds = after.seconds - before.seconds;
    const double given = (double)(after.given - before.given);
    printf("%d streams, %d in hardware: %.0f frames/s decoded, %.0f reached the wall, %llu not "
           "shown, %.2f cores, %.0f bytes uploaded a frame\n",
           streams, after.in_hardware, (double)(after.decoded - before.decoded) / seconds,
           given / seconds, (unsigned long long)(after.lost - before.lost),
           (after.cpu - before.cpu) / seconds,
           (double)(after.uploaded - before.uploaded) / MAX(given, 1));
    for (int i = 0; i < streams; i++)
        vw_media_stop(media[i]);
    for (int i = 0; i < streams; i++)
        vw_media_close(media[i]);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        (void)fputs("usage: vidwall-bench-decode FILE\n", stderr);
        return 2;
    }
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    check_pixels(argv[1]);
    const double alone = decode_alone(argv[1], 16, SPELL);
    printf("FFmpeg alone, 16 streams to nowhere: %.0f frames/s\n", alone);
    if (alone == 0)
        return 0;
    printf("Played that fast: ");
    play(argv[1], 16, alone, 120);
    printf("In real time: ");
    play(argv[1], MOST_STREAMS, 0, 60);
    return 0;
}
