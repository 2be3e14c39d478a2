/* The look that everything drawn over the video shares. Lengths are in pixels at 96 DPI. */
#ifndef PLAYER_THEME_H
#define PLAYER_THEME_H

#include <vidwall/base.h>

#define THEME_TEXT ((vw_color){244, 246, 250, 255})
#define THEME_DIM_TEXT ((vw_color){166, 174, 188, 255})
#define THEME_ACCENT ((vw_color){84, 170, 255, 255})
#define THEME_PANEL ((vw_color){18, 20, 26, 228})
#define THEME_LABEL ((vw_color){10, 12, 16, 170})
#define THEME_SHEET ((vw_color){18, 20, 26, 247})
#define THEME_ALARM ((vw_color){198, 46, 46, 235})
#define THEME_FAINT ((vw_color){255, 255, 255, 30})
#define THEME_TRACK ((vw_color){255, 255, 255, 70})

#define THEME_RADIUS 10.0F
#define THEME_MARGIN 12.0F

/* Above what the media library puts on a tile. */
enum { Z_LABEL = 1000, Z_CONTROLS, Z_PANEL, Z_NOTICE };

#endif
