/* The Vulkan loader, opened at run time, and an instance with the functions that we call. */
#ifndef VIDWALL_GPU_VULKAN_LOADER_H
#define VIDWALL_GPU_VULKAN_LOADER_H

#include "os/log.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

/* Those of an extension that is not enabled stay NULL. */
#define VULKAN_INSTANCE_FUNCTIONS(X)                                                               \
    X(CreateDebugUtilsMessengerEXT)                                                                \
    X(CreateDevice)                                                                                \
    X(DestroyDebugUtilsMessengerEXT)                                                               \
    X(DestroyInstance)                                                                             \
    X(DestroySurfaceKHR)                                                                           \
    X(EnumerateDeviceExtensionProperties)                                                          \
    X(EnumeratePhysicalDevices)                                                                    \
    X(GetDeviceProcAddr)                                                                           \
    X(GetPhysicalDeviceExternalSemaphoreProperties)                                                \
    X(GetPhysicalDeviceFeatures)                                                                   \
    X(GetPhysicalDeviceFormatProperties)                                                           \
    X(GetPhysicalDeviceMemoryProperties)                                                           \
    X(GetPhysicalDeviceProperties)                                                                 \
    X(GetPhysicalDeviceProperties2)                                                                \
    X(GetPhysicalDeviceQueueFamilyProperties)                                                      \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR)                                                     \
    X(GetPhysicalDeviceSurfaceFormatsKHR)                                                          \
    X(GetPhysicalDeviceSurfacePresentModesKHR)                                                     \
    X(GetPhysicalDeviceSurfaceSupportKHR)

#define VULKAN_DEVICE_FUNCTIONS(X)                                                                 \
    X(AcquireNextImageKHR)                                                                         \
    X(AllocateCommandBuffers)                                                                      \
    X(AllocateDescriptorSets)                                                                      \
    X(AllocateMemory)                                                                              \
    X(BeginCommandBuffer)                                                                          \
    X(BindBufferMemory)                                                                            \
    X(BindImageMemory)                                                                             \
    X(CmdBeginRenderPass)                                                                          \
    X(CmdBindDescriptorSets)                                                                       \
    X(CmdBindPipeline)                                                                             \
    X(CmdBlitImage)                                                                                \
    X(CmdClearAttachments)                                                                         \
    X(CmdCopyBuffer)                                                                               \
    X(CmdCopyImage)                                                                                \
    X(CmdCopyBufferToImage)                                                                        \
    X(CmdCopyImageToBuffer)                                                                        \
    X(CmdDispatch)                                                                                 \
    X(CmdDraw)                                                                                     \
    X(CmdEndRenderPass)                                                                            \
    X(CmdPipelineBarrier)                                                                          \
    X(CmdPushConstants)                                                                            \
    X(CmdSetScissor)                                                                               \
    X(CmdSetViewport)                                                                              \
    X(CreateBuffer)                                                                                \
    X(CreateCommandPool)                                                                           \
    X(CreateComputePipelines)                                                                      \
    X(CreateDescriptorPool)                                                                        \
    X(CreateDescriptorSetLayout)                                                                   \
    X(CreateFence)                                                                                 \
    X(CreateFramebuffer)                                                                           \
    X(CreateGraphicsPipelines)                                                                     \
    X(CreateImage)                                                                                 \
    X(CreateImageView)                                                                             \
    X(CreatePipelineLayout)                                                                        \
    X(CreateRenderPass)                                                                            \
    X(CreateSemaphore)                                                                             \
    X(CreateShaderModule)                                                                          \
    X(CreateSwapchainKHR)                                                                          \
    X(DestroyBuffer)                                                                               \
    X(DestroyCommandPool)                                                                          \
    X(DestroyDescriptorPool)                                                                       \
    X(DestroyDescriptorSetLayout)                                                                  \
    X(DestroyDevice)                                                                               \
    X(DestroyFence)                                                                                \
    X(DestroyFramebuffer)                                                                          \
    X(DestroyImage)                                                                                \
    X(DestroyImageView)                                                                            \
    X(DestroyPipeline)                                                                             \
    X(DestroyPipelineLayout)                                                                       \
    X(DestroyRenderPass)                                                                           \
    X(DestroySemaphore)                                                                            \
    X(DestroyShaderModule)                                                                         \
    X(DestroySwapchainKHR)                                                                         \
    X(EndCommandBuffer)                                                                            \
    X(FreeMemory)                                                                                  \
    X(GetBufferMemoryRequirements)                                                                 \
    X(GetDeviceQueue)                                                                              \
    X(GetImageMemoryRequirements)                                                                  \
    X(GetMemoryFdKHR)                                                                              \
    X(GetMemoryHostPointerPropertiesEXT)                                                           \
    X(GetSemaphoreCounterValue)                                                                    \
    X(GetSemaphoreFdKHR)                                                                           \
    X(GetSwapchainImagesKHR)                                                                       \
    X(ImportSemaphoreFdKHR)                                                                        \
    X(MapMemory)                                                                                   \
    X(QueuePresentKHR)                                                                             \
    X(QueueSubmit)                                                                                 \
    X(QueueWaitIdle)                                                                               \
    X(ResetCommandPool)                                                                            \
    X(ResetDescriptorPool)                                                                         \
    X(ResetFences)                                                                                 \
    X(SignalSemaphore)                                                                             \
    X(UpdateDescriptorSets)                                                                        \
    X(WaitForFences)                                                                               \
    X(WaitSemaphores)

#define VULKAN_DECLARE(name) PFN_vk##name name;

typedef struct vulkan_functions {
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
    VULKAN_INSTANCE_FUNCTIONS(VULKAN_DECLARE)
    VULKAN_DEVICE_FUNCTIONS(VULKAN_DECLARE)
} vulkan_functions;

typedef struct vulkan_instance {
    void *library;
    VkInstance handle;
    bool owned;
    VkDebugUtilsMessengerEXT messenger;
    os_logger log;
} vulkan_instance;

typedef struct vulkan_extensions {
    const char *names[8];
    uint32_t count;
} vulkan_extensions;

/* Adopts `host`, or makes an instance. `instance` starts zeroed but for its log, must not move,
 * and is closed after a failure too. */
vw_result vulkan_instance_open(vulkan_instance *instance, vulkan_functions *vk, VkInstance host,
                               bool debug);
void vulkan_instance_close(vulkan_instance *instance, const vulkan_functions *vk);

void vulkan_load_device_functions(vulkan_functions *vk, VkDevice device);

/* Adds to `chosen` those of the NULL-terminated `wanted` that are offered. */
void vulkan_choose_extensions(const VkExtensionProperties *offered, uint32_t offered_count,
                              const char *const *wanted, vulkan_extensions *chosen);

/* VW_OK for any code of success; otherwise sets the error to "Vulkan cannot `action`: why". */
vw_result vulkan_result(VkResult result, const char *action);

#endif
