/* The scenes that an instrument might show. */
#include "demo_scene.h"

#include "text.h"

#include <math.h>

#define CENTRE ((vw_point){STAGE_WIDTH / 2, STAGE_HEIGHT / 2})
#define RADAR_RANGE 82.0F

/* Clockwise from the top. */
static vw_point on_dial(double turns, float radius)
{
    return (vw_point){CENTRE.x + radius * scene_sine(turns * FULL_TURN),
                      CENTRE.y - radius * scene_sine((turns + 0.25) * FULL_TURN)};
}

static void paint_graticule(const pen *drawing, vw_color color)
{
    for (int line = 1; line < 16; line++) {
        float at = 20 * (float)line;
        pen_line(drawing, (vw_point){at, 0}, (vw_point){at, STAGE_HEIGHT}, color, 0.6F);
        pen_line(drawing, (vw_point){0, at - 10}, (vw_point){STAGE_WIDTH, at - 10}, color, 0.6F);
    }
}

static void paint_radar_backdrop(const pen *drawing)
{
    const vw_color lines = {64, 220, 150, 110};
    vw_canvas_clear(drawing->canvas, (vw_color){0, 16, 16, 255});
    paint_graticule(drawing, (vw_color){64, 220, 150, 22});
    pen_circle(drawing, CENTRE, RADAR_RANGE, solid(0, 36, 24, 255));
    for (int ring = 1; ring <= 4; ring++)
        pen_circle(drawing, CENTRE, RADAR_RANGE * (float)ring / 4,
                   (vw_paint){.line = lines, .line_width = 0.7F});
    for (int tick = 0; tick < 72; tick++)
        pen_line(drawing, on_dial(tick / 72.0, tick % 18 ? RADAR_RANGE - 4 : 0),
                 on_dial(tick / 72.0, RADAR_RANGE), lines, 0.7F);
}

static void paint_radar(stage *on)
{
    enum { WEDGES = 14 };
    double sweep = 0.17 + on->seconds / 5;
    /* Each wedge reaches the beam, so that they add up without seams. */
    for (int wedge = 1; wedge <= WEDGES; wedge++) {
        vw_point outline[WEDGES + 2] = {CENTRE};
        for (int i = 0; i <= wedge; i++)
            outline[i + 1] = on_dial(sweep - i * 0.011, RADAR_RANGE);
        pen_path(&on->pen, outline, wedge + 2, solid(64, 255, 160, 11));
    }
    pen_line(&on->pen, CENTRE, on_dial(sweep, RADAR_RANGE), (vw_color){190, 255, 220, 255}, 1.2F);
    for (int echo = 0; echo < 9; echo++) {
        float bearing = scene_random(30, echo);
        float fresh = 1 - scene_wrap(sweep - bearing, 1);
        vw_point at = on_dial(bearing, 22 + 54 * scene_random(31, echo));
        pen_circle(&on->pen, at, 5, solid(120, 255, 190, (int)(70 * fresh * fresh)));
        pen_circle(&on->pen, at, 2.2F, solid(190, 255, 220, (int)(255 * fresh)));
    }
}

const scene radar_scene = {"Radar", paint_radar_backdrop, paint_radar};

static void paint_waves_backdrop(const pen *drawing)
{
    scene_paint_gradient(drawing, 0, STAGE_HEIGHT, (vw_color){14, 14, 38, 255},
                         (vw_color){30, 18, 58, 255});
    paint_graticule(drawing, (vw_color){150, 150, 255, 24});
}

static void paint_waves(stage *on)
{
    enum { POINTS = 65 };
    static const vw_color colors[] = {
        {255, 84, 160, 130}, {150, 104, 255, 130}, {56, 200, 255, 130}};
    for (int wave = 0; wave < COUNT_OF(colors); wave++) {
        vw_point outline[2 * POINTS];
        for (int i = 0; i < POINTS; i++) {
            double along = (double)i / (POINTS - 1);
            float swell = scene_sine(along * FULL_TURN / 2);
            float height =
                62 * swell * swell *
                scene_sine(along * (11 + 3 * wave) - on->seconds * (1.4 + 0.5 * wave) + 2 * wave) *
                (0.8F + 0.2F * scene_sine(on->seconds * 0.9 + wave));
            outline[i] = (vw_point){STAGE_WIDTH * (float)along, CENTRE.y - height};
            outline[2 * POINTS - 1 - i] = (vw_point){outline[i].x, CENTRE.y + height};
        }
        pen_path(&on->pen, outline, COUNT_OF(outline), (vw_paint){.fill = colors[wave]});
    }
    pen_rect(&on->pen, (vw_area){0, CENTRE.y - 0.4F, STAGE_WIDTH, 0.8F}, 0,
             solid(255, 255, 255, 170));
}

const scene waves_scene = {"Waves", paint_waves_backdrop, paint_waves};

static void paint_test_card_backdrop(const pen *drawing)
{
    /* Each bit of a bar's place turns off one primary. */
    for (int bar = 0; bar < 8; bar++)
        pen_rect(drawing, (vw_area){40 * (float)bar, 0, 41, STAGE_HEIGHT}, 0,
                 solid(bar & 2 ? 0 : 191, bar & 4 ? 0 : 191, bar & 1 ? 0 : 191, 255));
    for (int step = 0; step < 16; step++)
        pen_rect(drawing, (vw_area){20 * (float)step, 150, 21, 30}, 0,
                 solid(17 * step, 17 * step, 17 * step, 255));
    pen_circle(
        drawing, CENTRE, 52,
        (vw_paint){.fill = {16, 18, 24, 255}, .line = {240, 240, 240, 255}, .line_width = 1.5F});
    for (int tick = 0; tick < 60; tick++)
        pen_line(drawing, on_dial(tick / 60.0, tick % 5 ? 45.0F : 41.0F), on_dial(tick / 60.0, 48),
                 (vw_color){240, 240, 240, tick % 5 ? 130 : 255}, 1);
}

static void paint_test_card(stage *on)
{
    phrase time = phrase_of("%s.%d", phrase_of_time((vw_time)(on->seconds * VW_SECOND), 0).text,
                            (int)(10 * scene_wrap(on->seconds, 1)));
    pen_text(&on->pen,
             (vw_text){.text = time.text, .size = 17, .bold = true, .align = VW_ALIGN_CENTER},
             CENTRE);
    pen_circle(&on->pen, on_dial(on->seconds / 2, 35), 3, solid(255, 84, 84, 255));
}

const scene test_card_scene = {"Test card", paint_test_card_backdrop, paint_test_card};
