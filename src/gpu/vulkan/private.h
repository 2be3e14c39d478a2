/* What the files of the Vulkan back end share. */
#ifndef VIDWALL_GPU_VULKAN_PRIVATE_H
#define VIDWALL_GPU_VULKAN_PRIVATE_H

#include "gpu/gpu.h"
#include "gpu/vulkan/loader.h"
#include "os/memory.h"

enum { VULKAN_FORMATS = GPU_FORMAT_RGBA16 + 1, VULKAN_TRANSFER_QUEUES = 2 };

#define VULKAN_NO_FAMILY UINT32_MAX
#define VULKAN_SHADER_STAGES                                                                       \
    (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT)
#define VULKAN_SHADER_PIPELINE_STAGES                                                              \
    (VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |                 \
     VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT)
#define VULKAN_COLOR_RANGE ((VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1})
#define VULKAN_COLOR_LAYER ((VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1})

/* A non-dispatchable handle is a pointer in 64-bit programs and an integer in 32-bit ones. */
#define VULKAN_HANDLE(type, number) ((type)(number))
#define VULKAN_NUMBER(handle) ((uint64_t)(handle))

struct gpu_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *mapped;
};

struct gpu_pipeline {
    VkPipeline handle;
    VkPipelineBindPoint bind_point;
};

typedef enum vulkan_use {
    VULKAN_USE_UNKNOWN, /* new, or last used by someone else */
    VULKAN_USE_SAMPLED,
    VULKAN_USE_STORAGE,
    VULKAN_USE_ATTACHMENT,
    VULKAN_USE_COPY_FROM,
    VULKAN_USE_COPY_TO
} vulkan_use;

typedef struct vulkan_share vulkan_share;

typedef struct vulkan_image {
    gpu_image base;
    VkImage handle;
    bool owned;
    VkDeviceMemory memory;
    VkImageView view;
    VkFramebuffer framebuffer;
    vulkan_use use;
    VkImageLayout layout;

    /* A host's texture, a back buffer or a shared image is only borrowed by a command buffer, which
     * leaves it in this layout. UNDEFINED for our own. */
    VkImageLayout home_layout;
    bool borrowed;
    struct vulkan_image *next_borrowed;

    VkSemaphore drawn; /* of a back buffer: what presenting waits for */
    bool drawn_signalled;
    vulkan_share *share;
} vulkan_image;

typedef struct vulkan_commands {
    VkCommandPool pool;
    VkCommandBuffer buffer;
} vulkan_commands;

typedef struct vulkan_queue {
    VkQueue handle;
    uint32_t family;
    VkSemaphore timeline; /* reaches a submission's number when this queue's part of it is done */
    vulkan_commands commands[GPU_IN_FLIGHT];
} vulkan_queue;

typedef struct vulkan_descriptors {
    ARRAY(VkDescriptorPool) pools;
    size_t sets_used;
} vulkan_descriptors;

typedef struct vulkan_upload {
    VkBuffer to, from;
    VkBufferCopy region;
} vulkan_upload;

/* Semaphores for a vkQueueSubmit(), in the parallel arrays that it takes. */
typedef struct vulkan_semaphores {
    ARRAY(VkSemaphore) handles;
    ARRAY(uint64_t) values;
    ARRAY(VkPipelineStageFlags) stages;
    uint32_t count;
} vulkan_semaphores;

typedef struct vulkan_device {
    gpu_device base;
    vulkan_functions vk;
    vulkan_instance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceMemoryProperties memory;
    uint8_t uuid[VK_UUID_SIZE];
    VkDevice handle;
    bool owned, debug, lost;
    vulkan_queue main, transfers[VULKAN_TRANSFER_QUEUES];
    uint32_t transfer_count; /* all of one family; may be zero */

    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkRenderPass render_passes[VULKAN_FORMATS];
    gpu_buffer *dummy_buffer;
    gpu_image *dummy_image;
    vulkan_descriptors descriptors[GPU_IN_FLIGHT];
    vulkan_commands read_commands;
    VkFence read_fence;
    ARRAY(vulkan_image *) turns; /* shared images whose turn the next submission passes on */

    uint64_t submitted, finished;
    uint64_t transferred; /* the last submission that used a transfer queue */

    /* The open submission. */
    VkCommandBuffer commands;
    vw_result failure;
    ARRAY(vulkan_upload) uploads;
    vulkan_image *borrowed;
    vulkan_semaphores waits, signals;
} vulkan_device;

