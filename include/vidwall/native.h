/* Where a wall meets a host that uses a graphics API itself: its device, its textures, its own
 * drawing, and textures shared with other devices. Handles are plain pointers and integers, so this
 * header needs no platform header. */
#ifndef VIDWALL_NATIVE_H
#define VIDWALL_NATIVE_H

#include <vidwall/base.h>
#include <vidwall/image.h>

VW_BEGIN_DECLARATIONS

typedef enum vw_backend {
    VW_BACKEND_AUTO = 0, /* Direct3D 11 on Windows, Vulkan elsewhere */
    VW_BACKEND_VULKAN,
    VW_BACKEND_D3D11,
    VW_BACKEND_D3D12
} vw_backend;

/* Fixed. A host's Vulkan device must be of version 1.2 or later, with the timelineSemaphore and
 * shaderStorageImageWriteWithoutFormat features on, and a queue for graphics and compute. */
typedef struct vw_device {
    void *device;          /* ID3D11Device, ID3D12Device or VkDevice */
    void *queue;           /* a direct ID3D12CommandQueue, or a VkQueue */
    void *instance;        /* VkInstance */
    void *physical_device; /* VkPhysicalDevice */
    uint32_t queue_family; /* Vulkan */
} vw_device;

/* Fixed. A 2D texture on the wall's device, with one mip level and one sample. */
typedef struct vw_texture {
    uint64_t handle; /* an ID3D11Texture2D or ID3D12Resource pointer, or a VkImage */
    int32_t width, height;
    vw_pixels pixels; /* a UNORM format; not read for a frame, whose format says it */
    uint32_t slice;   /* Direct3D 11: the array slice of a frame */
    /* The D3D12_RESOURCE_STATES or VkImageLayout in which the wall finds it, and leaves it. */
    uint32_t state;
} vw_texture;

/* Fixed. A texture that a writer and a reader on different devices take turns at.
 *
 * Direct3D 11: the writer acquires key 0 of the keyed mutex and releases key 1; the reader acquires
 * key 1 and releases key 0.
 *
 * Vulkan: it is the writer's turn while the timeline semaphore is even, and the reader's while it
 * is odd; each adds one when done. The image is optimally tiled in a dedicated allocation, made for
 * transfer (both ways), sampled and colour-attachment use, and changes hands in the GENERAL layout
 * through VK_QUEUE_FAMILY_EXTERNAL. Descriptors are opaque ones. */
typedef struct vw_shared_texture {
    int64_t handle;        /* a HANDLE, or the file descriptor of the memory */
    int64_t semaphore;     /* Vulkan: the file descriptor of the semaphore */
    int64_t lifeline;      /* Vulkan: a socket that hangs up when the other side dies, or -1 */
    uint64_t memory_bytes; /* Vulkan: the size of the allocation */
    uint8_t adapter[16];   /* the adapter's LUID, or Vulkan's device UUID */
    int32_t width, height;
    vw_pixels pixels;
    bool legacy; /* Direct3D 11: a legacy handle, which is never closed, and not an NT one */
} vw_shared_texture;

/* Fixed. Memory on a Vulkan device that another API, such as CUDA, can open. */
typedef struct vw_shared_memory {
    int64_t handle;      /* an opaque file descriptor */
    uint64_t bytes;      /* of the whole allocation, which is not a dedicated one */
    uint8_t adapter[16]; /* Vulkan's device UUID */
} vw_shared_memory;

typedef enum vw_hook_stage {
    VW_HOOK_CREATED = 0, /* a device is ready: make your resources */
    VW_HOOK_RESIZED,     /* the target has its first size or format, or a new one */
    VW_HOOK_UNDER,       /* draw what shows where there is no video */
    VW_HOOK_OVER,        /* draw on top of everything */
    VW_HOOK_LAYER,       /* draw the content of a native layer, which is cleared to transparent */
    VW_HOOK_LOST         /* the device is idle and about to go: release all that you made on it */
} vw_hook_stage;

/* The wall owns all of it, and it lasts until the hook returns. In the three drawing stages the
 * target is bound, with viewport and scissor over all of it; bind anything else you like. */
