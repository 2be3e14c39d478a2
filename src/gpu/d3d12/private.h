/* What the files of the Direct3D 12 back end share. */
#ifndef VIDWALL_GPU_D3D12_PRIVATE_H
#define VIDWALL_GPU_D3D12_PRIVATE_H

#include "gpu/dxgi/common.h"

#include <d3d12.h>
#include <d3d12sdklayers.h>

/* The root signature: constants, and one table of every view that a pass has. */
enum { ROOT_CONSTANTS, ROOT_TABLE, ROOT_PARAMETERS };
enum { TABLE_READ_VIEWS = GPU_BUFFER_SLOTS + GPU_IMAGE_SLOTS, TABLE_VIEWS = TABLE_READ_VIEWS + 1 };

#define SAMPLED_STATE                                                                              \
    (D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE | D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE)

typedef struct d3d12_image d3d12_image;

/* The functions of d3d12.dll. */
typedef struct d3d12_library {
    __typeof__(&D3D12CreateDevice) create_device;
    __typeof__(&D3D12GetDebugInterface) get_debug_interface;
    __typeof__(&D3D12SerializeRootSignature) serialize_root_signature;
} d3d12_library;

/* A queue with a command list that is recorded in turn into GPU_IN_FLIGHT allocators. */
typedef struct d3d12_queue {
    ID3D12CommandQueue *handle;
    ID3D12CommandAllocator *allocators[GPU_IN_FLIGHT];
    ID3D12GraphicsCommandList *list;
    ID3D12Fence *fence; /* reaches a submission's number when its part on this queue is done */
    bool open;
} d3d12_queue;

/* The heaps of shader views that one submission fills. They are kept for a later one. */
typedef ARRAY(ID3D12DescriptorHeap *) d3d12_heaps;

typedef struct d3d12_descriptors {
    d3d12_heaps heaps[GPU_IN_FLIGHT];
    size_t tables; /* used by the open submission */
    UINT stride;
    ID3D12DescriptorHeap *target_heap;
} d3d12_descriptors;

typedef struct d3d12_device {
    gpu_device base;
    os_logger log;
    d3d12_library library;
    ID3D12Device *handle;
    ID3D12InfoQueue *messages;
    ID3D12RootSignature *root_signature;
    d3d12_queue direct;
    d3d12_queue copy; /* for uploads, so that they overlap the drawing of earlier submissions */
    ID3D12Fence *idle_fence;
    uint64_t idle_value;
    HANDLE event;
    d3d12_descriptors descriptors;
    uint64_t submitted;
    d3d12_image *borrowed; /* images that the open submission must put back in their state */
    HRESULT failure;       /* of the open submission */
    HRESULT broken;        /* a failure after which the queues cannot go on */
} d3d12_device;

/* Buffers need no barriers: each submission finds them in the common state, from which both copying
 * and reading promote them, and one queue may write a range while another reads the rest. */
struct gpu_buffer {
    ID3D12Resource *handle;
    size_t bytes;
    void *memory; /* of an upload buffer, which stays mapped */
};

struct d3d12_image {
    gpu_image base;
    ID3D12Resource *handle;
    D3D12_RESOURCE_STATES state;
    /* A host's texture or a back buffer is in `home_state` between submissions. */
    bool foreign, listed;
    D3D12_RESOURCE_STATES home_state;
    d3d12_image *next_borrowed;
    bool storage;
};

struct gpu_pipeline {
    ID3D12PipelineState *handle;
    bool compute;
    gpu_format target_format;
};

static inline d3d12_device *d3d12_device_of(gpu_device *device)
{
    return (d3d12_device *)device;
}

static inline d3d12_image *d3d12_image_of(gpu_image *image)
{
    return (d3d12_image *)image;
}

/* Which allocators and heaps the open or next submission uses. */
static inline size_t d3d12_slot(const d3d12_device *device)
{
    return (size_t)((device->submitted + 1) % GPU_IN_FLIGHT);
}

