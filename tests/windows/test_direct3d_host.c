/* A host's own device, its textures as targets, and its textures as frames. */
#include "windows/support/host.h"
#include "windows/support/scene.h"

#include <string.h>

static void expect_texture(const vw_device *host, const vw_texture *texture, vw_color color)
{
    vw_image image = host_read(host, texture);
    assert_rect_color(&image, ((vw_rect){0, 0, image.width, image.height}), color, 1);
    host_free_image(&image);
}

static void draws_into_the_hosts_textures(void **state)
{
    (void)state;
    vw_device host = host_create(), seen;
    const vw_wall_desc desc = host_wall_desc(&host, 0, 0);
    vw_wall *wall = test_wall_from(&desc);
    assert_ok(vw_wall_get_device(wall, &seen));
    CHECK(seen.device == host.device && seen.queue == host.queue);
    vw_stream *stream = scene_fill(wall, red);
    const vw_texture textures[] = {host_texture(&host, 65, 37, VW_PIXELS_RGBA, blue),
                                   host_texture(&host, 65, 37, VW_PIXELS_BGRA, blue),
                                   host_texture(&host, 31, 50, VW_PIXELS_RGBA, blue)};
    for (size_t i = 0; i < 2 * COUNT_OF(textures); i++) {
        const vw_color color = i < COUNT_OF(textures) ? red : green;
        test_push_color(stream, 16, 16, color, VW_NO_TIME);
        assert_ok(vw_wall_set_texture(wall, &textures[i % COUNT_OF(textures)]));
        assert_ok(scene_step(wall));
        expect_texture(&host, &textures[i % COUNT_OF(textures)], color);
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        assert_int_equal(host_release(&textures[i]), 0);
    host_destroy(&host);
}

static void a_ten_bit_texture_gets_all_ten_bits(void **state)
{
    (void)state;
    enum { SIDE = 32, LEVELS = SIDE * SIDE };
    uint16_t planes[3][LEVELS];
    for (int i = 0; i < LEVELS; i++) {
        planes[0][i] = (uint16_t)i;
        planes[1][i] = planes[2][i] = LEVELS / 2;
    }
    vw_device host = host_create();
    const vw_texture texture = host_texture(&host, SIDE, SIDE, VW_PIXELS_RGB10A2, blue);
    const vw_wall_desc desc = host_wall_desc(&host, 0, 0);
    vw_wall *wall = test_wall_from(&desc);
    vw_stream *stream = test_stream(wall);
    const vw_frame frame = {.format = VW_FORMAT_I444_10,
                            .width = SIDE,
                            .height = SIDE,
                            .planes = {planes},
                            .range = VW_RANGE_FULL};
    assert_ok(vw_stream_push(stream, &frame));
    assert_ok(vw_wall_set_texture(wall, &texture));
    assert_ok(scene_step(wall));
    vw_image image = host_read(&host, &texture);
    for (int i = 0; i < LEVELS; i++) {
        const test_pixel level = {{i, i, i, 3}};
        CHECK(test_pixel_distance(test_pixel_at(&image, i % SIDE, i / SIDE), level) == 0);
    }
    host_free_image(&image);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    host_release(&texture);
    host_destroy(&host);
}

/* State that would spoil the wall's drawing, were it to leak in. */
static void bind_host_state(const vw_device *host, ID3D11RenderTargetView *view,
                            ID3D11BlendState **blend)
{
    ID3D11DeviceContext *context = host_context(host);
    const D3D11_BLEND_DESC write_nothing = {0};
    const D3D11_VIEWPORT viewport = {1, 2, 3, 4, 0, 1};
    assert_com(ID3D11Device_CreateBlendState((ID3D11Device *)host->device, &write_nothing, blend));
    ID3D11DeviceContext_OMSetBlendState(context, *blend, NULL, 0);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_LINELIST);
}

static void expect_host_state(const vw_device *host, ID3D11RenderTargetView *view,
                              ID3D11BlendState *blend)
{
    ID3D11DeviceContext *context = host_context(host);
    ID3D11RenderTargetView *bound_view = NULL;
    ID3D11BlendState *bound_blend = NULL;
    D3D11_VIEWPORT viewport = {0};
    D3D11_PRIMITIVE_TOPOLOGY topology;
    UINT count = 1, mask = 1;
    float factor[4];
    ID3D11DeviceContext_OMGetRenderTargets(context, 1, &bound_view, NULL);
    ID3D11DeviceContext_OMGetBlendState(context, &bound_blend, factor, &mask);
    ID3D11DeviceContext_RSGetViewports(context, &count, &viewport);
    ID3D11DeviceContext_IAGetPrimitiveTopology(context, &topology);
    CHECK(bound_view == view && bound_blend == blend && mask == 0);
    CHECK(viewport.TopLeftY == 2 && viewport.Width == 3);
    CHECK(topology == D3D11_PRIMITIVE_TOPOLOGY_LINELIST);
    RELEASE(bound_view);
    RELEASE(bound_blend);
}

