#include "render/internal.h"

#include "shader_code.inc"

#ifdef _WIN32
#define CODE(name)                                                                                 \
    {                                                                                              \
        [GPU_SPIRV] = {name##_spv, COUNT_OF(name##_spv)}, [GPU_DXBC] = {                           \
            name##_dxbc,                                                                           \
            COUNT_OF(name##_dxbc)                                                                  \
        }                                                                                          \
    }
#else
#define CODE(name)                                                                                 \
    {                                                                                              \
        [GPU_SPIRV] = { name##_spv, COUNT_OF(name##_spv) }                                         \
    }
#endif

_Static_assert(COUNT_OF(shader_words) <= UINT16_MAX, "an index must fit in 16 bits");

typedef struct packed_shader {
    const uint16_t *indices; /* into shader_words */
    size_t count;
} packed_shader;

typedef packed_shader shader_code[GPU_DXBC + 1];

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

static gpu_shader unpack(packed_shader packed, uint32_t *words)
{
    for (size_t i = 0; i < packed.count; i++)
        words[i] = shader_words[packed.indices[i]];
    return (gpu_shader){words, packed.count * sizeof *words};
}

static vw_result create_pipeline(renderer *self, shader which, gpu_format target,
                                 gpu_pipeline **pipeline)
{
    const gpu_shader_language language = self->device->api->language;
    const bool computes = shader_computes(self, which);
    const packed_shader shading =
        (computes ? shaders[which].compute : shaders[which].fragment)[language];
    uint32_t *words = os_alloc((shading.count + vertex[language].count) * sizeof *words);
    if (!words)
        return VW_ERROR_MEMORY;
    const gpu_shader code = unpack(shading, words);
    const gpu_pipeline_desc compute = {.compute = code};
    const gpu_pipeline_desc graphics = {
        .vertex = unpack(vertex[language], words + shading.count),
        .fragment = code,
        .target_format = target,
        .blend = which == SHADER_QUAD,
    };
    const vw_result result = GPU(self, pipeline_create, computes ? &compute : &graphics, pipeline);
    os_free(words);
    return result;
}

vw_result pipelines_get(renderer *self, shader which, gpu_format target, gpu_pipeline **pipeline)
{
    /* A compute pipeline writes every format. */
    gpu_pipeline **cached = &self->pipelines[which][shader_computes(self, which) ? 0 : target];
    if (!*cached)
        TRY(create_pipeline(self, which, target, cached));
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
