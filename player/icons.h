/* The pictures on buttons, drawn as paths so that they are sharp at any DPI. */
#ifndef PLAYER_ICONS_H
#define PLAYER_ICONS_H

#include "pen.h"

typedef enum icon {
    ICON_PLAY,
    ICON_PAUSE,
    ICON_PREVIOUS,
    ICON_NEXT,
    ICON_SOUND,
    ICON_MUTED,
    ICON_HELP,
    ICON_FULLSCREEN,
    ICON_WINDOWED
} icon;

/* About 16 units across. */
void icon_draw(const pen *drawing, icon which, vw_point centre, vw_color color);

/* The command's own, 64 units across: a small wall. */
void icon_draw_emblem(const pen *drawing);

#endif
