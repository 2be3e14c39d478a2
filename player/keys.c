#include "keys.h"

#include "adjust.h"
#include "drop.h"

#include <string.h>

#define VOLUME_STEP 0.05
#define PICTURE_STEP 0.02
#define ZOOM_STEP 1.25

/* clang-format off */
const key_group key_groups[] = {
    {"Space  p", "Play or pause", {{" ", act_toggle_pause, 0}, {"p", act_toggle_pause, 0},
                                   {"AudioPlay", act_toggle_pause, 0}}},
    {"\u2190  \u2192", "Seek 5 seconds", {{"Left", act_seek_by, -5}, {"Right", act_seek_by, 5}}},
    {"Shift+\u2190  Shift+\u2192", "Seek 1 second", {{"Shift+Left", act_seek_by, -1},
                                                     {"Shift+Right", act_seek_by, 1}}},
    {"\u2193  \u2191", "Seek 1 minute", {{"Down", act_seek_by, -60}, {"Up", act_seek_by, 60}}},
    {"Home", "To the start", {{"Home", act_seek_to, 0}}},
    {",  .", "Step a frame", {{",", act_step, -1}, {".", act_step, 1}}},
    {"[  ]  {  }", "Slower, faster", {{"[", act_scale_speed, 1 / 1.1}, {"]", act_scale_speed, 1.1},
                                      {"{", act_scale_speed, 0.5}, {"}", act_scale_speed, 2}}},
    {"Backspace", "Normal speed", {{"Backspace", act_scale_speed, 0}}},
    {"L", "Loop", {{"L", act_toggle_loop, 0}}},
    {"9  0", "Volume", {{"9", act_change_volume, -VOLUME_STEP}, {"0", act_change_volume, VOLUME_STEP},
                        {"/", act_change_volume, -VOLUME_STEP}, {"*", act_change_volume, VOLUME_STEP}}},
    {"m", "Mute", {{"m", act_toggle_mute, 0}}},
    {"v", "Subtitles", {{"v", act_toggle_subtitles, 0}}},
    {"s  S", "Snapshot: wall, source", {{"s", act_snapshot_wall, 0}, {"S", act_snapshot_source, 0},
                                        {"Ctrl+S", act_snapshot_wall, 0}}},
    {"Ctrl+V", "Open a copied name", {{"Ctrl+V", act_paste, 0}}},
    {"o", "Show the controls", {{"o", act_show_progress, 0}, {"P", act_show_progress, 0}}},
    {"i", "Statistics", {{"i", act_toggle_panel, PANEL_STATISTICS},
                         {"I", act_toggle_panel, PANEL_STATISTICS}}},
    {"?  h", "This help", {{"?", act_toggle_panel, PANEL_HELP}, {"h", act_toggle_panel, PANEL_HELP},
                           {"F1", act_toggle_panel, PANEL_HELP}}},
    {"q", "Quit", {{"q", act_quit, 0}, {"Q", act_quit, 0}, {"Ctrl+C", act_quit, 0},
                   {"Ctrl+W", act_quit, 0}}},

    {"f", "Full screen", {{"f", act_toggle_fullscreen, 0}, {"F11", act_toggle_fullscreen, 0}}},
    {"Esc", "Back: panel, tile, screen", {{"Escape", act_go_back, 0}}},
    {"Click  Tab", "Choose a tile, and its sound", {{"Tab", act_choose_next, 1},
                                                    {"#", act_choose_next, 1},
                                                    {"Shift+Tab", act_choose_next, -1}}},
    {"Double-click  Enter", "Enlarge a tile", {{"Return", act_toggle_enlarged, 0},
                                               {"Keypad Enter", act_toggle_enlarged, 0}}},
    {"PgUp  PgDn", "Previous, next page", {{"PageUp", act_turn_page, -1}, {"PageDown", act_turn_page, 1},
                                           {"<", act_turn_page, -1}, {">", act_turn_page, 1}}},
    {"Wheel  +  -", "Zoom", {{"+", act_zoom, ZOOM_STEP}, {"=", act_zoom, ZOOM_STEP},
                             {"-", act_zoom, 1 / ZOOM_STEP}}},
    {.shown = "Drag", .help = "Pan"},
    {.shown = "Right click", .help = "Play or pause"},
    {.shown = "Drop files", .help = "Play them"},
    {"n", "Names on tiles", {{"n", act_toggle_labels, 0}}},
    {"w", "Contain, cover, stretch", {{"w", act_next_fit, 0}}},
    {"d", "Deinterlacing", {{"d", act_next_deinterlacer, 0}}},
    {"1  2", "Contrast", {{"1", act_contrast, -PICTURE_STEP}, {"2", act_contrast, PICTURE_STEP}}},
    {"3  4", "Brightness", {{"3", act_brightness, -PICTURE_STEP}, {"4", act_brightness, PICTURE_STEP}}},
    {"5  6", "Gamma", {{"5", act_gamma, -PICTURE_STEP}, {"6", act_gamma, PICTURE_STEP}}},
    {"7  8", "Saturation", {{"7", act_saturation, -PICTURE_STEP}, {"8", act_saturation, PICTURE_STEP}}},
    {"r", "Reset zoom and picture", {{"r", act_reset_pictures, 0},
                                     {"Alt+Backspace", act_reset_pictures, 0}}},
};
/* clang-format on */

const int key_group_count = COUNT_OF(key_groups);

static void press(player *state, const char *key)
{
    for (const key_group *group = key_groups; group < key_groups + key_group_count; group++) {
        for (int i = 0; i < COUNT_OF(group->bindings); i++) {
            const key_binding *binding = &group->bindings[i];
            if (binding->key && strcmp(binding->key, key) == 0)
                binding->act(state, binding->amount);
        }
    }
}

/* Characters come as text, so that "?" and "[" are found on every keyboard. */
void keys_handle(player *state, const SDL_Event *event)
{
    if (event->type == SDL_TEXTINPUT) {
        press(state, event->text.text);
        return;
    }
    SDL_Keysym key = event->key.keysym;
    const char *held = key.mod & KMOD_CTRL    ? "Ctrl+"
                       : key.mod & KMOD_LALT  ? "Alt+"
                       : key.mod & KMOD_SHIFT ? "Shift+"
                                              : "";
    phrase name = phrase_of("%s%s", held, SDL_GetKeyName(key.sym));
    if (strlen(name.text) > 1)
        press(state, name.text);
}
