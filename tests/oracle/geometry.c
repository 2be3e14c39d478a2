/* Where tiles and pictures lie on the wall, and which point of a frame shows where. */
#include <math.h>

#include "oracle/oracle.h"

static int nearest(double value)
{
    return (int)floor(value + 0.5);
}

vw_rect oracle_crop(const vw_frame *frame)
{
    const bool whole = !frame->crop.width && !frame->crop.height;
    return whole ? (vw_rect){0, 0, frame->width, frame->height} : frame->crop;
}

bool oracle_is_sideways(const oracle_tile *tile)
{
    return (tile->frame->rotation + tile->desc.rotation) % 2;
}

static bool takes_a_cell(const vw_tile_desc *desc)
{
    return !desc->hidden && desc->area.width == 0 && desc->area.height == 0;
}

static int cells_before(const oracle_wall *wall, int end)
{
    int cells = 0;
    for (int i = 0; i < end; i++)
        cells += takes_a_cell(&wall->tiles[i].desc);
    return cells;
}

static double widest_picture(const oracle_wall *wall, int cells, int columns)
{
    const double rows = ceil((double)cells / columns);
    return fmin((double)wall->width / columns, wall->height * 16 / (rows * 9));
}

static int grid_columns(const oracle_wall *wall, int cells)
{
    if (wall->style.columns)
        return wall->style.columns;
    if (wall->style.rows)
        return (int)ceil((double)cells / wall->style.rows);
    const int square = (int)ceil(sqrt(cells));
    int roomiest = 1;
    for (int columns = 2; columns <= cells; columns++)
        if (widest_picture(wall, cells, columns) >= widest_picture(wall, cells, roomiest))
            roomiest = columns;
    const double gain = widest_picture(wall, cells, roomiest) / widest_picture(wall, cells, square);
    return gain >= 1.4 ? roomiest : square;
}

static vw_rect grid_cell(const oracle_wall *wall, int tile)
{
    const int cells = cells_before(wall, wall->tile_count), cell = cells_before(wall, tile);
    const int columns = grid_columns(wall, cells);
    const int rows = (int)fmax(wall->style.rows, ceil((double)cells / columns));
    const int column = cell % columns, row = cell / columns, gap = wall->style.gap;
    const int left = column * (wall->width + gap) / columns;
    const int right = (column + 1) * (wall->width + gap) / columns - gap;
    const int top = row * (wall->height + gap) / rows;
    const int bottom = (row + 1) * (wall->height + gap) / rows - gap;
    return (vw_rect){left, top, right - left, bottom - top};
}

static vw_rect free_rectangle(const oracle_wall *wall, const vw_tile_desc *desc)
{
    const double across = desc->unit == VW_UNIT_FRACTION ? wall->width : 1;
    const double down = desc->unit == VW_UNIT_FRACTION ? wall->height : 1;
    const double x = desc->area.x, y = desc->area.y;
    const int left = nearest(x * across), right = nearest((x + desc->area.width) * across);
    const int top = nearest(y * down), bottom = nearest((y + desc->area.height) * down);
    return (vw_rect){left, top, right - left, bottom - top};
}

/* A width and a height, not their quotient, so that a size of exactly a half stays exact. */
static oracle_point shown_shape(const oracle_tile *tile)
{
    if (tile->desc.aspect != 0)
        return (oracle_point){{tile->desc.aspect, 1}};
    const vw_frame *frame = tile->frame;
    const vw_rect crop = oracle_crop(frame);
    const bool square = !frame->aspect_width || !frame->aspect_height;
    const double width = (double)crop.width * (square ? 1 : frame->aspect_width);
    const double height = (double)crop.height * (square ? 1 : frame->aspect_height);
    return oracle_is_sideways(tile) ? (oracle_point){{height, width}}
                                    : (oracle_point){{width, height}};
}

