/* Each number is drawn in a statement of its own, as compilers order operands differently. */
#include "support/extremes.h"

#include "support/wall.h"

#include <float.h>

#include "support/scene.h"

#define FARTHEST 1e6
#define LATEST (INT64_C(1) << 61)
#define PICK(array) (array)[random_int(0, (int)COUNT_OF(array) - 1)]

static const char *const texts[] = {"",  "A",  "北门 12", "two\nlines", "\xff\xfe broken \xe5\x8c",
                                    " ", "\n", "<b>&%s"};

float extreme_real(double low, double high, double usual)
{
    const double edges[] = {low, high, MAX(low, FLT_TRUE_MIN), MAX(low, 1e-4)};
    return (float)(random_one_in(8) ? PICK(edges) : random_real(MAX(low, -usual / 4), usual));
}

static float sometimes(double low, double high, double usual)
{
    return random_one_in(4) ? extreme_real(low, high, usual) : 0;
}

static int32_t sometimes_whole(int32_t high, int32_t usual)
{
    return random_one_in(2) ? 0 : random_one_in(8) ? high : random_int(1, usual);
}

static vw_point point_within(double usual)
{
    const float x = extreme_real(-FARTHEST, FARTHEST, usual);
    return (vw_point){x, extreme_real(-FARTHEST, FARTHEST, usual)};
}

vw_point extreme_point(void)
{
    return point_within(48);
}

static double usual_length(vw_unit unit)
{
    return unit == VW_UNIT_FRACTION ? 1 : 40;
}

static vw_area random_area(vw_unit unit)
{
    const vw_point corner = point_within(usual_length(unit) / 2);
    const float width = extreme_real(0, FARTHEST, usual_length(unit));
    return (vw_area){corner.x, corner.y, width, extreme_real(0, FARTHEST, usual_length(unit))};
}

static vw_color random_color(void)
{
    vw_color color = {0};
    if (random_one_in(2))
        random_fill(&color, sizeof color);
    return color;
}

vw_time extreme_time(vw_time near)
{
    const vw_time edges[] = {VW_NO_TIME, -LATEST, LATEST, 0};
    const vw_time soon = near + random_int(-10, 60) * VW_MILLISECOND;
    return random_one_in(6) ? PICK(edges) : CLAMP(soon, -LATEST, LATEST);
}

test_frame *extreme_frame(void)
{
    vw_frame desc = test_random_desc(test_random_format(), 40);
    if (random_one_in(16))
        *(random_one_in(2) ? &desc.width : &desc.height) =
            random_one_in(4) ? test_largest_side() : 1000;
    if (random_one_in(8)) {
        desc.aspect_width = sometimes_whole(INT32_MAX, 100000);
        desc.aspect_height = sometimes_whole(INT32_MAX, 3);
    }
    if (random_one_in(6)) {
        desc.transfer = (vw_transfer)random_int(0, VW_TRANSFER_HLG);
        desc.primaries = (vw_primaries)random_int(0, VW_PRIMARIES_P3);
        desc.mastering_peak = sometimes(0, 10000, 4000);
        desc.content_peak = sometimes(0, UINT16_MAX, 4000);
    }
    if (random_one_in(4))
        desc.scan = (vw_scan)random_int(0, VW_SCAN_BOTTOM_FIELD_FIRST);
    return test_frame_make_randomly_stored(desc);
}

vw_stream_desc extreme_stream(vw_clock *clock)
{
    static const vw_time spans[] = {0, 0, 1, 50 * VW_MILLISECOND, VW_FOREVER};
    vw_stream_desc desc = {.mode = (vw_stream_mode)random_int(0, VW_STREAM_TIMED)};
    desc.no_tile = random_one_in(5);
    desc.queue_length = sometimes_whole(VW_MAX_QUEUE, 3);
    desc.clock = random_one_in(3) ? clock : NULL;
    desc.max_latency = PICK(spans);
    desc.stale_after = PICK(spans);
    desc.max_gap = PICK(spans);
    return desc;
}

vw_tile_desc extreme_tile(vw_stream *stream)
{
    static const int32_t heights[] = {0, 0, 1, INT32_MIN, INT32_MAX};
    vw_tile_desc desc = scene_random_look(stream);
    desc.unit = (vw_unit)random_int(0, VW_UNIT_FRACTION);
    if (random_one_in(2))
        desc.area = random_area(desc.unit);
    desc.z = PICK(heights);
    desc.hidden = random_one_in(10);
    desc.deinterlace = (vw_deinterlace)random_int(0, VW_DEINTERLACE_OFF);
    if (!random_one_in(3))
        return desc;
    desc.aspect = sometimes(1.0 / VW_MAX_SIZE, VW_MAX_SIZE, 3);
    desc.zoom = sometimes(1, 256, 4);
    desc.pan = point_within(1);
    desc.quality = (vw_quality)random_int(0, VW_QUALITY_BEST);
    desc.no_tone_mapping = random_one_in(4);
    desc.contrast = sometimes(-1, 1, 1);
    desc.gamma = sometimes(-1, 1, 1);
    desc.sharpen = sometimes(0, 1, 1);
    return desc;
}

vw_wall_style extreme_style(void)
{
    vw_wall_style style = scene_random_style();
    if (random_one_in(4)) {
        style.columns = sometimes_whole(VW_MAX_TILES, 4);
        style.rows = sometimes_whole(VW_MAX_TILES, 4);
        style.gap = sometimes_whole(VW_MAX_SIZE, 60);
    }
    style.scale = sometimes(0, 16, 2);
    style.continuous = random_one_in(5);
    return style;
}

void extreme_fill_marks(extreme_marks *set)
{
    set->count = random_int(0, EXTREME_MARKS);
    for (int i = 0; i < set->count; i++) {
        vw_mark *mark = &set->marks[i];
        *mark = (vw_mark){.kind = (vw_mark_kind)random_int(0, VW_MARK_PIXELATE),
                          .points = set->points[i]};
        mark->unit = (vw_unit)random_int(0, VW_UNIT_FRACTION);
        mark->area = random_area(mark->unit);
        mark->point_count = random_int(mark->kind == VW_MARK_LINE ? 2 : 3, EXTREME_POINTS);
        for (int point = 0; point < mark->point_count; point++)
            set->points[i][point] = point_within(usual_length(mark->unit));
        mark->color = random_color();
        mark->fill = random_color();
        mark->line_width = sometimes(0, 1000, 5);
        mark->label = random_one_in(4) ? PICK(texts) : NULL;
        mark->label_size = sometimes(0, 32, 12);
        mark->cells = sometimes_whole(256, 12);
    }
}

vw_overlay_desc extreme_overlay(const vw_image *image)
{
    vw_overlay_desc desc = {.anchor = (vw_anchor)random_int(0, VW_ANCHOR_BOTTOM_RIGHT)};
    desc.unit = (vw_unit)random_int(0, VW_UNIT_FRACTION);
    if (random_one_in(2))
        desc.area = random_area(desc.unit);
    desc.z = random_int(-1, 1);
    desc.hidden = random_one_in(10);
    desc.opacity = extreme_real(0, 1, 1);
    desc.text = random_one_in(2) ? PICK(texts) : NULL;
    desc.image = !desc.text && random_one_in(2) ? image : NULL;
    desc.size = sometimes(0, 32, 16);
    desc.color = random_color();
    desc.outline = random_color();
    desc.outline_width = sometimes(0, desc.text ? 4 : 256, 3);
    desc.box = random_color();
    return desc;
}
