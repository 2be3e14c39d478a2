#include "view.h"

#include "labels.h"

static int page_of_cell(const show *shown, int cell)
{
    int cells = shown->options->grid.width * shown->options->grid.height;
    return cells > 0 ? cell / cells : 0;
}

static int cells_before(const show *shown, const source *end)
{
    int cells = 0;
    for (const source *each = shown->sources.items; each < end; each++)
        cells += !source_is_placed(each);
    return cells;
}

int view_page_count(const show *shown)
{
    int cells = cells_before(shown, shown->sources.items + shown->sources.count);
    return cells > 0 ? page_of_cell(shown, cells - 1) + 1 : 1;
}

bool view_shows(const show *shown, const source *which)
{
    if (shown->enlarged)
        return which == shown->enlarged;
    return source_is_placed(which) ||
           page_of_cell(shown, cells_before(shown, which)) == shown->page;
}

void view_apply(show *shown)
{
    EACH_SOURCE (each, &shown->sources) {
        vw_tile_desc tile;
        if (vw_tile_get(shown->wall, each->tile, &tile) != VW_OK)
            continue;
        tile.hidden = !view_shows(shown, each);
        tile.area = each == shown->enlarged ? (vw_area){0, 0, 1, 1} : each->picture.tile.area;
        tile.unit = VW_UNIT_FRACTION;
        vw_tile_set(shown->wall, each->tile, &tile);
    }
    labels_update(shown);
}

static int wrap(int index, int count)
{
    return (index % count + count) % count;
}

void view_turn(show *shown, int steps)
{
    source_list *sources = &shown->sources;
    if (shown->enlarged) {
        int index = (int)(shown->enlarged - sources->items);
        shown->enlarged = &sources->items[wrap(index + steps, sources->count)];
        shown->chosen = shown->enlarged;
        show_apply_sound(shown);
    } else {
        shown->page = wrap(shown->page + steps, view_page_count(shown));
    }
    view_apply(shown);
}

void view_enlarge(show *shown, source *enlarged)
{
    if (shown->enlarged && !source_is_placed(shown->enlarged))
        shown->page = page_of_cell(shown, cells_before(shown, shown->enlarged));
    shown->enlarged = enlarged;
    view_apply(shown);
}

source *view_source_at(const show *shown, vw_point point)
{
    if (show_is_single(shown))
        return shown->sources.items;
    vw_hit hit = {0};
    vw_wall_hit_test(shown->wall, point, &hit);
    EACH_SOURCE (each, &shown->sources)
        if (hit.tile && each->tile == hit.tile)
            return each;
    return NULL;
}
