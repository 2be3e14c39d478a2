#include "gpu/dxgi/common.h"

enum {
    /* Two, so that the CPU prepares a frame while the GPU draws the one before. */
    FRAMES_QUEUED = 2,
    LONGEST_WAIT_MS = 100,
    MOST_TIMEOUTS = 10,
};

/* While the device lives, whatever is wrong is mended by a new swap chain. */
static vw_result check(const dxgi_chain *chain, HRESULT code, const char *action)
{
    const dxgi_presenter *presenter = &chain->presenter;
    const vw_result result = DXGI_CHECK(code, presenter->removal(presenter->device), action);
    if (result == VW_OK || result == VW_ERROR_DEVICE_LOST || result == VW_ERROR_MEMORY)
        return result;
    return VW_ERROR_SURFACE_LOST;
}

static HWND child_of(os_window *window)
{
    return (HWND)(uintptr_t)os_window_presentable(window).handle;
}

static bool can_tear(IDXGIFactory2 *factory)
{
    BOOL allowed = FALSE;
    IDXGIFactory5 *newer = NULL;
    if (SUCCEEDED(QUERY(factory, IDXGIFactory5, &newer)))
        IDXGIFactory5_CheckFeatureSupport(newer, DXGI_FEATURE_PRESENT_ALLOW_TEARING, &allowed,
                                          sizeof allowed);
    RELEASE(newer);
    return allowed;
}

static void limit_latency(dxgi_chain *chain)
{
    IDXGISwapChain2 *newer = NULL;
    if (FAILED(QUERY(chain->handle, IDXGISwapChain2, &newer)))
        return;
    IDXGISwapChain2_SetMaximumFrameLatency(newer, FRAMES_QUEUED);
    chain->room = IDXGISwapChain2_GetFrameLatencyWaitableObject(newer);
    RELEASE(newer);
}

static HRESULT create_handle(IDXGIFactory2 *factory, dxgi_chain *chain)
{
    const DXGI_SWAP_CHAIN_DESC1 desc = {
        .Width = (UINT)chain->width,
        .Height = (UINT)chain->height,
        .Format = dxgi_format(GPU_FORMAT_RGBA8),
        .SampleDesc.Count = 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = DXGI_CHAIN_BUFFERS,
        /* While the window grows, the last picture covers it until the next one comes. */
        .Scaling = DXGI_SCALING_STRETCH,
        .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
        .AlphaMode = DXGI_ALPHA_MODE_IGNORE,
        .Flags = chain->flags,
    };
    return IDXGIFactory2_CreateSwapChainForHwnd(factory, chain->presenter.source, chain->child,
                                                &desc, NULL, NULL, &chain->handle);
}

vw_result dxgi_chain_create(IDXGIFactory2 *factory, const dxgi_presenter *presenter,
                            os_window *window, bool tearing, dxgi_chain *chain)
{
    const os_window_state state = os_window_get_state(window);
    *chain = (dxgi_chain){.presenter = *presenter,
                          .window = window,
                          .child = child_of(window),
                          .flags = DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT,
                          .tearing = tearing,
                          .width = CLAMP(state.width, 1, presenter->device->caps.max_image_size),
                          .height = CLAMP(state.height, 1, presenter->device->caps.max_image_size)};
    if (!chain->child)
        return os_fail(VW_ERROR_SURFACE_LOST, "the window was destroyed");
    if (tearing && can_tear(factory))
        chain->flags |= DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING;
    const HRESULT code = create_handle(factory, chain);
    /* A window takes one chain at a time, and a hook may have kept a buffer of the last one. */
    if (code == E_ACCESSDENIED)
        os_window_renew(window);
    TRY(check(chain, code, "create a swap chain"));
    /* The window is the host's: Alt+Enter must not take it to exclusive full screen. */
    IDXGIFactory2_MakeWindowAssociation(factory, chain->child,
                                        DXGI_MWA_NO_WINDOW_CHANGES | DXGI_MWA_NO_ALT_ENTER);
    limit_latency(chain);
    return VW_OK;
}

void dxgi_chain_destroy(dxgi_chain *chain)
{
    if (chain->room)
        CloseHandle(chain->room);
    RELEASE(chain->handle);
}

gpu_image dxgi_chain_shape(const dxgi_chain *chain)
{
    return (gpu_image){chain->width, chain->height, GPU_FORMAT_RGBA8, .copy_target = true};
}

vw_result dxgi_chain_get_buffer(dxgi_chain *chain, UINT index, const IID *type, void **buffer)
{
    return check(chain, IDXGISwapChain1_GetBuffer(chain->handle, index, type, buffer),
                 "get a back buffer");
}

void dxgi_release_back_buffer(void *buffer)
{
    const ULONG references = dxgi_release(buffer);
    (void)references;
    assert(references == 0 && "a live back buffer keeps its chain from being resized or replaced");
}

vw_result dxgi_chain_resize(dxgi_chain *chain, int32_t width, int32_t height)
{
    assert(width > 0 && height > 0 && "DXGI would take zero to mean the window's size");
    /* Neither of the flags may change after creation. */
    TRY(check(chain,
              IDXGISwapChain1_ResizeBuffers(chain->handle, DXGI_CHAIN_BUFFERS, (UINT)width,
                                            (UINT)height, DXGI_FORMAT_UNKNOWN, chain->flags),
              "resize the swap chain"));
    chain->width = width;
    chain->height = height;
    return VW_OK;
}

/* Should the system ever fail to count a frame as shown, only presenting gets the count going
 * again. */
static bool has_room(dxgi_chain *chain)
{
    if (chain->room && WaitForSingleObject(chain->room, LONGEST_WAIT_MS) == WAIT_TIMEOUT &&
        ++chain->timeouts < MOST_TIMEOUTS)
        return false;
    chain->timeouts = 0;
    return true;
}

vw_result dxgi_chain_wait(dxgi_chain *chain)
{
    if (child_of(chain->window) != chain->child)
        return os_fail(VW_ERROR_SURFACE_LOST, "the swap chain's window was destroyed");
    if (!chain->acquired && !has_room(chain)) {
        TRY(check(chain, chain->presenter.removal(chain->presenter.device),
                  "wait for the display"));
        return os_fail(VW_ERROR_TIMEOUT, "the display takes no frames");
    }
    chain->acquired = true;
    return VW_OK;
}

static gpu_refresh latest_refresh(const dxgi_chain *chain)
{
    DXGI_FRAME_STATISTICS statistics = {0};
    if (IDXGISwapChain1_GetFrameStatistics(chain->handle, &statistics) != S_OK ||
        statistics.SyncQPCTime.QuadPart <= 0)
        return (gpu_refresh){0};
    return (gpu_refresh){os_time_from_counter(statistics.SyncQPCTime.QuadPart),
                         statistics.SyncRefreshCount};
}

vw_result dxgi_chain_present(dxgi_chain *chain, gpu_refresh *latest)
{
    assert(chain->acquired && "each present follows a wait, the first one too");
    chain->acquired = false;
    const UINT flags =
        chain->flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING ? DXGI_PRESENT_ALLOW_TEARING : 0;
    TRY(check(chain, IDXGISwapChain1_Present(chain->handle, chain->tearing ? 0 : 1, flags),
              "present"));
    *latest = latest_refresh(chain);
    return VW_OK;
}
