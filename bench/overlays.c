/* What a name, a clock and twenty moving boxes on each of 64 tiles add to a redraw. */
#include "bench.h"

#include <stdio.h>

enum { TILES = 64, BOXES = 20, DRAWS_A_SECOND = 60 };

typedef struct decorated {
    rig *video;
    vw_id clocks[TILES];
    bool overlays;
    int draws;
    double calling, waiting, longest; /* seconds */
} decorated;

/* No two tiles show the same text, which would be rasterised only once. */
static vw_overlay_desc clock_overlay(const decorated *self, int tile, char text[32])
{
    const int seconds = self->draws / DRAWS_A_SECOND;
    (void)snprintf(text, 32, "2025-03-%02d %02d:%02d:%02d", 1 + tile / 8, tile % 8,
                   seconds / 60 % 60, seconds % 60);
    return (vw_overlay_desc){.tile = vw_stream_tile(rig_stream(self->video, tile)),
                             .anchor = VW_ANCHOR_TOP_RIGHT,
                             .text = text,
                             .box = {0, 0, 0, 160}};
}

static void add_overlays(decorated *self)
{
    for (int tile = 0; tile < TILES; tile++) {
        char text[32];
        vw_overlay_desc desc = clock_overlay(self, tile, text);
        must(vw_overlay_add(bench_wall(), &desc, &self->clocks[tile]));
        (void)snprintf(text, sizeof text, "Camera %d", tile + 1);
        desc.anchor = VW_ANCHOR_BOTTOM_LEFT;
        must(vw_overlay_add(bench_wall(), &desc, NULL));
    }
    self->overlays = true;
}

static vw_area box_area(int draws, int box)
{
    return (vw_area){(float)((box * 37 + draws) % 200) / 250,
                     0.15F + (float)((box * 53 + draws) % 100) / 250, 0.125F, 0.25F};
}

static void update_overlays(const decorated *self, int tile)
{
    vw_mark boxes[BOXES];
    for (int i = 0; i < BOXES; i++)
        boxes[i] = (vw_mark){.unit = VW_UNIT_FRACTION,
                             .area = box_area(self->draws, i),
                             .color = {255, 0, 255, 255}};
    must(vw_stream_set_marks(rig_stream(self->video, tile), boxes, BOXES));
    if (self->draws % DRAWS_A_SECOND == 0) {
        char text[32];
        const vw_overlay_desc desc = clock_overlay(self, tile, text);
        must(vw_overlay_set(bench_wall(), self->clocks[tile], &desc));
    }
}

/* Each draw is waited for, so that the time in calls and the time on the GPU lie apart. */
static void draw_for_a_second(void *user)
{
    decorated *self = user;
    for (int i = 0; i < DRAWS_A_SECOND; i++, self->draws++) {
        const double start = seconds_now();
        for (int tile = 0; self->overlays && tile < TILES; tile++)
            update_overlays(self, tile);
        rig_round(self->video);
        const double submitted = seconds_now();
        rig_finish(self->video);
        self->calling += submitted - start;
        self->waiting += seconds_now() - submitted;
        self->longest = MAX(self->longest, submitted - start);
    }
}

static decorated time_redraws(decorated *self, const char *name)
{
    draw_for_a_second(self);
    self->calling = self->waiting = self->longest = 0;
    const int first = self->draws;
    do
        draw_for_a_second(self);
    while (self->calling + self->waiting < bench.seconds);
    self->calling /= self->draws - first;
    self->waiting /= self->draws - first;
    print_row("%s\t%s\t%s\t%s", name, text_micros(self->calling), text_micros(self->waiting),
              text_micros(self->longest));
    return *self;
}

/* The top edge of each tile's last box must be where the last draw put it. */
static void check_boxes(const decorated *self)
{
    vw_image image;
    must(vw_wall_snapshot(bench_wall(), &image));
    const vw_area area = box_area(self->draws - 1, BOXES - 1);
    for (int tile = 0; tile < TILES; tile++) {
        vw_placement place;
        must(vw_tile_get_placement(bench_wall(), vw_stream_tile(rig_stream(self->video, tile)),
                                   &place));
        const vw_rect on = place.picture;
        const int x = on.x + (int)((area.x + area.width / 2) * (float)on.width);
        const int y = on.y + (int)(area.y * (float)on.height) + 1;
        const uint8_t *pixel = (const uint8_t *)image.data + y * image.pitch + x * 4;
        /* On a shrunken wall the labels cover the boxes, and only dim them. */
        if (pixel[1] >= pixel[0] || pixel[0] != pixel[2] || (bench.shrink == 1 && pixel[0] != 255))
            die("tile %d has no box at (%d, %d)", tile, x, y);
    }
    vw_image_free(&image);
}

void run_overlays(void)
{
    print_table("A redraw of 64 tiles at 3840x2160, each with a name, a clock and 20 moving boxes",
                "wall\tCPU us\tGPU us\tworst CPU us");
    workload work = standard_workload(TILES);
    work.feed = FEED_NONE;
    decorated self = {.video = rig_open(&work)};
    const decorated bare = time_redraws(&self, "video alone");
    rig_check(self.video);
    add_overlays(&self);
    const decorated full = time_redraws(&self, "with overlays");
    check_boxes(&self);
    print_row("added\t%s\t%s", text_micros(full.calling - bare.calling),
              text_micros(full.waiting - bare.waiting));
    rig_close(self.video);
}
