#include "sheet.h"

#include "pen.h"
#include "theme.h"

#include <math.h>
#include <string.h>

#define TEXT_SIZE 13.0F
#define TITLE_SIZE 15.0F
#define ROW_HEIGHT 23.0F
#define CAP_SIZE 20.0F
#define CAP_GAP 4.0F
#define TITLE_HEIGHT 32.0F
#define PADDING 18.0F
#define COLUMN_GAP 22.0F

void sheet_set(sheet *table, int row, int column, const char *text)
{
    if (row >= SHEET_MAX_ROWS || column >= SHEET_MAX_COLUMNS)
        return;
    int room = (int)sizeof table->rows[row].cells[column] - 1;
    (void)snprintf(table->rows[row].cells[column], (size_t)room + 1, "%.*s", room,
                   phrase_of("%.*s", room, text).text);
    if (row >= table->row_count)
        table->row_count = row + 1;
}

static vw_text title_text(const sheet *table)
{
    return (vw_text){
        .text = table->title.text, .size = TITLE_SIZE, .bold = true, .color = THEME_TEXT};
}

static vw_text cell_text(const sheet *table, int row, int column)
{
    return (vw_text){.text = table->rows[row].cells[column],
                     .size = TEXT_SIZE,
                     .color = table->rows[row].is_heading           ? THEME_ACCENT
                              : table->styles[column] == COLUMN_DIM ? THEME_DIM_TEXT
                                                                    : THEME_TEXT,
                     .align =
                         table->styles[column] == COLUMN_NUMBERS ? VW_ALIGN_RIGHT : VW_ALIGN_LEFT};
}

/* Returns their width, and draws them unless `drawing` is NULL. */
static float set_key_caps(const pen *drawing, const char *keys, vw_point at)
{
    float x = at.x;
    while (*keys) {
        const char *gap = strstr(keys, "  ");
        size_t length = gap ? (size_t)(gap - keys) : strlen(keys);
        phrase name = phrase_of("%.*s", (int)length, keys);
        vw_text text = {.text = name.text,
                        .size = TEXT_SIZE - 1,
                        .color = THEME_TEXT,
                        .align = VW_ALIGN_CENTER};
        float width = fmaxf(pen_text_width(text) + 10, CAP_SIZE);
        if (drawing) {
            pen_rect(drawing, (vw_area){x, at.y - CAP_SIZE / 2, width, CAP_SIZE}, 4,
                     (vw_paint){.fill = THEME_FAINT});
            pen_text(drawing, text, (vw_point){x + width / 2, at.y});
        }
        x += width + CAP_GAP;
        keys += length + (gap ? 2 : 0);
    }
    return x - at.x - CAP_GAP;
}

static float cell_width(const sheet *table, int row, int column)
{
    vw_text text = cell_text(table, row, column);
    return table->styles[column] == COLUMN_KEYS ? set_key_caps(NULL, text.text, (vw_point){0})
                                                : pen_text_width(text);
}

static void draw_cell(const sheet *table, const pen *drawing, int row, int column, float x)
{
    vw_text text = cell_text(table, row, column);
    vw_point at = {x, PADDING + TITLE_HEIGHT + (float)row * ROW_HEIGHT + 8};
    if (table->styles[column] == COLUMN_KEYS)
        set_key_caps(drawing, text.text, at);
    else
        pen_text(drawing, text, at);
}

static vw_point measure(const sheet *table, float *widths)
{
    float width = -COLUMN_GAP;
    for (int column = 0; column < SHEET_MAX_COLUMNS; column++) {
        widths[column] = 0;
        for (int row = 0; row < table->row_count; row++)
            widths[column] = fmaxf(widths[column], cell_width(table, row, column));
        if (widths[column] > 0)
            width += widths[column] + COLUMN_GAP;
    }
    return (vw_point){ceilf(fmaxf(width, pen_text_width(title_text(table)))) + 2 * PADDING,
                      TITLE_HEIGHT + (float)table->row_count * ROW_HEIGHT + 2 * PADDING - 6};
}

static void draw(const sheet *table, const pen *drawing, vw_point size, const float *widths)
{
    pen_rect(drawing, (vw_area){0.5F, 0.5F, size.x - 1, size.y - 1}, THEME_RADIUS,
             (vw_paint){.fill = THEME_SHEET, .line = THEME_FAINT, .line_width = 1});
    pen_text(drawing, title_text(table), (vw_point){PADDING, PADDING + TITLE_SIZE / 2});
    float left = PADDING;
    for (int column = 0; column < SHEET_MAX_COLUMNS; column++) {
        float x = table->styles[column] == COLUMN_NUMBERS ? left + widths[column] : left;
        for (int row = 0; row < table->row_count; row++)
            draw_cell(table, drawing, row, column, x);
        left += widths[column] + COLUMN_GAP;
    }
}

void sheet_publish(const sheet *table, vw_wall *wall, vw_id *overlay)
{
    vw_wall_stats stats;
    if (vw_wall_get_stats(wall, &stats) != VW_OK || stats.width == 0)
        return;
    float widths[SHEET_MAX_COLUMNS];
    vw_point size = measure(table, widths);
    float fitting = 0.97F * fminf((float)stats.width / size.x, (float)stats.height / size.y);
    pen drawing = pen_create(size.x, size.y, fminf(stats.scale, fitting));
    draw(table, &drawing, size, widths);
    /* Shrunk or not, it is shown pixel for pixel. */
    drawing.scale = stats.scale;
    pen_publish(&drawing, wall, overlay,
                (vw_overlay_desc){.anchor = VW_ANCHOR_CENTER, .z = Z_PANEL});
}
