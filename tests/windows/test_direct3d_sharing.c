/* The keyed-mutex protocol against a strict double, and between two real devices where possible. */
#include "windows/support/scene.h"
#include "windows/support/sharing_double.h"

#include <string.h>

enum { WIDTH = 48, HEIGHT = 32, WRITER_KEY = 0, READER_KEY = 1 };

typedef struct side {
    vw_wall *wall;
    vw_stream *stream;
    scene_events events;
} side;

static vw_device host;
static side writer, reader;

/* Without `host` the wall makes its own device. */
static void open_side(side *self, vw_sharing sharing, vw_pixels pixels, vw_color color)
{
    memset(self, 0, sizeof *self);
    vw_wall_desc desc = host_wall_desc(&host, WIDTH, HEIGHT);
    desc.sharing = sharing;
    desc.pixels = pixels;
    desc.on_event = scene_count_event;
    desc.user = &self->events;
    self->wall = test_wall_from(&desc);
    self->stream = scene_fill(self->wall, color);
}

static void close_side(side *self)
{
    vw_stream_destroy(self->stream);
    vw_wall_destroy(self->wall);
    memset(self, 0, sizeof *self);
}

static void begin_double(void)
{
    host_need(VW_BACKEND_D3D11);
    host = host_create();
    sharing_double_install(&host);
}

static void end_double(void)
{
    close_side(&reader);
    close_side(&writer);
    sharing_double_remove();
    host_destroy(&host);
}

static void connect_sides(void)
{
    vw_shared_texture shared;
    assert_ok(vw_wall_export(writer.wall, &shared));
    assert_ok(vw_wall_import(reader.wall, reader.stream, &shared));
    vw_shared_texture_close(&shared);
}

static void pass_picture(vw_color color)
{
    test_push_color(writer.stream, 16, 16, color, VW_NO_TIME);
    /* A real mutex changes hands only when the GPU is done, and one picture may be under way. */
    for (int i = 0; i < 4; i++) {
        scene_step(writer.wall);
        assert_ok(vw_wall_finish(writer.wall));
        assert_ok(scene_step(reader.wall));
        assert_ok(vw_wall_finish(reader.wall));
    }
    scene_expect(reader.wall, color);
}

static void pass_pictures(vw_sharing sharing, vw_pixels pixels)
{
    open_side(&writer, sharing, pixels, black);
    open_side(&reader, VW_SHARING_NONE, VW_PIXELS_RGBA, black);
    /* The second export must not ask the texture for another NT handle. */
    connect_sides();
    connect_sides();
    pass_picture(red);
    pass_picture(green);
    scene_expect(writer.wall, green);

    assert_ok(vw_wall_resize(writer.wall, WIDTH + 2, HEIGHT));
    scene_step(writer.wall);
    assert_int_equal(writer.events.counts[VW_EVENT_SHARED_REPLACED], 1);
    connect_sides();
    pass_picture(blue);
}

static void passes_pictures_by_nt_handle(void **state)
{
    (void)state;
    begin_double();
    pass_pictures(VW_SHARING_HANDLE, VW_PIXELS_RGBA);
    end_double();
}

static void passes_pictures_by_legacy_handle(void **state)
{
    (void)state;
    begin_double();
    pass_pictures(VW_SHARING_LEGACY_HANDLE, VW_PIXELS_BGRA);
    end_double();
}

/* The other side as foreign code would be it. */
static IDXGIKeyedMutex *open_peer(void)
{
    vw_shared_texture shared;
    assert_ok(vw_wall_export(writer.wall, &shared));
    ID3D11Texture2D *texture = NULL;
    IDXGIKeyedMutex *mutex = NULL;
    assert_com(ID3D11Device_OpenSharedResource((ID3D11Device *)host.device,
                                               (HANDLE)(intptr_t)shared.handle,
                                               &IID_ID3D11Texture2D, (void **)&texture));
    assert_com(QUERY(texture, IDXGIKeyedMutex, &mutex));
    RELEASE(texture);
    return mutex;
}

/* Longer than the second after which a peer is reported. */
static void keep_drawing(side *self)
{
    for (int i = 0; i < 15; i++) {
        if (self == &writer)
            test_push_color(self->stream, 16, 16, green, VW_NO_TIME);
        assert_ok(scene_step(self->wall));
    }
}