static inline vulkan_device *vulkan_device_of(gpu_device *device)
{
    return (vulkan_device *)device;
}

static inline vulkan_image *vulkan_image_of(gpu_image *image)
{
    return (vulkan_image *)image;
}

/* Which of the things kept for each unfinished submission the open one uses. */
static inline size_t vulkan_slot(const vulkan_device *device)
{
    return (size_t)(device->submitted % GPU_IN_FLIGHT);
}

/* For commands, which cannot fail: submit() reports it. */
static inline bool vulkan_note(vulkan_device *device, vw_result result)
{
    if (result != VW_OK)
        device->failure = result;
    return result == VW_OK;
}

/* adapter.c */
vw_result vulkan_list_adapters(vw_adapter adapters[GPU_MAX_ADAPTERS], int32_t *count);
vw_result vulkan_find_adapter(vulkan_device *device, uint64_t id);
/* The first family with all of `wanted` and none of `unwanted`, or VULKAN_NO_FAMILY. */
uint32_t vulkan_find_family(const vulkan_functions *vk, VkPhysicalDevice physical,
                            VkQueueFlags wanted, VkQueueFlags unwanted);
uint32_t vulkan_count_queues(const vulkan_functions *vk, VkPhysicalDevice physical,
                             uint32_t family);
void vulkan_read_caps(vulkan_device *device);

/* device.c */
vw_result vulkan_device_create(const gpu_device_desc *desc, gpu_device **device);
void vulkan_device_destroy(gpu_device *base);
/* As vulkan_result(), but any failure on a dead device is VW_ERROR_DEVICE_LOST. */
vw_result vulkan_check(vulkan_device *device, VkResult result, const char *action);
/* From the first type that has `needed`, and if possible `preferred`. `next` extends the request.
 */
vw_result vulkan_allocate(vulkan_device *device, const VkMemoryRequirements *requirements,
                          VkMemoryPropertyFlags needed, VkMemoryPropertyFlags preferred,
                          const void *next, VkDeviceMemory *memory);
vw_result vulkan_timeline_create(vulkan_device *device, const void *next, VkSemaphore *semaphore);
vw_result vulkan_fence_create(vulkan_device *device, VkFence *fence);

/* buffer.c */
vw_result vulkan_buffer_create(gpu_device *base, gpu_buffer_kind kind, size_t bytes, void *memory,
                               gpu_buffer **buffer);
vw_result vulkan_readback_create(vulkan_device *device, size_t bytes, gpu_buffer **buffer);
vw_result vulkan_buffer_create_shared(gpu_device *base, size_t bytes, vw_shared_memory *shared,
                                      gpu_buffer **buffer);
void vulkan_buffer_destroy(gpu_device *base, gpu_buffer *buffer);
vw_result vulkan_buffer_map(gpu_device *base, gpu_buffer *buffer, void **memory);
void vulkan_buffer_unmap(gpu_device *base, gpu_buffer *buffer);

/* image.c */
VkFormat vulkan_format(gpu_format format);
vw_result vulkan_image_create(gpu_device *base, const gpu_image_desc *desc, gpu_image **image);
/* With `opened`, over that texture's memory. */
vw_result vulkan_image_make(vulkan_device *device, const gpu_image_desc *desc,
                            const vw_shared_texture *opened, gpu_image **image);
vw_result vulkan_image_wrap(gpu_device *base, const vw_texture *texture, gpu_format format,
                            bool as_target, gpu_image **image);
void vulkan_image_destroy(gpu_device *base, gpu_image *image);
vw_result vulkan_image_read(gpu_device *base, gpu_image *image, void *pixels);

