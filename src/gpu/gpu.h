/* What the renderer needs of a graphics API: buffers, images, pipelines, submission and presenting.
 *
 * One thread at a time uses a device, though not always the same one. A function that fails says
 * why through os_fail() and leaves nothing behind. Whatever code the API gave, a dead device is
 * reported as VW_ERROR_DEVICE_LOST. Recording functions cannot fail: submit() reports for them.
 * Destroying always works, on a lost device too, and ignores NULL; the caller first waits for the
 * submissions that use the object, and destroys the device last. Back ends track states and place
 * barriers, so each command sees the results of those before it. */
#ifndef VIDWALL_GPU_H
#define VIDWALL_GPU_H

#include "os/log.h"
#include "os/window.h"

#include <vidwall/native.h>
#include <vidwall/wall.h>

enum {
    /* The caller lets no more than this many submissions be unfinished, counting the open one. */
    GPU_IN_FLIGHT = 3,
    GPU_BUFFER_SLOTS = 4,
    GPU_IMAGE_SLOTS = 6,
    GPU_CONSTANT_WORDS = 8,
    GPU_MAX_ADAPTERS = 32,
    GPU_PIXELS_OFFSET = 512,
    GPU_PIXELS_PITCH = 256,
};

typedef struct gpu_backend gpu_backend;
typedef struct gpu_buffer gpu_buffer;
typedef struct gpu_pipeline gpu_pipeline;
typedef struct gpu_surface gpu_surface;

typedef struct gpu_caps {
    vw_adapter adapter;
    vw_device native;
    bool compute;           /* compute pipelines, and storage images in all formats but BGRA8 */
    bool unified_memory;    /* shaders read imported memory as fast as the device's own */
    bool converting_copies; /* copy_image() works between any two of the RGB formats */
    bool planar_images;     /* NV12 and P010 */
    bool sharing;
    bool one_per_process;    /* every wall on this adapter has the same native device */
    size_t import_alignment; /* of address and size; zero if memory cannot be imported */
    size_t max_buffer_bytes; /* at least 128 MiB */
    int32_t max_image_size;
} gpu_caps;

/* The first member of each back end's device. */
typedef struct gpu_device {
    const gpu_backend *api;
    gpu_caps caps;
} gpu_device;

typedef struct gpu_device_desc {
    uint64_t adapter; /* an id from list_adapters(); not read with a host's device */
    vw_device host; /* the host's own, if its `device` is set; its state is left as it was found */
    bool debug;     /* the layer's warnings and errors go to `log`, starting with "validation: " */
    bool feature_level_10;
    os_logger log;
} gpu_device_desc;

typedef enum gpu_buffer_kind {
    GPU_BUFFER_DEVICE,  /* written by upload(), read by shaders */
    GPU_BUFFER_UPLOAD,  /* written by the CPU while mapped, read by upload() */
    GPU_BUFFER_IMPORTED /* over the caller's memory; read by upload(), and by shaders if unified */
} gpu_buffer_kind;

/* The first three match vw_pixels. All are UNORM. */
typedef enum gpu_format {
    GPU_FORMAT_RGBA8 = VW_PIXELS_RGBA,
    GPU_FORMAT_BGRA8 = VW_PIXELS_BGRA,
    GPU_FORMAT_RGB10A2 = VW_PIXELS_RGB10A2,
    GPU_FORMAT_RGBA16,
    GPU_FORMAT_NV12, /* these two are only copied to and sampled, and have even sizes */
    GPU_FORMAT_P010
} gpu_format;

/* An image that the back end makes can be sampled, copied both ways, drawn to and read. Its content
 * starts undefined. */
typedef struct gpu_image_desc {
    int32_t width, height;
    gpu_format format;
    bool storage; /* compute pipelines write it */
    vw_sharing sharing;
} gpu_image_desc;

/* The first member of each back end's image. */
typedef struct gpu_image {
    int32_t width, height;
    gpu_format format;
    bool copy_target; /* false where copy_image() cannot write it, as for some back buffers */
} gpu_image;

typedef enum gpu_shader_language { GPU_SPIRV, GPU_DXBC } gpu_shader_language;

