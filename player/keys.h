/* The keys, which are mpv's where it has one, and the lines of the help panel. */
#ifndef PLAYER_KEYS_H
#define PLAYER_KEYS_H

#include "actions.h"

typedef struct key_binding {
    /* The character typed, or else SDL's name for the key, after "Shift+", "Ctrl+" or "Alt+". */
    const char *key;
    action act;
    double amount;
} key_binding;

typedef struct key_group {
    const char *shown;
    const char *help;
    key_binding bindings[4]; /* none for a line about the mouse */
} key_group;

extern const key_group key_groups[];
extern const int key_group_count;

void keys_handle(player *state, const SDL_Event *event);

#endif
