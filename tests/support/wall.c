#include "support/wall.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "support/image.h"

vw_backend test_backend(void)
{
    static const char *const names[] = {
        [VW_BACKEND_VULKAN] = "vulkan", [VW_BACKEND_D3D11] = "d3d11", [VW_BACKEND_D3D12] = "d3d12"};
    const char *name = getenv("VIDWALL_TEST_BACKEND");
    if (!name || !*name) {
#ifdef _WIN32
        return VW_BACKEND_D3D11;
#else
        return VW_BACKEND_VULKAN;
#endif
    }
    for (size_t backend = VW_BACKEND_VULKAN; backend < COUNT_OF(names); backend++)
        if (strcmp(name, names[backend]) == 0)
            return (vw_backend)backend;
    FAIL("VIDWALL_TEST_BACKEND is \"%s\", not vulkan, d3d11 or d3d12", name);
}

static uint32_t restriction_named(const char *name, size_t length)
{
    static const struct {
        const char *name;
        vw_restriction bit;
    } known[] = {{"no_compute", VW_RESTRICT_NO_COMPUTE},
                 {"no_import", VW_RESTRICT_NO_IMPORT},
                 {"no_in_place", VW_RESTRICT_NO_IN_PLACE},
                 {"feature_level_10", VW_RESTRICT_FEATURE_LEVEL_10},
                 {"cpu_scaling", VW_RESTRICT_NO_CPU_SCALING}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strlen(known[i].name) == length && strncmp(name, known[i].name, length) == 0)
            return known[i].bit;
    FAIL("VIDWALL_TEST_RESTRICTIONS has the unknown name \"%.*s\"", (int)length, name);
}

uint32_t test_restrictions(void)
{
    uint32_t bits = 0;
    for (const char *rest = getenv("VIDWALL_TEST_RESTRICTIONS"); rest && *rest;) {
        const size_t length = strcspn(rest, "+");
        bits |= length ? restriction_named(rest, length) : 0;
        rest += length + (rest[length] == '+');
    }
    return bits ^ VW_RESTRICT_NO_CPU_SCALING;
}

int test_largest_side(void)
{
    return test_restrictions() & VW_RESTRICT_FEATURE_LEVEL_10 ? 8192 : VW_MAX_SIZE;
}

vw_wall_desc test_wall_desc(int width, int height)
{
    return (vw_wall_desc){.width = width,
                          .height = height,
                          .backend = test_backend(),
                          .manual = true,
                          .debug = true,
                          .restrictions = test_restrictions(),
                          .log = test_log};
}

vw_wall *test_wall_from(const vw_wall_desc *desc)
{
    vw_wall *wall = NULL;
    assert_ok(vw_wall_create(desc, &wall));
    return wall;
}

vw_wall *test_wall(int width, int height)
{
    const vw_wall_desc desc = test_wall_desc(width, height);
    return test_wall_from(&desc);
}

vw_stream *test_stream(vw_wall *wall)
{
    vw_stream *stream = NULL;
    assert_ok(vw_stream_create(wall, NULL, &stream));
    return stream;
}

void test_draw(vw_wall *wall)
{
    static atomic_int draws;
    assert_ok(vw_wall_draw(wall, ++draws * VW_SECOND / 60));
}

vw_image test_snapshot(vw_wall *wall)
{
    vw_image image = {0};
    assert_ok(vw_wall_snapshot(wall, &image));
    return image;
}

vw_image test_draw_and_snapshot(vw_wall *wall)
{
    test_draw(wall);
    return test_snapshot(wall);
}

vw_wall_stats test_wall_stats(vw_wall *wall)
{
    vw_wall_stats stats;
    assert_ok(vw_wall_get_stats(wall, &stats));
    return stats;
}

vw_stream_stats test_stream_stats(vw_stream *stream)
{
    vw_stream_stats stats;
    assert_ok(vw_stream_get_stats(stream, &stats));
    return stats;
}

void test_push_color(vw_stream *stream, int width, int height, vw_color color, vw_time pts)
{
    const size_t count = (size_t)width * (size_t)height;
    vw_color *pixels = malloc(count * sizeof *pixels);
    CHECK(pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] = color;
    const vw_frame frame = {
        .format = VW_FORMAT_RGBX, .width = width, .height = height, .planes = {pixels}, .pts = pts};
    const vw_result pushed = vw_stream_push(stream, &frame);
    free(pixels);
    assert_ok(pushed);
}

void assert_wall_color(vw_wall *wall, vw_color color)
{
    vw_image image = test_draw_and_snapshot(wall);
    assert_rect_color(&image, ((vw_rect){0, 0, image.width, image.height}), color, 0);
    vw_image_free(&image);
}
