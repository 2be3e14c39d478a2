#include "drop.h"

#include "actions.h"
#include "outputs.h"
#include "view.h"

#include <stdlib.h>
#include <string.h>

#define OPENING_PATIENCE (5 * VW_SECOND)

static bool is_subtitle_file(const char *name)
{
    return has_extension(name, ".srt") || has_extension(name, ".ass") ||
           has_extension(name, ".ssa") || has_extension(name, ".vtt");
}

/* A wall that someone has set up is added to; the demo and a single input give way. */
static bool drop_replaces(const player *state)
{
    return !state->in_drop && (state->shown->demo || show_is_single(state->shown));
}

static void keep_only_last(player *state)
{
    show *shown = state->shown;
    demo_destroy(shown->demo);
    shown->demo = NULL;
    shown->enlarged = shown->chosen = state->drag.pressed = NULL;
    shown->page = 0;
    sources_remove(&shown->sources, 0, shown->sources.count - 1);
    state->awaits_size = true;
}

static bool open_last(player *state, vw_time start, bool in_step, phrase *trouble)
{
    show *shown = state->shown;
    source *added = &shown->sources.items[shown->sources.count - 1];
    if (!show_open_source(shown, added, start, in_step))
        *trouble = phrase_safe(vw_last_error());
    else if (!outputs_are_safe(shown->options, &shown->sources))
        *trouble = phrase_of("--stats would overwrite that file");
    else if (!source_is_file(added) || show_await_picture(added, vw_now() + OPENING_PATIENCE))
        return true;
    else if (source_status(added).state == VW_MEDIA_FAILED)
        *trouble = source_trouble(added);
    else
        *trouble = phrase_of("%s: no picture came in time", source_name(added).text);
    return false;
}

/* What plays goes on if the new source cannot be opened. */
static bool admit_last(player *state, vw_time start, bool replacing)
{
    show *shown = state->shown;
    phrase trouble;
    if (!open_last(state, start, !replacing, &trouble)) {
        sources_remove(&shown->sources, shown->sources.count - 1, 1);
        complain("%s", trouble.text);
        notify(state, trouble);
        return false;
    }
    controls_hide(&state->controls, shown);
    if (replacing)
        keep_only_last(state);
    if (!shown->chosen)
        show_choose_first_sound(shown);
    show_apply_sound(shown);
    view_enlarge(shown, NULL);
    state->titles_stale = true;
    return true;
}

static void take_input(player *state, const char *input)
{
    show *shown = state->shown;
    bool replacing = drop_replaces(state);
    source *added = sources_add(&shown->sources, input);
    if (!added) {
        notify(state, phrase_of("The wall is full"));
        return;
    }
    added->picture = shown->picture;
    added->picture.raw = (raw_frames){0};
    if (admit_last(state, 0, replacing)) {
        state->in_drop = true;
        show_set_paused(shown, shown->paused && !replacing);
    }
}

/* Opens the file again, where it is, with these subtitles. */
static void take_subtitles(player *state, const char *path)
{
    show *shown = state->shown;
    const source *file = show_first_file(shown);
    if (!show_is_single(shown) || !file || !source_status(file).seekable) {
        notify(state, phrase_of("Subtitles can be dropped on a single file only"));
        return;
    }
    vw_media_status before = source_status(file);
    source *again = sources_add(&shown->sources, file->input);
    again->name = text_copy(file->name);
    again->subtitles = text_copy(path);
    again->picture = file->picture;
    if (!admit_last(state, before.position, true))
        return;
    vw_media *media = shown->sources.items->media;
    vw_media_hide_subtitles(media, false);
    vw_media_set_loop(media, before.loop);
    vw_media_set_speed(media, before.speed);
    show_set_paused(shown, shown->paused);
    state->awaits_size = false;
}

static void take(player *state, const char *name)
{
    if (is_subtitle_file(name))
        take_subtitles(state, name);
    else if (strcmp(name, "-") != 0)
        take_input(state, name);
}

/* One name or URL a line. Windows copies a path in quotes. */
static void take_lines(player *state, char *text)
{
    static const char around[] = "\r\n\"";
    for (text += strspn(text, around); *text; text += strspn(text, around)) {
        char *name = text;
        text += strcspn(text, around);
        if (*text)
            *text++ = '\0';
        take(state, name);
    }
}

void drop_handle(player *state, const SDL_DropEvent *drop)
{
    if (drop->type == SDL_DROPFILE)
        take(state, drop->file);
    else if (drop->type == SDL_DROPTEXT)
        take_lines(state, drop->file);
    else
        state->in_drop = false;
    SDL_free(drop->file);
}

void act_paste(player *state, double amount)
{
    (void)amount;
    char *text = SDL_GetClipboardText();
    take_lines(state, text);
    state->in_drop = false;
    SDL_free(text);
}
