/* Where tiles lie on the wall, and pictures in tiles. */
#include "wall/internal.h"

#include <math.h>
#include <stdlib.h>

static int32_t whole_pixel(double position)
{
    const double farthest = 1 << 28;
    return (int32_t)floor(CLAMP(position, -farthest, farthest) + 0.5);
}

vw_rect layout_round(double left, double top, double right, double bottom)
{
    const int32_t x = whole_pixel(left);
    const int32_t y = whole_pixel(top);
    return (vw_rect){x, y, whole_pixel(right) - x, whole_pixel(bottom) - y};
}

static bool in_grid(const vw_tile_desc *desc)
{
    return desc->area.width == 0 && desc->area.height == 0;
}

static int32_t lines_for(int32_t cells, int32_t per_line)
{
    return (cells + per_line - 1) / per_line;
}

/* How wide a 16:9 picture can be in each cell. */
static double room(const vw_wall *wall, int32_t cells, int32_t columns)
{
    return fmin((double)wall->width / columns,
                wall->height * 16.0 / (9.0 * lines_for(cells, columns)));
}

static int32_t choose_columns(const vw_wall *wall, int32_t cells)
{
    if (wall->style.columns)
        return wall->style.columns;
    if (wall->style.rows)
        return lines_for(cells, wall->style.rows);
    const int32_t square = (int32_t)ceil(sqrt(cells));
    int32_t roomiest = 1;
    for (int32_t columns = 2; columns <= cells; columns++) {
        if (room(wall, cells, columns) >= room(wall, cells, roomiest))
            roomiest = columns;
    }
    return room(wall, cells, roomiest) >= 1.4 * room(wall, cells, square) ? roomiest : square;
}

static int32_t cell_edge(int32_t index, int32_t cells, int32_t length, int32_t gap)
{
    return index * (length + gap) / cells;
}

static void place_grid(vw_wall *wall, int32_t cells)
{
    const int32_t columns = choose_columns(wall, cells);
    const int32_t rows = MAX(wall->style.rows, lines_for(cells, columns));
    const int32_t gap = wall->style.gap;
    int32_t cell = 0;
    ARRAY_EACH (entry, wall->tiles) {
        if (entry->desc.hidden || !in_grid(&entry->desc))
            continue;
        const int32_t x = cell_edge(cell % columns, columns, wall->width, gap);
        const int32_t y = cell_edge(cell / columns, rows, wall->height, gap);
        const int32_t right = cell_edge(cell % columns + 1, columns, wall->width, gap) - gap;
        const int32_t bottom = cell_edge(cell / columns + 1, rows, wall->height, gap) - gap;
        entry->rect = (vw_rect){x, y, MAX(right - x, 0), MAX(bottom - y, 0)};
        cell++;
    }
}

static vw_rect free_rect(const vw_wall *wall, const vw_tile_desc *desc)
{
    const double across = desc->unit == VW_UNIT_FRACTION ? wall->width : 1;
    const double down = desc->unit == VW_UNIT_FRACTION ? wall->height : 1;
    const vw_area area = desc->area;
    return layout_round(area.x * across, area.y * down, ((double)area.x + area.width) * across,
                        ((double)area.y + area.height) * down);
}

static int compare_stacking(const void *a, const void *b)
{
    const tile *left = *(tile *const *)a;
    const tile *right = *(tile *const *)b;
    if (left->desc.z != right->desc.z)
        return left->desc.z < right->desc.z ? -1 : 1;
    return (left->id > right->id) - (left->id < right->id);
}

void layout_update(vw_wall *wall)
{
    if (!wall->layout_stale)
        return;
    int32_t cells = 0;
    bool any_z = false;
    wall->stacked_tiles.count = 0;
    ARRAY_EACH (entry, wall->tiles) {
        entry->rect = entry->desc.hidden ? (vw_rect){0} : free_rect(wall, &entry->desc);
        if (entry->desc.hidden)
            continue;
        cells += in_grid(&entry->desc);
        any_z |= entry->desc.z != 0;
        wall->stacked_tiles.items[wall->stacked_tiles.count++] = entry;
    }
    wall->tiles_may_overlap = (size_t)cells != wall->stacked_tiles.count;
    if (cells)
        place_grid(wall, cells);
    if (any_z)
        qsort(wall->stacked_tiles.items, wall->stacked_tiles.count, sizeof(tile *),
              compare_stacking);
    for (size_t rank = 0; rank < wall->stacked_tiles.count; rank++)
        wall->stacked_tiles.items[rank]->rank = rank;
    wall->layout_stale = false;
    wall->overlays_stale = true;
}

static void turn(orientation *turned, bool flip_x, bool flip_y, vw_rotation rotation)
{
    turned->reversed[turned->swapped] ^= flip_x;
    turned->reversed[!turned->swapped] ^= flip_y;
    /* A quarter turn clockwise is a flip from top to bottom, then a swap of the axes. */
    for (int quarter = 0; quarter < (int)rotation; quarter++) {
        turned->reversed[!turned->swapped] ^= 1;
        turned->swapped ^= 1;
    }
}

static int32_t picture_start(int32_t tile_length, int32_t length, double pan)
{
    if (length <= tile_length)
        return (tile_length - length) / 2;
    return (int32_t)CLAMP(floor(tile_length / 2.0 - (0.5 + pan) * length), tile_length - length, 0);
}

picture_look layout_picture(const vw_tile_desc *desc, vw_rect tile_rect, const vw_frame *picture)
{
    picture_look look = {.source = picture->crop};
    turn(&look.orientation, picture->flip_x, picture->flip_y, picture->rotation);
    turn(&look.orientation, desc->flip_x, desc->flip_y, desc->rotation);
    const double shape[2] = {(double)picture->crop.width * picture->aspect_width,
                             (double)picture->crop.height * picture->aspect_height};
    const double across = desc->aspect > 0 ? desc->aspect : shape[look.orientation.swapped];
    const double down = desc->aspect > 0 ? 1 : shape[!look.orientation.swapped];

    double width = tile_rect.width;
    double height = tile_rect.height;
    if (desc->fit != VW_FIT_STRETCH) {
        if ((width * down > height * across) == (desc->fit == VW_FIT_CONTAIN))
            width = height * across / down;
        else
            height = width * down / across;
    }
    const double zoom = desc->zoom > 0 ? desc->zoom : 1;
    look.whole.width = MAX(whole_pixel(width * zoom), 1);
    look.whole.height = MAX(whole_pixel(height * zoom), 1);
    look.whole.x = tile_rect.x + picture_start(tile_rect.width, look.whole.width, desc->pan.x);
    look.whole.y = tile_rect.y + picture_start(tile_rect.height, look.whole.height, desc->pan.y);
    return look;
}

void layout_to_wall(const picture_look *look, const double source[2], double point[2])
{
    for (int axis = 0; axis < 2; axis++) {
        const axis_map map = look_axis(look, axis);
        point[map.along] =
            rect_start(look->whole, map.along) + (source[axis] - map.origin) / map.stride;
    }
}

void layout_to_source(const picture_look *look, const double point[2], double source[2])
{
    for (int axis = 0; axis < 2; axis++) {
        const axis_map map = look_axis(look, axis);
        source[axis] =
            map.origin + map.stride * (point[map.along] - rect_start(look->whole, map.along));
    }
}
