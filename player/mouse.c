#include "mouse.h"

#include "actions.h"
#include "view.h"

#include <math.h>

#define ZOOM_PER_NOTCH 1.2F
#define SECONDS_PER_NOTCH 5
#define VOLUME_PER_NOTCH 0.05
/* A hand moves a little in every click. */
#define DRAG_THRESHOLD 4.0F

static void slide(player *state)
{
    const controls *ui = &state->controls;
    if (ui->held == PART_SEEK)
        act_seek_to(state, controls_slider_value(ui, PART_SEEK, ui->pointer));
    else if (ui->held == PART_VOLUME)
        act_set_volume(state, controls_slider_value(ui, PART_VOLUME, ui->pointer));
}

static void pan(player *state, vw_point to)
{
    drag *dragging = &state->drag;
    vw_point by = {to.x - dragging->from.x, to.y - dragging->from.y};
    if (!dragging->moved && hypotf(by.x, by.y) < DRAG_THRESHOLD)
        return;
    dragging->moved = true;
    dragging->from = to;
    vw_tile_pan_by(state->shown->wall, dragging->pressed->tile, by);
}

void mouse_move(player *state, const SDL_MouseMotionEvent *motion)
{
    controls *ui = &state->controls;
    vw_point point = window_point(&state->window, motion->x, motion->y);
    /* A window that opens under a resting pointer hears of it too, and that is no movement. */
    bool moved = ui->has_pointer && (point.x != ui->pointer.x || point.y != ui->pointer.y);
    ui->has_pointer = true;
    ui->pointer = point;
    if (!moved)
        return;
    controls_wake(ui);
    if (state->drag.pressed)
        pan(state, point);
    slide(state);
}

static void press_bar(player *state, bar_part part)
{
    static const struct {
        action act;
        double amount;
    } buttons[PART_COUNT] = {[PART_PLAY] = {act_toggle_pause, 0},
                             [PART_PREVIOUS] = {act_turn_page, -1},
                             [PART_NEXT] = {act_turn_page, 1},
                             [PART_MUTE] = {act_toggle_mute, 0},
                             [PART_HELP] = {act_toggle_panel, PANEL_HELP},
                             [PART_FULLSCREEN] = {act_toggle_fullscreen, 0}};
    if (buttons[part].act) {
        buttons[part].act(state, buttons[part].amount);
    } else if (part == PART_SEEK || part == PART_VOLUME) {
        state->controls.held = part;
        slide(state);
    }
}

static void press_tile(player *state, vw_point point, int clicks)
{
    source *pressed = view_source_at(state->shown, point);
    if (pressed && clicks % 2 == 0) {
        choose_source(state, pressed);
        act_toggle_enlarged(state, 0);
    } else {
        state->drag = (drag){.pressed = pressed, .from = point};
    }
}

void mouse_press(player *state, const SDL_MouseButtonEvent *button)
{
    controls *ui = &state->controls;
    ui->has_pointer = true;
    ui->pointer = window_point(&state->window, button->x, button->y);
    if (button->button == SDL_BUTTON_RIGHT)
        act_toggle_pause(state, 0);
    else if (button->button == SDL_BUTTON_LEFT && controls_cover(ui, ui->pointer))
        press_bar(state, controls_part_at(ui, ui->pointer));
    else if (button->button == SDL_BUTTON_LEFT)
        press_tile(state, ui->pointer, button->clicks);
    controls_wake(ui);
}

void mouse_release(player *state, const SDL_MouseButtonEvent *button)
{
    if (button->button != SDL_BUTTON_LEFT)
        return;
    if (state->drag.pressed && !state->drag.moved)
        choose_source(state, state->drag.pressed);
    state->drag.pressed = NULL;
    state->controls.held = PART_NONE;
}

void mouse_turn_wheel(player *state, const SDL_MouseWheelEvent *wheel)
{
    controls *ui = &state->controls;
    float notches = wheel->preciseY;
    bar_part part = controls_part_at(ui, ui->pointer);
    source *under = view_source_at(state->shown, ui->pointer);
    if (part == PART_MUTE || part == PART_VOLUME)
        act_change_volume(state, notches * VOLUME_PER_NOTCH);
    else if (part == PART_SEEK)
        act_seek_by(state, notches * SECONDS_PER_NOTCH);
    else if (under && !controls_cover(ui, ui->pointer))
        vw_tile_zoom_at(state->shown->wall, under->tile, ui->pointer,
                        powf(ZOOM_PER_NOTCH, notches));
}

void mouse_leave(player *state)
{
    state->controls.has_pointer = false;
}
