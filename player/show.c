#include "show.h"

#include "adapters.h"
#include "events.h"
#include "outputs.h"

#define INTERRUPT_CHECK (100 * VW_MILLISECOND)

static void log_everything(void *user, vw_log_level level, const char *message)
{
    (void)user;
    (void)level;
    complain("%s", message);
}

static void log_trouble(void *user, vw_log_level level, const char *message)
{
    if (level <= VW_LOG_WARNING)
        log_everything(user, level, message);
}

static void notice_media_event(void *user, const vw_media_event *event)
{
    (void)user;
    if (event->kind == VW_MEDIA_EVENT_STATE)
        events_wake();
}

static bool create_wall(show *shown)
{
    const options *chosen = shown->options;
    vw_wall_desc desc = {.width = 1,
                         .height = 1,
                         .backend = chosen->backend,
                         .manual = shown->manual,
                         .debug = chosen->debug,
                         .log = chosen->verbose ? log_everything : log_trouble};
    if (chosen->adapter && !adapters_find(chosen->backend, chosen->adapter, &desc.adapter))
        return false;
    vw_wall_style style = {.columns = chosen->grid.width,
                           .rows = chosen->grid.height,
                           .gap = chosen->gap,
                           .background = chosen->background};
    if (vw_wall_create(&desc, &shown->wall) != VW_OK ||
        vw_wall_resize(shown->wall, 0, 0) != VW_OK ||
        vw_wall_set_style(shown->wall, &style) != VW_OK)
        return complain("%s", vw_last_error());
    return true;
}

static bool dress_tile(const show *shown, source *dressed)
{
    vw_tile_desc tile = source_tile(dressed);
    dressed->tile = vw_stream_tile(dressed->stream);
    return vw_tile_set(shown->wall, dressed->tile, &tile) == VW_OK;
}

bool show_open_source(show *shown, source *opening, vw_time start, bool in_step)
{
    const options *chosen = shown->options;
    const picture_settings *picture = &opening->picture;
    bool is_file = source_is_file(opening);
    source *leader = is_file && in_step ? show_first_file(shown) : NULL;
    bool heard = is_file && !leader && !shown->manual;
    vw_media_desc desc = {.input = opening->input,
                          .substream = opening->substream,
                          .subtitle_file =
                              opening->subtitles && *opening->subtitles ? opening->subtitles : NULL,
                          .hide_subtitles = chosen->no_subtitles,
                          .matrix = picture->matrix,
                          .range = picture->range,
                          .raw_format = is_file ? picture->raw.format : VW_FORMAT_NONE,
                          .raw_width = picture->raw.size.width,
                          .raw_height = picture->raw.size.height,
                          .raw_rate = picture->raw.rate,
                          .sound = heard ? VW_SOUND_ON : VW_SOUND_OFF,
                          .hwdec = chosen->hwdec,
                          .insecure = chosen->insecure,
                          .trusted_certificates = chosen->certificates,
                          .loop = chosen->loop,
                          .paused = is_file,
                          .start = is_file ? start : 0,
                          .in_step_with = leader ? leader->media : NULL,
                          .no_wait = true,
                          .log = chosen->verbose ? log_everything : NULL,
                          .on_event = notice_media_event};
    if (vw_media_open(shown->wall, &desc, &opening->media) != VW_OK)
        return false;
    if (is_file && !leader && chosen->speed > 0)
        vw_media_set_speed(opening->media, SDL_max(chosen->speed, VW_MEDIA_MIN_SPEED));
    shown->last_opened = vw_now();
    opening->stream = vw_media_stream(opening->media);
    return dress_tile(shown, opening);
}

bool show_await_picture(const source *opening, vw_time deadline)
{
    vw_result result = vw_media_wait(opening->media, 0);
    while (result == VW_ERROR_TIMEOUT && !events_interrupted() && vw_now() < deadline)
        result = vw_media_wait(opening->media, INTERRUPT_CHECK);
    return result == VW_OK;
}