static void keeps_the_hosts_state(void **state)
{
    (void)state;
    host_need(VW_BACKEND_D3D11);
    vw_device host = host_create();
    const vw_texture texture = host_texture(&host, 40, 30, VW_PIXELS_BGRA, blue);
    ID3D11RenderTargetView *view = NULL;
    ID3D11BlendState *blend = NULL;
    assert_com(ID3D11Device_CreateRenderTargetView(
        (ID3D11Device *)host.device, (ID3D11Resource *)(uintptr_t)texture.handle, NULL, &view));
    bind_host_state(&host, view, &blend);

    const vw_wall_desc desc = host_wall_desc(&host, 0, 0);
    vw_wall *wall = test_wall_from(&desc);
    vw_stream *stream = scene_fill(wall, red);
    assert_ok(vw_wall_set_texture(wall, &texture));
    scene_expect(wall, red);
    expect_host_state(&host, view, blend);
    expect_texture(&host, &texture, red);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    expect_host_state(&host, view, blend);

    ID3D11DeviceContext_ClearState(host_context(&host));
    RELEASE(view);
    RELEASE(blend);
    host_release(&texture);
    host_destroy(&host);
}

static void asks_for_a_new_device_after_a_loss(void **state)
{
    (void)state;
    static scene_events events;
    vw_device host = host_create();
    vw_texture texture = host_texture(&host, 40, 30, VW_PIXELS_RGBA, blue);
    vw_wall_desc desc = host_wall_desc(&host, 0, 0);
    desc.on_event = scene_count_event;
    desc.user = &events;
    vw_wall *wall = test_wall_from(&desc);
    vw_stream *stream = scene_fill(wall, red);
    assert_ok(vw_wall_set_texture(wall, &texture));
    assert_ok(scene_step(wall));

    assert_ok(vw_wall_simulate_loss(wall));
    for (int i = 0; i < 20; i++)
        assert_int_equal(scene_step(wall), VW_ERROR_DEVICE_LOST);
    assert_int_equal(events.counts[VW_EVENT_DEVICE_NEEDED], 1);
    assert_int_equal(host_release(&texture), 0);
    host_destroy(&host);

    host = host_create();
    texture = host_texture(&host, 40, 30, VW_PIXELS_RGBA, blue);
    assert_ok(vw_wall_set_device(wall, &host));
    assert_ok(vw_wall_set_texture(wall, &texture));
    scene_recover(wall, 1);
    expect_texture(&host, &texture, red);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    host_release(&texture);
    host_destroy(&host);
}

static void refuses_wrong_devices_and_textures(void **state)
{
    (void)state;
    vw_device host = host_create();
    const vw_texture texture = host_texture(&host, 40, 30, VW_PIXELS_RGBA, blue);
    vw_wall_desc desc = host_wall_desc(&host, 0, 0);
    vw_wall *wall = test_wall_from(&desc), *other = NULL;
    vw_texture wrong = texture;
    wrong.width = 41;
    assert_fails(vw_wall_set_texture(wall, &wrong), VW_ERROR_ARGUMENT, "40x30");
    wrong = texture;
    wrong.pixels = VW_PIXELS_BGRA;
    assert_fails(vw_wall_set_texture(wall, &wrong), VW_ERROR_ARGUMENT, "B8G8R8A8");
    wrong = texture;
    wrong.handle = (uintptr_t)host.device;
    assert_fails(vw_wall_set_texture(wall, &wrong), VW_ERROR_ARGUMENT, "is not an ID3D1");
    desc.device.device = (void *)(uintptr_t)texture.handle;
    assert_fails(vw_wall_create(&desc, &other), VW_ERROR_ARGUMENT, "is not an ID3D1");
    vw_wall_destroy(wall);
    assert_int_equal(host_release(&texture), 0);
    host_destroy(&host);
}

static void count_release(void *user)
{
    ++*(int *)user;
}

