/* Swap chains. A back buffer is handed out only once the display has let go of it, so the GPU never
 * waits for a window, and uploads and snapshots go on whatever happens to it. */
#include "gpu/vulkan/private.h"
#include "os/window_pacing.h"

#ifdef _WIN32
#include <windows.h>
#undef CreateSemaphore /* also the name of a Vulkan function */

#include <vulkan/vulkan_win32.h>
#else
#include <xcb/xcb.h>

#include <vulkan/vulkan_wayland.h>
#include <vulkan/vulkan_xcb.h>
#endif

enum { MAX_BACK_BUFFERS = 16, MAX_CHOICES = 256 };

#define ACQUIRE_TIMEOUT (100 * VW_MILLISECOND)

struct gpu_surface {
    os_window *window;
    VkSurfaceKHR handle;
    gpu_format format;
    VkPresentModeKHR mode;
    bool tearing;

    VkSwapchainKHR chain;
    VkExtent2D extent;
    bool outdated;
    bool was_optimal;
    gpu_image *images[MAX_BACK_BUFFERS];
    uint32_t image_count, current;
    VkFence released; /* signalled when the display lets go of the current image */
    bool awaiting_release;
};

#define FIND(device, name)                                                                         \
    ((PFN_##name)(device)->vk.GetInstanceProcAddr((device)->instance.handle, #name))

static VkResult create_handle(const vulkan_device *device, vw_window window, VkSurfaceKHR *handle)
{
    VkInstance instance = device->instance.handle;
#ifdef _WIN32
    if (FIND(device, vkCreateWin32SurfaceKHR)) {
        HWND child = (HWND)(uintptr_t)window.handle;
        const VkWin32SurfaceCreateInfoKHR info = {
            .sType = VK_STRUCTURE_TYPE_WIN32_SURFACE_CREATE_INFO_KHR,
            .hinstance = (HINSTANCE)GetWindowLongPtrW(child, GWLP_HINSTANCE),
            .hwnd = child};
        return FIND(device, vkCreateWin32SurfaceKHR)(instance, &info, NULL, handle);
    }
#else
    if (window.kind == VW_WINDOW_X11 && FIND(device, vkCreateXcbSurfaceKHR)) {
        const VkXcbSurfaceCreateInfoKHR info = {.sType =
                                                    VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR,
                                                .connection = window.display,
                                                .window = (xcb_window_t)window.handle};
        return FIND(device, vkCreateXcbSurfaceKHR)(instance, &info, NULL, handle);
    }
    if (window.kind == VW_WINDOW_WAYLAND && FIND(device, vkCreateWaylandSurfaceKHR)) {
        const VkWaylandSurfaceCreateInfoKHR info = {
            .sType = VK_STRUCTURE_TYPE_WAYLAND_SURFACE_CREATE_INFO_KHR,
            .display = window.display,
            .surface = (struct wl_surface *)(uintptr_t)window.handle};
        return FIND(device, vkCreateWaylandSurfaceKHR)(instance, &info, NULL, handle);
    }
#endif
    return VK_ERROR_EXTENSION_NOT_PRESENT;
}

/* Drivers have many codes for a window that has vanished, "out of memory" among them. */
static vw_result check(vulkan_device *device, VkResult result, const char *action)
{
    const vw_result ours = vulkan_check(device, result, action);
    return ours == VW_OK || ours == VW_ERROR_DEVICE_LOST ? ours : VW_ERROR_SURFACE_LOST;
}

static vw_result choose_format(vulkan_device *device, gpu_surface *surface)
{
    VkSurfaceFormatKHR offered[MAX_CHOICES];
    uint32_t count = MAX_CHOICES;
    TRY(check(device,
              device->vk.GetPhysicalDeviceSurfaceFormatsKHR(device->physical, surface->handle,
                                                            &count, offered),
              "list the window's formats"));
    for (surface->format = 0; surface->format <= GPU_FORMAT_RGB10A2; surface->format++)
        for (uint32_t i = 0; i < count; i++)
            if (offered[i].format == vulkan_format(surface->format) &&
                offered[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
                return VW_OK;
    return os_fail(VW_ERROR_UNSUPPORTED, "the window offers no RGBA, BGRA or RGB10A2 format");
}

/* On Wayland FIFO blocks for as long as the surface is hidden, so there the window paces us. */
static vw_result choose_mode(vulkan_device *device, gpu_surface *surface, bool wayland)
{
    VkPresentModeKHR offered[MAX_CHOICES];
    uint32_t count = MAX_CHOICES;
    TRY(check(device,
              device->vk.GetPhysicalDeviceSurfacePresentModesKHR(device->physical, surface->handle,
                                                                 &count, offered),
              "list the window's present modes"));
    surface->mode = VK_PRESENT_MODE_FIFO_KHR;
    for (uint32_t i = 0; i < count && surface->mode != VK_PRESENT_MODE_IMMEDIATE_KHR; i++)
        if ((offered[i] == VK_PRESENT_MODE_IMMEDIATE_KHR && surface->tearing) ||
            (offered[i] == VK_PRESENT_MODE_MAILBOX_KHR && (surface->tearing || wayland)))
            surface->mode = offered[i];
    return VW_OK;
}

static vw_result open_surface(vulkan_device *device, gpu_surface *surface)
{
    const vw_window window = os_window_presentable(surface->window);
    const VkResult result = device->vk.CreateSwapchainKHR
                                ? create_handle(device, window, &surface->handle)
                                : VK_ERROR_EXTENSION_NOT_PRESENT;
    VkBool32 supported = VK_FALSE;
    if (result != VK_ERROR_EXTENSION_NOT_PRESENT) {
        TRY(check(device, result, "use the window"));
        TRY(check(device,
                  device->vk.GetPhysicalDeviceSurfaceSupportKHR(
                      device->physical, device->main.family, surface->handle, &supported),
                  "ask about the window"));
    }
    if (!supported)
        return os_fail(VW_ERROR_UNSUPPORTED, "%s cannot present to this window",
                       device->base.caps.adapter.name);
    TRY(choose_format(device, surface));
    TRY(choose_mode(device, surface, window.kind == VW_WINDOW_WAYLAND));
    return vulkan_fence_create(device, &surface->released);
}

vw_result vulkan_surface_create(gpu_device *base, os_window *window, bool tearing,
                                gpu_surface **surface)
{
    gpu_surface *made = os_alloc(sizeof *made);
    if (!made)
        return VW_ERROR_MEMORY;
    made->window = window;
    made->tearing = tearing;
    const vw_result result = open_surface(vulkan_device_of(base), made);
    if (result == VW_OK)
        *surface = made;
    else
        vulkan_surface_destroy(base, made);
    return result;
}

static vw_result no_back_buffer(void)
{
    return os_fail(VW_ERROR_TIMEOUT, "the window is not ready for another picture");
}

static vw_result await_release(vulkan_device *device, gpu_surface *surface, vw_time timeout)
{
    const vulkan_functions *vk = &device->vk;
    const VkResult result =
        vk->WaitForFences(device->handle, 1, &surface->released, VK_TRUE, (uint64_t)timeout);
    if (result == VK_TIMEOUT)
        return no_back_buffer();
    surface->awaiting_release = false;
    TRY(check(device, result, "wait for a back buffer"));
    return check(device, vk->ResetFences(device->handle, 1, &surface->released), "reuse a fence");
}

static void drop_images(vulkan_device *device, gpu_surface *surface)
{
    /* Nothing short of an idle queue says that presenting has finished with its semaphores. */
    if (surface->image_count)
        device->vk.QueueWaitIdle(device->main.handle);
    while (surface->image_count)
        vulkan_image_destroy(&device->base, surface->images[--surface->image_count]);
}

void vulkan_surface_destroy(gpu_device *base, gpu_surface *surface)
{
    vulkan_device *device = vulkan_device_of(base);
    if (!surface)
        return;
    if (surface->awaiting_release)
        (void)await_release(device, surface, VW_SECOND);
    drop_images(device, surface);
    if (surface->chain)
        device->vk.DestroySwapchainKHR(device->handle, surface->chain, NULL);
    device->vk.DestroyFence(device->handle, surface->released, NULL);
    if (surface->handle)
        device->vk.DestroySurfaceKHR(device->instance.handle, surface->handle, NULL);
    os_free(surface);
}

static vw_result wrap_images(vulkan_device *device, gpu_surface *surface, bool copy_target)
{
    const vulkan_functions *vk = &device->vk;
    VkImage handles[MAX_BACK_BUFFERS];
    uint32_t count = 0;
    TRY(check(device, vk->GetSwapchainImagesKHR(device->handle, surface->chain, &count, NULL),
              "count the back buffers"));
    if (count > MAX_BACK_BUFFERS)
        return os_fail(VW_ERROR_UNSUPPORTED, "the Vulkan driver made %u back buffers", count);
    TRY(check(device, vk->GetSwapchainImagesKHR(device->handle, surface->chain, &count, handles),
              "get the back buffers"));
    for (uint32_t i = 0; i < count; i++) {
        const vw_texture texture = {.handle = VULKAN_NUMBER(handles[i]),
                                    .width = (int32_t)surface->extent.width,
                                    .height = (int32_t)surface->extent.height,
                                    .state = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
        TRY(vulkan_image_wrap(&device->base, &texture, surface->format, true, &surface->images[i]));
        surface->image_count++;
        vulkan_image *image = vulkan_image_of(surface->images[i]);
        image->base.copy_target = copy_target;
        const VkSemaphoreCreateInfo binary = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        TRY(vulkan_check(device, vk->CreateSemaphore(device->handle, &binary, NULL, &image->drawn),
                         "make a semaphore"));
    }
    return VW_OK;
}

static vw_result replace_chain(vulkan_device *device, gpu_surface *surface,
                               const VkSurfaceCapabilitiesKHR *caps, VkExtent2D extent)
{
    const VkImageUsageFlags copying = caps->supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    const VkCompositeAlphaFlagsKHR alphas = caps->supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface->handle,
        .minImageCount = MIN(MAX(caps->minImageCount, 3U),
                             caps->maxImageCount ? caps->maxImageCount : UINT32_MAX),
        .imageFormat = vulkan_format(surface->format),
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | copying,
        .preTransform = caps->currentTransform,
        /* The lowest bit offered: opaque, or else premultiplied. */
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)(alphas & (~alphas + 1)),
        .presentMode = surface->mode,
        .clipped = VK_TRUE,
        .oldSwapchain = surface->chain,
    };
    surface->outdated = true;
    drop_images(device, surface);
    VkSwapchainKHR chain;
    const VkResult result = device->vk.CreateSwapchainKHR(device->handle, &info, NULL, &chain);
    device->vk.DestroySwapchainKHR(device->handle, surface->chain, NULL);
    surface->chain = result == VK_SUCCESS ? chain : VK_NULL_HANDLE;
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        return no_back_buffer();
    TRY(check(device, result, "make a swap chain"));
    surface->extent = extent;
    TRY(wrap_images(device, surface, copying != 0));
    surface->outdated = surface->was_optimal = false;
    return VW_OK;
}

static bool chain_fits(const gpu_surface *surface, VkExtent2D extent)
{
    return surface->chain && !surface->outdated && surface->extent.width == extent.width &&
           surface->extent.height == extent.height;
}

static vw_result fit_chain(vulkan_device *device, gpu_surface *surface, VkExtent2D wanted)
{
    if (chain_fits(surface, wanted))
        return VW_OK;
    VkSurfaceCapabilitiesKHR caps;
    TRY(check(device,
              device->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(device->physical, surface->handle,
                                                                 &caps),
              "measure the window"));
    /* The window has changed again. A picture laid out for another size would flash its edges. */
    const VkExtent2D actual = caps.currentExtent;
    if (actual.width != UINT32_MAX &&
        (actual.width != wanted.width || actual.height != wanted.height))
        return no_back_buffer();
    if (MAX(wanted.width, wanted.height) > (uint32_t)device->base.caps.max_image_size)
        return os_fail(VW_ERROR_LIMIT, "a window of %ux%u is too large for this device",
                       wanted.width, wanted.height);
    return replace_chain(device, surface, &caps, wanted);
}

/* A chain that has been suboptimal from the start would only be replaced by another such. */
static bool outdates_chain(const gpu_surface *surface, VkResult result)
{
    return result == VK_SUBOPTIMAL_KHR ? surface->was_optimal : result != VK_SUCCESS;
}

static vw_result request_image(vulkan_device *device, gpu_surface *surface, VkExtent2D wanted)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        TRY(fit_chain(device, surface, wanted));
        const VkResult result =
            device->vk.AcquireNextImageKHR(device->handle, surface->chain, ACQUIRE_TIMEOUT,
                                           VK_NULL_HANDLE, surface->released, &surface->current);
        if (result == VK_TIMEOUT || result == VK_NOT_READY)
            break;
        surface->outdated = outdates_chain(surface, result);
        if (result != VK_ERROR_OUT_OF_DATE_KHR)
            return check(device, result, "get a back buffer");
    }
    return no_back_buffer();
}

vw_result vulkan_surface_acquire(gpu_device *base, gpu_surface *surface, int32_t width,
                                 int32_t height, gpu_image **image)
{
    vulkan_device *device = vulkan_device_of(base);
    const VkExtent2D wanted = {(uint32_t)width, (uint32_t)height};
    if (!surface->awaiting_release) {
        /* A compositor may be waiting for the new size before it shows anything. */
        if (!surface->tearing && chain_fits(surface, wanted) &&
            !os_window_await_turn(surface->window, ACQUIRE_TIMEOUT))
            return no_back_buffer();
        TRY(request_image(device, surface, wanted));
        surface->awaiting_release = true;
    }
    TRY(await_release(device, surface, ACQUIRE_TIMEOUT));
    *image = surface->images[surface->current];
    vulkan_image_of(*image)->layout = VK_IMAGE_LAYOUT_UNDEFINED;
    return VW_OK;
}

vw_result vulkan_surface_present(gpu_device *base, gpu_surface *surface, gpu_refresh *latest)
{
    vulkan_device *device = vulkan_device_of(base);
    vulkan_image *image = vulkan_image_of(surface->images[surface->current]);
    *latest = (gpu_refresh){0};
    if (device->lost)
        return vulkan_result(VK_ERROR_DEVICE_LOST, "present");
    if (!image->drawn_signalled) {
        surface->outdated = true;
        return os_fail(VW_ERROR_TIMEOUT, "nothing was drawn into the back buffer");
    }
    const VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &image->drawn,
        .swapchainCount = 1,
        .pSwapchains = &surface->chain,
        .pImageIndices = &surface->current,
    };
    const os_refresh refresh = os_window_will_present(surface->window);
    *latest = (gpu_refresh){refresh.time, refresh.count};
    image->drawn_signalled = false;
    const VkResult result = device->vk.QueuePresentKHR(device->main.handle, &info);
    surface->outdated |= outdates_chain(surface, result);
    surface->was_optimal |= result == VK_SUCCESS;
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        return os_fail(VW_ERROR_TIMEOUT, "the window changed while its picture was drawn");
    return check(device, result, "present");
}
