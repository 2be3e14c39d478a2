/* The scenes of the demo. Each is a function of time alone, painted on a stage of 320 by 180. */
#ifndef PLAYER_DEMO_SCENE_H
#define PLAYER_DEMO_SCENE_H

#include "pen.h"

#define STAGE_WIDTH 320.0F
#define STAGE_HEIGHT 180.0F
#define FULL_TURN 6.283185307179586

enum { SCENE_MAX_MARKS = 8 };

typedef struct stage {
    pen pen;
    double seconds;
    vw_mark marks[SCENE_MAX_MARKS];
    int mark_count;
} stage;

typedef struct scene {
    const char *name;
    void (*paint_backdrop)(const pen *drawing); /* once */
    void (*paint)(stage *on);                   /* over the backdrop, for each frame */
} scene;

extern const scene ridge_scene, road_scene, skyline_scene;
extern const scene radar_scene, waves_scene, test_card_scene;

/* Fills the rows from `top` to `bottom` with a blend from the one colour to the other. */
void scene_paint_gradient(const pen *drawing, float top, float bottom, vw_color from, vw_color to);

/* From 0 to 1; the same for the same two numbers. */
float scene_random(int series, int index);

/* A sine that stays exact however long the demo runs. */
float scene_sine(double angle);

/* `value` wrapped into the range from 0 to `period`. */
float scene_wrap(double value, double period);

static inline vw_paint solid(int red, int green, int blue, int alpha)
{
    return (vw_paint){.fill = {(uint8_t)red, (uint8_t)green, (uint8_t)blue, (uint8_t)alpha}};
}

#endif