static bool open_demo(show *shown)
{
    bool in_grid = shown->options->grid.width > 0;
    shown->demo = demo_create(shown->wall, &shown->sources, &shown->picture, in_grid);
    if (!shown->demo)
        return complain("%s", vw_last_error());
    EACH_SOURCE (each, &shown->sources)
        if (!dress_tile(shown, each))
            return complain("%s", vw_last_error());
    return true;
}

/* All open at once, and every file that cannot is named. */
static bool open_inputs(show *shown)
{
    EACH_SOURCE (each, &shown->sources)
        if (!show_open_source(shown, each, shown->options->at, !shown->manual))
            return complain("%s", vw_last_error());
    bool ok = true;
    EACH_SOURCE (each, &shown->sources)
        if (source_is_file(each) && !show_await_picture(each, VW_FOREVER) && !events_interrupted())
            ok = complain("%s", source_trouble(each).text);
    return ok;
}

bool show_open(show *shown, bool manual)
{
    shown->manual = manual;
    shown->labels_hidden = shown->options->no_labels;
    shown->muted = shown->options->mute;
    shown->volume = 1;
    shown->started = vw_now();
    shown->opened = create_wall(shown) &&
                    (shown->sources.count ? open_inputs(shown) : open_demo(shown)) &&
                    outputs_are_safe(shown->options, &shown->sources);
    return shown->opened;
}

void show_close(show *shown)
{
    demo_destroy(shown->demo);
    sources_remove(&shown->sources, 0, shown->sources.count);
    vw_wall_destroy(shown->wall);
}

void show_report_changes(show *shown)
{
    EACH_SOURCE (each, &shown->sources) {
        vw_media_status status = source_status(each);
        bool is_camera = status.kind == VW_MEDIA_CAMERA;
        bool news = status.error != each->reported_error ||
                    (status.state != each->reported_state &&
                     (is_camera || status.state == VW_MEDIA_FAILED));
        if (news && *status.message && status.state != VW_MEDIA_OPENING)
            complain("%s", source_trouble(each).text);
        else if (news && is_camera && status.state == VW_MEDIA_PLAYING &&
                 each->reported_state != VW_MEDIA_OPENING)
            complain("%s: playing", source_name(each).text);
        each->reported_state = status.state;
        each->reported_error = status.error;
    }
}

bool show_is_single(const show *shown)
{
    return shown->sources.count == 1 && shown->options->grid.width == 0 &&
           !source_is_placed(shown->sources.items);
}

source *show_first_file(const show *shown)
{
    EACH_SOURCE (each, &shown->sources)
        if (each->media && source_is_file(each))
            return each;
    return NULL;
}

bool show_has_ended(const show *shown)
{
    EACH_SOURCE (each, &shown->sources) {
        vw_media_state state = source_status(each).state;
        if (source_is_file(each) && state != VW_MEDIA_ENDED && state != VW_MEDIA_FAILED)
            return false;
    }
    return show_first_file(shown);
}

extent show_natural_size(const show *shown)
{
    if (shown->options->size.width > 0)
        return shown->options->size;
    return show_is_single(shown) ? source_display_size(shown->sources.items) : DEFAULT_WALL_SIZE;
}

vw_wall_stats show_wall_stats(const show *shown)
{
    vw_wall_stats stats = {0};
    vw_wall_get_stats(shown->wall, &stats);
    return stats;
}

void show_set_paused(show *shown, bool paused)
{
    shown->paused = paused;
    if (shown->demo)
        demo_set_paused(shown->demo, paused);
    EACH_SOURCE (each, &shown->sources)
        if (each->media)
            vw_media_set_paused(each->media, paused);
}

void show_apply_sound(const show *shown)
{
    EACH_SOURCE (each, &shown->sources) {
        if (!each->media)
            continue;
        vw_media_set_volume(each->media, shown->volume);
        vw_media_set_muted(each->media, shown->muted);
        vw_media_set_sound(each->media, each == shown->chosen);
    }
}

void show_choose_first_sound(show *shown)
{
    shown->chosen = shown->sources.count == 1 ? shown->sources.items : NULL;
    EACH_SOURCE (each, &shown->sources)
        if (!shown->chosen && source_is_file(each) && source_status(each).has_sound)
            shown->chosen = each;
    show_apply_sound(shown);
}
