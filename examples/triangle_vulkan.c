/* Draws a triangle over the video with the host's own vertex buffer and shaders, and writes the
 * picture to the PNG file that the argument names. The hook is the same for a wall in a window. */
#include <vulkan/vulkan_core.h>

#include "cameras.h"
#include "triangle.frag.h"
#include "triangle.vert.h"

typedef struct vertex {
    float position[2], color[3];
} vertex;

static const vertex corners[] = {
    {{0, -0.7F}, {1, 0, 0}}, {{0.6F, 0.7F}, {0, 1, 0}}, {{-0.6F, 0.7F}, {0, 0, 1}}};

typedef struct triangle {
    VkBuffer vertices;
    VkDeviceMemory memory;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    bool ready;
} triangle;

static bool make_vertices(triangle *shape, const vw_device *gpu)
{
    const VkBufferCreateInfo buffer = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = sizeof corners,
                                       .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    if (vkCreateBuffer(gpu->device, &buffer, NULL, &shape->vertices))
        return false;
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties offered;
    vkGetBufferMemoryRequirements(gpu->device, shape->vertices, &needs);
    vkGetPhysicalDeviceMemoryProperties(gpu->physical_device, &offered);
    uint32_t type = 0; /* Vulkan promises such a type for every buffer */
    while (!(needs.memoryTypeBits >> type & 1) ||
           !(offered.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
        type++;
    const VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                                         type};
    void *mapped;
    if (vkAllocateMemory(gpu->device, &memory, NULL, &shape->memory) ||
        vkBindBufferMemory(gpu->device, shape->vertices, shape->memory, 0) ||
        vkMapMemory(gpu->device, shape->memory, 0, VK_WHOLE_SIZE, 0, &mapped))
        return false;
    memcpy(mapped, corners, sizeof corners);
    return true;
}

static VkPipelineShaderStageCreateInfo load_shader(VkDevice device, VkShaderStageFlagBits kind,
                                                   const uint32_t *code, size_t bytes)
{
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = kind, .pName = "main"};
    const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                             bytes, code};
    vkCreateShaderModule(device, &module, NULL, &stage.module);
    return stage;
}

static void make_pipeline(triangle *shape, const vw_hook_info *info)
{
    VkDevice device = info->device.device;
    const VkPipelineShaderStageCreateInfo stages[] = {
        load_shader(device, VK_SHADER_STAGE_VERTEX_BIT, triangle_vert, sizeof triangle_vert),
        load_shader(device, VK_SHADER_STAGE_FRAGMENT_BIT, triangle_frag, sizeof triangle_frag)};
    const VkVertexInputBindingDescription binding = {.stride = sizeof(vertex)};
    const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(vertex, position)},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(vertex, color)}};
    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        NULL,
        0,
        1,
        &binding,
        2,
        attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = 1};
    const VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}};
    /* The wall sets both to the whole target. */
    const VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, 2,
        (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    const VkGraphicsPipelineCreateInfo pipeline = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                   NULL,
                                                   0,
                                                   2,
                                                   stages,
                                                   &input,
                                                   &assembly,
                                                   NULL,
                                                   &viewport,
                                                   &raster,
                                                   &samples,
                                                   NULL,
                                                   &blend,
                                                   &dynamic,
                                                   shape->layout,
                                                   .renderPass = (VkRenderPass)info->render_pass};
    if (stages[0].module && stages[1].module)
        vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &pipeline, NULL, &shape->pipeline);
    vkDestroyShaderModule(device, stages[0].module, NULL);
    vkDestroyShaderModule(device, stages[1].module, NULL);
}

static void hook(void *user, const vw_hook_info *info)
{
    triangle *shape = user;
    VkDevice device = info->device.device;
    if (info->stage == VW_HOOK_CREATED) {
        const VkPipelineLayoutCreateInfo empty = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
        shape->ready = make_vertices(shape, &info->device) &&
                       vkCreatePipelineLayout(device, &empty, NULL, &shape->layout) == VK_SUCCESS;
    } else if (info->stage == VW_HOOK_RESIZED && shape->ready && !shape->pipeline) {
        /* A wall that can change its target's format needs one for each `render_pass`. */
        make_pipeline(shape, info);
    } else if (info->stage == VW_HOOK_OVER && shape->pipeline) {
        vkCmdBindPipeline(info->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, shape->pipeline);
        vkCmdBindVertexBuffers(info->commands, 0, 1, &shape->vertices, &(VkDeviceSize){0});
        vkCmdDraw(info->commands, 3, 1, 0, 0);
    } else if (info->stage == VW_HOOK_LOST) {
        vkDestroyPipeline(device, shape->pipeline, NULL);
        vkDestroyPipelineLayout(device, shape->layout, NULL);
        vkDestroyBuffer(device, shape->vertices, NULL);
        vkFreeMemory(device, shape->memory, NULL);
        *shape = (triangle){0};
    }
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        (void)fprintf(stderr, "usage: triangle_vulkan FILE.png\n");
        return 2;
    }
    triangle shape = {0};
    vw_wall *wall = NULL;
    vw_stream *streams[CAMERAS] = {0};
    vw_image image = {0};
    const vw_wall_desc desc = {.width = 640,
                               .height = 360,
                               .backend = VW_BACKEND_VULKAN,
                               .manual = true,
                               .hook = hook,
                               .user = &shape};
    vw_result result = vw_wall_create(&desc, &wall);
    result = result ? result : run_cameras(wall, streams);
    result = result ? result : vw_wall_draw(wall, 0);
    result = result ? result : vw_wall_snapshot(wall, &image);
    result = result ? result : vw_image_save_png(&image, argv[1]);
    vw_image_free(&image);
    return finish(result, wall, streams);
}
