#include "gpu/dxgi/common.h"

#include <string.h>

typedef struct format_row {
    const char *name;
    DXGI_FORMAT format;
    DXGI_FORMAT typeless, srgb; /* the same bits under other names */
    DXGI_FORMAT planes[2];
} format_row;

static const format_row formats[] = {
    [GPU_FORMAT_RGBA8] = {"R8G8B8A8_UNORM", DXGI_FORMAT_R8G8B8A8_UNORM,
                          .typeless = DXGI_FORMAT_R8G8B8A8_TYPELESS,
                          DXGI_FORMAT_R8G8B8A8_UNORM_SRGB},
    [GPU_FORMAT_BGRA8] = {"B8G8R8A8_UNORM", DXGI_FORMAT_B8G8R8A8_UNORM,
                          .typeless = DXGI_FORMAT_B8G8R8A8_TYPELESS,
                          DXGI_FORMAT_B8G8R8A8_UNORM_SRGB},
    [GPU_FORMAT_RGB10A2] = {"R10G10B10A2_UNORM", DXGI_FORMAT_R10G10B10A2_UNORM,
                            .typeless = DXGI_FORMAT_R10G10B10A2_TYPELESS},
    [GPU_FORMAT_RGBA16] = {"R16G16B16A16_UNORM", DXGI_FORMAT_R16G16B16A16_UNORM,
                           .typeless = DXGI_FORMAT_R16G16B16A16_TYPELESS},
    [GPU_FORMAT_NV12] = {"NV12", DXGI_FORMAT_NV12,
                         .planes = {DXGI_FORMAT_R8_UNORM, DXGI_FORMAT_R8G8_UNORM}},
    [GPU_FORMAT_P010] = {"P010", DXGI_FORMAT_P010,
                         .planes = {DXGI_FORMAT_R16_UNORM, DXGI_FORMAT_R16G16_UNORM}},
};

DXGI_FORMAT dxgi_format(gpu_format format)
{
    return formats[format].format;
}

DXGI_FORMAT dxgi_view_format(gpu_format format, int plane)
{
    assert(plane == 0 || (plane == 1 && dxgi_is_planar(format)));
    return dxgi_is_planar(format) ? formats[format].planes[plane] : formats[format].format;
}

DXGI_FORMAT dxgi_buffer_format(int slot, UINT *element_bytes)
{
    *element_bytes = slot == 0 ? 16 : 4;
    return slot == 0 ? DXGI_FORMAT_R32G32B32A32_UINT : DXGI_FORMAT_R32_UINT;
}

/* Copies move bits, but drawing through an sRGB format would encode them once more. */
static bool format_fits(DXGI_FORMAT real, const format_row *wanted, bool as_target)
{
    return real != DXGI_FORMAT_UNKNOWN && (real == wanted->format || real == wanted->typeless ||
                                           (real == wanted->srgb && !as_target));
}

vw_result dxgi_check_texture(const dxgi_texture_facts *facts, const vw_texture *claim,
                             gpu_format format, bool as_target)
{
    const uint64_t width = (uint64_t)claim->width, height = (uint64_t)claim->height;
    REQUIRE(facts->on_this_device, "the texture belongs to another device than the wall's");
    REQUIRE(facts->samples == 1, "the texture has %u samples a pixel, but must have one",
            facts->samples);
    REQUIRE(facts->levels == 1, "the texture has %u mip levels, but must have one", facts->levels);
    REQUIRE(claim->slice == 0 || !as_target, "slice is %u, but must be 0 for a target",
            claim->slice);
    REQUIRE(claim->slice < facts->slices, "slice is %u, but the texture has %u", claim->slice,
            facts->slices);
    /* Decoders pad their textures, so a source may be larger. */
    REQUIRE(as_target ? width == facts->width && height == facts->height
                      : width <= facts->width && height <= facts->height,
            "the texture is %llux%llu, but was given as %dx%d", (unsigned long long)facts->width,
            (unsigned long long)facts->height, claim->width, claim->height);
    REQUIRE(format_fits(facts->format, &formats[format], as_target),
            "the texture's DXGI_FORMAT is %d, but must be %s", facts->format, formats[format].name);
    REQUIRE(facts->render_target || !as_target, "the texture cannot be bound as a render target");
    return VW_OK;
}

void dxgi_assert_allowed(const gpu_caps *caps, const gpu_image_desc *desc)
{
    (void)caps, (void)desc;
    assert(desc->width > 0 && desc->width <= caps->max_image_size);
    assert(desc->height > 0 && desc->height <= caps->max_image_size);
    assert(!desc->storage || (caps->compute && desc->format != GPU_FORMAT_BGRA8));
    assert(!dxgi_is_planar(desc->format) || (desc->width % 2 == 0 && desc->height % 2 == 0));
    assert((!desc->sharing || desc->format <= GPU_FORMAT_RGB10A2) &&
           "others need not be shareable");
}

void dxgi_assert_copyable(const gpu_image *to, const gpu_image *from)
{
    (void)to, (void)from;
    assert(to != from && to->copy_target);
    assert(to->format == from->format && "Direct3D's copies do not convert");
    assert(to->width <= from->width && to->height <= from->height);
}

void dxgi_describe_target(const gpu_image *target, vw_hook_info *info)
{
    info->width = target->width;
    info->height = target->height;
    info->format = dxgi_format(target->format);
}

void dxgi_read_rows(const gpu_image *image, const void *mapped, size_t pitch, void *pixels)
{
    assert(image->format <= GPU_FORMAT_RGB10A2);
    const size_t row_bytes = (size_t)image->width * 4;
    for (size_t y = 0; y < (size_t)image->height; y++)
        memcpy((char *)pixels + y * row_bytes, (const char *)mapped + y * pitch, row_bytes);
}
