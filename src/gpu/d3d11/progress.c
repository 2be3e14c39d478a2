/* Numbers submissions, and sleeps until they have finished. */
#include "gpu/d3d11/private.h"
#include "os/thread.h"

/* A fence's event is not certain to be set when the device dies. */
enum { LOSS_CHECK_MS = 250 };

/* Queries cannot be waited for. The naps start short and grow with the wait. */
static const vw_time shortest_nap = VW_MILLISECOND / 8, longest_nap = 2 * VW_MILLISECOND;

/* Fences need Windows 10 1703, and a driver of its time. */
static bool create_fence(d3d11_device *device)
{
    d3d11_progress *progress = &device->progress;
    ID3D11Device5 *newer = NULL;
    if (SUCCEEDED(QUERY(device->context, ID3D11DeviceContext4, &progress->context)) &&
        SUCCEEDED(QUERY(device->handle, ID3D11Device5, &newer)) &&
        SUCCEEDED(ID3D11Device5_CreateFence(newer, 0, D3D11_FENCE_FLAG_NONE, &IID_ID3D11Fence,
                                            (void **)&progress->fence)))
        progress->event = CreateEventW(NULL, FALSE, FALSE, NULL);
    RELEASE(newer);
    if (!progress->event)
        RELEASE(progress->fence);
    return progress->fence != NULL;
}

vw_result d3d11_progress_create(d3d11_device *device)
{
    if (create_fence(device))
        return VW_OK;
    const D3D11_QUERY_DESC desc = {.Query = D3D11_QUERY_EVENT};
    for (size_t i = 0; i < GPU_IN_FLIGHT; i++)
        TRY(D3D11_CHECK(
            device, ID3D11Device1_CreateQuery(device->handle, &desc, &device->progress.queries[i]),
            "create a query"));
    return VW_OK;
}

void d3d11_progress_destroy(d3d11_progress *progress)
{
    for (size_t i = 0; i < GPU_IN_FLIGHT; i++)
        RELEASE(progress->queries[i]);
    RELEASE(progress->fence);
    RELEASE(progress->context);
    if (progress->event)
        CloseHandle(progress->event);
}

static ID3D11Asynchronous *query_of(const d3d11_progress *progress, uint64_t number)
{
    return (ID3D11Asynchronous *)progress->queries[number % GPU_IN_FLIGHT];
}

HRESULT d3d11_progress_mark(d3d11_device *device)
{
    d3d11_progress *progress = &device->progress;
    const uint64_t number = ++progress->submitted;
    assert(number - progress->finished <= GPU_IN_FLIGHT);
    HRESULT code = S_OK;
    if (progress->fence)
        code = ID3D11DeviceContext4_Signal(progress->context, progress->fence, number);
    else
        ID3D11DeviceContext1_End(device->context, query_of(progress, number));
    ID3D11DeviceContext1_Flush(device->context);
    return code;
}

static HRESULT look_at_queries(d3d11_device *device)
{
    d3d11_progress *progress = &device->progress;
    HRESULT code = S_OK;
    while (progress->finished < progress->submitted &&
           (code = ID3D11DeviceContext1_GetData(
                device->context, query_of(progress, progress->finished + 1), NULL, 0, 0)) == S_OK)
        progress->finished++;
    return code;
}

static HRESULT look_at_fence(d3d11_progress *progress)
{
    const uint64_t value = ID3D11Fence_GetCompletedValue(progress->fence);
    if (value == UINT64_MAX)
        return DXGI_ERROR_DEVICE_REMOVED;
    progress->finished = value;
    return S_OK;
}

static HRESULT look(d3d11_device *device)
{
    const HRESULT code =
        device->progress.fence ? look_at_fence(&device->progress) : look_at_queries(device);
    return FAILED(code) ? code : d3d11_removal(&device->base);
}

static HRESULT sleep_towards(d3d11_progress *progress, uint64_t number, vw_time nap)
{
    if (!progress->fence) {
        os_sleep_until(os_deadline(nap));
        return S_OK;
    }
    const HRESULT code = ID3D11Fence_SetEventOnCompletion(progress->fence, number, progress->event);
    if (SUCCEEDED(code))
        WaitForSingleObject(progress->event, LOSS_CHECK_MS);
    return code;
}

vw_result d3d11_wait(gpu_device *base, uint64_t number, uint64_t *finished)
{
    d3d11_device *device = d3d11_device_of(base);
    d3d11_progress *progress = &device->progress;
    assert(number <= progress->submitted);
    HRESULT code = look(device);
    for (vw_time nap = shortest_nap; SUCCEEDED(code) && progress->finished < number;
         nap = MIN(nap + nap / 4, longest_nap)) {
        code = sleep_towards(progress, number, nap);
        if (SUCCEEDED(code))
            code = look(device);
    }
    *finished = progress->finished;
    return D3D11_CHECK(device, code, "wait for the GPU");
}
