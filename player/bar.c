#include "bar.h"

#include "icons.h"
#include "theme.h"

#include <ctype.h>
#include <math.h>

#define PADDING 6.0F
#define BUTTON 36.0F
#define SLIDER_INSET 8.0F
#define VOLUME_WIDTH 80.0F
#define SHORTEST_SEEK 110.0F
#define WIDEST 960.0F
#define TEXT_SIZE 13.0F

static phrase text_of(const bar *which, bar_part part)
{
    if (part == PART_PAGE)
        return phrase_of("%d / %d", which->page + 1, which->page_count);
    return phrase_of_time(part == PART_POSITION ? which->position : which->duration,
                          which->duration);
}

/* Measured in zeros, so that the bar stays still as the digits change. */
static float width_of_text(const bar *which, bar_part part)
{
    phrase text = text_of(which, part);
    if (part == PART_POSITION && which->duration > 0)
        text = text_of(which, PART_DURATION);
    for (char *at = text.text; *at; at++)
        if (isdigit((unsigned char)*at))
            *at = '0';
    return ceilf(pen_text_width((vw_text){.text = text.text, .size = TEXT_SIZE})) + 10;
}

static float total_width(const bar *which)
{
    float width = 2 * PADDING;
    for (int part = 0; part < PART_COUNT; part++)
        width += which->widths[part];
    return width;
}

static void size_parts(bar *sized)
{
    float *widths = sized->widths;
    bool has_length = sized->has_files && sized->duration > 0;
    bool has_pages = sized->page_count > 1;
    widths[PART_PLAY] = widths[PART_HELP] = widths[PART_FULLSCREEN] = BUTTON;
    widths[PART_POSITION] = sized->has_files ? width_of_text(sized, PART_POSITION) : 0;
    widths[PART_SEEK] = has_length ? SHORTEST_SEEK : 0;
    widths[PART_DURATION] = has_length ? width_of_text(sized, PART_DURATION) : 0;
    widths[PART_PREVIOUS] = widths[PART_NEXT] = has_pages ? BUTTON : 0;
    widths[PART_PAGE] = has_pages ? width_of_text(sized, PART_PAGE) : 0;
    widths[PART_MUTE] = sized->has_sound ? BUTTON : 0;
    widths[PART_VOLUME] = sized->has_sound ? VOLUME_WIDTH : 0;
}

void bar_arrange(bar *arranged, float room)
{
    static const bar_part dispensable[] = {PART_VOLUME,     PART_HELP, PART_DURATION, PART_MUTE,
                                           PART_FULLSCREEN, PART_PAGE, PART_POSITION, PART_SEEK};
    room = floorf(fminf(room, WIDEST));
    size_parts(arranged);
    for (int i = 0; i < COUNT_OF(dispensable) && total_width(arranged) > room; i++)
        arranged->widths[dispensable[i]] = 0;
    if (arranged->widths[PART_SEEK] > 0)
        arranged->widths[PART_SEEK] += room - total_width(arranged);
    arranged->width = total_width(arranged);
    float left = PADDING;
    for (int part = 0; part < PART_COUNT; part++) {
        arranged->left[part] = left;
        left += arranged->widths[part];
    }
}

bar_part bar_part_at(const bar *which, float x)
{
    for (int part = 0; part < PART_COUNT; part++)
        if (x >= which->left[part] && x < which->left[part] + which->widths[part])
            return (bar_part)part;
    return PART_NONE;
}

static vw_area track_of(const bar *which, bar_part slider)
{
    return (vw_area){which->left[slider] + SLIDER_INSET, BAR_HEIGHT / 2 - 2,
                     which->widths[slider] - 2 * SLIDER_INSET, 4};
}

static float within_0_and_1(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

float bar_slider_value(const bar *which, bar_part slider, float x)
{
    vw_area track = track_of(which, slider);
    return within_0_and_1((x - track.x) / track.width);
}

static float filled_length(const bar *which, bar_part slider)
{
    float value = which->muted ? 0 : which->volume;
    if (slider == PART_SEEK)
        value = which->duration > 0 ? (float)which->position / (float)which->duration : 0;
    return within_0_and_1(value) * track_of(which, slider).width;
}

phrase bar_signature(const bar *which, float scale)
{
    return phrase_of("%g %g %d%d%d%d %d %s %s %s %.0f %g", which->width, scale, which->has_sound,
                     which->paused, which->muted, which->fullscreen, which->hovered,
                     text_of(which, PART_POSITION).text, text_of(which, PART_DURATION).text,
                     text_of(which, PART_PAGE).text, filled_length(which, PART_SEEK) * scale,
                     which->volume);
}

static vw_point centre_of(const bar *which, bar_part part)
{
    return (vw_point){which->left[part] + which->widths[part] / 2, BAR_HEIGHT / 2};
}

static void draw_slider(const bar *which, const pen *drawing, bar_part slider)
{
    vw_area track = track_of(which, slider);
    pen_rect(drawing, track, 2, (vw_paint){.fill = THEME_TRACK});
    track.width = filled_length(which, slider);
    pen_rect(drawing, track, 2,
             (vw_paint){.fill = slider == PART_SEEK ? THEME_ACCENT : THEME_TEXT});
    pen_circle(drawing, (vw_point){track.x + track.width, BAR_HEIGHT / 2},
               which->hovered == slider ? 7 : 5.5F, (vw_paint){.fill = THEME_TEXT});
}

static void draw_text(const bar *which, const pen *drawing, bar_part part)
{
    phrase text = text_of(which, part);
    pen_text(drawing,
             (vw_text){.text = text.text,
                       .size = TEXT_SIZE,
                       .color = part == PART_DURATION ? THEME_DIM_TEXT : THEME_TEXT,
                       .align = VW_ALIGN_CENTER},
             centre_of(which, part));
}

static void draw_button(const bar *which, const pen *drawing, bar_part button)
{
    const icon icons[PART_COUNT] = {[PART_PLAY] = which->paused ? ICON_PLAY : ICON_PAUSE,
                                    [PART_PREVIOUS] = ICON_PREVIOUS,
                                    [PART_NEXT] = ICON_NEXT,
                                    [PART_MUTE] = which->muted ? ICON_MUTED : ICON_SOUND,
                                    [PART_HELP] = ICON_HELP,
                                    [PART_FULLSCREEN] =
                                        which->fullscreen ? ICON_WINDOWED : ICON_FULLSCREEN};
    vw_point centre = centre_of(which, button);
    if (which->hovered == button)
        pen_rect(drawing, (vw_area){centre.x - 16, centre.y - 16, 32, 32}, 6,
                 (vw_paint){.fill = THEME_FAINT});
    icon_draw(drawing, icons[button], centre, THEME_TEXT);
}

void bar_draw(const bar *which, const pen *drawing)
{
    pen_rect(drawing, (vw_area){0.5F, 0.5F, which->width - 1, BAR_HEIGHT - 1}, THEME_RADIUS,
             (vw_paint){.fill = THEME_PANEL, .line = THEME_FAINT, .line_width = 1});
    for (bar_part part = PART_PLAY; part < PART_COUNT; part++) {
        if (which->widths[part] <= 0)
            continue;
        if (part == PART_SEEK || part == PART_VOLUME)
            draw_slider(which, drawing, part);
        else if (part == PART_POSITION || part == PART_DURATION || part == PART_PAGE)
            draw_text(which, drawing, part);
        else
            draw_button(which, drawing, part);
    }
}