/* The submission that last used them, or zero. */
static inline uint64_t d3d12_slot_user(const d3d12_device *device)
{
    return device->submitted < GPU_IN_FLIGHT ? 0 : device->submitted + 1 - GPU_IN_FLIGHT;
}

HRESULT d3d12_removal(gpu_device *base);

#define D3D12_CHECK(device, code, action) DXGI_CHECK(code, d3d12_removal(&(device)->base), action)

vw_result d3d12_load_library(d3d12_library *library);
vw_result d3d12_open_handle(const gpu_device_desc *desc, d3d12_device *device);
void d3d12_report_messages(d3d12_device *device);
bool d3d12_owns(const d3d12_device *device, ID3D12DeviceChild *object);
vw_result d3d12_root_signature_create(d3d12_device *device);

/* Uses `queue->handle` if that is set already. */
HRESULT d3d12_queue_create(d3d12_device *device, D3D12_COMMAND_LIST_TYPE type, d3d12_queue *queue);
void d3d12_queue_destroy(d3d12_queue *queue);
/* Gives `code`. After a failure the device counts as lost. */
HRESULT d3d12_break_on(d3d12_device *device, HRESULT code);
/* A failure of either breaks the device. */
HRESULT d3d12_queue_open(d3d12_device *device, d3d12_queue *queue);
HRESULT d3d12_queue_execute(d3d12_device *device, d3d12_queue *queue);
/* Sleeps until all on the direct queue is done, presents too. */
HRESULT d3d12_wait_until_idle(d3d12_device *device);

HRESULT d3d12_descriptors_create(d3d12_device *device);
void d3d12_descriptors_destroy(d3d12_descriptors *descriptors);
/* Writes the views of `pass` to a table, and binds its heap. */
HRESULT d3d12_write_table(d3d12_device *device, const gpu_pass *pass,
                          D3D12_GPU_DESCRIPTOR_HANDLE *table);
/* Lasts until the next call, which is enough: commands copy such a view when they are recorded. */
D3D12_CPU_DESCRIPTOR_HANDLE d3d12_target_view(d3d12_device *device, gpu_image *image);

HRESULT d3d12_create_buffer_resource(d3d12_device *device, D3D12_HEAP_TYPE heap, size_t bytes,
                                     ID3D12Resource **resource);

/* Records the barrier, if one is needed. */
void d3d12_transition(d3d12_device *device, gpu_image *image, D3D12_RESOURCE_STATES state);
void d3d12_return_borrowed(d3d12_device *device);

/* The entries of the table, which gpu.h describes. */
#define D3D12_ENTRY(name) __typeof__(*gpu_d3d12.name) d3d12_##name
D3D12_ENTRY(list_adapters);
D3D12_ENTRY(device_create);
D3D12_ENTRY(device_destroy);
D3D12_ENTRY(buffer_create);
D3D12_ENTRY(buffer_destroy);
D3D12_ENTRY(buffer_map);
D3D12_ENTRY(buffer_unmap);
D3D12_ENTRY(image_create);
D3D12_ENTRY(image_wrap);
D3D12_ENTRY(image_destroy);
D3D12_ENTRY(image_read);
D3D12_ENTRY(pipeline_create);
D3D12_ENTRY(pipeline_destroy);
D3D12_ENTRY(begin);
D3D12_ENTRY(upload);
D3D12_ENTRY(run);
D3D12_ENTRY(clear_image);
D3D12_ENTRY(copy_image);
D3D12_ENTRY(write_image);
D3D12_ENTRY(run_hook);
D3D12_ENTRY(submit);
D3D12_ENTRY(wait);
D3D12_ENTRY(surface_create);
D3D12_ENTRY(surface_destroy);
D3D12_ENTRY(surface_acquire);
D3D12_ENTRY(surface_present);

#endif
