/* A sheet is a table of text on a rounded panel, sized to fit the wall. */
#ifndef PLAYER_SHEET_H
#define PLAYER_SHEET_H

#include "text.h"

#include <vidwall/vidwall.h>

enum { SHEET_MAX_ROWS = 40, SHEET_MAX_COLUMNS = 7 };

typedef struct sheet_row {
    char cells[SHEET_MAX_COLUMNS][96];
    bool is_heading;
} sheet_row;

typedef enum column_style {
    COLUMN_PLAIN = 0,
    COLUMN_DIM,
    COLUMN_NUMBERS,
    COLUMN_KEYS /* each on a key cap; two spaces part them */
} column_style;

typedef struct sheet {
    phrase title;
    column_style styles[SHEET_MAX_COLUMNS];
    sheet_row rows[SHEET_MAX_ROWS];
    int row_count;
} sheet;

/* Cells past the last row or column are left out, and long ones are cut. */
void sheet_set(sheet *table, int row, int column, const char *text);

/* Shows it as the overlay, in the middle of the wall. */
void sheet_publish(const sheet *table, vw_wall *wall, vw_id *overlay);

#endif
