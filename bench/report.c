/* Tables, and giving up. */
#include "bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_WIDTH = 26, CELL_WIDTH = 10, CELLS = 16 };

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("vidwall-bench: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void must(vw_result result)
{
    if (result != VW_OK)
        die("%s", vw_last_error());
}

void *must_alloc(size_t bytes)
{
    void *memory = os_alloc(bytes);
    if (!memory)
        die("%s", vw_last_error());
    return memory;
}

void print_row(const char *format, ...)
{
    char row[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(row, sizeof row, format, arguments);
    va_end(arguments);
    for (const char *cell = strtok(row, "\t"); cell; cell = strtok(NULL, "\t"))
        printf(cell == row ? "%-*s" : " %*s", cell == row ? NAME_WIDTH : CELL_WIDTH, cell);
    putchar('\n');
    (void)fflush(stdout);
}

void print_table(const char *title, const char *columns)
{
    printf("\n%s\n", title);
    print_row("%s", columns);
}

static const char *text_number(double value, int decimals)
{
    static char cells[CELLS][32];
    static size_t next;
    if (value < 0)
        return "-";
    char *cell = cells[next++ % CELLS];
    (void)snprintf(cell, sizeof cells[0], "%.*f", decimals, value);
    return cell;
}

const char *text_whole(double value)
{
    return text_number(value, 0);
}

const char *text_rate(figure of)
{
    return text_number(of.rate > 0 ? of.rate : -1, 0);
}

const char *text_micros(double seconds)
{
    return text_number(seconds > 0 ? seconds * 1e6 : -1, 1);
}

const char *text_ratio(double above, double below)
{
    return text_number(above > 0 && below > 0 ? above / below : -1, 2);
}
