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

bool cpu_takes_all(const renderer *self, const scene *wanted, gpu_format target)
{
    (void)wanted;
    return cpu_takes(self, NULL, target);
}

vw_result cpu_plan(renderer *self, const composite *video, const scene *wanted,
                   const scene_picture *picture)
{
    (void)self;
    (void)video;
    (void)wanted;
    (void)picture;
    return os_fail(VW_ERROR_UNSUPPORTED, "this build cannot scale on the CPU");
}

vw_result cpu_end_plan(renderer *self, vw_result result)
{
    (void)self;
    return result;
}

void cpu_close(renderer *self)
{
    (void)self;
}