/* share.c */
bool vulkan_can_share(const vulkan_device *device);
/* Gives `image` its memory and semaphore: new ones to export, or those of `opened`. */
vw_result vulkan_share_create(vulkan_device *device, vulkan_image *image,
                              const VkMemoryRequirements *requirements,
                              const vw_shared_texture *opened);
void vulkan_share_destroy(vulkan_device *device, vulkan_image *image);
/* Makes the open submission pass on the turns that were taken. */
void vulkan_pass_turns(vulkan_device *device);
vw_result vulkan_image_export(gpu_device *base, gpu_image *image, vw_shared_texture *shared);
vw_result vulkan_image_open(gpu_device *base, const vw_shared_texture *shared, gpu_image **image);
vw_result vulkan_image_take_turn(gpu_device *base, gpu_image *image, gpu_role role);

/* pipeline.c */
vw_result vulkan_layouts_create(vulkan_device *device);
void vulkan_layouts_destroy(vulkan_device *device);
vw_result vulkan_pipeline_create(gpu_device *base, const gpu_pipeline_desc *desc,
                                 gpu_pipeline **pipeline);
void vulkan_pipeline_destroy(gpu_device *base, gpu_pipeline *pipeline);
/* Binds the pipeline and all of its slots. */
vw_result vulkan_bind_pass(vulkan_device *device, const gpu_pass *pass);
void vulkan_reset_descriptors(vulkan_device *device);

/* barrier.c */
void vulkan_borrow_image(vulkan_device *device, vulkan_image *image);
void vulkan_use_image(vulkan_device *device, vulkan_image *image, vulkan_use use);
void vulkan_return_images(vulkan_device *device);
/* Makes what the copies so far wrote visible to `stages`. */
void vulkan_publish_copies(vulkan_device *device, VkPipelineStageFlags stages, VkAccessFlags reads);

/* commands.c */
void vulkan_run(gpu_device *base, const gpu_pass *pass);
void vulkan_clear_image(gpu_device *base, gpu_image *image, const float color[4]);
void vulkan_copy_image(gpu_device *base, gpu_image *to, gpu_image *from);
void vulkan_write_image(gpu_device *base, gpu_image *to, vw_rect rect, gpu_buffer *from,
                        size_t offset, size_t pitch);
void vulkan_run_hook(gpu_device *base, gpu_image *target, vw_hook_info *info, vw_hook_fn hook,
                     void *user);

/* submit.c */
vw_result vulkan_queues_create(vulkan_device *device);
void vulkan_queues_destroy(vulkan_device *device);
void vulkan_wait_idle(vulkan_device *device);
/* `value` is not read for a binary semaphore. */
bool vulkan_add_semaphore(vulkan_device *device, vulkan_semaphores *list, VkSemaphore semaphore,
                          uint64_t value);
vw_result vulkan_begin(gpu_device *base);
void vulkan_upload_buffer(gpu_device *base, gpu_buffer *to, size_t to_offset, gpu_buffer *from,
                          size_t from_offset, size_t bytes);
/* Every other command calls this first. */
void vulkan_flush_uploads(vulkan_device *device);
vw_result vulkan_submit(gpu_device *base);
vw_result vulkan_wait(gpu_device *base, uint64_t number, uint64_t *finished);
/* Commands between these two run outside the numbered submissions, and are waited for. */
vw_result vulkan_begin_read(vulkan_device *device);
vw_result vulkan_finish_read(vulkan_device *device);

/* surface.c */
vw_result vulkan_surface_create(gpu_device *base, os_window *window, bool tearing,
                                gpu_surface **surface);
void vulkan_surface_destroy(gpu_device *base, gpu_surface *surface);
vw_result vulkan_surface_acquire(gpu_device *base, gpu_surface *surface, int32_t width,
                                 int32_t height, gpu_image **image);
vw_result vulkan_surface_present(gpu_device *base, gpu_surface *surface, gpu_refresh *latest);

#endif
