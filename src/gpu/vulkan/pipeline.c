/* Pipelines, the one layout that they all have, and the descriptors that fill it. */
#include "gpu/vulkan/private.h"

enum {
    FIRST_IMAGE_BINDING = GPU_BUFFER_SLOTS,
    TARGET_BINDING = FIRST_IMAGE_BINDING + GPU_IMAGE_SLOTS,
    BINDINGS,
    SETS_PER_POOL = 32,
};

static VkDescriptorType binding_type(uint32_t binding)
{
    if (binding < FIRST_IMAGE_BINDING)
        return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    return binding < TARGET_BINDING ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE
                                    : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
}

static vw_result create_render_pass(vulkan_device *device, gpu_format format)
{
    const VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkAttachmentDescription attachment = {
        .format = vulkan_format(format),
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = layout,
        .finalLayout = layout,
    };
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments = &(VkAttachmentReference){0, layout}};
    const VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment,
        .subpassCount = 1,
        .pSubpasses = &subpass,
    };
    return vulkan_check(
        device,
        device->vk.CreateRenderPass(device->handle, &info, NULL, &device->render_passes[format]),
        "make a render pass");
}

vw_result vulkan_layouts_create(vulkan_device *device)
{
    const vulkan_functions *vk = &device->vk;
    for (int format = 0; format < VULKAN_FORMATS; format++)
        TRY(create_render_pass(device, format));

    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++)
        bindings[i] =
            (VkDescriptorSetLayoutBinding){i, binding_type(i), 1, VULKAN_SHADER_STAGES, NULL};
    const VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = BINDINGS,
        .pBindings = bindings};
    TRY(vulkan_check(device,
                     vk->CreateDescriptorSetLayout(device->handle, &set, NULL, &device->set_layout),
                     "make a descriptor layout"));
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &device->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges =
            &(VkPushConstantRange){VULKAN_SHADER_STAGES, 0, GPU_CONSTANT_WORDS * sizeof(uint32_t)},
    };
    return vulkan_check(
        device, vk->CreatePipelineLayout(device->handle, &info, NULL, &device->pipeline_layout),
        "make a pipeline layout");
}

void vulkan_layouts_destroy(vulkan_device *device)
{
    const vulkan_functions *vk = &device->vk;
    for (size_t slot = 0; slot < GPU_IN_FLIGHT; slot++) {
        ARRAY_EACH (pool, device->descriptors[slot].pools)
            vk->DestroyDescriptorPool(device->handle, *pool, NULL);
        ARRAY_FREE(device->descriptors[slot].pools);
    }
    vk->DestroyPipelineLayout(device->handle, device->pipeline_layout, NULL);
    vk->DestroyDescriptorSetLayout(device->handle, device->set_layout, NULL);
    for (int format = 0; format < VULKAN_FORMATS; format++)
        vk->DestroyRenderPass(device->handle, device->render_passes[format], NULL);
}

static vw_result create_stage(vulkan_device *device, gpu_shader shader, VkShaderStageFlagBits kind,
                              VkPipelineShaderStageCreateInfo *stage)
{
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = shader.bytes,
                                           .pCode = shader.code};
    stage->sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    stage->stage = kind;
    stage->pName = "main";
    return vulkan_check(device,
                        device->vk.CreateShaderModule(device->handle, &info, NULL, &stage->module),
                        "load a shader");
}

static vw_result create_compute(vulkan_device *device, const gpu_pipeline_desc *desc,
                                VkPipelineShaderStageCreateInfo *stage, gpu_pipeline *pipeline)
{
    TRY(create_stage(device, desc->compute, VK_SHADER_STAGE_COMPUTE_BIT, stage));
    const VkComputePipelineCreateInfo info = {.sType =
                                                  VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                              .stage = *stage,
                                              .layout = device->pipeline_layout};
    pipeline->bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
    return vulkan_check(device,
                        device->vk.CreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info,
                                                          NULL, &pipeline->handle),
                        "make a compute pipeline");
}

static const VkPipelineVertexInputStateCreateInfo no_vertex_buffers = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
static const VkPipelineInputAssemblyStateCreateInfo strips = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
static const VkPipelineRasterizationStateCreateInfo not_culled = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
static const VkPipelineMultisampleStateCreateInfo one_sample = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
static const VkPipelineDynamicStateCreateInfo any_size = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = 2,
    .pDynamicStates =
        (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};

static vw_result create_graphics(vulkan_device *device, const gpu_pipeline_desc *desc,
                                 VkPipelineShaderStageCreateInfo stages[2], gpu_pipeline *pipeline)
{
    TRY(create_stage(device, desc->vertex, VK_SHADER_STAGE_VERTEX_BIT, &stages[0]));
    TRY(create_stage(device, desc->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &stages[1]));
    const VkPipelineColorBlendAttachmentState source_over = {
        .blendEnable = desc->blend,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
    const VkPipelineColorBlendStateCreateInfo blending = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &source_over};
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &no_vertex_buffers,
        .pInputAssemblyState = &strips,
        .pViewportState = &one_viewport,
        .pRasterizationState = &not_culled,
        .pMultisampleState = &one_sample,
        .pColorBlendState = &blending,
        .pDynamicState = &any_size,
        .layout = device->pipeline_layout,
        .renderPass = device->render_passes[desc->target_format],
    };
    pipeline->bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS;
    return vulkan_check(device,
                        device->vk.CreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info,
                                                           NULL, &pipeline->handle),
                        "make a graphics pipeline");
}

