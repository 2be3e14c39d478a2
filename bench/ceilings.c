/* What no renderer can beat: a workload's bytes copied, and nothing drawn. */
#include "bench.h"
#include "gpu/gpu.h"
#include "os/workers.h"

#include <string.h>

/* One copy a round, between buffers as large as every device can make. */
enum { BUS_BYTES = 128 << 20 };

typedef struct bus {
    gpu_device *device;
    /* Two copies from one source at once would share what they read. */
    gpu_buffer *from[GPU_IN_FLIGHT], *to[GPU_IN_FLIGHT];
    size_t bytes;
    uint64_t submitted;
} bus;

static bus the_bus;

static void bus_wait(const bus *self, uint64_t submission)
{
    uint64_t finished = 0;
    must(self->device->api->wait(self->device, submission, &finished));
}

static void bus_round(void *user)
{
    bus *self = user;
    const gpu_backend *api = self->device->api;
    self->submitted++;
    bus_wait(self, self->submitted > GPU_IN_FLIGHT ? self->submitted - GPU_IN_FLIGHT : 0);
    must(api->begin(self->device));
    const size_t slot = (size_t)(self->submitted % GPU_IN_FLIGHT);
    api->upload(self->device, self->to[slot], 0, self->from[slot], 0, self->bytes);
    must(api->submit(self->device));
}

static void bus_finish(void *user)
{
    const bus *self = user;
    bus_wait(self, self->submitted);
}

static void bus_open(bus *self)
{
    const gpu_backend *api = gpu_backend_get(bench.wall.backend);
    self->bytes = os_align_up(BUS_BYTES / (size_t)(bench.shrink * bench.shrink), 256);
    must(api->device_create(&(gpu_device_desc){.adapter = bench.wall.adapter}, &self->device));
    for (int i = 0; i < GPU_IN_FLIGHT; i++) {
        void *memory = NULL;
        must(
            api->buffer_create(self->device, GPU_BUFFER_UPLOAD, self->bytes, NULL, &self->from[i]));
        must(api->buffer_map(self->device, self->from[i], &memory));
        memset(memory, 0x5A, self->bytes);
        api->buffer_unmap(self->device, self->from[i]);
        must(api->buffer_create(self->device, GPU_BUFFER_DEVICE, self->bytes, NULL, &self->to[i]));
    }
}

void bus_close(void)
{
    gpu_device *device = the_bus.device;
    if (!device)
        return;
    for (int i = 0; i < GPU_IN_FLIGHT; i++) {
        device->api->buffer_destroy(device, the_bus.from[i]);
        device->api->buffer_destroy(device, the_bus.to[i]);
    }
    device->api->device_destroy(device);
    the_bus = (bus){0};
}

/* Timed anew for each figure, as a shared machine's bus drifts by a tenth within seconds. */
figure time_bus(const workload *work)
{
    if (!the_bus.device)
        bus_open(&the_bus);
    const figure copies = measure((timed_work){bus_round, bus_finish, &the_bus, 1});
    return (figure){.rate = copies.rate * (double)the_bus.bytes / workload_frame_bytes(work)};
}

typedef struct copier {
    const workload *work;
    os_workers threads;
    uint8_t *from, *to;
    size_t bytes, rounds;
} copier;

/* Into a ring of frames, as a stream has. */
static void copy_share(void *user, size_t share, int worker)
{
    (void)worker;
    const copier *self = user;
    for (size_t i = share; i < (size_t)self->work->streams; i += (size_t)self->work->threads)
        memcpy(self->to + (i * GPU_IN_FLIGHT + self->rounds % GPU_IN_FLIGHT) * self->bytes,
               self->from + i * self->bytes, self->bytes);
}

static void copy_round(void *user)
{
    copier *self = user;
    must(os_workers_run(&self->threads, (size_t)self->work->threads, copy_share, self));
    self->rounds++;
}

figure time_memcpy(const workload *work)
{
    copier self = {.work = work, .bytes = frame_bytes(&work->kinds[0])};
    const size_t all = os_align_up(self.bytes * (size_t)work->streams, OS_PAGE_BYTES);
    self.from = os_alloc_pages(all * (1 + GPU_IN_FLIGHT));
    if (!self.from)
        die("%s", vw_last_error());
    self.to = self.from + all;
    memset(self.from, 0x5A, all);
    const figure timed = measure((timed_work){copy_round, NULL, &self, work->streams});
    os_workers_stop(&self.threads);
    os_free_pages(self.from, all * (1 + GPU_IN_FLIGHT));
    return timed;
}
