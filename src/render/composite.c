#include "render/internal.h"

#include <stdlib.h>
#include <string.h>

static bool same_layout(const composite *video, const scene *wanted)
{
    if (!video->pieces.count || video->clips.count != wanted->pictures.count)
        return false;
    for (size_t i = 0; i < video->clips.count; i++) {
        if (memcmp(&video->clips.items[i], &wanted->pictures.items[i].clip, sizeof(vw_rect)) != 0)
            return false;
    }
    return true;
}

static vw_result add_pieces(composite *video, size_t picture, vw_rect clip)
{
    ARRAY_EACH (uncovered, video->scratch) {
        const vw_rect rect = rect_intersect(*uncovered, clip);
        if (!rect_is_empty(rect) &&
            !ARRAY_PUSH(video->pieces, (piece){.rect = rect, .picture = picture}))
            return VW_ERROR_MEMORY;
    }
    return region_subtract(&video->scratch, clip);
}

/* Invocations of a dispatch run in no order, so each pixel goes to exactly one picture: the top
 * one. */
static vw_result cut_pieces(composite *video, const scene *wanted)
{
    const vw_rect everything = {0, 0, wanted->width, wanted->height};
    const size_t count = wanted->pictures.count;
    video->pieces.count = video->clips.count = 0;
    if (!ARRAY_RESERVE(video->clips, count))
        return VW_ERROR_MEMORY;
    TRY(region_reset(&video->scratch, everything));
    for (size_t i = count; i-- > 0;) {
        video->clips.items[i] = wanted->pictures.items[i].clip;
        TRY(add_pieces(video, i, video->clips.items[i]));
    }
    video->clips.count = count;
    return add_pieces(video, count, everything);
}

static int compare_keys(const void *a, const void *b)
{
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static vw_result recut(composite *video, const scene *wanted)
{
    if (!ARRAY_RESERVE(video->earlier, video->pieces.count + 1))
        return VW_ERROR_MEMORY;
    ARRAY_EACH (old, video->pieces)
        video->earlier.items[video->earlier.count++] = old->drawn;
    qsort(video->earlier.items, video->earlier.count, sizeof(uint64_t), compare_keys);
    const vw_result result = cut_pieces(video, wanted);
    if (result != VW_OK)
        video->pieces.count = 0;
    return result;
}

static uint64_t content_key(const composite *video, const scene *wanted, size_t index)
{
    if (index == wanted->pictures.count)
        return os_hash(0, &video->background, sizeof video->background);
    const scene_picture *picture = &wanted->pictures.items[index];
    const uint64_t ids[3] = {picture->frame ? picture->frame->id : 0,
                             picture->before ? picture->before->id : 0,
                             picture->after ? picture->after->id : 0};
    return os_hash(os_hash(0, ids, sizeof ids), &picture->look, sizeof picture->look);
}

static uint64_t add_quads(uint64_t key, const scene *wanted, vw_rect rect)
{
    quad_search search = {wanted->quads.items, wanted->quads.count, .rect = rect};
    for (const scene_quad *quad; (quad = quads_next(&search));)
        key = os_hash(key, quad, offsetof(scene_quad, bitmap));
    return key;
}

vw_result composite_ensure_image(renderer *self, composite *video, const scene *wanted,
                                 gpu_format format)
{
    const gpu_image_desc desc = {.width = wanted->width,
                                 .height = wanted->height,
                                 .format = format,
                                 .storage = shader_computes(self, SHADER_TILE)};
    if (!image_fits(video->image, desc))
        video->pieces.count = 0;
    video->format = format;
    return ensure_image(self, desc, &video->image);
}

vw_result composite_compare(composite *video, scene *wanted, bool *differs)
{
    video->earlier.count = 0;
    if (!same_layout(video, wanted))
        TRY(recut(video, wanted));
    if (video->has_quads)
        quads_bound_runs(wanted->quads.items, wanted->quads.count);

    *differs = false;
    uint64_t content = 0;
    ARRAY_EACH (part, video->pieces) {
        if (part == video->pieces.items || part->picture != part[-1].picture)
            content = content_key(video, wanted, part->picture);
        const uint64_t key = os_hash(content, &part->rect, sizeof part->rect);
        part->wanted = (video->has_quads ? add_quads(key, wanted, part->rect) : key) | 1;
        if (video->earlier.count && ARRAY_FIND(video->earlier, part->wanted))
            part->drawn = part->wanted;
        *differs |= part->drawn != part->wanted;
    }
    return VW_OK;
}

vw_result composite_want_frames(renderer *self, const composite *video, const scene *wanted)
{
    ARRAY_EACH (part, video->pieces) {
        if (part->picture == wanted->pictures.count || !wanted->pictures.items[part->picture].frame)
            continue;
        const scene_picture *picture = &wanted->pictures.items[part->picture];
        if (cpu_takes(self, picture, video->format))
            continue;
        frame *const frames[3] = {picture->frame, picture->before, picture->after};
        for (int i = 0; i < 3; i++) {
            if (part->drawn == part->wanted)
                residency_keep(self, frames[i]);
            else if (frames[i])
                TRY(residency_want(self, frames[i], picture_rows(picture, part->rect)));
        }
    }
    return VW_OK;
}

/* Draws the rectangles in `scratch`. */
static vw_result plan_picture(renderer *self, composite *video, const scene *wanted,
                              const scene_picture *picture)
{
    return cpu_takes(self, picture, video->format)
               ? cpu_plan(self, video, wanted, picture)
               : picture_plan(self, picture, video->scratch.items, video->scratch.count,
                              video->image);
}

/* A picture that cannot be had leaves the background. */
static vw_result plan_pieces(renderer *self, composite *video, scene *wanted, size_t index)
{
    if (index < wanted->pictures.count) {
        scene_picture *picture = &wanted->pictures.items[index];
        picture->result = plan_picture(self, video, wanted, picture);
        if (picture->result == VW_OK || picture->result == VW_ERROR_DEVICE_LOST)
            return picture->result;
    }
    const scene_picture background = {.look.color = video->background};
    return plan_picture(self, video, wanted, &background);
}

vw_result composite_plan(renderer *self, composite *video, scene *wanted)
{
    video->scratch.count = 0;
    ARRAY_EACH (part, video->pieces) {
        if (part->drawn != part->wanted && !ARRAY_PUSH(video->scratch, part->rect))
            return VW_ERROR_MEMORY;
        const bool last = part + 1 == video->pieces.items + video->pieces.count ||
                          part[1].picture != part->picture;
        if (last && video->scratch.count) {
            TRY(plan_pieces(self, video, wanted, part->picture));
            video->scratch.count = 0;
        }
    }
    return VW_OK;
}

void composite_commit(renderer *self, composite *video, const scene *wanted)
{
    ARRAY_EACH (part, video->pieces) {
        if (part->drawn == part->wanted)
            continue;
        const bool failed = part->picture < wanted->pictures.count &&
                            wanted->pictures.items[part->picture].result != VW_OK;
        part->drawn = failed ? 0 : part->wanted;
        self->stats->pixels_drawn += (uint64_t)part->rect.width * (uint64_t)part->rect.height;
    }
}

void composite_close(renderer *self, composite *video)
{
    discard_image(self, &video->image);
    ARRAY_FREE(video->clips);
    ARRAY_FREE(video->pieces);
    ARRAY_FREE(video->earlier);
    ARRAY_FREE(video->scratch);
}
