/* What keys, buttons and the mouse do. */
#ifndef PLAYER_ACTIONS_H
#define PLAYER_ACTIONS_H

#include "player.h"

typedef void (*action)(player *state, double amount);

/* These take no notice of the amount. */
void act_quit(player *state, double amount);
void act_toggle_pause(player *state, double amount);
void act_toggle_loop(player *state, double amount);
void act_toggle_mute(player *state, double amount);
void act_toggle_subtitles(player *state, double amount);
void act_toggle_labels(player *state, double amount);
void act_toggle_fullscreen(player *state, double amount);
void act_toggle_enlarged(player *state, double amount);
void act_go_back(player *state, double amount);
void act_show_progress(player *state, double amount);
void act_snapshot_wall(player *state, double amount);
void act_snapshot_source(player *state, double amount);

void act_toggle_panel(player *state, double which);
void act_seek_by(player *state, double seconds);
void act_seek_to(player *state, double fraction);
void act_step(player *state, double frames);
/* Zero goes back to normal speed. */
void act_scale_speed(player *state, double factor);
void act_set_volume(player *state, double volume);
void act_change_volume(player *state, double change);
void act_turn_page(player *state, double steps);
void act_choose_next(player *state, double steps);

/* Makes it the tile whose sound plays. */
void choose_source(player *state, source *chosen);

void notify(player *state, phrase notice);

#endif
