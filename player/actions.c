#include "actions.h"

#include "labels.h"
#include "outputs.h"
#include "view.h"

#include <math.h>

/* Past this mpv's volume does not go either. */
#define LOUDEST 1.3

void notify(player *state, phrase notice)
{
    panels_notify(&state->panels, state->shown->wall, notice);
}

static void notify_switch(player *state, const char *name, bool on)
{
    notify(state, phrase_of("%s %s", name, on ? "on" : "off"));
}

static void notify_failure(player *state, vw_result result)
{
    if (result != VW_OK)
        notify(state, phrase_safe(vw_last_error()));
}

/* The files are in step, so any one stands for all. NULL, with a notice, if there is none. */
static vw_media *the_files(player *state, vw_media_status *status)
{
    source *file = show_first_file(state->shown);
    if (!file) {
        notify(state, phrase_of("Only files can do that"));
        return NULL;
    }
    *status = source_status(file);
    return file->media;
}

void act_quit(player *state, double amount)
{
    (void)amount;
    state->quitting = true;
}

void act_show_progress(player *state, double amount)
{
    (void)amount;
    controls_wake(&state->controls);
}

void act_toggle_pause(player *state, double amount)
{
    bool ended = show_has_ended(state->shown);
    if (ended)
        act_seek_to(state, 0);
    show_set_paused(state->shown, !ended && !state->shown->paused);
    act_show_progress(state, amount);
}

void act_seek_by(player *state, double seconds)
{
    vw_media_status status;
    vw_media *files = the_files(state, &status);
    if (files)
        notify_failure(state, vw_media_seek(files, status.position + llround(seconds * VW_SECOND)));
    controls_wake(&state->controls);
}

void act_seek_to(player *state, double fraction)
{
    vw_media_status status;
    vw_media *files = the_files(state, &status);
    /* The end itself would wrap to the start when looping. */
    if (files)
        notify_failure(
            state,
            vw_media_seek(files, llround(fraction * (double)SDL_max(status.duration - 1, 0))));
    controls_wake(&state->controls);
}

void act_step(player *state, double frames)
{
    vw_media_status status;
    vw_media *files = the_files(state, &status);
    source *chosen = state->shown->chosen;
    if (!files)
        return;
    show_set_paused(state->shown, true);
    notify_failure(state, vw_media_step(chosen && source_is_file(chosen) ? chosen->media : files,
                                        (int32_t)frames));
}

void act_scale_speed(player *state, double factor)
{
    vw_media_status status;
    vw_media *files = the_files(state, &status);
    if (!files)
        return;
    double speed = factor > 0 ? status.speed * factor : 1;
    speed = SDL_clamp(speed, VW_MEDIA_MIN_SPEED, VW_MEDIA_MAX_SPEED);
    vw_media_set_speed(files, speed);
    notify(state, phrase_of("Speed %.2f\u00D7", speed));
}

void act_toggle_loop(player *state, double amount)
{
    (void)amount;
    vw_media_status status;
    vw_media *files = the_files(state, &status);
    if (files && vw_media_set_loop(files, !status.loop) == VW_OK)
        notify_switch(state, "Loop", !status.loop);
}

static void apply_sound(const player *state)
{
    show_apply_sound(state->shown);
    labels_update(state->shown);
}

void act_set_volume(player *state, double volume)
{
    state->shown->volume = SDL_clamp(volume, 0, LOUDEST);
    state->shown->muted = false;
    apply_sound(state);
}

void act_change_volume(player *state, double change)
{
    act_set_volume(state, round(100 * (state->shown->volume + change)) / 100);
    notify(state, phrase_of("Volume %.0f%%", 100 * state->shown->volume));
}

void act_toggle_mute(player *state, double amount)
{
    (void)amount;
    state->shown->muted = !state->shown->muted;
    apply_sound(state);
    notify_switch(state, "Sound", !state->shown->muted);
}

void choose_source(player *state, source *chosen)
{
    state->shown->chosen = chosen;
    apply_sound(state);
    controls_wake(&state->controls);
}

void act_choose_next(player *state, double steps)
{
    show *shown = state->shown;
    int count = shown->sources.count;
    int index = shown->chosen ? (int)(shown->chosen - shown->sources.items) : steps > 0 ? -1 : 0;
    do
        index = (index + count + (int)steps) % count;
    while (!view_shows(shown, &shown->sources.items[index]));
    choose_source(state, &shown->sources.items[index]);
}

void act_toggle_subtitles(player *state, double amount)
{
    (void)amount;
    vw_media_status status;
    if (!the_files(state, &status))
        return;
    bool any = false;
    EACH_SOURCE (each, &state->shown->sources) {
        vw_media_hide_subtitles(each->media, !status.subtitles_hidden);
        any = any || source_status(each).has_subtitles;
    }
    if (any)
        notify_switch(state, "Subtitles", status.subtitles_hidden);
    else
        notify(state, phrase_of("There are no subtitles"));
}

void act_toggle_labels(player *state, double amount)
{
    (void)amount;
    state->shown->labels_hidden = !state->shown->labels_hidden;
    labels_update(state->shown);
}

void act_toggle_fullscreen(player *state, double amount)
{
    (void)amount;
    window_set_fullscreen(&state->window, !window_is_fullscreen(&state->window));
}

/* The chosen tile, or the first that is seen if that one is not. */
static source *tile_in_focus(player *state)
{
    show *shown = state->shown;
    if (!shown->chosen || !view_shows(shown, shown->chosen)) {
        shown->chosen = NULL;
        act_choose_next(state, 1);
    }
    return shown->chosen;
}

void act_toggle_enlarged(player *state, double amount)
{
    if (show_is_single(state->shown))
        act_toggle_fullscreen(state, amount);
    else
        view_enlarge(state->shown, state->shown->enlarged ? NULL : tile_in_focus(state));
}

void act_go_back(player *state, double amount)
{
    (void)amount;
    if (state->panels.open != PANEL_NONE)
        panels_toggle(&state->panels, PANEL_NONE);
    else if (state->shown->enlarged)
        view_enlarge(state->shown, NULL);
    else
        window_set_fullscreen(&state->window, false);
}

void act_turn_page(player *state, double steps)
{
    view_turn(state->shown, (int)steps);
    controls_wake(&state->controls);
}

void act_toggle_panel(player *state, double which)
{
    panels_toggle(&state->panels, (panel)which);
}

static void save_snapshot(player *state, vw_result taken, vw_image *image)
{
    phrase name = outputs_snapshot_name();
    if (taken == VW_OK && vw_image_save_png(image, name.text) == VW_OK) {
        notify(state, phrase_of("Saved %s", name.text));
    } else {
        phrase failure = phrase_of("No snapshot: %s", vw_last_error());
        complain("%s", failure.text);
        notify(state, failure);
    }
    vw_image_free(image);
}

void act_snapshot_wall(player *state, double amount)
{
    (void)amount;
    vw_wall *wall = state->shown->wall;
    controls_hide(&state->controls, state->shown);
    panels_hide(&state->panels, wall);
    vw_image image = {0};
    save_snapshot(state, vw_wall_snapshot(wall, &image), &image);
}

void act_snapshot_source(player *state, double amount)
{
    (void)amount;
    vw_image image = {0};
    vw_stream *stream = tile_in_focus(state)->stream;
    save_snapshot(state, vw_wall_snapshot_stream(state->shown->wall, stream, &image), &image);
}
