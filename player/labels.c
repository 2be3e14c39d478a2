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

static void put_label(vw_wall *wall, source *labelled, vw_area tile, float reserved)
{
    float size = roundf(fminf(fmaxf(7 + tile.height / 45, 10), 22));
    float inset = roundf(size / 2);
    phrase name = source_name(labelled);
    name = shorten(&name, size, tile.width - 2 * inset - size - reserved);
    overlay_put(wall, &labelled->label,
                &(vw_overlay_desc){.tile = labelled->tile,
                                   .area = {.x = inset, .y = inset},
                                   .z = Z_LABEL,
                                   .text = name.text,
                                   .size = size,
                                   .color = THEME_TEXT,
                                   .box = THEME_LABEL});
}

static void put_badge(const show *shown, source *heard, float scale)
{
    pen drawing = pen_create(BADGE_SIZE, BADGE_SIZE, scale);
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
    float scale = show_wall_stats(shown).scale;
    EACH_SOURCE (each, &shown->sources) {
        vw_placement placement = {0};
        vw_tile_get_placement(shown->wall, each->tile, &placement);
        vw_area tile = {.width = (float)placement.tile.width / scale,
                        .height = (float)placement.tile.height / scale};
        bool heard = each == shown->chosen && shown->sources.count > 1 && !shown->labels_hidden &&
                     source_status(each).has_sound;
        if (heard)
            put_badge(shown, each, scale);
        else
            overlay_drop(shown->wall, &each->sound_badge);
        if (!wants_label(shown, each))
            overlay_drop(shown->wall, &each->label);
        else if (placement.tile.width > 0)
            put_label(shown->wall, each, tile, heard ? BADGE_SIZE + 6 : 0);
    }
}