static void shows_lent_rgb_textures(void **state)
{
    (void)state;
    host_need_direct3d();
    vw_wall *wall = test_wall(32, 32);
    vw_stream *stream = scene_fill(wall, black);
    vw_device device;
    assert_ok(vw_wall_get_device(wall, &device));
    const vw_texture textures[] = {host_texture(&device, 33, 17, VW_PIXELS_RGBA, red),
                                   host_texture(&device, 64, 64, VW_PIXELS_BGRA, blue)};
    vw_frame frame = {.format = VW_FORMAT_RGBX, .width = 33, .height = 17, .pts = VW_NO_TIME};
    int releases = 0;
    assert_ok(vw_stream_lend_texture(stream, &frame, wall, &textures[0], count_release, &releases));
    scene_expect(wall, red);
    frame.format = VW_FORMAT_RGB32;
    assert_ok(vw_stream_lend_texture(stream, &frame, wall, &textures[1], count_release, &releases));
    scene_expect(wall, blue);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    assert_int_equal(releases, 2);
    assert_int_equal(host_release(&textures[0]) + host_release(&textures[1]), 0);
}

/* As a decoder's: an array that is larger than the picture. */
enum { SLICES = 3, CODED = 48, VISIBLE_WIDTH = 40, VISIBLE_HEIGHT = 34 };

static ID3D11Texture2D *create_slices(const vw_device *device, DXGI_FORMAT format,
                                      const uint8_t *bytes, UINT pitch)
{
    const D3D11_TEXTURE2D_DESC desc = {CODED,
                                       CODED,
                                       1,
                                       SLICES,
                                       format,
                                       .SampleDesc.Count = 1,
                                       .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    D3D11_SUBRESOURCE_DATA data[SLICES];
    for (size_t i = 0; i < SLICES; i++)
        data[i] = (D3D11_SUBRESOURCE_DATA){bytes + i * pitch * CODED * 3 / 2, pitch, 0};
    ID3D11Texture2D *texture = NULL;
    ID3D11Device_CreateTexture2D((ID3D11Device *)device->device, &desc, data, &texture);
    return texture;
}

static void check_planar_slices(vw_format format, DXGI_FORMAT texture_format, int sample_bytes)
{
    host_need(VW_BACKEND_D3D11);
    static uint8_t bytes[SLICES * CODED * 2 * CODED * 3 / 2];
    random_fill(bytes, sizeof bytes);
    const int pitch = CODED * sample_bytes;
    vw_wall *wall = test_wall(57, 45);
    vw_stream *stream = test_stream(wall);
    vw_device device;
    assert_ok(vw_wall_get_device(wall, &device));
    ID3D11Texture2D *slices = create_slices(&device, texture_format, bytes, (UINT)pitch);
    const bool supported = slices != NULL;
    int releases = 0;
    for (uint32_t slice = 0; supported && slice < SLICES; slice++) {
        uint8_t *luma = bytes + slice * pitch * CODED * 3 / 2;
        const vw_frame frame = {format,         VISIBLE_WIDTH,
                                VISIBLE_HEIGHT, {luma, luma + pitch * CODED},
                                {pitch, pitch}, .pts = VW_NO_TIME};
        const vw_texture texture = {(uintptr_t)slices, CODED, CODED, .slice = slice};
        assert_ok(vw_stream_lend_texture(stream, &frame, wall, &texture, count_release, &releases));
        vw_image from_texture = test_draw_and_snapshot(wall);
        assert_ok(vw_stream_push(stream, &frame));
        vw_image from_memory = test_draw_and_snapshot(wall);
        assert_images_match(&from_texture, &from_memory, 1);
        vw_image_free(&from_texture);
        vw_image_free(&from_memory);
    }
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    if (!supported)
        test_skip("this Direct3D 11 has no %s textures", vw_format_name(format));
    assert_int_equal(releases, SLICES);
    assert_int_equal(dxgi_release(slices), 0);
}

static void shows_lent_nv12_slices(void **state)
{
    (void)state;
    check_planar_slices(VW_FORMAT_NV12, DXGI_FORMAT_NV12, 1);
}

static void shows_lent_p010_slices(void **state)
{
    (void)state;
    check_planar_slices(VW_FORMAT_P010, DXGI_FORMAT_P010, 2);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(draws_into_the_hosts_textures),
        TEST(a_ten_bit_texture_gets_all_ten_bits),
        TEST(keeps_the_hosts_state),
        TEST(asks_for_a_new_device_after_a_loss),
        TEST(refuses_wrong_devices_and_textures),
        TEST(shows_lent_rgb_textures),
        TEST(shows_lent_nv12_slices),
        TEST(shows_lent_p010_slices),
    };
    return RUN_TESTS(tests, argc, argv);
}
