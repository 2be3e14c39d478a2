/* Scaling: each component on its own plane, as the product of a filter along each axis. */
#include <math.h>

#include "oracle/oracle.h"

#define TIE_DISTANCE 0.01

/* One axis of one component. Positions are in frame pixels. */
typedef struct axis {
    double position;
    double tie_offset;
    double scale;
    int crop_start, crop_size;
    bool halved, cosited;
} axis;

typedef enum shape { TRIANGLE, CATMULL_ROM, SPLINE } shape;

/* Over the samples `first` to `last`, which cover the crop; a unit of the shape is `radius` long.
 */
typedef struct kernel {
    shape shape;
    double position, centre; /* the second is moved onto a sample where one is taken */
    double radius;
    double crispness;
    double tie_offset;
    int first, last;
} kernel;

typedef struct plane_filter {
    const oracle_tile *tile;
    int component;
    kernel kernels[2];
} plane_filter;

static bool widens(const vw_tile_desc *desc)
{
    return desc->quality == VW_QUALITY_BALANCED || desc->quality == VW_QUALITY_BEST;
}

static bool takes_one_sample(const vw_tile_desc *desc, bool halved, double samples_per_pixel)
{
    const bool nearest = desc->quality == VW_QUALITY_NEAREST;
    if (!halved)
        return nearest;
    const bool point = desc->chroma == VW_CHROMA_AUTO ? nearest : desc->chroma == VW_CHROMA_POINT;
    return point && !(widens(desc) && samples_per_pixel > 1);
}

static kernel kernel_for(const vw_tile_desc *desc, const axis *along)
{
    const int pixels_per_sample = along->halved ? 2 : 1;
    const double samples_per_pixel = along->scale / pixels_per_sample;
    const int first = along->crop_start / pixels_per_sample;
    const int last = (along->crop_start + along->crop_size - 1) / pixels_per_sample;

    kernel made = {.radius = 1,
                   .crispness = (1 - samples_per_pixel) / 25,
                   .tie_offset = along->tie_offset,
                   .first = first,
                   .last = last};
    const double first_site = along->halved && !along->cosited ? 1 : 0.5;
    made.position = (along->position - first_site) / pixels_per_sample;
    made.position = made.centre = fmin(fmax(made.position, first), last);
    if (takes_one_sample(desc, along->halved, samples_per_pixel)) {
        made.centre = floor((along->position + along->tie_offset) / pixels_per_sample);
        made.centre = fmin(fmax(made.centre, first), last);
    } else if (widens(desc)) {
        made.radius = fmax(1, samples_per_pixel);
    }
    return made;
}

/* The cubic Hermite spline through these values and slopes at 0, 1, 2, 3 and 4. */
static double hermite(const double values[5], const double slopes[5], double distance)
{
    const int k = (int)fmin(distance, 3);
    const double t = distance - k;
    return (1 + 2 * t) * (1 - t) * (1 - t) * values[k] + t * (1 - t) * (1 - t) * slopes[k] +
           t * t * (3 - 2 * t) * values[k + 1] + t * t * (t - 1) * slopes[k + 1];
}

static double weight(const kernel *of, int sample)
{
    const double distance = fabs(sample - of->centre) / of->radius;
    if (of->shape == SPLINE)
        return hermite((double[5]){1 + 2 * of->crispness, -of->crispness},
                       (double[5]){0, -1.1, 0.6, -0.2}, distance);
    return of->shape == CATMULL_ROM ? hermite((double[5]){1}, (double[5]){0, -0.5}, distance)
                                    : 1 - distance;
}

static int first_within(const kernel *of, double reach)
{
    return (int)fmax(of->first, ceil(of->centre - reach));
}

static int last_within(const kernel *of, double reach)
{
    return (int)fmin(of->last, floor(of->centre + reach));
}

typedef struct survey {
    double mean, lowest, highest;
} survey;

