/* The wall's own device: which it is, what it makes, and how it is lost. */
#include "windows/support/d3d12_singleton.h"
#include "windows/support/host.h"
#include "windows/support/scene.h"

static vw_device device_of(vw_wall *wall)
{
    vw_device device;
    assert_ok(vw_wall_get_device(wall, &device));
    return device;
}

static void auto_is_direct3d_11(void **state)
{
    (void)state;
    host_need(VW_BACKEND_D3D11);
    vw_wall_desc desc = test_wall_desc(16, 16);
    desc.backend = VW_BACKEND_AUTO;
    vw_wall *wall = test_wall_from(&desc);
    assert_int_equal(test_wall_stats(wall).backend, VW_BACKEND_D3D11);
    ID3D11Device *device = device_of(wall).device;
    ID3D10Multithread *lock = NULL;
    assert_com(QUERY(device, ID3D10Multithread, &lock));
    CHECK(ID3D10Multithread_GetMultithreadProtected(lock));
    RELEASE(lock);
    vw_wall_destroy(wall);
}

static void draws_at_feature_level_10(void **state)
{
    (void)state;
    host_need(VW_BACKEND_D3D11);
    vw_wall_desc desc = test_wall_desc(16, 16);
    desc.restrictions |= VW_RESTRICT_FEATURE_LEVEL_10;
    vw_wall *wall = test_wall_from(&desc);
    ID3D11Device *device = device_of(wall).device;
    assert_int_equal(ID3D11Device_GetFeatureLevel(device), D3D_FEATURE_LEVEL_10_0);
    vw_stream *stream = scene_fill(wall, green);
    scene_expect(wall, green);
    assert_fails(vw_wall_resize(wall, 8193, 16), VW_ERROR_LIMIT, "8192");
    scene_expect(wall, green);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void warp_comes_last_and_draws(void **state)
{
    (void)state;
    host_need_direct3d();
    vw_adapter adapters[GPU_MAX_ADAPTERS];
    int32_t count = 0;
    assert_ok(vw_list_adapters(test_backend(), adapters, GPU_MAX_ADAPTERS, &count));
    CHECK(count > 0);
    if (adapters[count - 1].id != DXGI_WARP_ID && is_wine() && test_backend() == VW_BACKEND_D3D12)
        test_skip("Wine's Direct3D 12 has no WARP");
    CHECK(adapters[count - 1].id == DXGI_WARP_ID);
    vw_wall_desc desc = test_wall_desc(16, 16);
    desc.adapter = DXGI_WARP_ID;
    vw_wall *wall = test_wall_from(&desc);
    assert_int_equal(test_wall_stats(wall).adapter.kind, VW_ADAPTER_SOFTWARE);
    vw_stream *stream = scene_fill(wall, green);
    scene_expect(wall, green);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void walls_on_one_device_recover_together(void **state)
{
    (void)state;
    host_need(VW_BACKEND_D3D12);
    const vw_color colors[] = {red, green, blue};
    vw_wall *walls[COUNT_OF(colors)];
    vw_stream *streams[COUNT_OF(colors)];
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        walls[i] = test_wall(16, 16);
        streams[i] = scene_fill(walls[i], colors[i]);
        scene_expect(walls[i], colors[i]);
    }
    d3d12_singleton_retire();
    assert_ok(vw_wall_simulate_loss(walls[0]));
    for (size_t step = 0; step < 90; step++)
        scene_step(walls[step % COUNT_OF(walls)]);
    CHECK(!d3d12_singleton_is_retired());
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        assert_int_equal(test_wall_stats(walls[i]).recoveries, 1);
        scene_expect(walls[i], colors[i]);
        vw_stream_destroy(streams[i]);
        vw_wall_destroy(walls[i]);
    }
}

/* Methods that stand in for the device's own. */
static struct {
    ID3D11DeviceVtbl d3d11;
    ID3D12DeviceVtbl d3d12;
} real;
static int resources_made;
static bool removed;

static HRESULT WINAPI count_buffer(ID3D11Device *device, const D3D11_BUFFER_DESC *desc,
                                   const D3D11_SUBRESOURCE_DATA *data, ID3D11Buffer **buffer)
{
    resources_made++;
    return removed ? E_OUTOFMEMORY : real.d3d11.CreateBuffer(device, desc, data, buffer);
}

