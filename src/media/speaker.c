#include "media/speaker.h"

#include "os/log.h"
#include "os/memory.h"
#include "os/thread.h"

#include <SDL.h>

/* A short period, as SDL tells nothing of a device's delay but that. */
enum { PERIOD = 512, TAPE = 1 << 17 };

static const vw_time longest_silence_of_device = 250 * VW_MILLISECOND;

struct speaker {
    SDL_AudioDeviceID device;
    os_mutex lock;
    bool running;
    float gain;
    int64_t place;
    int64_t period;   /* of the last call */
    vw_time taken_at; /* zero before the first call */
    sample tape[TAPE];
};

/* SDL does not guard its start-up, or its list of devices. */
static os_mutex sdl_lock;

static void unlock_sdl(void)
{
    SDL_TLSCleanup(); /* SDL frees the error text only of threads that it started */
    os_unlock(&sdl_lock);
}

static void take_samples(void *user, Uint8 *bytes, int byte_count)
{
    speaker *out = user;
    sample *samples = (sample *)bytes;
    const int64_t count = byte_count / (int)sizeof *samples;
    SDL_memset(bytes, 0, (size_t)byte_count);
    os_lock(&out->lock);
    if (out->running) {
        for (int64_t i = 0; i < count; i++) {
            sample *next = &out->tape[out->place++ % TAPE];
            samples[i].left = CLAMP(next->left * out->gain, -1.0F, 1.0F);
            samples[i].right = CLAMP(next->right * out->gain, -1.0F, 1.0F);
            *next = (sample){0};
        }
        out->period = count;
        out->taken_at = os_now();
    }
    os_unlock(&out->lock);
}

static vw_result open_device(speaker *out)
{
    /* Or SDL would take over the host's Ctrl-C. */
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return os_fail(VW_ERROR_NOT_FOUND, "%s", SDL_GetError());
    const SDL_AudioSpec wanted = {.freq = SPEAKER_RATE,
                                  .format = AUDIO_F32SYS,
                                  .channels = 2,
                                  .samples = PERIOD,
                                  .callback = take_samples,
                                  .userdata = out};
    /* ALSA prints its complaints when asked for a card that is not there. */
    const bool present = SDL_GetNumAudioDevices(0) != 0;
    out->device = present ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    if (!out->device) {
        os_set_error("%s", present ? SDL_GetError() : "there is no audio device");
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return VW_ERROR_NOT_FOUND;
    }
    SDL_PauseAudioDevice(out->device, 0);
    return VW_OK;
}

vw_result speaker_open(speaker **made)
{
    speaker *out = os_alloc(sizeof *out);
    if (!out)
        return VW_ERROR_MEMORY;
    os_lock(&sdl_lock);
    const vw_result result = open_device(out);
    unlock_sdl();
    if (result == VW_OK)
        *made = out;
    else
        os_free(out);
    return result;
}

void speaker_close(speaker *out)
{
    if (!out)
        return;
    os_lock(&sdl_lock);
    SDL_CloseAudioDevice(out->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    unlock_sdl();
    os_free(out);
}

void speaker_reset(speaker *out)
{
    os_lock(&out->lock);
    out->running = false;
    out->place = out->taken_at = 0;
    SDL_memset(out->tape, 0, sizeof out->tape);
    os_unlock(&out->lock);
}

void speaker_start(speaker *out)
{
    os_lock(&out->lock);
    out->running = true;
    os_unlock(&out->lock);
}

void speaker_write(speaker *out, int64_t place, const sample *samples, size_t count)
{
    os_lock(&out->lock);
    const int64_t end = MIN(place + (int64_t)count, out->place + TAPE);
    for (int64_t at = MAX(place, out->place); at < end; at++)
        out->tape[at % TAPE] = samples[at - place];
    os_unlock(&out->lock);
}

void speaker_set_gain(speaker *out, float gain)
{
    os_lock(&out->lock);
    out->gain = gain;
    os_unlock(&out->lock);
}

int64_t speaker_place(speaker *out)
{
    os_lock(&out->lock);
    const int64_t place = out->place;
    os_unlock(&out->lock);
    return place;
}

vw_time speaker_elapsed(speaker *out)
{
    os_lock(&out->lock);
    /* What was just taken is heard once the period before it has played. */
    const int64_t heard = out->place - 2 * out->period;
    const vw_time since = out->taken_at ? os_now() - out->taken_at : VW_FOREVER;
    os_unlock(&out->lock);
    if (since > longest_silence_of_device)
        return VW_NO_TIME;
    return MAX((vw_time)((double)heard * VW_SECOND / SPEAKER_RATE) + since, 0);
}
