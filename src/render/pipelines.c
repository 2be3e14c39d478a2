#include "render/internal.h"

#include "shader_code.inc"

#ifdef _WIN32
#define CODE(name)                                                                                 \
    {                                                                                              \
        [GPU_SPIRV] = {name##_spv, sizeof name##_spv}, [GPU_DXBC] = {                              \
            name##_dxbc,                                                                           \
            sizeof name##_dxbc                                                                     \
        }                                                                                          \
    }
#else
#define CODE(name)                                                                                 \
    {                                                                                              \
        [GPU_SPIRV] = { name##_spv, sizeof name##_spv }                                            \
    }
#endif

typedef gpu_shader shader_code[GPU_DXBC + 1];

static const shader_code vertex = CODE(rect_vertex);

static const struct {
    uint32_t job_rows;
    shader_code fragment, compute;
} shaders[SHADER_COUNT] = {
    [SHADER_TILE] = {TILE_PLAIN_ROWS, CODE(tile_fragment), CODE(tile_compute)},
    [SHADER_TILE_ENLARGE] = {TILE_PLAIN_ROWS, {{0}}, CODE(tile_enlarge_compute)},
    [SHADER_TILE_FULL] = {TILE_FULL_ROWS, CODE(tile_full_fragment), CODE(tile_full_compute)},
    [SHADER_TILE_IMAGES] = {TILE_FULL_ROWS, CODE(tile_images_fragment), CODE(tile_images_compute)},
    [SHADER_FIELD] = {FIELD_ROWS, CODE(field_fragment), CODE(field_compute)},
    [SHADER_FIELD_IMAGES] = {FIELD_ROWS, CODE(field_images_fragment), CODE(field_images_compute)},
    [SHADER_QUAD] = {QUAD_ROWS, CODE(quad_fragment), {{0}}},
};

bool shader_computes(const renderer *self, shader which)
{
    /* Beside the CPU's tiles the composite has the window's byte order, which compute cannot write.
     */
    return which != SHADER_QUAD && self->device->caps.compute && !cpu_is_used(self) &&
           !(self->desc.restrictions & VW_RESTRICT_NO_COMPUTE);
}

uint32_t shader_job_rows(shader which)
{
    return shaders[which].job_rows;
}

vw_result pipelines_get(renderer *self, shader which, gpu_format target, gpu_pipeline **pipeline)
{
    const bool computes = shader_computes(self, which);
    /* A compute pipeline writes every format. */
    gpu_pipeline **cached = &self->pipelines[which][computes ? 0 : target];
    if (!*cached) {
        const gpu_shader_language language = self->device->api->language;
        const gpu_pipeline_desc compute = {.compute = shaders[which].compute[language]};
        const gpu_pipeline_desc graphics = {
            .vertex = vertex[language],
            .fragment = shaders[which].fragment[language],
            .target_format = target,
            .blend = which == SHADER_QUAD,
        };
        TRY(GPU(self, pipeline_create, computes ? &compute : &graphics, cached));
    }
    *pipeline = *cached;
    return VW_OK;
}

void pipelines_close(renderer *self)
{
    for (size_t which = 0; which < SHADER_COUNT; which++) {
        for (size_t format = 0; format < COUNT_OF(self->pipelines[0]); format++)
            GPU(self, pipeline_destroy, self->pipelines[which][format]);
    }
}