static HRESULT WINAPI count_texture(ID3D11Device *device, const D3D11_TEXTURE2D_DESC *desc,
                                    const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **texture)
{
    resources_made++;
    return removed ? E_OUTOFMEMORY : real.d3d11.CreateTexture2D(device, desc, data, texture);
}

static HRESULT WINAPI count_resource(ID3D12Device *device, const D3D12_HEAP_PROPERTIES *heap,
                                     D3D12_HEAP_FLAGS flags, const D3D12_RESOURCE_DESC *desc,
                                     D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE *clear,
                                     REFIID type, void **resource)
{
    resources_made++;
    return removed ? E_OUTOFMEMORY
                   : real.d3d12.CreateCommittedResource(device, heap, flags, desc, state, clear,
                                                        type, resource);
}

static HRESULT WINAPI tell_removal(void *device)
{
    (void)device;
    return removed ? DXGI_ERROR_DEVICE_HUNG : S_OK;
}

/* The tables outlive the devices, so this is done once and left. */
static void watch_device(vw_wall *wall)
{
    ID3D11Device *d3d11 = device_of(wall).device;
    ID3D12Device *d3d12 = device_of(wall).device;
    if (test_backend() == VW_BACKEND_D3D11 && d3d11->lpVtbl->CreateBuffer != count_buffer) {
        real.d3d11.CreateBuffer = PATCH_METHOD(d3d11, CreateBuffer, count_buffer);
        real.d3d11.CreateTexture2D = PATCH_METHOD(d3d11, CreateTexture2D, count_texture);
        (void)PATCH_METHOD(d3d11, GetDeviceRemovedReason, tell_removal);
    }
    if (test_backend() == VW_BACKEND_D3D12 &&
        d3d12->lpVtbl->CreateCommittedResource != count_resource) {
        real.d3d12.CreateCommittedResource =
            PATCH_METHOD(d3d12, CreateCommittedResource, count_resource);
        (void)PATCH_METHOD(d3d12, GetDeviceRemovedReason, tell_removal);
    }
}

static void makes_no_resource_for_a_frame(void **state)
{
    (void)state;
    host_need_direct3d();
    vw_wall *wall = test_wall(64, 36);
    watch_device(wall);
    vw_stream *stream = test_stream(wall);
    for (int frame = 0; frame < 80; frame++) {
        if (frame == 30) {
            CHECK(resources_made > 0);
            resources_made = 0;
        }
        test_push_color(stream, 160, 90, frame % 2 ? red : blue, VW_NO_TIME);
        assert_ok(scene_step(wall));
        assert_ok(vw_wall_finish(wall));
    }
    assert_int_equal(resources_made, 0);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

static void any_code_is_a_loss_once_the_device_is_removed(void **state)
{
    (void)state;
    host_need_direct3d();
    vw_wall *wall = test_wall(64, 36);
    watch_device(wall);
    vw_stream *stream = scene_fill(wall, red);
    scene_expect(wall, red);
    removed = true;
    vw_image image;
    const vw_result result = vw_wall_snapshot(wall, &image);
    scene_step(wall);
    removed = false;
    assert_int_equal(result, VW_ERROR_DEVICE_LOST);
    scene_recover(wall, 1);
    scene_expect(wall, red);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);

    assert_fails(dxgi_error(E_OUTOFMEMORY, S_OK, "x"), VW_ERROR_MEMORY, "out of memory");
    assert_fails(dxgi_error(E_OUTOFMEMORY, DXGI_ERROR_DEVICE_HUNG, "x"), VW_ERROR_DEVICE_LOST,
                 "hung");
    assert_fails(dxgi_error((HRESULT)0x88760870L, S_OK, "x"), VW_ERROR_DEVICE_LOST, "removed");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(auto_is_direct3d_11),           TEST(draws_at_feature_level_10),
        TEST(warp_comes_last_and_draws),     TEST(walls_on_one_device_recover_together),
        TEST(makes_no_resource_for_a_frame), TEST(any_code_is_a_loss_once_the_device_is_removed),
    };
    return RUN_TESTS(tests, argc, argv);
}
