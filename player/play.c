#include "play.h"

#include "drop.h"
#include "events.h"
#include "keys.h"
#include "labels.h"
#include "mouse.h"
#include "outages.h"
#include "view.h"

/* The wall learns of its window's new size a little after the window does. */
#define SETTLING_TIME (500 * VW_MILLISECOND)
#define SETTLING_TICK (50 * VW_MILLISECOND)
/* How long a file that is one picture stays. */
#define PICTURE_TIME (5 * VW_SECOND)

typedef struct timetable {
    vw_time end;
    vw_time next_loss;
    vw_time settled;
    vw_wall_stats laid_out; /* for this size and scale */
} timetable;

static phrase title_of(const show *shown)
{
    const char *layout = shown->options->layout;
    if (shown->demo)
        return phrase_of("vidwall");
    if (shown->sources.count == 1)
        return phrase_of("%s - vidwall", source_name(shown->sources.items).text);
    if (layout)
        return phrase_of("%s - vidwall", phrase_safe(layout).text);
    return phrase_of("%d inputs - vidwall", shown->sources.count);
}

static void handle_window_event(player *state, timetable *times, const SDL_WindowEvent *event)
{
    window_follow_size(&state->window);
    times->settled = vw_now() + SETTLING_TIME;
    if (event->event == SDL_WINDOWEVENT_LEAVE)
        mouse_leave(state);
    /* Nobody would see the demo's frames. */
    bool minimised = event->event == SDL_WINDOWEVENT_MINIMIZED;
    if (state->shown->demo && (minimised || event->event == SDL_WINDOWEVENT_RESTORED ||
                               event->event == SDL_WINDOWEVENT_EXPOSED))
        demo_set_paused(state->shown->demo, minimised || state->shown->paused);
}

static void handle_event(player *state, timetable *times, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        state->quitting = true;
        break;
    case SDL_WINDOWEVENT:
        handle_window_event(state, times, &event->window);
        break;
    case SDL_KEYDOWN:
    case SDL_TEXTINPUT:
        keys_handle(state, event);
        break;
    case SDL_MOUSEMOTION:
        mouse_move(state, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
        mouse_press(state, &event->button);
        break;
    case SDL_MOUSEBUTTONUP:
        mouse_release(state, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        mouse_turn_wheel(state, &event->wheel);
        break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE:
        drop_handle(state, &event->drop);
        break;
    default:
        break;
    }
}

static void follow_sources(player *state, timetable *times)
{
    show *shown = state->shown;
    extent size = show_natural_size(shown);
    if (state->awaits_size && size.width > 0) {
        state->awaits_size = false;
        if (!shown->options->size.width)
            window_fit(&state->window, size);
    }
    if (state->titles_stale)
        SDL_SetWindowTitle(state->window.handle, title_of(shown).text);
    state->titles_stale = false;

    vw_wall_stats wall = show_wall_stats(shown);
    if (wall.width != times->laid_out.width || wall.height != times->laid_out.height ||
        wall.scale != times->laid_out.scale) {
        times->laid_out = wall;
        labels_update(shown);
        state->panels.redraw_at = 0;
    }
}

/* Returns when to call it again. */
static vw_time update_window(player *state, timetable *times)
{
    follow_sources(state, times);
    vw_time controls_due =
        controls_update(&state->controls, state->shown, window_is_fullscreen(&state->window));
    vw_time panels_due = panels_update(&state->panels, state->shown);
    vw_time outages_due = outages_update(state->shown);
    vw_time due = SDL_min(outages_due, SDL_min(controls_due, panels_due));
    SDL_ShowCursor(state->controls.overlay ? SDL_ENABLE : SDL_DISABLE);
    if (state->shown->paused)
        SDL_EnableScreenSaver();
    else
        SDL_DisableScreenSaver();
    vw_time tick = vw_now() + SETTLING_TICK;
    return tick < times->settled ? SDL_min(due, tick) : due;
}

/* When the end of the files ends the command: never, at once, or after a look at single pictures.
 */
static vw_time end_of_files(const player *state)
{
    const show *shown = state->shown;
    if (shown->options->keep_open || shown->paused || state->controls.held ||
        !show_has_ended(shown))
        return VW_FOREVER;
    bool only_pictures = state->window.handle;
    EACH_SOURCE (each, &shown->sources) {
        if (!source_is_file(each))
            return VW_FOREVER;
        only_pictures = only_pictures && source_stream_stats(each).received <= 1;
    }
    if (!only_pictures)
        return 0;
    return shown->options->duration ? VW_FOREVER : shown->last_opened + PICTURE_TIME;
}

static vw_time simulate_loss(const show *shown, timetable *times)
{
    vw_time now = vw_now();
    if (now >= times->next_loss) {
        vw_wall_simulate_loss(shown->wall);
        times->next_loss = now + shown->options->loss_interval;
    }
    return times->next_loss;
}

static void run(player *state)
{
    show *shown = state->shown;
    const options *chosen = shown->options;
    shown->started = vw_now();
    timetable times = {.end = chosen->duration ? shown->started + chosen->duration : VW_FOREVER,
                       .next_loss = chosen->loss_interval ? shown->started + chosen->loss_interval
                                                          : VW_FOREVER};
    for (;;) {
        vw_time files_end = end_of_files(state);
        vw_time due = SDL_min(times.end, files_end);
        show_report_changes(shown);
        if (state->quitting || events_interrupted() || vw_now() >= due)
            return;
        vw_time loss_due = simulate_loss(shown, &times);
        vw_time window_due = state->window.handle ? update_window(state, &times) : VW_FOREVER;
        due = SDL_min(due, SDL_min(loss_due, window_due));
        SDL_Event event;
        for (bool got = events_wait(due, &event); got; got = SDL_PollEvent(&event))
            handle_event(state, &times, &event);
    }
}

static bool give_wall_a_place(player *state, bool in_window)
{
    show *shown = state->shown;
    extent size = show_natural_size(shown);
    state->awaits_size = size.width == 0;
    if (state->awaits_size)
        size = DEFAULT_WALL_SIZE;
    if (!in_window)
        return vw_wall_resize(shown->wall, size.width, size.height) == VW_OK ||
               complain("%s", vw_last_error());
    if (!window_open(&state->window, shown->wall, title_of(shown).text, size,
                     shown->options->size.width > 0))
        return false;
    if (shown->options->fullscreen)
        window_set_fullscreen(&state->window, true);
    return true;
}

/* A file that starts paused is so already; a camera needs a picture to hold first. */
static void start(show *shown)
{
    view_apply(shown);
    if (shown->demo)
        demo_start(shown->demo, shown->options->at, shown->options->pause);
    shown->paused = shown->options->pause && (shown->demo || show_first_file(shown));
    if (!shown->paused)
        show_set_paused(shown, false);
}

static bool no_file_failed(const show *shown)
{
    EACH_SOURCE (each, &shown->sources)
        if (source_is_file(each) && source_status(each).state == VW_MEDIA_FAILED)
            return false;
    return true;
}

bool play(show *shown, bool in_window)
{
    if (!show_open(shown, false))
        return false;
    if (events_interrupted())
        return true;
    show_choose_first_sound(shown);
    player state = {.shown = shown};
    bool placed = give_wall_a_place(&state, in_window);
    if (placed) {
        start(shown);
        run(&state);
    }
    window_close(&state.window);
    return placed && no_file_failed(shown);
}
