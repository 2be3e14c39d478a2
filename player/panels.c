#include "panels.h"

#include "keys.h"
#include "pen.h"
#include "sheet.h"
#include "statistics.h"
#include "theme.h"
#include "view.h"

#include <stdlib.h>

#define NOTICE_TIME (1200 * VW_MILLISECOND)
#define READING_TIME_PER_BYTE (30 * VW_MILLISECOND)
#define STATISTICS_INTERVAL VW_SECOND

enum { MOST_STREAMS_LISTED = 25 };

void panels_toggle(panels *all, panel which)
{
    all->open = all->open == which ? PANEL_NONE : which;
    all->redraw_at = 0;
}

void panels_notify(panels *all, vw_wall *wall, phrase notice)
{
    vw_wall_stats stats;
    if (vw_wall_get_stats(wall, &stats) != VW_OK)
        return;
    all->notice_until =
        vw_now() + NOTICE_TIME + (vw_time)SDL_strlen(notice.text) * READING_TIME_PER_BYTE;
    overlay_put(wall, &all->notice,
                &(vw_overlay_desc){.anchor = VW_ANCHOR_TOP,
                                   .area = {.y = 3 * THEME_MARGIN,
                                            .width = 0.85F * (float)stats.width / stats.scale},
                                   .z = Z_NOTICE,
                                   .text = notice.text,
                                   .color = THEME_TEXT,
                                   .box = THEME_PANEL});
}

void panels_hide(panels *all, vw_wall *wall)
{
    overlay_drop(wall, &all->overlay);
    overlay_drop(wall, &all->notice);
    all->redraw_at = 0;
}

/* In two halves, side by side. */
static void fill_help(sheet *table)
{
    table->title = phrase_of("Keys and mouse");
    table->styles[0] = table->styles[2] = COLUMN_KEYS;
    table->styles[1] = table->styles[3] = COLUMN_DIM;
    int half = (key_group_count + 1) / 2;
    for (int i = 0; i < key_group_count; i++) {
        sheet_set(table, i % half, i / half * 2, key_groups[i].shown);
        sheet_set(table, i % half, i / half * 2 + 1, key_groups[i].help);
    }
}

static void add_row(sheet *table, const phrase *cells, int count)
{
    int row = table->row_count;
    for (int column = 0; column < count; column++)
        sheet_set(table, row, column, cells[column].text);
}

static void add_source(sheet *table, const source *which, bool paused)
{
    vw_stream_stats stats = source_stream_stats(which);
    vw_media_status status = source_status(which);
    phrase picture = phrase_of("%s", "");
    if (stats.format != VW_FORMAT_NONE)
        picture = phrase_of("%d\u00D7%d %s %s", stats.width, stats.height,
                            vw_format_name(stats.format), status.codec);
    if (status.frame_rate > 0)
        picture = phrase_of("%s, %.4g fps", picture.text, status.frame_rate);
    const phrase cells[] = {phrase_of("%.48s", source_name(which).text),
                            picture,
                            phrase_of("%s", paused && status.state == VW_MEDIA_PLAYING
                                                ? "paused"
                                                : statistics_state_name(status.state)),
                            phrase_of("%llu", (unsigned long long)stats.shown),
                            phrase_of("%llu", (unsigned long long)stats.dropped),
                            phrase_of("%llu", (unsigned long long)status.reconnects)};
    add_row(table, cells, COUNT_OF(cells));
}

static void fill_statistics(sheet *table, const show *shown)
{
    static const phrase headings[] = {{"Stream"}, {"Picture"}, {"State"},
                                      {"Shown"},  {"Dropped"}, {"Reconnects"}};
    vw_wall_stats wall = show_wall_stats(shown);
    double rate = wall.refresh_period > 0 ? (double)VW_SECOND / (double)wall.refresh_period : 0;
    table->title = phrase_of("%s on %s", vw_backend_name(wall.backend), wall.adapter.name);
    table->styles[1] = table->styles[2] = COLUMN_DIM;
    table->styles[3] = table->styles[4] = table->styles[5] = COLUMN_NUMBERS;
    const phrase summary[] = {phrase_of("%d\u00D7%d at %.4g Hz", wall.width, wall.height, rate),
                              phrase_of("%llu draws, %llu MiB on the GPU",
                                        (unsigned long long)wall.draws,
                                        (unsigned long long)(wall.gpu_memory_bytes >> 20)),
                              phrase_of("%llu recoveries", (unsigned long long)wall.recoveries)};
    add_row(table, summary, COUNT_OF(summary));
    table->rows[++table->row_count].is_heading = true;
    add_row(table, headings, COUNT_OF(headings));
    int seen = 0;
    EACH_SOURCE (each, &shown->sources)
        if (view_shows(shown, each) && ++seen <= MOST_STREAMS_LISTED)
            add_source(table, each, shown->paused);
    if (seen > MOST_STREAMS_LISTED)
        sheet_set(table, table->row_count, 0,
                  phrase_of("and %d more", seen - MOST_STREAMS_LISTED).text);
}

static void redraw(panels *all, const show *shown)
{
    all->redraw_at = all->open == PANEL_STATISTICS ? vw_now() + STATISTICS_INTERVAL : VW_FOREVER;
    if (all->open == PANEL_NONE) {
        overlay_drop(shown->wall, &all->overlay);
        return;
    }
    sheet *table = allocate(1, sizeof *table);
    if (all->open == PANEL_HELP)
        fill_help(table);
    else
        fill_statistics(table, shown);
    sheet_publish(table, shown->wall, &all->overlay);
    free(table);
}

vw_time panels_update(panels *all, const show *shown)
{
    vw_time now = vw_now();
    if (now >= all->redraw_at)
        redraw(all, shown);
    if (now >= all->notice_until)
        overlay_drop(shown->wall, &all->notice);
    return all->notice ? SDL_min(all->notice_until, all->redraw_at) : all->redraw_at;
}
