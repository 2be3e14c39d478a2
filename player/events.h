/* The main thread's sleep, and what ends it: input, another thread, or an interrupt. */
#ifndef PLAYER_EVENTS_H
#define PLAYER_EVENTS_H

#include <SDL.h>
#include <vidwall/base.h>

/* Call it before any thread is started. */
void events_start(void);

/* Says whether there is a window whose input is waited for. */
void events_use_window(bool used);

/* Any thread. */
void events_wake(void);

/* Whether the user or the system has asked the command to end. */
bool events_interrupted(void);

/* Sleeps until `deadline` at the latest. True if `event` has been filled in. */
bool events_wait(vw_time deadline, SDL_Event *event);

#endif
