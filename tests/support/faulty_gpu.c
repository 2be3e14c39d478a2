#include "support/faulty_gpu.h"

#include "gpu/gpu.h"
#include "os/thread.h"

#include <stdio.h>
#include <string.h>

enum { MAX_DEVICES = 16, GPU_ID = 1 };

typedef struct tracked_device {
    gpu_device *device;
    uint64_t submitted;
    bool dead;
} tracked_device;

struct gpu_surface {
    gpu_image *back_buffer;
};

struct os_window {
    void (*changed)(void *user);
    void *user;
};

static os_mutex lock;
static const gpu_backend *real;
static gpu_backend wrapper;
static tracked_device devices[MAX_DEVICES];
static int live_objects;
static os_window *open_window;
static vw_image screen;
static struct {
    int countdown, attempts, presents;
    vw_result error;
    bool fired, no_gpu, no_software, one_device;
    size_t buffer_limit;
    os_window_state window;
} state;

#define LOCKED(statement) (os_lock(&lock), (void)(statement), os_unlock(&lock))

/* With the lock held. NULL finds a free entry. */
static tracked_device *track(const gpu_device *device)
{
    tracked_device *entry = devices;
    while (entry->device != device && entry < devices + MAX_DEVICES - 1)
        entry++;
    return entry;
}

static vw_result fault(gpu_device *device, bool fatal)
{
    os_lock(&lock);
    tracked_device *entry = device ? track(device) : NULL;
    const bool fires = state.countdown && !--state.countdown;
    vw_result result = fires ? state.error : VW_OK;
    state.fired |= fires;
    if (entry) {
        entry->dead |= result == VW_ERROR_DEVICE_LOST || (fires && fatal);
        result = entry->dead ? VW_ERROR_DEVICE_LOST : result;
    }
    const uint64_t submitted = entry ? entry->submitted : 0;
    os_unlock(&lock);
    /* A dead device has no work in flight, so the real one must have none either. */
    uint64_t finished = 0;
    if (entry && result == VW_ERROR_DEVICE_LOST)
        (void)real->wait(device, submitted, &finished);
    return result == VW_OK ? VW_OK : os_fail(result, "injected fault");
}

static vw_result count_made(vw_result result)
{
    LOCKED(live_objects += result == VW_OK);
    return result;
}

static void count_destroyed(const void *object)
{
    LOCKED(live_objects -= object != NULL);
}

static vw_result list_adapters(vw_adapter adapters[GPU_MAX_ADAPTERS], int32_t *count)
{
    LOCKED(state.attempts++);
    TRY(fault(NULL, false));
    os_lock(&lock);
    *count = 0;
    if (!state.no_software)
        adapters[(*count)++] = (vw_adapter){GPU_ID + 1, 0, VW_ADAPTER_SOFTWARE, "Software"};
    if (!state.no_gpu)
        adapters[(*count)++] = (vw_adapter){GPU_ID, 0, VW_ADAPTER_DISCRETE, FAULTY_GPU_NAME};
    os_unlock(&lock);
    return VW_OK;
}

/* As with Direct3D 12, whose one device cannot be made again while anyone holds the dead one. */
static bool dead_one_is_held(void)
{
    bool held = false;
    os_lock(&lock);
    for (int i = 0; i < MAX_DEVICES; i++)
        held |= state.one_device && devices[i].device && devices[i].dead;
    os_unlock(&lock);
    return held;
}

static vw_result device_create(const gpu_device_desc *desc, gpu_device **device)
{
    TRY(fault(NULL, false));
    if (dead_one_is_held())
        return os_fail(VW_ERROR_DEVICE_LOST, "the dead device is still held");
    vw_adapter adapters[GPU_MAX_ADAPTERS];
    int32_t count = 0;
    TRY(real->list_adapters(adapters, &count));
    gpu_device_desc on_real = *desc;
    on_real.adapter = adapters[0].id;
    TRY(real->device_create(&on_real, device));

    gpu_caps *caps = &(*device)->caps;
    const bool gpu = desc->adapter == GPU_ID;
    caps->adapter =
        (vw_adapter){.id = desc->adapter, .kind = gpu ? VW_ADAPTER_DISCRETE : VW_ADAPTER_SOFTWARE};
    (void)snprintf(caps->adapter.name, sizeof caps->adapter.name, "%s",
                   gpu ? FAULTY_GPU_NAME : "Software");
    (*device)->api = &wrapper;
    os_lock(&lock);
    if (state.one_device) {
        caps->one_per_process = true;
        caps->native.device = &wrapper;
    }
    *track(NULL) = (tracked_device){.device = *device};
    os_unlock(&lock);
    return count_made(VW_OK);
}

