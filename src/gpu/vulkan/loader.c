#include "gpu/vulkan/loader.h"

#include "os/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#undef CreateSemaphore /* also the name of a Vulkan function */

#define LOADER_NAME "vulkan-1.dll"
#define open_loader() LoadLibraryExA(LOADER_NAME, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
#define find_symbol(library, name) (PFN_vkVoidFunction) GetProcAddress(library, name)
#define close_loader(library) FreeLibrary(library)
#else
#include <dlfcn.h>

#define LOADER_NAME "libvulkan.so.1"
#define open_loader() dlopen(LOADER_NAME, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE)
#define find_symbol(library, name) dlsym(library, name)
#define close_loader(library) dlclose(library)
#endif

#define GLOBAL_FUNCTION(vk, name) ((PFN_vk##name)(vk)->GetInstanceProcAddr(NULL, "vk" #name))

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

vw_result vulkan_result(VkResult result, const char *action)
{
    static const struct {
        VkResult theirs;
        vw_result ours;
        const char *why;
    } known[] = {
        {VK_ERROR_OUT_OF_HOST_MEMORY, VW_ERROR_MEMORY, "out of memory"},
        {VK_ERROR_OUT_OF_DEVICE_MEMORY, VW_ERROR_MEMORY, "out of GPU memory"},
        {VK_ERROR_MEMORY_MAP_FAILED, VW_ERROR_MEMORY, "out of address space"},
        {VK_ERROR_TOO_MANY_OBJECTS, VW_ERROR_MEMORY, "too many objects"},
        {VK_ERROR_DEVICE_LOST, VW_ERROR_DEVICE_LOST, "the device is lost"},
        {VK_ERROR_SURFACE_LOST_KHR, VW_ERROR_SURFACE_LOST, "the window is gone"},
        {VK_ERROR_NATIVE_WINDOW_IN_USE_KHR, VW_ERROR_SURFACE_LOST, "the window is in use"},
        {VK_ERROR_INCOMPATIBLE_DRIVER, VW_ERROR_UNSUPPORTED, "no driver is installed"},
        {VK_ERROR_INITIALIZATION_FAILED, VW_ERROR_UNSUPPORTED, "the driver failed to start"},
        {VK_ERROR_INVALID_EXTERNAL_HANDLE, VW_ERROR_UNSUPPORTED, "the driver refuses the handle"},
    };
    if (result >= VK_SUCCESS)
        return VW_OK;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].theirs == result)
            return os_fail(known[i].ours, "Vulkan cannot %s: %s", action, known[i].why);
    return os_fail(VW_ERROR_UNSUPPORTED, "Vulkan cannot %s: VkResult %d", action, (int)result);
}

void vulkan_choose_extensions(const VkExtensionProperties *offered, uint32_t offered_count,
                              const char *const *wanted, vulkan_extensions *chosen)
{
    for (; *wanted; wanted++) {
        uint32_t i = 0;
        while (i < offered_count && strcmp(offered[i].extensionName, *wanted) != 0)
            i++;
        if (i < offered_count)
            chosen->names[chosen->count++] = *wanted;
    }
}

/* A layer that is not installed offers none. */
static vw_result choose_instance_extensions(const vulkan_functions *vk, const char *layer,
                                            const char *const *wanted, vulkan_extensions *chosen)
{
    const PFN_vkEnumerateInstanceExtensionProperties enumerate =
        GLOBAL_FUNCTION(vk, EnumerateInstanceExtensionProperties);
    uint32_t count = 0;
    if (enumerate(layer, &count, NULL) < VK_SUCCESS)
        return VW_OK;
    VkExtensionProperties *offered = os_alloc(count * sizeof *offered);
    if (!offered)
        return VW_ERROR_MEMORY;
    if (enumerate(layer, &count, offered) >= VK_SUCCESS)
        vulkan_choose_extensions(offered, count, wanted, chosen);
    os_free(offered);
    return VW_OK;
}

/* The loader unloads the drivers with the last instance, and NVIDIA's for Linux no longer starts
 * once that has happened often enough. So one idle instance lasts as long as the process. */
