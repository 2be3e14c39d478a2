/* The host's own Vulkan commands under the video, over it and in a layer. */
#include <string.h>
#include <vulkan/vulkan_core.h>

#include "discard.vert.h"
#include "support/image.h"
#include "support/wall.h"

enum { WIDTH = 64, HEIGHT = 32 };

static const vw_color black = {0, 0, 0, 255};
static const vw_color video = {200, 100, 0, 255};
static const vw_color under = {0, 0, 255, 255};
static const vw_color over = {0, 255, 0, 255};

/* A square picture leaves bars of 16 pixels at both sides. */
static const vw_rect top_strip = {0, 0, WIDTH, 8};
static const vw_rect bottom_strip = {0, 24, WIDTH, 8};

/* The hook may not assert, so it keeps a diary: one letter for each call. */
struct host {
    char diary[64];
    vw_hook_info resized;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    vw_wall *wall;
    vw_stream *stream;
};

/* One that draws nothing, so that any later draw which still had it bound would be missing. */
static void make_pipeline(struct host *host, const vw_hook_info *info)
{
    VkDevice device = info->device.device;
    VkShaderModule module = VK_NULL_HANDLE;
    const VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                           sizeof discard_vert, discard_vert};
    vkCreateShaderModule(device, &code, NULL, &module);
    const VkPipelineShaderStageCreateInfo stage = {
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_VERTEX_BIT,
        .module = module, .pName = "main"};
    const VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo lines = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST};
    const VkPipelineRasterizationStateCreateInfo discard = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .rasterizerDiscardEnable = VK_TRUE, .lineWidth = 1};
    const VkGraphicsPipelineCreateInfo pipeline = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                   .stageCount = 1,
                                                   .pStages = &stage,
                                                   .pVertexInputState = &input,
                                                   .pInputAssemblyState = &lines,
                                                   .pRasterizationState = &discard,
                                                   .layout = host->layout,
                                                   .renderPass = (VkRenderPass)info->render_pass};
    vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &pipeline, NULL, &host->pipeline);
    vkDestroyShaderModule(device, module, NULL);
}

static void make_layout(struct host *host, VkDevice device)
{
    const VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_ALL_GRAPHICS, 0, 64}};
    vkCreatePipelineLayout(device, &info, NULL, &host->layout);
}

/* Fills `rect`, then leaves every kind of state wrong for the wall. */
static void paint(const struct host *host, const vw_hook_info *info, vw_rect rect, vw_color color)
{
    const VkClearAttachment fill = {
        VK_IMAGE_ASPECT_COLOR_BIT, 0,
        .clearValue.color.float32 = {(float)color.r / 255, (float)color.g / 255,
                                     (float)color.b / 255, (float)color.a / 255}};
    const VkClearRect area = {
        {{rect.x, rect.y}, {(uint32_t)MIN(rect.width, info->width), (uint32_t)rect.height}}, 0, 1};
    vkCmdClearAttachments(info->commands, 1, &fill, 1, &area);

    uint8_t junk[64];
    memset(junk, 0x7f, sizeof junk);
    vkCmdBindPipeline(info->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, host->pipeline);
    vkCmdPushConstants(info->commands, host->layout, VK_SHADER_STAGE_ALL_GRAPHICS, 0, sizeof junk,
                       junk);
    vkCmdDraw(info->commands, 2, 1, 0, 0);
    vkCmdSetViewport(info->commands, 0, 1, &(VkViewport){0, 0, 1, 1, 0, 1});
    vkCmdSetScissor(info->commands, 0, 1, &(VkRect2D){{0, 0}, {1, 1}});
}

static void hook(void *user, const vw_hook_info *info)
{
    struct host *host = user;
    const size_t length = strlen(host->diary);
    if (length + 1 < sizeof host->diary)
        host->diary[length] = "CRUOLX"[info->stage];
    switch (info->stage) {
    case VW_HOOK_CREATED:
        make_layout(host, info->device.device);
        break;
    case VW_HOOK_RESIZED:
        host->resized = *info;
        if (!host->pipeline)
            make_pipeline(host, info);
        break;
    case VW_HOOK_UNDER:
        paint(host, info, top_strip, under);
        break;
    case VW_HOOK_OVER:
        paint(host, info, bottom_strip, over);
        break;
    case VW_HOOK_LAYER:
        break;
    case VW_HOOK_LOST:
        vkDestroyPipeline(info->device.device, host->pipeline, NULL);
        vkDestroyPipelineLayout(info->device.device, host->layout, NULL);
        host->pipeline = VK_NULL_HANDLE;
        break;
    }
}

static void begin(struct host *host, bool hook_under)
{
    vw_wall_desc desc = test_wall_desc(WIDTH, HEIGHT);
    desc.hook = hook;
    desc.hook_under = hook_under;
    desc.user = host;
    host->wall = test_wall_from(&desc);
    host->stream = test_stream(host->wall);
    test_push_color(host->stream, 8, 8, video, VW_NO_TIME);
}

static void end(struct host *host)
{
    vw_wall_destroy(host->wall);
    vw_stream_destroy(host->stream);
}

