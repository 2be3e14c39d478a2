/* The host's own drawing: hooks, and layers drawn with Direct2D. */
#include "windows/support/host.h"
#include "windows/support/scene.h"

#include <d2d1.h>

typedef struct painter {
    int calls[VW_HOOK_LOST + 1];
    vw_hook_info resized;
    bool target_was_bound;
} painter;

static void paint_11(painter *host, const vw_hook_info *info, vw_color color, const RECT *area)
{
    ID3D11DeviceContext1 *context = info->commands;
    ID3D11RenderTargetView *view = (ID3D11RenderTargetView *)(uintptr_t)info->view, *bound = NULL;
    D3D11_VIEWPORT viewport = {0};
    UINT count = 1;
    ID3D11DeviceContext1_OMGetRenderTargets(context, 1, &bound, NULL);
    ID3D11DeviceContext1_RSGetViewports(context, &count, &viewport);
    host->target_was_bound = bound == view && viewport.Width == (float)info->width;
    RELEASE(bound);
    vw_color pixels[64 * 32];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = color;
    const D3D11_BOX box = {area->left, area->top, 0, area->right, area->bottom, 1};
    ID3D11DeviceContext1_UpdateSubresource(context, (ID3D11Resource *)(uintptr_t)info->target, 0,
                                           &box, pixels, 64 * sizeof *pixels, 0);

    /* Left behind, this would keep the wall from drawing anything. */
    const D3D11_RASTERIZER_DESC desc = {D3D11_FILL_WIREFRAME, D3D11_CULL_FRONT,
                                        .DepthClipEnable = TRUE, .ScissorEnable = TRUE};
    ID3D11RasterizerState *rasterizer = NULL;
    ID3D11Device_CreateRasterizerState((ID3D11Device *)info->device.device, &desc, &rasterizer);
    ID3D11DeviceContext1_RSSetState(context, rasterizer);
    ID3D11DeviceContext1_RSSetScissorRects(context, 0, NULL);
    ID3D11DeviceContext1_OMSetBlendState(context, NULL, NULL, 0);
    RELEASE(rasterizer);
}

static void paint_12(painter *host, const vw_hook_info *info, vw_color color, const RECT *area)
{
    ID3D12GraphicsCommandList *list = info->commands;
    const D3D12_CPU_DESCRIPTOR_HANDLE view = {(SIZE_T)info->view};
    host->target_was_bound = true; /* a command list cannot be asked */
    const float channels[4] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1};
    ID3D12GraphicsCommandList_ClearRenderTargetView(list, view, channels, 1, area);

    const D3D12_RECT corner = {0, 0, 1, 1};
    ID3D12GraphicsCommandList_RSSetScissorRects(list, 1, &corner);
    ID3D12GraphicsCommandList_IASetPrimitiveTopology(list, D3D_PRIMITIVE_TOPOLOGY_POINTLIST);
    ID3D12GraphicsCommandList_OMSetRenderTargets(list, 0, NULL, FALSE, NULL);
}

/* Green under the top half, and blue over a square in the middle. */
static void paint(void *user, const vw_hook_info *info)
{
    painter *host = user;
    host->calls[info->stage]++;
    if (info->stage == VW_HOOK_RESIZED)
        host->resized = *info;
    if (info->stage != VW_HOOK_UNDER && info->stage != VW_HOOK_OVER)
        return;
    const vw_color color = info->stage == VW_HOOK_UNDER ? green : blue;
    const RECT top = {0, 0, info->width, info->height / 2}, square = {28, 12, 36, 20};
    (info->backend == VW_BACKEND_D3D11 ? paint_11 : paint_12)(
        host, info, color, info->stage == VW_HOOK_UNDER ? &top : &square);
}

static void expect_painted(vw_wall *wall)
{
    assert_ok(scene_step(wall));
    vw_image image = test_snapshot(wall);
    assert_rect_color(&image, ((vw_rect){0, 0, 16, 16}), green, 1);
    assert_rect_color(&image, ((vw_rect){0, 16, 16, 16}), black, 1);
    assert_rect_color(&image, ((vw_rect){16, 0, 32, 12}), red, 1);
    assert_rect_color(&image, ((vw_rect){28, 12, 8, 8}), blue, 1);
    assert_rect_color(&image, ((vw_rect){16, 20, 32, 12}), red, 1);
    vw_image_free(&image);
}