typedef struct vw_hook_info {
    vw_hook_stage stage;
    vw_backend backend;
    vw_device device;
    vw_time time; /* what the wall is drawing for */
    /* The rest is set for VW_HOOK_RESIZED and the drawing stages. */
    int32_t width, height;
    uint32_t format;      /* the target's DXGI_FORMAT or VkFormat */
    uint64_t render_pass; /* Vulkan: the VkRenderPass to make pipelines for */
    /* The rest is set for the drawing stages only. */
    void *commands;  /* ID3D11DeviceContext, ID3D12GraphicsCommandList, or VkCommandBuffer in that
                        pass */
    uint64_t target; /* ID3D11Texture2D, ID3D12Resource or VkImage */
    uint64_t
        view; /* ID3D11RenderTargetView, a render-target CPU descriptor's ptr, or VkImageView */
    void *direct2d; /* a layer on Direct3D 11: an ID2D1RenderTarget between BeginDraw and EndDraw */
} vw_hook_info;

/* Runs on the thread that draws, while it holds the device. It may change streams, tiles and
 * overlays, ask for a redraw and destroy the wall. Calls that need the device (drawing, snapshots,
 * changing the target) fail with VW_ERROR_STATE. It must not wait for a thread that makes those. */
typedef void (*vw_hook_fn)(void *user, const vw_hook_info *info);

/* The wall's device, for making textures to lend to its streams. No reference is added: it lasts
 * until VW_EVENT_DEVICE_LOST. A Direct3D 11 device that the wall made is multithread protected.
 * Errors: VW_ERROR_DEVICE_LOST. Any thread. */
VW_API vw_result vw_wall_get_device(vw_wall *wall, vw_device *device);

/* The same for Direct3D, with a reference to `device->device` that the caller releases, so that
 * another thread's loss cannot free it first. Errors: also VW_ERROR_UNSUPPORTED. Any thread. */
VW_API vw_result vw_wall_retain_device(vw_wall *wall, vw_device *device);

/* Answers VW_EVENT_DEVICE_NEEDED. Give the target texture again afterwards. The host keeps a Vulkan
 * device alive until the wall is destroyed or reports it lost; Direct3D objects are referenced.
 * Errors: VW_ERROR_STATE if the wall makes its own devices, VW_ERROR_UNSUPPORTED. Any thread. */
VW_API vw_result vw_wall_set_device(vw_wall *wall, const vw_device *device);

/* Makes the host's texture the target of later draws, and gives the wall its size; NULL goes back
 * to an offscreen picture. It must be usable as a render target, and on Vulkan as a transfer
 * destination. Changing it every frame is cheap. The host keeps a Vulkan image alive until the
 * draws into it are complete. Errors: VW_ERROR_STATE for a wall with a window or a shared texture,
 * VW_ERROR_DEVICE_LOST. Any thread. */
VW_API vw_result vw_wall_set_texture(vw_wall *wall, const vw_texture *texture);

/* The texture that a wall made with `sharing` writes, for one reader. Send it on, then close your
 * copy with vw_shared_texture_close(). After VW_EVENT_SHARED_REPLACED export it again.
 * Errors: VW_ERROR_STATE, VW_ERROR_DEVICE_LOST. Any thread. */
VW_API vw_result vw_wall_export(vw_wall *wall, vw_shared_texture *shared);

/* Makes the stream read a shared texture: each picture that the writer finishes becomes a frame,
 * which only this wall can show. The handles are duplicated, so close yours. NULL stops reading.
 * Errors: VW_ERROR_UNSUPPORTED, VW_ERROR_STATE, VW_ERROR_DEVICE_LOST. Any thread. */
VW_API vw_result vw_wall_import(vw_wall *wall, vw_stream *stream, const vw_shared_texture *shared);

/* Closes the handles or descriptors in `shared`. NULL is ignored. Any thread. */
VW_API void vw_shared_texture_close(vw_shared_texture *shared);

VW_END_DECLARATIONS

#endif