typedef struct gpu_shader {
    const void *code; /* aligned to four bytes; lasts until pipeline_create() returns */
    size_t bytes;
} gpu_shader;

/* Every pipeline has the same slots, seen by all of its stages, and uses any subset of them:
 *
 *                  SPIR-V, set 0                    DXBC
 *   constants      push constants                   b0
 *   buffers[0]     binding 0, storage buffer        t0, Buffer<uint4> (R32G32B32A32_UINT)
 *   buffers[1-3]   bindings 1-3, storage buffers    t1-t3, Buffer<uint> (R32_UINT)
 *   images[0-5]    bindings 4-9, sampled images     t4-t9, Texture2D<float4>
 *   target         binding 10, storage image        u0, RWTexture2D<unorm float4>
 *
 * There are no samplers and no vertex buffers. The entry point is "main". */
typedef struct gpu_pipeline_desc {
    gpu_shader compute;          /* or else */
    gpu_shader vertex, fragment; /* four-vertex triangle strips, not culled */
    gpu_format target_format;    /* for those */
    bool blend;                  /* premultiplied source over target */
} gpu_pipeline_desc;

typedef struct gpu_view {
    gpu_image *image;
    int plane; /* of a planar image: 0 is seen as R, 1 as RG */
} gpu_view;

typedef struct gpu_pass {
    gpu_pipeline *pipeline;
    gpu_image *target; /* what the pass does not write is kept */
    /* NULL where the shader will not read them, though it may declare them. */
    gpu_buffer *buffers[GPU_BUFFER_SLOTS];
    gpu_view images[GPU_IMAGE_SLOTS];
    uint32_t constants[GPU_CONSTANT_WORDS];
    uint32_t groups_x, groups_y; /* compute */
    uint32_t instances;          /* graphics, with the viewport over the whole target */
    /* It writes other pixels of the same target than the compute pass just before it, so the two
     * may overlap in time. */
    bool disjoint;
} gpu_pass;

typedef enum gpu_role { GPU_WRITER, GPU_READER } gpu_role;

/* A refresh that the display really had. */
typedef struct gpu_refresh {
    vw_time time;   /* on the scale of os_now(); zero if the system does not tell */
    uint64_t count; /* of the display's refreshes up to then; zero if the system does not tell */
} gpu_refresh;

struct gpu_backend {
    vw_backend id;
    gpu_shader_language language;

    /* Every adapter that could make a device, software ones too, in the system's order of
     * preference. */
    vw_result (*list_adapters)(vw_adapter adapters[GPU_MAX_ADAPTERS], int32_t *count);
    vw_result (*device_create)(const gpu_device_desc *desc, gpu_device **device);
    void (*device_destroy)(gpu_device *device);

    /* `bytes` is a multiple of 16; `memory` is for GPU_BUFFER_IMPORTED, and outlives the buffer. A
     * refused import is VW_ERROR_UNSUPPORTED. */
    vw_result (*buffer_create)(gpu_device *device, gpu_buffer_kind kind, size_t bytes, void *memory,
                               gpu_buffer **buffer);
    void (*buffer_destroy)(gpu_device *device, gpu_buffer *buffer);
    /* NULL unless the back end has it, and then only with caps.sharing. Shaders read the buffer. */
    vw_result (*buffer_create_shared)(gpu_device *device, size_t bytes, vw_shared_memory *shared,
                                      gpu_buffer **buffer);
    /* For an upload buffer that no unfinished submission reads. Any thread may write the memory. It
     * is unmapped before upload() names it, and before it is destroyed. */
    vw_result (*buffer_map)(gpu_device *device, gpu_buffer *buffer, void **memory);
    void (*buffer_unmap)(gpu_device *device, gpu_buffer *buffer);

    vw_result (*image_create)(gpu_device *device, const gpu_image_desc *desc, gpu_image **image);
    /* A host's texture, to be the target of draws and copies, or else the source of copies. Each
     * submission leaves it in the state that `texture` gives. Creates no GPU memory. */
    vw_result (*image_wrap)(gpu_device *device, const vw_texture *texture, gpu_format format,
                            bool as_target, gpu_image **image);
    void (*image_destroy)(gpu_device *device, gpu_image *image);
    /* Outside a submission. Waits for the GPU, and gives rows without padding at four bytes a
     * pixel. */
    vw_result (*image_read)(gpu_device *device, gpu_image *image, void *pixels);

