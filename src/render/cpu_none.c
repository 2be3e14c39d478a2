/* A build without zimg: shaders draw everything. */
#include "render/internal.h"

bool cpu_is_used(const renderer *self)
{
    (void)self;
    return false;
}

bool cpu_takes(const renderer *self, const scene_picture *picture, gpu_format target)
{
    (void)picture;
    (void)target;
    return cpu_is_used(self);
}

vw_result cpu_plan(renderer *self, const scene_picture *picture, const vw_rect *pieces,
                   size_t count, gpu_image *target)
{
    (void)self;
    (void)picture;
    (void)pieces;
    (void)count;
    (void)target;
    return os_fail(VW_ERROR_UNSUPPORTED, "this build cannot scale on the CPU");
}

vw_result cpu_end_plan(renderer *self, bool run)
{
    (void)self;
    (void)run;
    return VW_OK;
}

void cpu_close(renderer *self)
{
    (void)self;
}