vw_result vulkan_pipeline_create(gpu_device *base, const gpu_pipeline_desc *desc,
                                 gpu_pipeline **pipeline)
{
    vulkan_device *device = vulkan_device_of(base);
    gpu_pipeline *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    const vw_result result = desc->compute.code ? create_compute(device, desc, stages, made)
                                                : create_graphics(device, desc, stages, made);
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        device->vk.DestroyShaderModule(device->handle, stages[i].module, NULL);
    if (result == VW_OK)
        *pipeline = made;
    else
        os_free(made);
    return result;
}

void vulkan_pipeline_destroy(gpu_device *base, gpu_pipeline *pipeline)
{
    const vulkan_device *device = vulkan_device_of(base);
    if (pipeline)
        device->vk.DestroyPipeline(device->handle, pipeline->handle, NULL);
    os_free(pipeline);
}

static vw_result add_pool(vulkan_device *device, vulkan_descriptors *descriptors)
{
    static const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SETS_PER_POOL * GPU_BUFFER_SLOTS},
        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, SETS_PER_POOL * GPU_IMAGE_SLOTS},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, SETS_PER_POOL},
    };
    const VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = SETS_PER_POOL,
                                             .poolSizeCount = COUNT_OF(sizes),
                                             .pPoolSizes = sizes};
    if (!ARRAY_RESERVE(descriptors->pools, descriptors->pools.count + 1))
        return VW_ERROR_MEMORY;
    VkDescriptorPool *pool = &descriptors->pools.items[descriptors->pools.count];
    TRY(vulkan_check(device, device->vk.CreateDescriptorPool(device->handle, &info, NULL, pool),
                     "make a descriptor pool"));
    descriptors->pools.count++;
    return VW_OK;
}

static vw_result allocate_set(vulkan_device *device, VkDescriptorSet *set)
{
    vulkan_descriptors *descriptors = &device->descriptors[vulkan_slot(device)];
    const size_t pool = descriptors->sets_used / SETS_PER_POOL;
    if (pool == descriptors->pools.count)
        TRY(add_pool(device, descriptors));
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              descriptors->pools.items[pool], 1,
                                              &device->set_layout};
    descriptors->sets_used++;
    return vulkan_check(device, device->vk.AllocateDescriptorSets(device->handle, &info, set),
                        "allocate descriptors");
}

void vulkan_reset_descriptors(vulkan_device *device)
{
    vulkan_descriptors *descriptors = &device->descriptors[vulkan_slot(device)];
    for (size_t i = 0; i * SETS_PER_POOL < descriptors->sets_used; i++)
        device->vk.ResetDescriptorPool(device->handle, descriptors->pools.items[i], 0);
    descriptors->sets_used = 0;
}

static void fill_set(vulkan_device *device, const gpu_pass *pass, VkDescriptorSet set)
{
    VkDescriptorBufferInfo buffers[GPU_BUFFER_SLOTS];
    for (size_t i = 0; i < GPU_BUFFER_SLOTS; i++) {
        const gpu_buffer *buffer = pass->buffers[i] ? pass->buffers[i] : device->dummy_buffer;
        buffers[i] = (VkDescriptorBufferInfo){buffer->handle, 0, VK_WHOLE_SIZE};
    }
    VkDescriptorImageInfo images[GPU_IMAGE_SLOTS];
    for (size_t i = 0; i < GPU_IMAGE_SLOTS; i++) {
        vulkan_image *image =
            vulkan_image_of(pass->images[i].image ? pass->images[i].image : device->dummy_image);
        vulkan_use_image(device, image, VULKAN_USE_SAMPLED);
        images[i] = (VkDescriptorImageInfo){VK_NULL_HANDLE, image->view, image->layout};
    }
    const VkDescriptorImageInfo target = {VK_NULL_HANDLE, vulkan_image_of(pass->target)->view,
                                          VK_IMAGE_LAYOUT_GENERAL};

    /* A write of several descriptors runs on into the bindings that follow. */
    VkWriteDescriptorSet writes[] = {
        {.dstBinding = 0, .descriptorCount = GPU_BUFFER_SLOTS, .pBufferInfo = buffers},
        {.dstBinding = FIRST_IMAGE_BINDING,
         .descriptorCount = GPU_IMAGE_SLOTS,
         .pImageInfo = images},
        {.dstBinding = TARGET_BINDING, .descriptorCount = 1, .pImageInfo = &target},
    };
    for (size_t i = 0; i < COUNT_OF(writes); i++) {
        writes[i].sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
        writes[i].dstSet = set;
        writes[i].descriptorType = binding_type(writes[i].dstBinding);
    }
    const bool compute = pass->pipeline->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE;
    device->vk.UpdateDescriptorSets(device->handle, compute ? 3 : 2, writes, 0, NULL);
}

vw_result vulkan_bind_pass(vulkan_device *device, const gpu_pass *pass)
{
    const vulkan_functions *vk = &device->vk;
    const gpu_pipeline *pipeline = pass->pipeline;
    VkDescriptorSet set;
    TRY(allocate_set(device, &set));
    fill_set(device, pass, set);
    vk->CmdBindPipeline(device->commands, pipeline->bind_point, pipeline->handle);
    vk->CmdBindDescriptorSets(device->commands, pipeline->bind_point, device->pipeline_layout, 0, 1,
                              &set, 0, NULL);
    vk->CmdPushConstants(device->commands, device->pipeline_layout, VULKAN_SHADER_STAGES, 0,
                         sizeof pass->constants, pass->constants);
    return VW_OK;
}
