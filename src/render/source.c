#include "render/internal.h"

sample_axis source_axis(const frame *from, vw_rect part, bool chroma, int axis)
{
    const int32_t first = rect_start(part, axis);
    const int32_t last = first + rect_length(part, axis) - 1;
    if (!chroma || !from->format->half_chroma[axis])
        return (sample_axis){1, -0.5, first, last, false};
    const bool cosited =
        axis ? from->desc.siting == VW_SITING_TOP_LEFT : from->desc.siting != VW_SITING_CENTER;
    return (sample_axis){0.5, cosited ? -0.25 : -0.5, first / 2, last / 2, true};
}

static void read_from_image(const frame *from, gpu_image *image, source *made)
{
    const bool planar = !from->format->rgb;
    made->images[0] = (gpu_view){image, 0};
    made->images[1] = (gpu_view){image, planar};
    for (uint32_t i = 0; i < 3; i++) {
        made->components[i].words[2] = planar && i ? i - 1 : i;
        made->to_code[i] = from->desc.format == VW_FORMAT_P010 ? 65535.0 / 64 : 255;
    }
}

vw_result source_of_frame(renderer *self, const frame *from, vw_rect part, source *made)
{
    const resident *entry = NULL;
    TRY(residency_find(self, from, &entry));
    *made = (source){.buffer = entry->buffer, .to_code = {1, 1, 1}};
    for (int axis = 0; axis < 2; axis++) {
        made->axes[0][axis] = source_axis(from, part, false, axis);
        made->axes[1][axis] = source_axis(from, part, true, axis);
    }
    if (entry->image) {
        read_from_image(from, entry->image, made);
        return VW_OK;
    }
    for (int i = 0; i < 3; i++) {
        const format_component *component = &from->format->components[i];
        made->components[i] =
            (table_row){.words = {
                            entry->addresses[component->plane] + component->offset,
                            (uint32_t)entry->pitches[component->plane],
                            component->step | (uint32_t)component->shift << 8,
                            (1U << component->bits) - 1,
                        }};
    }
    return VW_OK;
}

vw_result source_take_scratch(renderer *self, int32_t width, int32_t height, gpu_image **image)
{
    /* Rounded, so that pictures of nearly one size share an image. */
    const gpu_image_desc desc = {
        .width = (int32_t)os_align_up((size_t)width, 64),
        .height = (int32_t)os_align_up((size_t)height, 64),
        .format = GPU_FORMAT_RGBA16,
        .storage = shader_computes(self, SHADER_TILE),
    };
    return take_image(self, desc, image);
}

/* `frames` are this one, the one before and the one after; `chroma` picks the plane. */
static vw_result rebuild_plane(renderer *self, const scene_picture *picture, const source frames[3],
                               int chroma, uint32_t flags, source *rebuilt)
{
    const sample_axis *axes = frames[0].axes[chroma];
    step pass = {.shader = frames[0].buffer ? SHADER_FIELD : SHADER_FIELD_IMAGES};
    TRY(source_take_scratch(self, axes[0].last + 1, axes[1].last + 1, &pass.target));
    rebuilt->images[chroma] = (gpu_view){pass.target, 0};

    /* One scale serves the pair: green in RGB565 has more bits than blue. */
    const double top = (1 << picture->frame->format->components[chroma].bits) - 1;
    table_row job[FIELD_ROWS] = {
        {.rect = {axes[0].first, axes[1].first, axes[0].last - axes[0].first + 1,
                  axes[1].last - axes[1].first + 1}}};
    job[FIELD_OPTIONS].words[0] = flags | (chroma ? FIELD_PAIR : 0);
    job[FIELD_OPTIONS].ints[1] = axes[0].first | axes[1].first << 16;
    job[FIELD_OPTIONS].ints[2] = axes[0].last | axes[1].last << 16;
    job[FIELD_OPTIONS].floats[3] = (float)(frames[0].to_code[chroma] / top);
    for (int i = 0; i < 3; i++) {
        pass.buffers[i] = frames[i].buffer;
        pass.images[i] = frames[i].images[chroma];
        job[FIELD_COMPONENTS + 2 * i] = frames[i].components[chroma];
        job[FIELD_COMPONENTS + 2 * i + 1] = frames[i].components[2];
    }
    for (int i = 0; i <= chroma; i++) {
        rebuilt->components[chroma + i] = (table_row){.words = {0, 0, (uint32_t)i, 0}};
        rebuilt->to_code[chroma + i] = top;
    }
    size_t index = 0;
    TRY(plan_add(self, &pass, &index));
    return plan_add_job(self, index, job);
}

vw_result source_deinterlace(renderer *self, const scene_picture *picture, const source *now,
                             source *rebuilt)
{
    const picture_look *look = &picture->look;
    *rebuilt = *now;
    rebuilt->buffer = NULL;
    rebuilt->images[0] = rebuilt->images[1] = (gpu_view){0};

    /* Where one neighbour is missing the other stands in. */
    const frame *before = picture->before ? picture->before : picture->after;
    const frame *after = picture->after ? picture->after : before;
    source frames[3] = {*now, *now, *now};
    const bool bottom_first = picture->frame->desc.scan == VW_SCAN_BOTTOM_FIELD_FIRST;
    uint32_t flags = (bottom_first != (bool)look->second_field ? FIELD_ODD_ROWS : 0) |
                     (look->second_field ? FIELD_SECOND : 0);
    if (before) {
        TRY(source_of_frame(self, before, look->source, &frames[1]));
        TRY(source_of_frame(self, after, look->source, &frames[2]));
    }
    const frame *across = look->second_field ? picture->after : picture->before;
    if (look->deinterlace == VW_DEINTERLACE_ADAPTIVE)
        flags |= FIELD_ADAPTIVE | (across ? 0 : FIELD_ONE_SIDED) | (before ? 0 : FIELD_ALONE);
    TRY(rebuild_plane(self, picture, frames, 0, flags, rebuilt));
    return picture->frame->format->components[1].bits
               ? rebuild_plane(self, picture, frames, 1, flags, rebuilt)
               : VW_OK;
}