static void device_destroy(gpu_device *device)
{
    LOCKED(track(device)->device = NULL);
    count_destroyed(device);
    real->device_destroy(device);
}

static vw_result buffer_create(gpu_device *device, gpu_buffer_kind kind, size_t bytes, void *memory,
                               gpu_buffer **buffer)
{
    TRY(fault(device, false));
    size_t limit = 0;
    LOCKED(limit = state.buffer_limit);
    if (kind == GPU_BUFFER_DEVICE && limit && bytes > limit)
        return os_fail(VW_ERROR_MEMORY, "out of device memory");
    return count_made(real->buffer_create(device, kind, bytes, memory, buffer));
}

static void buffer_destroy(gpu_device *device, gpu_buffer *buffer)
{
    count_destroyed(buffer);
    real->buffer_destroy(device, buffer);
}

static vw_result buffer_map(gpu_device *device, gpu_buffer *buffer, void **memory)
{
    TRY(fault(device, false));
    return real->buffer_map(device, buffer, memory);
}

static vw_result image_create(gpu_device *device, const gpu_image_desc *desc, gpu_image **image)
{
    TRY(fault(device, false));
    return count_made(real->image_create(device, desc, image));
}

static void image_destroy(gpu_device *device, gpu_image *image)
{
    count_destroyed(image);
    real->image_destroy(device, image);
}

static vw_result image_read(gpu_device *device, gpu_image *image, void *pixels)
{
    TRY(fault(device, false));
    return real->image_read(device, image, pixels);
}

static vw_result pipeline_create(gpu_device *device, const gpu_pipeline_desc *desc,
                                 gpu_pipeline **pipeline)
{
    TRY(fault(device, false));
    return count_made(real->pipeline_create(device, desc, pipeline));
}

static void pipeline_destroy(gpu_device *device, gpu_pipeline *pipeline)
{
    count_destroyed(pipeline);
    real->pipeline_destroy(device, pipeline);
}

static vw_result begin(gpu_device *device)
{
    TRY(fault(device, true));
    return real->begin(device);
}

static vw_result submit(gpu_device *device)
{
    TRY(real->submit(device));
    LOCKED(track(device)->submitted++);
    return fault(device, true);
}

static vw_result wait_for(gpu_device *device, uint64_t number, uint64_t *finished)
{
    TRY(fault(device, true));
    return real->wait(device, number, finished);
}

static vw_result surface_create(gpu_device *device, os_window *window, bool tearing,
                                gpu_surface **surface)
{
    (void)window;
    (void)tearing;
    TRY(fault(device, false));
    *surface = os_alloc(sizeof **surface);
    return count_made(*surface ? VW_OK : VW_ERROR_MEMORY);
}

static void surface_destroy(gpu_device *device, gpu_surface *surface)
{
    count_destroyed(surface);
    if (surface)
        real->image_destroy(device, surface->back_buffer);
    os_free(surface);
}

/* Presenting has waited for the GPU, so the old back buffer is idle. */
static vw_result surface_acquire(gpu_device *device, gpu_surface *surface, int32_t width,
                                 int32_t height, gpu_image **image)
{
    TRY(fault(device, false));
    real->image_destroy(device, surface->back_buffer);
    surface->back_buffer = NULL;
    TRY(real->image_create(device, &(gpu_image_desc){.width = width, .height = height},
                           &surface->back_buffer));
    *image = surface->back_buffer;
    return VW_OK;
}

