/* A host with a Vulkan device of its own, written as an application would write it. */
#ifndef VIDWALL_TEST_VULKAN_HOST_H
#define VIDWALL_TEST_VULKAN_HOST_H

#include <vulkan/vulkan_core.h>

#include "support/test.h"

#define assert_vk(call) assert_int_equal(call, VK_SUCCESS)

typedef struct host_texture {
    vw_texture texture;
    VkImage image;
    VkDeviceMemory memory;
} host_texture;

/* On the best adapter. `extensions` ends in NULL; those that the device lacks skip the test. */
vw_device host_device_create(const char *const extensions[]);
void host_device_destroy(const vw_device *device);

/* The rest work on a wall's device too, and wait for the queue. */

host_texture host_texture_create(const vw_device *device, int width, int height, vw_pixels pixels,
                                 VkImageLayout layout);

/* Over the memory of `shared`, whose descriptor it takes. */
host_texture host_texture_open(const vw_device *device, vw_shared_texture *shared);
void host_texture_destroy(const vw_device *device, const host_texture *texture);
void host_texture_fill(const vw_device *device, const host_texture *texture, vw_color color);

/* `owner` is VK_QUEUE_FAMILY_EXTERNAL for a shared texture, or else the device's own family. Free
 * the image's data with free(). */
vw_image host_texture_read(const vw_device *device, const host_texture *texture, uint32_t owner);

#endif
