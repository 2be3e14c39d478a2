#include "labels.h"

#include "icons.h"
#include "theme.h"

#include <math.h>
#include <string.h>

#define BADGE_SIZE 26.0F

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Takes out the middle, as cameras' URLs and files' names tend to differ at their ends. */
static phrase shorten(const phrase *name, float size, float room)
{
    phrase shortened = *name;
    size_t length = strlen(name->text);
    for (size_t kept = length; kept > 2;) {
        float width = pen_text_width((vw_text){.text = shortened.text, .size = size});
        if (width <= room)
            break;
        kept = (size_t)fminf((float)kept - 1, (float)kept * fmaxf(room, 0) / width);
        size_t head = kept / 2;
        size_t tail = length - (kept - head);
        while (head > 0 && continues_character(name->text[head]))
            head--;
        while (continues_character(name->text[tail]))
            tail++;
        shortened = phrase_of("%.*s\u2026%s", (int)head, name->text, name->text + tail);
    }
    return shortened;
}

static bool wants_label(const show *shown, const source *which)
{
    return !shown->labels_hidden && (which->name ? *which->name : shown->sources.count > 1);
}

/* At 96 DPI. */
static vw_point size_of_tile(const show *shown, const source *which)
{
    float scale = show_wall_stats(shown).scale;
    vw_placement placement = {0};
    vw_tile_get_placement(shown->wall, which->tile, &placement);
    return (vw_point){(float)placement.tile.width / scale, (float)placement.tile.height / scale};
}

vw_overlay_desc labels_style(const show *shown, const source *which)
{
    float size = roundf(fminf(fmaxf(7 + size_of_tile(shown, which).y / 45, 10), 22));
    float inset = roundf(size / 2);
    return (vw_overlay_desc){.tile = which->tile,
                             .area = {.x = inset, .y = inset},
                             .z = Z_LABEL,
                             .size = size,
                             .color = THEME_TEXT,
                             .box = THEME_LABEL};
}

static void put_label(const show *shown, source *labelled, float reserved)
{
    float width = size_of_tile(shown, labelled).x;
    if (width <= 0)
        return;
    vw_overlay_desc desc = labels_style(shown, labelled);
    phrase name = source_name(labelled);
    name = shorten(&name, desc.size, width - 2 * desc.area.x - desc.size - reserved);
    desc.text = name.text;
    overlay_put(shown->wall, &labelled->label, &desc);
}

static void put_badge(const show *shown, source *heard)
{
    pen drawing = pen_create(BADGE_SIZE, BADGE_SIZE, show_wall_stats(shown).scale);
    vw_point centre = {BADGE_SIZE / 2, BADGE_SIZE / 2};
    pen_circle(&drawing, centre, BADGE_SIZE / 2, (vw_paint){.fill = THEME_LABEL});
    icon_draw(&drawing, shown->muted ? ICON_MUTED : ICON_SOUND, centre, THEME_ACCENT);
    pen_publish(&drawing, shown->wall, &heard->sound_badge,
                (vw_overlay_desc){.tile = heard->tile,
                                  .anchor = VW_ANCHOR_TOP_RIGHT,
                                  .area = {.x = 6, .y = 6},
                                  .z = Z_LABEL});
}

void labels_update(const show *shown)
{
    EACH_SOURCE (each, &shown->sources) {
        bool heard = each == shown->chosen && shown->sources.count > 1 && !shown->labels_hidden &&
                     source_status(each).has_sound;
        if (heard)
            put_badge(shown, each);
        else
            overlay_drop(shown->wall, &each->sound_badge);
        if (wants_label(shown, each))
            put_label(shown, each, heard ? BADGE_SIZE + 6 : 0);
        else
            overlay_drop(shown->wall, &each->label);
    }
}
