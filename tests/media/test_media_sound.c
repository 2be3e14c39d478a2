/* Sound, through SDL's driver that writes to a file. That is a sound card with a clock of its own:
 * the file's length at any moment is what it has played. */
#include "media/support/clips.h"
#include "os/memory.h"

#include <SDL.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    RATE = 48000,
    PERIOD = 512,
    SAMPLE_BYTES = 2 * sizeof(float),
    MOST_SAMPLES = 60 * RATE,
    MOST_BEEPS = 64,
    FLASHES = 7,
    MOST_FLASHES = 40
};

static const float loud = 0.05F;

typedef struct recording {
    float samples[MOST_SAMPLES][2];
    long count;
    long beeps[MOST_BEEPS]; /* where each starts */
    int beep_count;
    float peak;
} recording;

static recording heard;
static const char *recording_path;

/* The library asks for 512 samples at a time, which is 10.7 ms; the card takes `period` for them.
 */
static void use_sound_card(const char *driver, const char *period)
{
    /* On Windows, SDL reads the delay over the file's name; so the two are made the same. */
    recording_path = period;
    CHECK(chdir(clip("")) == 0);
    (void)remove(recording_path);
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
    SDL_setenv("SDL_DISKAUDIOFILE", recording_path, 1);
    SDL_setenv("SDL_DISKAUDIODELAY", period, 1);
    SDL_LogSetAllPriority(SDL_NUM_LOG_PRIORITIES);
}

static long samples_played(void)
{
    struct stat about;
    return stat(recording_path, &about) == 0 ? (long)about.st_size / SAMPLE_BYTES : 0;
}