static void keep_drivers_loaded(const vulkan_functions *vk)
{
#ifdef _WIN32
    (void)vk;
#else
    static atomic_flag made = ATOMIC_FLAG_INIT;
    static VkInstance idle;
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    if (!atomic_flag_test_and_set(&made) &&
        GLOBAL_FUNCTION(vk, CreateInstance)(&info, NULL, &idle) != VK_SUCCESS)
        atomic_flag_clear(&made);
#endif
}

static vw_result create_instance(vulkan_instance *instance, const vulkan_functions *vk, bool debug)
{
    static const char *const for_windows[] = {"VK_KHR_surface", "VK_KHR_win32_surface",
                                              "VK_KHR_xcb_surface", NULL};
    static const char *const for_wayland[] = {"VK_KHR_wayland_surface", NULL};
    static const char *const for_debugging[] = {"VK_EXT_debug_utils", "VK_EXT_validation_features",
                                                NULL};
    if (!GLOBAL_FUNCTION(vk, EnumerateInstanceVersion))
        return os_fail(VW_ERROR_UNSUPPORTED, LOADER_NAME " is of Vulkan 1.0, and 1.2 is needed");
    vulkan_extensions extensions = {0};
    if (debug)
        TRY(choose_instance_extensions(vk, validation_layer, for_debugging, &extensions));
    const bool validate = extensions.count == 2;
    TRY(choose_instance_extensions(vk, NULL, for_windows, &extensions));
    /* With this one Mesa looks for a compositor, and prints an error if it has nowhere to look. */
    if (getenv("XDG_RUNTIME_DIR") || getenv("WAYLAND_DISPLAY"))
        TRY(choose_instance_extensions(vk, NULL, for_wayland, &extensions));

    const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronization,
    };
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &features : NULL,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pEngineName = "vidwall",
                                                 .apiVersion = VK_API_VERSION_1_2},
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &validation_layer,
        .enabledExtensionCount = extensions.count,
        .ppEnabledExtensionNames = extensions.names,
    };
    TRY(vulkan_result(GLOBAL_FUNCTION(vk, CreateInstance)(&info, NULL, &instance->handle),
                      "start"));
    instance->owned = true;
    keep_drivers_loaded(vk);
    return VW_OK;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL log_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                  VkDebugUtilsMessageTypeFlagsEXT types,
                                                  const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                  void *logger)
{
    (void)types;
    const bool error = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
    os_log(logger, error ? VW_LOG_ERROR : VW_LOG_WARNING, "validation: %s", data->pMessage);
    return VK_FALSE;
}

static vw_result create_messenger(vulkan_instance *instance, const vulkan_functions *vk)
{
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = log_message,
        .pUserData = &instance->log,
    };
    return vulkan_result(
        vk->CreateDebugUtilsMessengerEXT(instance->handle, &info, NULL, &instance->messenger),
        "listen to the validation layer");
}

vw_result vulkan_instance_open(vulkan_instance *instance, vulkan_functions *vk, VkInstance host,
                               bool debug)
{
    instance->library = open_loader();
    if (instance->library)
        vk->GetInstanceProcAddr =
            (PFN_vkGetInstanceProcAddr)find_symbol(instance->library, "vkGetInstanceProcAddr");
    if (!vk->GetInstanceProcAddr)
        return os_fail(VW_ERROR_UNSUPPORTED, "Vulkan is not installed: cannot load " LOADER_NAME);
    instance->handle = host;
    if (!host)
        TRY(create_instance(instance, vk, debug));
#define LOAD(name) vk->name = (PFN_vk##name)vk->GetInstanceProcAddr(instance->handle, "vk" #name);
    VULKAN_INSTANCE_FUNCTIONS(LOAD)
#undef LOAD
    return debug && vk->CreateDebugUtilsMessengerEXT ? create_messenger(instance, vk) : VW_OK;
}

void vulkan_instance_close(vulkan_instance *instance, const vulkan_functions *vk)
{
    if (instance->messenger)
        vk->DestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    if (instance->owned)
        vk->DestroyInstance(instance->handle, NULL);
    if (instance->library)
        close_loader(instance->library);
}

void vulkan_load_device_functions(vulkan_functions *vk, VkDevice device)
{
#define LOAD(name) vk->name = (PFN_vk##name)vk->GetDeviceProcAddr(device, "vk" #name);
    VULKAN_DEVICE_FUNCTIONS(LOAD)
#undef LOAD
}
