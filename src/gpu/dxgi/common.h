/* What Direct3D 11 and 12 have in common: adapters, formats, results and swap chains. */
#ifndef VIDWALL_GPU_DXGI_COMMON_H
#define VIDWALL_GPU_DXGI_COMMON_H

#include "gpu/gpu.h"
#include "os/memory.h"
#include "os/win32.h"

#include <assert.h>
#include <dxgi1_5.h>

/* What both versions guarantee: the size of a resource, and a dispatch's groups on one axis. */
enum { DXGI_MAX_BUFFER_BYTES = 128 << 20, DXGI_MAX_GROUPS = 65535 };

/* Both work on any COM interface. RELEASE ignores NULL, and sets the pointer to it. */
#define RELEASE(object) (dxgi_release(object), (object) = NULL)
#define QUERY(object, type, result)                                                                \
    IUnknown_QueryInterface((IUnknown *)(object), &IID_##type, (void **)(result))

/* Gives the number of references left. */
ULONG dxgi_release(void *object);

/* Whether the two are interfaces of one object. */
bool dxgi_same_object(void *a, void *b);

/* Sets the error to "cannot `action`" and the cause. Drivers report a loss with all sorts of codes,
 * so `removal`, the device's GetDeviceRemovedReason(), decides; S_OK where there is no device. */
vw_result dxgi_error(HRESULT code, HRESULT removal, const char *action);

/* VW_OK if `code` is a success; otherwise as above, and only then is `removal` evaluated. */
#define DXGI_CHECK(code, removal, action)                                                          \
    __extension__({                                                                                \
        const HRESULT checked_code = (code);                                                       \
        SUCCEEDED(checked_code) ? VW_OK : dxgi_failure(dxgi_error(checked_code, removal, action)); \
    })

/* Tells static analysis that dxgi_error() never gives VW_OK. */
static inline vw_result dxgi_failure(vw_result result)
{
    return result == VW_OK ? VW_ERROR_UNSUPPORTED : result;
}

/* Passes on a message of a debug layer. Both number their severities alike. */
void dxgi_log_validation(const os_logger *log, int severity, const char *text);

DXGI_FORMAT dxgi_format(gpu_format format);

/* Of a shader's view of that plane. */
DXGI_FORMAT dxgi_view_format(gpu_format format, int plane);

/* Of a shader's view of the buffer in that slot, whose elements have `element_bytes`. */
DXGI_FORMAT dxgi_buffer_format(int slot, UINT *element_bytes);

static inline bool dxgi_is_planar(gpu_format format)
{
    return format == GPU_FORMAT_NV12 || format == GPU_FORMAT_P010;
}

/* What a texture that someone else made really is. */
typedef struct dxgi_texture_facts {
    uint64_t width, height;
    UINT slices, levels, samples;
    DXGI_FORMAT format;
    bool on_this_device, render_target;
} dxgi_texture_facts;

/* Whether it is what `claim` and `format` say, and fit for its use. */
vw_result dxgi_check_texture(const dxgi_texture_facts *facts, const vw_texture *claim,
                             gpu_format format, bool as_target);

/* The rules that drivers have for an image of this kind, and for a copy. Debug builds only. */
void dxgi_assert_allowed(const gpu_caps *caps, const gpu_image_desc *desc);
void dxgi_assert_copyable(const gpu_image *to, const gpu_image *from);

/* Sets the width, height and format. */
void dxgi_describe_target(const gpu_image *target, vw_hook_info *info);

void dxgi_read_rows(const gpu_image *image, const void *mapped, size_t pitch, void *pixels);

/* The id of WARP, the software adapter. Those of the others are their LUIDs. */
#define DXGI_WARP_ID UINT64_MAX

/* The hardware adapters that `usable` accepts (NULL: all), and then WARP. */
vw_result dxgi_list_adapters(bool (*usable)(IDXGIAdapter1 *adapter, const void *user),
                             const void *user, vw_adapter adapters[GPU_MAX_ADAPTERS],
                             int32_t *count);

/* The caller releases `adapter`. */
vw_result dxgi_open_adapter(uint64_t id, IDXGIAdapter1 **adapter);

vw_adapter dxgi_describe_adapter(IDXGIAdapter *adapter);
vw_adapter dxgi_describe_warp(void);
uint64_t dxgi_luid_number(LUID luid);

/* A new one, which knows the adapters of this moment. */
vw_result dxgi_create_factory(IDXGIFactory2 **factory);

enum { DXGI_CHAIN_BUFFERS = 3 };

/* The device that a swap chain belongs to. */
typedef struct dxgi_presenter {
    IUnknown *source; /* the Direct3D 11 device, or the Direct3D 12 queue */
    gpu_device *device;
    HRESULT (*removal)(gpu_device *device);
} dxgi_presenter;

/* A flip-model swap chain of RGBA8 buffers. */
typedef struct dxgi_chain {
    dxgi_presenter presenter;
    os_window *window;
    HWND child;
    IDXGISwapChain1 *handle;
    HANDLE room;  /* counts the frames that may be presented; NULL where the system lacks it */
    int timeouts; /* in a row, of waits for room */
    UINT flags;
    bool tearing, acquired;
    int32_t width, height;
} dxgi_chain;

vw_result dxgi_chain_create(IDXGIFactory2 *factory, const dxgi_presenter *presenter,
                            os_window *window, bool tearing, dxgi_chain *chain);
void dxgi_chain_destroy(dxgi_chain *chain);

gpu_image dxgi_chain_shape(const dxgi_chain *chain);
vw_result dxgi_chain_get_buffer(dxgi_chain *chain, UINT index, const IID *type, void **buffer);

/* Releases our last reference to the chain's buffers, and asserts that it was the last of all. */
void dxgi_release_back_buffer(void *buffer);

/* No reference to a back buffer may be left. */
vw_result dxgi_chain_resize(dxgi_chain *chain, int32_t width, int32_t height);

/* Comes before each frame, so that presenting does not block. Repeating it is harmless. */
vw_result dxgi_chain_wait(dxgi_chain *chain);

vw_result dxgi_chain_present(dxgi_chain *chain, gpu_refresh *latest);

#endif
