#include "adjust.h"

#include "actions.h"
#include "view.h"

#include <math.h>
#include <string.h>

/* Changes the setting's field, and says what it has become. */
typedef phrase (*field_change)(const setting *which, void *field, double amount);

static phrase add_to_number(const setting *which, void *field, double amount)
{
    float *number = field;
    double percent = round(100 * SDL_clamp(*number + amount, which->least, which->most));
    *number = (float)(percent / 100);
    return phrase_of("%+d%%", (int)percent);
}

static phrase take_next_choice(const setting *which, void *field, double amount)
{
    (void)amount;
    int value = 0;
    memcpy(&value, field, sizeof value);
    const choice *next = which->choices;
    while (next->value != value)
        next++;
    next = next[1].name ? next + 1 : which->choices;
    memcpy(field, &next->value, sizeof next->value);
    return phrase_of("%s", next->name);
}

static void change_setting(player *state, const char *name, field_change change, double amount)
{
    const setting *which = setting_named(name);
    show *shown = state->shown;
    phrase value = {0};
    EACH_SOURCE (each, &shown->sources) {
        picture_settings picture = {0};
        if (!view_shows(shown, each) ||
            vw_tile_get(shown->wall, each->tile, &picture.tile) != VW_OK)
            continue;
        value = change(which, (char *)&picture + which->offset, amount);
        vw_tile_set(shown->wall, each->tile, &picture.tile);
    }
    notify(state, phrase_of("%c%s: %s", SDL_toupper(*name), name + 1, value.text));
}

void act_contrast(player *state, double change)
{
    change_setting(state, "contrast", add_to_number, change);
}

void act_brightness(player *state, double change)
{
    change_setting(state, "brightness", add_to_number, change);
}

void act_gamma(player *state, double change)
{
    change_setting(state, "gamma", add_to_number, change);
}

void act_saturation(player *state, double change)
{
    change_setting(state, "saturation", add_to_number, change);
}

void act_next_fit(player *state, double amount)
{
    change_setting(state, "fit", take_next_choice, amount);
}

void act_next_deinterlacer(player *state, double amount)
{
    change_setting(state, "deinterlace", take_next_choice, amount);
}

void act_zoom(player *state, double factor)
{
    show *shown = state->shown;
    EACH_SOURCE (each, &shown->sources) {
        vw_placement placement = {0};
        vw_tile_get_placement(shown->wall, each->tile, &placement);
        vw_rect tile = placement.tile;
        vw_point centre = {(float)tile.x + (float)tile.width / 2,
                           (float)tile.y + (float)tile.height / 2};
        if (view_shows(shown, each))
            vw_tile_zoom_at(shown->wall, each->tile, centre, (float)factor);
    }
}

void act_reset_pictures(player *state, double amount)
{
    (void)amount;
    show *shown = state->shown;
    EACH_SOURCE (each, &shown->sources) {
        vw_tile_desc now;
        if (!view_shows(shown, each) || vw_tile_get(shown->wall, each->tile, &now) != VW_OK)
            continue;
        vw_tile_desc reset = source_tile(each);
        reset.area = now.area;
        reset.unit = now.unit;
        vw_tile_set(shown->wall, each->tile, &reset);
    }
    notify(state, phrase_of("Picture reset"));
}