/* The card must be closed, as Windows does not share its file. */
static void read_recording(long from)
{
    FILE *file = fopen(recording_path, "rb");
    CHECK(file);
    heard.count = (long)fread(heard.samples, SAMPLE_BYTES, MOST_SAMPLES, file);
    (void)fclose(file);
    heard.beep_count = 0;
    heard.peak = 0;
    for (long i = from, last_loud = -RATE; i < heard.count; i++) {
        const float level = fabsf(heard.samples[i][0]);
        heard.peak = fmaxf(heard.peak, level);
        if (level > loud && i - last_loud > RATE / 20 && heard.beep_count < MOST_BEEPS)
            heard.beeps[heard.beep_count++] = i;
        last_loud = level > loud ? i : last_loud;
    }
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct flash {
    long played;   /* when it came */
    vw_time stall; /* the longest that the card seemed to stand still before it */
} flash;

static int compare_stalls(const void *a, const void *b)
{
    return (((const flash *)a)->stall > ((const flash *)b)->stall) -
           (((const flash *)a)->stall < ((const flash *)b)->stall);
}

static bool is_lit(vw_media *media)
{
    const vw_time position = stats_of(media).pts % (5 * VW_SECOND);
    return position >= VW_SECOND / 2 && position % (VW_SECOND / 2) < VW_SECOND / 10;
}

/* Draws until it has seen enough flashes that the machine left undisturbed, or else very many.
 * Sorts the least disturbed first. */
static int watch_flashes(vw_wall *wall, vw_media *media, flash flashes[MOST_FLASHES])
{
    int count = 0;
    bool was_lit = true;
    long played = 0;
    vw_time moved_at = os_now();
    const vw_time give_up = os_deadline(PATIENCE);
    for (int calm = 0; calm < FLASHES && count < MOST_FLASHES && os_now() < give_up;) {
        const long before = played;
        played = samples_played();
        const vw_time read_at = os_now();
        draw_now(wall);
        flash *next = &flashes[count];
        next->stall = was_lit ? 0 : MAX(next->stall, os_now() - moved_at);
        moved_at = played != before ? read_at : moved_at;

        const bool lit = is_lit(media);
        if (lit && !was_lit) {
            next->played = played - PERIOD / 2; /* the last period is still playing */
            /* After a stall, the snapshot may find the stream past the flash. */
            const bool white = frame_showing(wall, media) > 255;
            CHECK(white == is_lit(media));
            calm += next->stall < 40 * VW_MILLISECOND;
            count++;
        }
        was_lit = lit;
        nap(VW_MILLISECOND);
    }
    qsort(flashes, (size_t)count, sizeof *flashes, compare_stalls);
    return count;
}

/* The median, as a loaded machine can hold up any one draw. Closes the media. */
static double milliseconds_from_beep_to_flash(vw_wall *wall, vw_media *media)
{
    flash flashes[MOST_FLASHES] = {0};
    double offsets[FLASHES];
    CHECK(watch_flashes(wall, media, flashes) >= FLASHES);
    play_for(wall, 200 * VW_MILLISECOND);
    CHECK(status_of(media)->audible);
    vw_media_close(media);
    read_recording(0);
    for (int i = 0; i < FLASHES; i++) {
        offsets[i] = INFINITY;
        for (int beep = 0; beep < heard.beep_count; beep++) {
            const double offset = (double)(flashes[i].played - heard.beeps[beep]) * 1000 / RATE;
            offsets[i] = fabs(offset) < fabs(offsets[i]) ? offset : offsets[i];
        }
    }
    qsort(offsets, FLASHES, sizeof *offsets, compare_doubles);
    print_message("flash after beep: %.1f ms (%.1f to %.1f)\n", offsets[FLASHES / 2], offsets[0],
                  offsets[FLASHES - 1]);
    return offsets[FLASHES / 2];
}

static vw_media *open_flash_and_beep(vw_wall *wall)
{
    vw_media *media = open_media(
        wall, (vw_media_desc){.input = clip("flash-and-beep.mp4"), .loop = true, .paused = true});
    draw_now(wall);
    assert_ok(vw_media_set_paused(media, false));
    return media;
}

static void video_follows_a_fast_card_and_a_slow_one(void **state)
{
    (void)state;
    static const char *const periods[] = {"10", "11"};
    vw_wall *wall = test_wall(64, 48);
    for (size_t i = 0; i < COUNT_OF(periods); i++) {
        use_sound_card("disk", periods[i]);
        assert_near(milliseconds_from_beep_to_flash(wall, open_flash_and_beep(wall)), 0, 20);
    }
    vw_wall_destroy(wall);
}

static void sync_survives_a_pause_a_seek_and_a_loop(void **state)
{
    (void)state;
    use_sound_card("disk", "10");
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_flash_and_beep(wall);
    assert_ok(vw_media_seek(media, 4130 * VW_MILLISECOND));
    play_for(wall, 100 * VW_MILLISECOND);
    assert_ok(vw_media_set_paused(media, true));
    play_for(wall, 170 * VW_MILLISECOND);
    assert_ok(vw_media_set_paused(media, false));
    assert_near(milliseconds_from_beep_to_flash(wall, media), 0, 20);
    vw_wall_destroy(wall);
}

static void double_speed_keeps_sync_and_pitch(void **state)
{
    (void)state;
    use_sound_card("disk", "10");
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_flash_and_beep(wall);
    assert_ok(vw_media_set_speed(media, 2));
    assert_near(milliseconds_from_beep_to_flash(wall, media), 0, 20);

    CHECK(heard.beep_count > 3);
    assert_near((double)(heard.beeps[3] - heard.beeps[1]) / RATE, 0.5, 0.03);
    int waves = 0;
    for (long i = heard.beeps[2]; i < heard.beeps[2] + RATE / 50; i++)
        waves += heard.samples[i][0] < 0 && heard.samples[i + 1][0] >= 0;
    assert_near(waves, 20, 1); /* 1 kHz */
    vw_wall_destroy(wall);
}

/* Turns the sound off to read it, and on again. */
static float peak_of_next_stretch(vw_wall *wall, vw_media *media)
{
    const long from = samples_played() + RATE / 2;
    PLAY_UNTIL(wall, samples_played() > from + RATE / 4);
    assert_ok(vw_media_set_sound(media, false));
    PLAY_UNTIL(wall, !status_of(media)->audible);
    read_recording(from);
    assert_ok(vw_media_set_sound(media, true));
    PLAY_UNTIL(wall, status_of(media)->audible);
    return heard.peak;
}

static void volume_mute_and_the_choice_of_sound(void **state)
{
    (void)state;
    use_sound_card("disk", "10");
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_media(
        wall, (vw_media_desc){.input = clip("camera.mp4"), .loop = true, .sound = VW_SOUND_OFF});
    CHECK(status_of(media)->has_sound && !status_of(media)->audible);
    assert_ok(vw_media_set_sound(media, true));
    PLAY_UNTIL(wall, status_of(media)->audible);
    const double full = 0.125 * sqrt(0.5); /* the tone is mono, and shared by two speakers */
    assert_near(peak_of_next_stretch(wall, media), full, 0.005);

    assert_ok(vw_media_set_volume(media, 0.5));
    assert_near(peak_of_next_stretch(wall, media), full / 2, 0.005);
    assert_ok(vw_media_set_muted(media, true));
    assert_near(peak_of_next_stretch(wall, media), 0, 0);
    assert_ok(vw_media_set_muted(media, false));
    assert_ok(vw_media_set_paused(media, true));
    assert_near(peak_of_next_stretch(wall, media), 0, 0);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

/* The samples from the tone's start to the first silence in it. */
static long length_of_tone(void)
{
    CHECK(heard.beep_count > 0);
    long at = heard.beeps[0];
    while (at + 1 < heard.count && (heard.samples[at][0] != 0 || heard.samples[at + 1][0] != 0))
        at++;
    return at - heard.beeps[0];
}

/* A machine that stalls the decoder for longer than it has read ahead leaves a gap that is no
 * fault, so then a slower card is tried. A gap of the library's making would be there on all. */
static void record_unbroken_tone(vw_wall *wall, double speed, long samples)
{
    static const char *const periods[] = {"10", "20", "40", "80"};
    for (size_t i = 0; i < COUNT_OF(periods); i++) {
        use_sound_card("disk", periods[i]);
        vw_media *media = open_still(wall, "numbered.mkv", VW_SECOND);
        assert_ok(vw_media_set_speed(media, speed));
        assert_ok(vw_media_set_sound(media, true));
        PLAY_UNTIL(wall, status_of(media)->audible);
        assert_ok(vw_media_set_paused(media, false));
        const vw_time end = VW_SECOND + (vw_time)(1.2 * speed * VW_SECOND * (double)samples / RATE);
        PLAY_UNTIL(wall, status_of(media)->position > end);
        assert_ok(vw_media_set_sound(media, false));
        PLAY_UNTIL(wall, !status_of(media)->audible);
        vw_media_close(media);
        read_recording(0);
        if (heard.beep_count && length_of_tone() >= samples)
            return;
    }
    FAIL("the tone has a gap on every card");
}

static void a_steady_tone_plays_without_a_click(void **state)
{
    (void)state;
    static const double speeds[] = {1, 0.5, 1.5};
    vw_wall *wall = test_wall(64, 48);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        test_watchdog(120);
        record_unbroken_tone(wall, speeds[i], RATE);
        /* The steepest part of a wave of 440 Hz, and a tenth more for the encoder's noise. */
        const double steepest = 1.1 * heard.peak * 2 * acos(-1) * 440 / RATE;
        for (long at = heard.beeps[0] + RATE / 10; at < heard.beeps[0] + RATE; at++)
            assert_near(heard.samples[at][0], heard.samples[at - 1][0], steepest);
    }
    vw_wall_destroy(wall);
}

/* Holds up the file's thread just after it has started the sound, and then ends that. */
static void stall(void *stalled, const vw_media_event *event)
{
    if (event->state != VW_MEDIA_PLAYING || *(atomic_bool *)stalled)
        return;
    const long enough = samples_played() + 3 * RATE / 4;
    for (const vw_time end = os_deadline(PATIENCE); samples_played() < enough && os_now() < end;)
        nap(VW_MILLISECOND);
    (void)vw_media_set_sound(event->media, false);
    *(atomic_bool *)stalled = true;
}

static void sound_outlasts_a_stall_from_its_very_start(void **state)
{
    (void)state;
    static atomic_bool stalled;
    use_sound_card("disk", "10");
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_media(wall, (vw_media_desc){.input = clip("numbered.mkv"),
                                                       .start = VW_SECOND,
                                                       .on_event = stall,
                                                       .user = &stalled});
    PLAY_UNTIL(wall, stalled && !status_of(media)->audible);
    vw_media_close(media);
    read_recording(0);
    CHECK(length_of_tone() > 2 * RATE / 5);
    vw_wall_destroy(wall);
}

static void no_device_is_no_failure(void **state)
{
    (void)state;
    use_sound_card("absent", "10");
    vw_wall *wall = test_wall(64, 48);
    vw_media *media =
        open_media(wall, (vw_media_desc){.input = clip("numbered.mp4"), .start = 90 * FRAME});
    PLAY_UNTIL(wall, status_of(media)->state == VW_MEDIA_ENDED);
    assert_int_equal(frame_showing(wall, media), 99);
    CHECK(!status_of(media)->audible && status_of(media)->error == VW_OK);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(video_follows_a_fast_card_and_a_slow_one),
                                       TEST(sync_survives_a_pause_a_seek_and_a_loop),
                                       TEST(double_speed_keeps_sync_and_pitch),
                                       TEST(volume_mute_and_the_choice_of_sound),
                                       TEST(a_steady_tone_plays_without_a_click),
                                       TEST(sound_outlasts_a_stall_from_its_very_start),
                                       TEST(no_device_is_no_failure)};
    return RUN_TESTS(tests, argc, argv);
}