static void assert_diary(struct host *host, const char *expected)
{
    assert_string_equal(host->diary, expected);
    memset(host->diary, 0, sizeof host->diary);
}

static void draws_under_and_over_the_video_and_its_overlays(void **state)
{
    (void)state;
    const vw_color panel = {255, 255, 0, 255};
    struct host host = {0};
    begin(&host, true);
    assert_ok(
        vw_overlay_add(host.wall, &(vw_overlay_desc){.area = {30, 4, 4, 28}, .box = panel}, NULL));
    for (int round = 0; round < 2; round++) {
        const vw_color color = round ? (vw_color){9, 8, 7, 255} : video;
        test_push_color(host.stream, 8, 8, color, VW_NO_TIME);
        vw_image image = test_draw_and_snapshot(host.wall);
        assert_rect_color(&image, ((vw_rect){0, 0, 16, 8}), under, 0);
        assert_rect_color(&image, ((vw_rect){48, 0, 16, 8}), under, 0);
        assert_rect_color(&image, ((vw_rect){0, 8, 16, 16}), black, 0);
        assert_rect_color(&image, ((vw_rect){16, 0, 14, 24}), color, 0);
        assert_rect_color(&image, ((vw_rect){30, 4, 4, 20}), panel, 0);
        assert_rect_color(&image, bottom_strip, over, 0);
        vw_image_free(&image);
    }
    end(&host);
}

static void recover(vw_wall *wall)
{
    assert_ok(vw_wall_simulate_loss(wall));
    for (vw_time time = vw_now(); test_wall_stats(wall).recoveries == 0; time += VW_SECOND)
        (void)vw_wall_draw(wall, time);
}

static void stages_come_in_order(void **state)
{
    (void)state;
    struct host host = {0};
    begin(&host, true);
    test_draw(host.wall);
    assert_diary(&host, "CRUO");
    assert_int_equal(host.resized.backend, VW_BACKEND_VULKAN);
    assert_int_equal(host.resized.format, VK_FORMAT_R8G8B8A8_UNORM);
    const uint64_t first_pass = host.resized.render_pass;

    test_draw(host.wall);
    assert_diary(&host, "");
    assert_ok(vw_wall_request_redraw(host.wall));
    test_draw(host.wall);
    assert_diary(&host, "UO");

    assert_ok(vw_wall_resize(host.wall, 80, 40));
    test_draw(host.wall);
    assert_diary(&host, "RUO");
    CHECK(host.resized.width == 80 && host.resized.height == 40);
    CHECK(host.resized.render_pass == first_pass);

    recover(host.wall);
    assert_diary(&host, "XCRUO");
    end(&host);
    assert_diary(&host, "X");
}

static void continuous_wall_calls_the_hook_at_every_draw(void **state)
{
    (void)state;
    struct host host = {0};
    begin(&host, false);
    assert_ok(vw_wall_set_style(host.wall, &(vw_wall_style){.continuous = true}));
    for (int i = 0; i < 3; i++)
        test_draw(host.wall);
    assert_diary(&host, "CROOO");
    end(&host);
}

static void draw_layer(void *user, const vw_hook_info *info)
{
    const VkClearAttachment fill = {VK_IMAGE_ASPECT_COLOR_BIT, 0,
                                    .clearValue.color.float32 = {0.502F, 0, 0, 0.502F}};
    const VkClearRect left = {{{0, 0}, {(uint32_t)info->width / 2, (uint32_t)info->height}}, 0, 1};
    vkCmdClearAttachments(info->commands, 1, &fill, 1, &left);
    vkCmdSetScissor(info->commands, 0, 1, &(VkRect2D){{0, 0}, {1, 1}});
    *(int *)user += info->stage == VW_HOOK_LAYER;
}

static void assert_layer_shows(vw_wall *wall)
{
    const vw_color half_red_over_video = {128 + video.r * 127 / 255, video.g * 127 / 255, 0, 255};
    vw_image image = test_snapshot(wall);
    assert_rect_color(&image, ((vw_rect){20, 10, 8, 10}), half_red_over_video, 1);
    assert_rect_color(&image, ((vw_rect){28, 10, 8, 10}), video, 0);
    vw_image_free(&image);
}

static void native_layer_is_drawn_once_and_again_after_a_loss(void **state)
{
    (void)state;
    struct host host = {0};
    int calls = 0;
    begin(&host, false);
    const vw_overlay_desc layer = {.area = {20, 10, 16, 10}, .draw = draw_layer, .user = &calls};
    assert_ok(vw_overlay_add(host.wall, &layer, NULL));
    for (int round = 0; round < 3; round++) {
        test_push_color(host.stream, 8, 8, video, VW_NO_TIME);
        test_draw(host.wall);
        assert_layer_shows(host.wall);
    }
    assert_int_equal(calls, 1);
    recover(host.wall);
    assert_layer_shows(host.wall);
    assert_int_equal(calls, 2);
    end(&host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(draws_under_and_over_the_video_and_its_overlays),
        TEST(stages_come_in_order),
        TEST(continuous_wall_calls_the_hook_at_every_draw),
        TEST(native_layer_is_drawn_once_and_again_after_a_loss),
    };
    return RUN_TESTS(tests, argc, argv);
}
