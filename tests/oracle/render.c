/* One pixel of a wall, from nothing but its description. */
#include "oracle/oracle.h"

static oracle_color background(const vw_wall_style *style)
{
    const vw_color color = style->background;
    if (style->transparent)
        return (oracle_color){{0, 0, 0, 0}};
    return (oracle_color){{color.r / 255.0, color.g / 255.0, color.b / 255.0, 1}};
}

oracle_color oracle_pixel(const oracle_wall *wall, const vw_placement *placements, int x, int y,
                          int tie_break)
{
    const oracle_point centre = {{x + 0.5, y + 0.5}};
    const int top = oracle_tile_at(wall, placements, centre, true);
    if (top < 0)
        return background(&wall->style);
    const oracle_tile *tile = &wall->tiles[top];
    double codes[3] = {0};
    for (int c = 0; c < oracle_format_of(tile->frame)->components; c++)
        codes[c] = oracle_filter(tile, placements[top].picture, centre, c, tie_break);
    return oracle_convert(tile, codes);
}
