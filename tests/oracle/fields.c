/* Deinterlacing as docs/picture.md states it, on a sequence of fields: the one shown is at time 0,
 * and those at odd times hold the rows that it lacks. */
#include <math.h>

#include "oracle/oracle.h"

typedef struct site {
    const oracle_tile *tile;
    int component, x, y;
    int first_row, last_row; /* that cover the crop */
} site;

static double stored(const vw_frame *frame, int component, int x, int y)
{
    const oracle_component *layout = &oracle_format_of(frame)->component[component];
    const oracle_plane plane = oracle_plane_of(frame, layout->plane);
    return oracle_read(&plane, layout, x, y);
}

/* NULL if the stream does not have that field. */
static const vw_frame *frame_at(const oracle_tile *tile, int time)
{
    const int field = time + tile->second_field;
    return field < 0 ? tile->before : field > 1 ? tile->after : tile->frame;
}

static double sample(const site *at, int time, int rows_down)
{
    int y = at->y + rows_down;
    while (y < at->first_row)
        y += 2;
    while (y > at->last_row)
        y -= 2;
    return stored(frame_at(at->tile, time), at->component, at->x, y);
}

/* What the fields next in time say of a missing row. */
static double woven(const site *at, int rows_down)
{
    double sum = 0, count = 0;
    for (int time = -1; time <= 1; time += 2) {
        if (frame_at(at->tile, time)) {
            sum += sample(at, time, rows_down);
            count++;
        }
    }
    return sum / count;
}

static double motion(const site *at)
{
    const bool has_earlier = frame_at(at->tile, -1), has_later = frame_at(at->tile, 1);
    const int earlier = !has_earlier ? 1 : has_later ? -1 : -3;
    double change = fabs(sample(at, earlier, 0) - sample(at, earlier + 2, 0));
    for (int time = -2; time <= 2; time += 4) {
        if (frame_at(at->tile, time))
            change = fmax(change, fabs(sample(at, time, -1) - sample(at, 0, -1)) +
                                      fabs(sample(at, time, 1) - sample(at, 0, 1)));
    }
    return has_earlier && has_later ? change / 2 : change * 3 / 4;
}

/* How far the woven row, and one of the two woven rows next to it, stand out on the same side. */
static double combing(const site *at)
{
    const double above = sample(at, 0, -1), below = sample(at, 0, 1);
    double most = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        const double own = fmin(sign * (woven(at, 0) - above), sign * (woven(at, 0) - below));
        const double next = fmax(sign * (woven(at, -2) - above), sign * (woven(at, 2) - below));
        most = fmax(most, fmin(own, next));
    }
    return most;
}

static double leeway(const site *at)
{
    if (!at->tile->before && !at->tile->after)
        return 2 * combing(at);
    const double moved = motion(at);
    return fmax(moved, fmin(combing(at), 2 * moved));
}

static double missing_sample(const site *at)
{
    const double cubic = 9.0 / 16 * (sample(at, 0, -1) + sample(at, 0, 1)) -
                         1.0 / 16 * (sample(at, 0, -3) + sample(at, 0, 3));
    if (at->tile->desc.deinterlace == VW_DEINTERLACE_BOB)
        return cubic;
    const double still = woven(at, 0);
    const double guess = cubic + 3.0 / 32 * (2 * still - woven(at, -2) - woven(at, 2));
    return fmin(fmax(guess, still - leeway(at)), still + leeway(at));
}

bool oracle_has_fields(const oracle_tile *tile)
{
    return tile->frame->scan != VW_SCAN_PROGRESSIVE &&
           tile->desc.deinterlace != VW_DEINTERLACE_OFF && oracle_crop(tile->frame).height >= 4;
}

double oracle_field_sample(const oracle_tile *tile, int component, int x, int y)
{
    const vw_frame *frame = tile->frame;
    const bool shows_top = (frame->scan == VW_SCAN_TOP_FIELD_FIRST) != tile->second_field;
    if (shows_top == (y % 2 == 0))
        return stored(frame, component, x, y);
    const oracle_format *format = oracle_format_of(frame);
    const vw_rect crop = oracle_crop(frame);
    const int rows = component && format->halved[1] ? 2 : 1;
    const site at = {tile, component, x, y, crop.y / rows, (crop.y + crop.height - 1) / rows};
    return fmin(fmax(missing_sample(&at), 0), pow(2, format->component[component].bits) - 1);
}