static int picture_start(int tile_size, int size, double pan)
{
    if (size <= tile_size)
        return (tile_size - size) / 2;
    return (int)fmin(0, fmax(tile_size - size, floor(tile_size / 2.0 - (0.5 + pan) * size)));
}

static vw_rect picture_in(const oracle_tile *tile, vw_rect rect)
{
    const vw_tile_desc *desc = &tile->desc;
    double width = rect.width, height = rect.height;
    if (desc->fit != VW_FIT_STRETCH) {
        const oracle_point shape = shown_shape(tile);
        const bool wider_than_tile = shape.at[0] * height > shape.at[1] * width;
        if (wider_than_tile == (desc->fit == VW_FIT_CONTAIN))
            height = width * shape.at[1] / shape.at[0];
        else
            width = height * shape.at[0] / shape.at[1];
    }
    const double zoom = desc->zoom != 0 ? desc->zoom : 1;
    vw_rect picture = {.width = nearest(fmax(1, width * zoom)),
                       .height = nearest(fmax(1, height * zoom))};
    picture.x = rect.x + picture_start(rect.width, picture.width, desc->pan.x);
    picture.y = rect.y + picture_start(rect.height, picture.height, desc->pan.y);
    return picture;
}

vw_placement oracle_place(const oracle_wall *wall, int tile)
{
    const oracle_tile *placed = &wall->tiles[tile];
    vw_placement placement = {0};
    if (placed->desc.hidden)
        return placement;
    const vw_rect rect =
        takes_a_cell(&placed->desc) ? grid_cell(wall, tile) : free_rectangle(wall, &placed->desc);
    if (rect.width <= 0 || rect.height <= 0)
        return placement;
    placement.tile = rect;
    if (placed->frame)
        placement.picture = picture_in(placed, rect);
    return placement;
}

static bool contains(vw_rect rect, oracle_point point)
{
    const double x = point.at[0] - rect.x, y = point.at[1] - rect.y;
    return x >= 0 && y >= 0 && x < rect.width && y < rect.height;
}

int oracle_tile_at(const oracle_wall *wall, const vw_placement *placements, oracle_point point,
                   bool pictures)
{
    int top = -1;
    for (int i = 0; i < wall->tile_count; i++) {
        const bool here = contains(placements[i].tile, point) &&
                          (!pictures || contains(placements[i].picture, point));
        if (here && (top < 0 || wall->tiles[i].desc.z >= wall->tiles[top].desc.z))
            top = i;
    }
    return top;
}

/* Takes a point of the unit square back through clockwise turns, then through flips. */
static oracle_point undo(oracle_point point, vw_rotation rotation, bool flip_x, bool flip_y)
{
    for (int turn = 0; turn < (int)rotation; turn++)
        point = (oracle_point){{point.at[1], 1 - point.at[0]}};
    return (oracle_point){
        {flip_x ? 1 - point.at[0] : point.at[0], flip_y ? 1 - point.at[1] : point.at[1]}};
}

oracle_point oracle_to_source(const oracle_tile *tile, vw_rect picture, oracle_point point)
{
    const vw_frame *frame = tile->frame;
    const vw_rect crop = oracle_crop(frame);
    oracle_point unit = {
        {(point.at[0] - picture.x) / picture.width, (point.at[1] - picture.y) / picture.height}};
    unit = undo(unit, tile->desc.rotation, tile->desc.flip_x, tile->desc.flip_y);
    unit = undo(unit, frame->rotation, frame->flip_x, frame->flip_y);
    return (oracle_point){{crop.x + unit.at[0] * crop.width, crop.y + unit.at[1] * crop.height}};
}

oracle_point oracle_scale(const oracle_tile *tile, vw_rect picture)
{
    const vw_rect crop = oracle_crop(tile->frame);
    const bool sideways = oracle_is_sideways(tile);
    return (oracle_point){{(double)crop.width / (sideways ? picture.height : picture.width),
                           (double)crop.height / (sideways ? picture.width : picture.height)}};
}