static vw_result surface_present(gpu_device *device, gpu_surface *surface, gpu_refresh *latest)
{
    (void)latest;
    TRY(fault(device, false));
    gpu_image *from = surface->back_buffer;
    vw_image shown = {os_alloc((size_t)from->width * (size_t)from->height * 4),
                      from->width,
                      from->height,
                      from->width * 4,
                      VW_PIXELS_RGBA,
                      false};
    const vw_result result =
        shown.data ? real->image_read(device, from, shown.data) : VW_ERROR_MEMORY;
    os_lock(&lock);
    vw_image_free(&screen);
    screen = shown;
    state.presents++;
    os_unlock(&lock);
    return result;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
const gpu_backend *__real_gpu_backend_get(vw_backend id);
const gpu_backend *__wrap_gpu_backend_get(vw_backend id);
vw_result __wrap_os_window_open(vw_window host, void (*changed)(void *user), void *user,
                                os_window **window);
void __wrap_os_window_close(os_window *window);
os_window_state __wrap_os_window_get_state(os_window *window);

const gpu_backend *__wrap_gpu_backend_get(vw_backend id)
{
    os_lock(&lock);
    if (!real) {
        real = __real_gpu_backend_get(id);
        wrapper = *real;
        wrapper.list_adapters = list_adapters;
        wrapper.device_create = device_create;
        wrapper.device_destroy = device_destroy;
        wrapper.buffer_create = buffer_create;
        wrapper.buffer_destroy = buffer_destroy;
        wrapper.buffer_map = buffer_map;
        wrapper.image_create = image_create;
        wrapper.image_destroy = image_destroy;
        wrapper.image_read = image_read;
        wrapper.pipeline_create = pipeline_create;
        wrapper.pipeline_destroy = pipeline_destroy;
        wrapper.begin = begin;
        wrapper.submit = submit;
        wrapper.wait = wait_for;
        wrapper.surface_create = surface_create;
        wrapper.surface_destroy = surface_destroy;
        wrapper.surface_acquire = surface_acquire;
        wrapper.surface_present = surface_present;
    }
    os_unlock(&lock);
    return &wrapper;
}

vw_result __wrap_os_window_open(vw_window host, void (*changed)(void *user), void *user,
                                os_window **window)
{
    (void)host;
    *window = os_alloc(sizeof **window);
    if (!*window)
        return VW_ERROR_MEMORY;
    **window = (os_window){changed, user};
    LOCKED(open_window = *window);
    return VW_OK;
}

void __wrap_os_window_close(os_window *window)
{
    LOCKED(open_window = open_window == window ? NULL : open_window);
    os_free(window);
}

os_window_state __wrap_os_window_get_state(os_window *window)
{
    (void)window;
    return faulty_window_state();
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

void faulty_reset(void)
{
    os_lock(&lock);
    memset(&state, 0, sizeof state);
    state.window =
        (os_window_state){.width = 64, .height = 36, .scale = 1, .refresh_period = VW_SECOND / 60};
    vw_image_free(&screen);
    os_unlock(&lock);
}

void faulty_fail_call(int nth, vw_result error)
{
    LOCKED((state.countdown = nth, state.error = error, state.fired = false));
}

bool faulty_disarm(void)
{
    bool fired = false;
    LOCKED((state.countdown = 0, fired = state.fired));
    return fired;
}

void faulty_kill_devices(void)
{
    for (int i = 0; i < MAX_DEVICES; i++)
        LOCKED(devices[i].dead = true);
}

void faulty_set_adapters(bool gpu_present, bool software_present)
{
    LOCKED((state.no_gpu = !gpu_present, state.no_software = !software_present));
}

void faulty_share_one_device(void)
{
    LOCKED(state.one_device = true);
}

void faulty_limit_buffers(size_t bytes)
{
    LOCKED(state.buffer_limit = bytes);
}

static int read_count(const int *count)
{
    int value = 0;
    LOCKED(value = *count);
    return value;
}

int faulty_live_objects(void)
{
    return read_count(&live_objects);
}

int faulty_live_devices(void)
{
    int count = 0;
    for (int i = 0; i < MAX_DEVICES; i++)
        LOCKED(count += devices[i].device != NULL);
    return count;
}

int faulty_attempts(void)
{
    return read_count(&state.attempts);
}

int faulty_presents(void)
{
    return read_count(&state.presents);
}

vw_window faulty_window(void)
{
    return vw_window_x11(NULL, 1);
}

os_window_state faulty_window_state(void)
{
    os_window_state window;
    LOCKED(window = state.window);
    return window;
}

void faulty_set_window_state(os_window_state window)
{
    os_lock(&lock);
    state.window = window;
    if (open_window)
        open_window->changed(open_window->user);
    os_unlock(&lock);
}

vw_image faulty_screen(void)
{
    os_lock(&lock);
    vw_image copy = screen;
    const size_t bytes = (size_t)screen.pitch * (size_t)screen.height;
    copy.data = os_alloc(bytes);
    if (copy.data && bytes)
        memcpy(copy.data, screen.data, bytes);
    os_unlock(&lock);
    return copy;
}
