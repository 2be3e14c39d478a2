#include "controls.h"

#include "theme.h"
#include "view.h"

#include <SDL.h>

#define LINGER (1500 * VW_MILLISECOND)
#define LINGER_UNDER_POINTER (4 * VW_SECOND)
#define TICK (100 * VW_MILLISECOND)

void controls_wake(controls *woken)
{
    woken->awake = true;
    woken->stirred_at = vw_now();
}

static void lift_subtitles(controls *updated, const show *shown)
{
    const source *film = shown->sources.items;
    if (!show_is_single(shown) || !source_status(film).has_subtitles)
        return;
    vw_wall_stats wall = show_wall_stats(shown);
    vw_tile_desc lifted = {.area = {0, -(BAR_HEIGHT + THEME_MARGIN) * wall.scale, (float)wall.width,
                                    (float)wall.height}};
    if (wall.width == 0)
        return;
    if (updated->subtitle_tile)
        vw_tile_set(shown->wall, updated->subtitle_tile, &lifted);
    else if (vw_tile_add(shown->wall, &lifted, &updated->subtitle_tile) == VW_OK)
        vw_media_set_tile(film->media, updated->subtitle_tile);
}

static void lower_subtitles(controls *hidden, const show *shown)
{
    if (!hidden->subtitle_tile)
        return;
    vw_media_set_tile(shown->sources.items->media, shown->sources.items->tile);
    vw_tile_remove(shown->wall, hidden->subtitle_tile);
    hidden->subtitle_tile = 0;
}

void controls_hide(controls *hidden, const show *shown)
{
    vw_wall *wall = shown->wall;
    lower_subtitles(hidden, shown);
    hidden->awake = false;
    overlay_drop(wall, &hidden->overlay);
    overlay_drop(wall, &hidden->tip);
    overlay_drop(wall, &hidden->outline);
}

static vw_point on_bar(const controls *which, vw_point point)
{
    return (vw_point){point.x / which->scale - which->origin.x,
                      point.y / which->scale - which->origin.y};
}

bool controls_cover(const controls *which, vw_point point)
{
    if (!which->overlay)
        return false;
    vw_point at = on_bar(which, point);
    return at.x >= 0 && at.x < which->bar.width && at.y >= 0 && at.y < BAR_HEIGHT;
}

bar_part controls_part_at(const controls *which, vw_point point)
{
    return controls_cover(which, point) ? bar_part_at(&which->bar, on_bar(which, point).x)
                                        : PART_NONE;
}

float controls_slider_value(const controls *which, bar_part slider, vw_point point)
{
    return bar_slider_value(&which->bar, slider, on_bar(which, point).x);
}

static bar describe(const show *shown, bool fullscreen)
{
    source *file = show_first_file(shown);
    vw_media_status status = file ? source_status(file) : (vw_media_status){0};
    bar described = {.has_files = file,
                     .has_sound = shown->chosen && source_status(shown->chosen).has_sound,
                     .paused = shown->paused || show_has_ended(shown),
                     .muted = shown->muted,
                     .fullscreen = fullscreen,
                     .position = status.position,
                     .duration = status.duration,
                     .volume = (float)shown->volume,
                     .page = shown->page,
                     .page_count = view_page_count(shown)};
    if (shown->enlarged) {
        described.page = (int)(shown->enlarged - shown->sources.items);
        described.page_count = shown->sources.count;
    }
    return described;
}

static void place_bar(controls *placed, const show *shown, bool fullscreen)
{
    vw_wall_stats wall = show_wall_stats(shown);
    vw_point size = {(float)wall.width / wall.scale, (float)wall.height / wall.scale};
    placed->scale = wall.scale;
    placed->bar = describe(shown, fullscreen);
    bar_arrange(&placed->bar, size.x - 2 * THEME_MARGIN);
    placed->origin =
        (vw_point){(size.x - placed->bar.width) / 2, size.y - THEME_MARGIN - BAR_HEIGHT};
    if (placed->held)
        placed->bar.hovered = placed->held;
    else if (placed->has_pointer)
        placed->bar.hovered = controls_part_at(placed, placed->pointer);
}

static void put_bar(controls *updated, vw_wall *wall)
{
    phrase signature = bar_signature(&updated->bar, updated->scale);
    if (updated->overlay && SDL_strcmp(signature.text, updated->drawn.text) == 0)
        return;
    updated->drawn = signature;
    pen drawing = pen_create(updated->bar.width, BAR_HEIGHT, updated->scale);
    bar_draw(&updated->bar, &drawing);
    pen_publish(&drawing, wall, &updated->overlay,
                (vw_overlay_desc){
                    .anchor = VW_ANCHOR_BOTTOM, .area = {.y = THEME_MARGIN}, .z = Z_CONTROLS});
}

/* The time that a click would seek to. */
static void put_tip(controls *updated, vw_wall *wall)
{
    const bar *shown = &updated->bar;
    if (shown->hovered != PART_SEEK) {
        overlay_drop(wall, &updated->tip);
        return;
    }
    double along = controls_slider_value(updated, PART_SEEK, updated->pointer);
    phrase time = phrase_of_time((vw_time)(along * (double)shown->duration), shown->duration);
    float x = SDL_clamp(on_bar(updated, updated->pointer).x, shown->left[PART_SEEK],
                        shown->left[PART_SEEK] + shown->widths[PART_SEEK]);
    overlay_put(
        wall, &updated->tip,
        &(vw_overlay_desc){.anchor = VW_ANCHOR_BOTTOM,
                           .area = {.x = x - shown->width / 2, .y = THEME_MARGIN + BAR_HEIGHT + 6},
                           .z = Z_CONTROLS,
                           .text = time.text,
                           .size = 13,
                           .color = THEME_TEXT,
                           .box = THEME_PANEL});
}

static void put_outline(controls *updated, const show *shown)
{
    vw_id tile =
        shown->chosen && shown->sources.count > 1 && !shown->enlarged ? shown->chosen->tile : 0;
    if (tile != updated->outlined_tile)
        overlay_drop(shown->wall, &updated->outline);
    updated->outlined_tile = tile;
    if (tile && !updated->outline)
        overlay_put(shown->wall, &updated->outline,
                    &(vw_overlay_desc){
                        .tile = tile, .z = Z_LABEL, .outline = THEME_ACCENT, .outline_width = 2});
}

vw_time controls_update(controls *updated, const show *shown, bool fullscreen)
{
    vw_time now = vw_now();
    if (updated->held)
        controls_wake(updated);
    bool under_pointer = updated->has_pointer && controls_cover(updated, updated->pointer);
    vw_time until = updated->stirred_at + (under_pointer ? LINGER_UNDER_POINTER : LINGER);
    if (!updated->awake || now >= until) {
        controls_hide(updated, shown);
        return VW_FOREVER;
    }
    place_bar(updated, shown, fullscreen);
    put_bar(updated, shown->wall);
    put_tip(updated, shown->wall);
    put_outline(updated, shown);
    lift_subtitles(updated, shown);
    return SDL_min(now + TICK, until);
}