static void hooks_draw_under_and_over_and_may_bind_anything(void **state)
{
    (void)state;
    host_need_direct3d();
    painter host = {0};
    vw_wall_desc desc = test_wall_desc(64, 32);
    desc.hook = paint;
    desc.hook_under = true;
    desc.user = &host;
    vw_wall *wall = test_wall_from(&desc);
    vw_stream *stream = test_stream(wall);
    for (int i = 0; i < 2; i++) {
        test_push_color(stream, 8, 8, red, VW_NO_TIME);
        expect_painted(wall);
    }
    CHECK(host.target_was_bound);
    CHECK(host.resized.width == 64 && host.resized.height == 32);
    assert_int_equal(host.resized.format, DXGI_FORMAT_R8G8B8A8_UNORM);

    assert_ok(vw_wall_simulate_loss(wall));
    scene_recover(wall, 1);
    expect_painted(wall);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
    CHECK(host.calls[VW_HOOK_CREATED] == 2 && host.calls[VW_HOOK_LOST] == 2);
}

/* Half-transparent white on the layer's left half. It leaves a transform behind. */
static void draw_with_direct2d(void *user, const vw_hook_info *info)
{
    ID2D1RenderTarget *target = info->direct2d;
    if (info->stage != VW_HOOK_LAYER || !target)
        return;
    const D2D1_COLOR_F white = {1, 1, 1, 0.5F};
    const D2D1_RECT_F half = {0, 0, (float)info->width / 2, (float)info->height};
    const D2D1_MATRIX_3X2_F far_away = {._11 = 1, ._22 = 1, ._31 = 1000};
    ID2D1SolidColorBrush *brush = NULL;
    if (SUCCEEDED(ID2D1RenderTarget_CreateSolidColorBrush(target, &white, NULL, &brush)))
        ID2D1RenderTarget_FillRectangle(target, &half, (ID2D1Brush *)brush);
    ID2D1RenderTarget_SetTransform(target, &far_away);
    RELEASE(brush);
    ++*(int *)user;
}

static void expect_layer(vw_wall *wall)
{
    const vw_color lightened = {(red.r + 255) / 2, (red.g + 255) / 2, (red.b + 255) / 2, 255};
    assert_ok(scene_step(wall));
    vw_image image = test_snapshot(wall);
    assert_rect_color(&image, ((vw_rect){8, 4, 16, 20}), lightened, 1);
    assert_rect_color(&image, ((vw_rect){24, 0, 40, 32}), red, 1);
    assert_rect_color(&image, ((vw_rect){0, 0, 8, 32}), red, 1);
    vw_image_free(&image);
}

static void direct2d_draws_a_layer(void **state)
{
    (void)state;
    host_need(VW_BACKEND_D3D11);
    vw_wall *wall = test_wall(64, 32);
    vw_stream *stream = scene_fill(wall, red);
    int draws = 0;
    const vw_overlay_desc layer = {
        .area = {8, 4, 32, 20}, .draw = draw_with_direct2d, .user = &draws};
    vw_id id;
    assert_ok(vw_overlay_add(wall, &layer, &id));
    expect_layer(wall);
    test_push_color(stream, 16, 16, red, VW_NO_TIME);
    expect_layer(wall);
    assert_int_equal(draws, 1);

    assert_ok(vw_overlay_set(wall, id, &layer));
    expect_layer(wall);
    assert_ok(vw_wall_simulate_loss(wall));
    scene_recover(wall, 1);
    expect_layer(wall);
    assert_int_equal(draws, 3);
    vw_stream_destroy(stream);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(hooks_draw_under_and_over_and_may_bind_anything),
        TEST(direct2d_draws_a_layer),
    };
    return RUN_TESTS(tests, argc, argv);
}