    /* These three exist only with caps.sharing; vw_shared_texture gives the protocol. Exporting
     * gives new handles each time, and opening leaves the handles to the caller. */
    vw_result (*image_export)(gpu_device *device, gpu_image *image, vw_shared_texture *shared);
    vw_result (*image_open)(gpu_device *device, const vw_shared_texture *shared, gpu_image **image);
    /* Outside a submission. Takes the turn without waiting: VW_ERROR_TIMEOUT while it is the other
     * side's, VW_ERROR_PEER_GONE if that died. The next submit() passes the turn on, as does
     * destroying the image. */
    vw_result (*image_take_turn)(gpu_device *device, gpu_image *image, gpu_role role);

    vw_result (*pipeline_create)(gpu_device *device, const gpu_pipeline_desc *desc,
                                 gpu_pipeline **pipeline);
    void (*pipeline_destroy)(gpu_device *device, gpu_pipeline *pipeline);

    /* Opens a submission. After a success submit() always follows. Objects may be created between.
     */
    vw_result (*begin)(gpu_device *device);
    /* Comes before the submission's other commands. No unfinished submission uses the range that it
     * writes, though they may read the rest of `to`, so it can run beside them on another queue. */
    void (*upload)(gpu_device *device, gpu_buffer *to, size_t to_offset, gpu_buffer *from,
                   size_t from_offset, size_t bytes);
    void (*run)(gpu_device *device, const gpu_pass *pass);
    /* Premultiplied R, G, B, A. */
    void (*clear_image)(gpu_device *device, gpu_image *image, const float color[4]);
    /* Copies the top left of `from`, which is at least as large, over all of `to`. */
    void (*copy_image)(gpu_device *device, gpu_image *to, gpu_image *from);
    /* From an unmapped upload buffer, at four bytes a pixel. `offset` is a multiple of
     * GPU_PIXELS_OFFSET and `pitch` of GPU_PIXELS_PITCH. Only on software adapters. */
    void (*write_image)(gpu_device *device, gpu_image *to, vw_rect rect, gpu_buffer *from,
                        size_t offset, size_t pitch);
    /* Binds `target`, fills in the fields of `info` from `width` on, calls `hook` and takes the
     * state back. Direct2D is offered for VW_HOOK_LAYER, whose target is BGRA8. */
    void (*run_hook)(gpu_device *device, gpu_image *target, vw_hook_info *info, vw_hook_fn hook,
                     void *user);
    /* Submissions are numbered 1, 2, 3 and so on, failed or not, and finish in order. */
    vw_result (*submit)(gpu_device *device);
    /* Sleeps until submission `number` has finished (zero: not at all), then gives the last one
     * that has. Also the way to ask whether the device is alive. */
    vw_result (*wait)(gpu_device *device, uint64_t number, uint64_t *finished);

    /* The window outlives the surface. VW_ERROR_SURFACE_LOST from these means that only the surface
     * needs to be made again. */
    vw_result (*surface_create)(gpu_device *device, os_window *window, bool tearing,
                                gpu_surface **surface);
    void (*surface_destroy)(gpu_device *device, gpu_surface *surface);
    /* Outside a submission. Gives the next back buffer, which the surface owns: RGBA8 where it can
     * be, with undefined content, and of this size (never zero) unless the window has just changed
     * again. VW_ERROR_TIMEOUT if there is none to be had within about 100 ms. The caller then
     * submits work that fills it and presents, or else destroys the surface. */
    vw_result (*surface_acquire)(gpu_device *device, gpu_surface *surface, int32_t width,
                                 int32_t height, gpu_image **image);
    /* VW_ERROR_TIMEOUT if the window changed so that this picture may not have been shown. */
    vw_result (*surface_present)(gpu_device *device, gpu_surface *surface, gpu_refresh *latest);
};

/* NULL if this build lacks it. */
const gpu_backend *gpu_backend_get(vw_backend id);

extern const gpu_backend gpu_vulkan, gpu_d3d11, gpu_d3d12;

#endif
