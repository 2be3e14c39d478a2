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

/* A triangle over the samples `first` to `last`. */
typedef struct kernel {
    double centre, radius;
    int first, last;
} kernel;

static bool takes_one_sample(const vw_tile_desc *desc, bool halved, double samples_per_pixel)
{
    const bool nearest = desc->quality == VW_QUALITY_NEAREST;
    if (!halved)
        return nearest;
    const bool point = desc->chroma == VW_CHROMA_AUTO ? nearest : desc->chroma == VW_CHROMA_POINT;
    return point && !(desc->quality == VW_QUALITY_BALANCED && samples_per_pixel > 1);
}

static kernel kernel_for(const vw_tile_desc *desc, const axis *along)
{
    const int pixels_per_sample = along->halved ? 2 : 1;
    const double samples_per_pixel = along->scale / pixels_per_sample;
    const int first = along->crop_start / pixels_per_sample;
    const int last = (along->crop_start + along->crop_size - 1) / pixels_per_sample;

    kernel made = {.radius = 1};
    if (takes_one_sample(desc, along->halved, samples_per_pixel)) {
        made.centre = floor((along->position + along->tie_offset) / pixels_per_sample);
    } else {
        const double first_site = along->halved && !along->cosited ? 1 : 0.5;
        made.centre = (along->position - first_site) / pixels_per_sample;
        if (desc->quality == VW_QUALITY_BALANCED)
            made.radius = fmax(1, samples_per_pixel);
    }
    made.centre = fmin(fmax(made.centre, first), last);
    made.first = (int)fmax(first, ceil(made.centre - made.radius));
    made.last = (int)fmin(last, floor(made.centre + made.radius));
    return made;
}

static double weight(const kernel *of, int sample)
{
    return 1 - fabs(sample - of->centre) / of->radius;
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
    kernel kernels[2];
    for (int down = 0; down < 2; down++) {
        const axis along = {.position = source.at[down],
                            .tie_offset = tie_offset(tie_break, component, down),
                            .scale = scale.at[down],
                            .crop_start = down ? crop.y : crop.x,
                            .crop_size = down ? crop.height : crop.width,
                            .halved = component && format->halved[down],
                            .cosited = down ? frame->siting == VW_SITING_TOP_LEFT
                                            : frame->siting != VW_SITING_CENTER};
        kernels[down] = kernel_for(&tile->desc, &along);
    }

    const oracle_component *stored = &format->component[component];
    const oracle_plane plane = oracle_plane_of(frame, stored->plane);
    double sum = 0, weights = 0;
    for (int y = kernels[1].first; y <= kernels[1].last; y++) {
        for (int x = kernels[0].first; x <= kernels[0].last; x++) {
            const double both = weight(&kernels[0], x) * weight(&kernels[1], y);
            sum += both * oracle_read(&plane, stored, x, y);
            weights += both;
        }
    }
    return sum / weights;
}
