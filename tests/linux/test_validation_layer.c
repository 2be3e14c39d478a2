/* The other tests rely on the validation layer's silence, which means something only if it speaks.
 * This one makes a mistake on a wall's device, and expects to hear of it. */
#include <stdatomic.h>
#include <string.h>
#include <vulkan/vulkan.h>

#include "support/wall.h"

static void count_hazards(void *user, vw_log_level level, const char *message)
{
    /* The layer's versions differ in the spelling. */
    const bool hazard =
        strstr(message, "WRITE-AFTER-WRITE") || strstr(message, "WRITE_AFTER_WRITE");
    if (strstr(message, "validation: ") == message && hazard)
        ++*(atomic_int *)user;
    else
        test_log(NULL, level, message);
}

static void record_two_writes_without_a_barrier(const vw_device *host, VkBuffer buffer)
{
    const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .queueFamilyIndex = host->queue_family};
    VkCommandPool pool;
    CHECK(vkCreateCommandPool(host->device, &pool_info, NULL, &pool) == VK_SUCCESS);
    const VkCommandBufferAllocateInfo commands_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1};
    VkCommandBuffer commands;
    CHECK(vkAllocateCommandBuffers(host->device, &commands_info, &commands) == VK_SUCCESS);
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(commands, &begin) == VK_SUCCESS);
    vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, 1);
    vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, 2);
    CHECK(vkEndCommandBuffer(commands) == VK_SUCCESS);
    vkDestroyCommandPool(host->device, pool, NULL);
}

static void a_missing_barrier_reaches_the_log(void **state)
{
    (void)state;
    atomic_int hazards = 0;
    vw_wall_desc desc = test_wall_desc(8, 8);
    desc.log = count_hazards;
    desc.user = &hazards;
    vw_wall *wall = test_wall_from(&desc);
    vw_device host;
    assert_ok(vw_wall_get_device(wall, &host));

    const VkBufferCreateInfo buffer_info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                            .size = 256,
                                            .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    CHECK(vkCreateBuffer(host.device, &buffer_info, NULL, &buffer) == VK_SUCCESS);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(host.device, buffer, &needs);
    const VkMemoryAllocateInfo memory_info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                              .allocationSize = needs.size,
                                              .memoryTypeIndex =
                                                  (uint32_t)__builtin_ctz(needs.memoryTypeBits)};
    VkDeviceMemory memory;
    CHECK(vkAllocateMemory(host.device, &memory_info, NULL, &memory) == VK_SUCCESS);
    CHECK(vkBindBufferMemory(host.device, buffer, memory, 0) == VK_SUCCESS);
    record_two_writes_without_a_barrier(&host, buffer);
    vkDestroyBuffer(host.device, buffer, NULL);
    vkFreeMemory(host.device, memory, NULL);
    vw_wall_destroy(wall);

    if (!hazards)
        FAIL("synchronisation validation is off: run the tests under tools/test-env");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(a_missing_barrier_reaches_the_log)};
    return RUN_TESTS(tests, argc, argv);
}