/* Of the samples within `units` of the kernels' centres. */
static survey survey_samples(const plane_filter *filter, double units)
{
    const oracle_tile *tile = filter->tile;
    const oracle_component *stored = &oracle_format_of(tile->frame)->component[filter->component];
    const oracle_plane plane = oracle_plane_of(tile->frame, stored->plane);
    const bool has_fields = oracle_has_fields(tile);
    const kernel *across = &filter->kernels[0], *down = &filter->kernels[1];
    const int left = first_within(across, units * across->radius);
    const int right = last_within(across, units * across->radius);
    const int bottom = last_within(down, units * down->radius);
    survey found = {0, INFINITY, -INFINITY};
    double weights = 0;
    for (int y = first_within(down, units * down->radius); y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const double code = has_fields ? oracle_field_sample(tile, filter->component, x, y)
                                           : oracle_read(&plane, stored, x, y);
            const double both = weight(across, x) * weight(down, y);
            found.mean += both * code;
            weights += both;
            found.lowest = code < found.lowest ? code : found.lowest;
            found.highest = code > found.highest ? code : found.highest;
        }
    }
    found.mean /= weights;
    return found;
}

static double filter_best(plane_filter filter)
{
    const bool *halved = oracle_format_of(filter.tile->frame)->halved;
    const bool shrinks = filter.kernels[0].radius > 1 || filter.kernels[1].radius > 1;
    const bool cubic = shrinks || (filter.component && (halved[0] || halved[1]));
    filter.kernels[0].shape = filter.kernels[1].shape = cubic ? CATMULL_ROM : SPLINE;
    const double value = survey_samples(&filter, cubic ? 2 : 4).mean;
    if (shrinks)
        return value;

    /* A sample at almost exactly that distance may count or not. */
    for (int i = 0; i < 2; i++)
        filter.kernels[i].centre += filter.kernels[i].tie_offset / 10;
    const survey near = survey_samples(&filter, 0.99);
    const double spread = near.highest - near.lowest;
    if (value > near.highest)
        return near.highest + fmin(value - near.highest, spread) / 2;
    return value < near.lowest ? near.lowest - fmin(near.lowest - value, spread) / 2 : value;
}

static double sharpen(plane_filter filter, double value)
{
    if (filter.tile->desc.sharpen == 0 ||
        (filter.component && !oracle_format_of(filter.tile->frame)->rgb))
        return value;
    for (int i = 0; i < 2; i++) {
        filter.kernels[i].centre = filter.kernels[i].position;
        filter.kernels[i].radius *= 2;
    }
    return value + 2 * filter.tile->desc.sharpen * (value - survey_samples(&filter, 1).mean);
}

static double tie_offset(int tie_break, int component, int direction)
{
    if (!tie_break)
        return 0;
    return (tie_break - 1) >> (direction + (component ? 2 : 0)) & 1 ? TIE_DISTANCE : -TIE_DISTANCE;
}

double oracle_filter(const oracle_tile *tile, vw_rect picture, oracle_point point, int component,
                     int tie_break)
{
    const vw_frame *frame = tile->frame;
    const oracle_format *format = oracle_format_of(frame);
    const vw_rect crop = oracle_crop(frame);
    const oracle_point source = oracle_to_source(tile, picture, point);
    const oracle_point scale = oracle_scale(tile, picture);
    plane_filter filter = {.tile = tile, .component = component};
    for (int down = 0; down < 2; down++) {
        const axis along = {.position = source.at[down],
                            .tie_offset = tie_offset(tie_break, component, down),
                            .scale = scale.at[down],
                            .crop_start = down ? crop.y : crop.x,
                            .crop_size = down ? crop.height : crop.width,
                            .halved = component && format->halved[down],
                            .cosited = down ? frame->siting == VW_SITING_TOP_LEFT
                                            : frame->siting != VW_SITING_CENTER};
        filter.kernels[down] = kernel_for(&tile->desc, &along);
    }

    return sharpen(filter, tile->desc.quality == VW_QUALITY_BEST ? filter_best(filter)
                                                                 : survey_samples(&filter, 1).mean);
}