static void the_writer_outlives_a_slow_and_a_dead_reader(void **state)
{
    (void)state;
    begin_double();
    open_side(&writer, VW_SHARING_LEGACY_HANDLE, VW_PIXELS_BGRA, red);
    IDXGIKeyedMutex *peer = open_peer();
    assert_ok(scene_step(writer.wall));
    assert_int_equal(IDXGIKeyedMutex_AcquireSync(peer, READER_KEY, 0), S_OK);
    keep_drawing(&writer);
    assert_int_equal(writer.events.peer, VW_ERROR_TIMEOUT);
    assert_int_equal(test_stream_stats(writer.stream).queued, 0);

    assert_com(IDXGIKeyedMutex_ReleaseSync(peer, WRITER_KEY));
    assert_ok(scene_step(writer.wall));
    assert_int_equal(writer.events.peer, VW_OK);

    assert_int_equal(IDXGIKeyedMutex_AcquireSync(peer, READER_KEY, 0), S_OK);
    sharing_double_abandon(peer);
    test_push_color(writer.stream, 16, 16, blue, VW_NO_TIME);
    assert_ok(scene_step(writer.wall));
    assert_int_equal(writer.events.peer, VW_ERROR_PEER_GONE);
    assert_ok(scene_step(writer.wall));
    assert_int_equal(writer.events.counts[VW_EVENT_SHARED_REPLACED], 1);

    open_side(&reader, VW_SHARING_NONE, VW_PIXELS_RGBA, black);
    connect_sides();
    pass_picture(red);
    end_double();
}

static void the_reader_keeps_its_picture_when_the_writer_dies(void **state)
{
    (void)state;
    begin_double();
    open_side(&writer, VW_SHARING_LEGACY_HANDLE, VW_PIXELS_BGRA, red);
    open_side(&reader, VW_SHARING_NONE, VW_PIXELS_RGBA, black);
    connect_sides();
    pass_picture(red);
    IDXGIKeyedMutex *peer = open_peer();
    assert_int_equal(IDXGIKeyedMutex_AcquireSync(peer, WRITER_KEY, 0), S_OK);
    keep_drawing(&reader);
    assert_int_equal(reader.events.peer, VW_ERROR_TIMEOUT);
    sharing_double_abandon(peer);
    keep_drawing(&reader);
    assert_int_equal(reader.events.peer, VW_ERROR_PEER_GONE);
    scene_expect(reader.wall, red);
    end_double();
}

static void refuses_a_texture_that_is_not_as_described(void **state)
{
    (void)state;
    begin_double();
    open_side(&writer, VW_SHARING_HANDLE, VW_PIXELS_RGBA, red);
    open_side(&reader, VW_SHARING_NONE, VW_PIXELS_RGBA, black);
    vw_shared_texture shared, wrong;
    assert_ok(vw_wall_export(writer.wall, &shared));
    wrong = shared;
    wrong.height++;
    assert_fails(vw_wall_import(reader.wall, reader.stream, &wrong), VW_ERROR_ARGUMENT, "48x32");
    wrong = shared;
    wrong.adapter[7] ^= 0x40;
    assert_fails(vw_wall_import(reader.wall, reader.stream, &wrong), VW_ERROR_UNSUPPORTED,
                 "adapter");
    wrong = shared;
    wrong.legacy = true;
    assert_fails(vw_wall_import(reader.wall, reader.stream, &wrong), VW_ERROR_UNSUPPORTED,
                 "legacy");
    vw_shared_texture_close(&shared);
    end_double();
}

/* Asks the system itself, so that a fault of ours cannot pass for its lack. */
static bool has_real_sharing(void)
{
    vw_device device = host_create();
    const D3D11_TEXTURE2D_DESC desc = {8,
                                       8,
                                       1,
                                       1,
                                       DXGI_FORMAT_B8G8R8A8_UNORM,
                                       .SampleDesc.Count = 1,
                                       .BindFlags =
                                           D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
                                       .MiscFlags = D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX};
    ID3D11Texture2D *texture = NULL;
    IDXGIResource *resource = NULL;
    IDXGIKeyedMutex *mutex = NULL;
    HANDLE handle = NULL;
    const bool works = SUCCEEDED(ID3D11Device_CreateTexture2D((ID3D11Device *)device.device, &desc,
                                                              NULL, &texture)) &&
                       SUCCEEDED(QUERY(texture, IDXGIResource, &resource)) &&
                       SUCCEEDED(IDXGIResource_GetSharedHandle(resource, &handle)) &&
                       SUCCEEDED(QUERY(texture, IDXGIKeyedMutex, &mutex)) &&
                       IDXGIKeyedMutex_AcquireSync(mutex, READER_KEY, 0) == (HRESULT)WAIT_TIMEOUT;
    RELEASE(mutex);
    RELEASE(resource);
    RELEASE(texture);
    host_destroy(&device);
    return works;
}

static void passes_pictures_between_two_real_devices(void **state)
{
    (void)state;
    host_need(VW_BACKEND_D3D11);
    if (!has_real_sharing())
        test_skip("this Direct3D 11 has no shared handles, or no real keyed mutex");
    for (vw_sharing sharing = VW_SHARING_HANDLE; sharing <= VW_SHARING_LEGACY_HANDLE; sharing++) {
        pass_pictures(sharing, VW_PIXELS_BGRA);
        close_side(&reader);
        close_side(&writer);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(passes_pictures_by_nt_handle),
        TEST(passes_pictures_by_legacy_handle),
        TEST(the_writer_outlives_a_slow_and_a_dead_reader),
        TEST(the_reader_keeps_its_picture_when_the_writer_dies),
        TEST(refuses_a_texture_that_is_not_as_described),
        TEST(passes_pictures_between_two_real_devices),
    };
    return RUN_TESTS(tests, argc, argv);
}
