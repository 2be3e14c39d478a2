/* A wall on the host's own Vulkan device: the host's textures as targets and as frames. */
#include <stdlib.h>

#include "linux/halves.h"
#include "linux/vulkan_host.h"
#include "support/events.h"
#include "support/failing_memory.h"

enum { WIDTH = 48, HEIGHT = 20 };

static const char *const no_extensions[] = {NULL};
static const vw_color orange = {250, 128, 10, 255};
static const vw_color blue = {10, 60, 240, 255};

static vw_wall *wall_on(const vw_device *device, event_log *events)
{
    vw_wall_desc desc = test_wall_desc(WIDTH, HEIGHT);
    desc.device = *device;
    return wall_with_events(desc, events);
}

static host_texture make_target(const vw_device *device, vw_pixels pixels)
{
    return host_texture_create(device, WIDTH, HEIGHT, pixels,
                               VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

/* Without vw_wall_finish(): the order of the queue is enough. */
static void assert_texture_shows(const vw_device *device, const host_texture *texture, int picture)
{
    const vw_image image = host_texture_read(device, texture, device->queue_family);
    CHECK(halves_fill(&image, picture));
    free(image.data);
}

static void draws_into_a_ring_of_the_hosts_textures(void **state)
{
    (void)state;
    static const char *const importing[] = {VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME, NULL};
    for (int imports = 0; imports < 2; imports++) {
        const vw_device device = host_device_create(imports ? importing : no_extensions);
        const host_texture ring[] = {
            make_target(&device, VW_PIXELS_RGBA),
            host_texture_create(&device, 30, 31, VW_PIXELS_BGRA, VK_IMAGE_LAYOUT_GENERAL),
            host_texture_create(&device, WIDTH, HEIGHT, VW_PIXELS_RGBA,
                                VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL)};
        event_log events = {0};
        vw_wall *wall = wall_on(&device, &events);
        vw_stream *stream = halves_stream(wall);
        for (size_t round = 0; round < 12; round++) {
            const host_texture *target = &ring[round % COUNT_OF(ring)];
            if (round % 2 == 0)
                halves_push(stream, (int)round / 2);
            assert_ok(vw_wall_set_texture(wall, &target->texture));
            test_draw(wall);
            assert_texture_shows(&device, target, (int)round / 2);
        }
        vw_wall_destroy(wall);
        vw_stream_destroy(stream);
        for (size_t i = 0; i < COUNT_OF(ring); i++)
            host_texture_destroy(&device, &ring[i]);
        host_device_destroy(&device);
    }
}

static void ten_bit_texture_gets_all_ten_bits(void **state)
{
    (void)state;
    const vw_device device = host_device_create(no_extensions);
    const host_texture target = make_target(&device, VW_PIXELS_RGB10A2);
    event_log events = {0};
    vw_wall *wall = wall_on(&device, &events);
    vw_stream *stream = test_stream(wall);
    uint16_t planes[3][HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        planes[0][i / WIDTH][i % WIDTH] = (uint16_t)i;
        planes[1][i / WIDTH][i % WIDTH] = planes[2][i / WIDTH][i % WIDTH] = 512;
    }
    assert_ok(vw_stream_push(stream, &(vw_frame){.format = VW_FORMAT_I444_10,
                                                 .width = WIDTH,
                                                 .height = HEIGHT,
                                                 .planes = {planes},
                                                 .range = VW_RANGE_FULL}));
    assert_ok(vw_wall_set_texture(wall, &target.texture));
    test_draw(wall);
    const vw_image image = host_texture_read(&device, &target, device.queue_family);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_int_equal(test_pixel_distance(test_pixel_at(&image, i % WIDTH, i / WIDTH),
                                             (test_pixel){{i, i, i, 3}}),
                         0);
    free(image.data);
    vw_wall_destroy(wall);
    vw_stream_destroy(stream);
    host_texture_destroy(&device, &target);
    host_device_destroy(&device);
}

static void host_is_asked_for_a_new_device(void **state)
{
    (void)state;
    vw_device device = host_device_create(no_extensions);
    event_log events = {0};
    vw_wall *wall = wall_on(&device, &events);
    vw_stream *stream = halves_stream(wall);
    for (int losses = 0; losses < 2; losses++) {
        const host_texture target = make_target(&device, VW_PIXELS_RGBA);
        assert_ok(vw_wall_set_texture(wall, &target.texture));
        assert_ok(vw_wall_draw(wall, vw_now()));
        assert_texture_shows(&device, &target, 0);
        assert_int_equal(events.counts[VW_EVENT_DEVICE_RESTORED], losses);

        assert_ok(vw_wall_simulate_loss(wall));
        memory_set_exhausted(losses == 0);
        const vw_result result = vw_wall_draw(wall, vw_now());
        memory_set_exhausted(false);
        assert_int_equal(result, VW_ERROR_DEVICE_LOST);
        assert_int_equal(events.counts[VW_EVENT_DEVICE_LOST], losses + 1);
        assert_int_equal(events.counts[VW_EVENT_DEVICE_NEEDED], losses + 1);
        /* The layer objects here if the wall has kept anything. */
        host_texture_destroy(&device, &target);
        host_device_destroy(&device);
        assert_int_equal(vw_wall_draw(wall, vw_now()), VW_ERROR_DEVICE_LOST);

        device = host_device_create(no_extensions);
        assert_ok(vw_wall_set_device(wall, &device));
    }
    vw_wall_destroy(wall);
    vw_stream_destroy(stream);
    host_device_destroy(&device);
}

static void unusable_device_or_texture_is_named(void **state)
{
    (void)state;
    const vw_device device = host_device_create(no_extensions);
    vw_wall *wall = NULL;
    vw_wall_desc desc = test_wall_desc(WIDTH, HEIGHT);
    desc.device = (vw_device){.device = device.device};
    assert_fails(vw_wall_create(&desc, &wall), VW_ERROR_ARGUMENT, "instance");
    desc.device = device;
    desc.device.queue_family = 99;
    assert_fails(vw_wall_create(&desc, &wall), VW_ERROR_ARGUMENT, "queue_family");

    event_log events = {0};
    wall = wall_on(&device, &events);
    host_texture target = make_target(&device, VW_PIXELS_RGBA);
    target.texture.state = VK_IMAGE_LAYOUT_UNDEFINED;
    assert_fails(vw_wall_set_texture(wall, &target.texture), VW_ERROR_ARGUMENT, "texture.state");
    vw_wall_destroy(wall);
    host_texture_destroy(&device, &target);
    host_device_destroy(&device);
}

static void count_release(void *user)
{
    ++*(atomic_int *)user;
}

static void lend(vw_wall *wall, vw_stream *stream, const host_texture *texture,
                 atomic_int *releases)
{
    const vw_frame frame = {.format = texture->texture.pixels == VW_PIXELS_BGRA ? VW_FORMAT_RGB32
                                                                                : VW_FORMAT_RGBX,
                            .width = WIDTH,
                            .height = HEIGHT};
    assert_ok(
        vw_stream_lend_texture(stream, &frame, wall, &texture->texture, count_release, releases));
}

static void lent_textures_show_and_come_back(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(WIDTH, HEIGHT);
    vw_stream *stream = test_stream(wall);
    vw_device device;
    assert_ok(vw_wall_get_device(wall, &device));
    const host_texture textures[] = {
        make_target(&device, VW_PIXELS_RGBA),
        host_texture_create(&device, WIDTH, HEIGHT, VW_PIXELS_BGRA, VK_IMAGE_LAYOUT_GENERAL)};
    atomic_int releases = 0;
    for (int round = 0; round < 6; round++) {
        const vw_color color = round % 3 ? orange : blue;
        /* Alpha is not a part of the frame. */
        host_texture_fill(&device, &textures[round % 2], (vw_color){color.r, color.g, color.b, 7});
        lend(wall, stream, &textures[round % 2], &releases);
        assert_wall_color(wall, color);
        assert_ok(vw_wall_finish(wall));
        REPEAT_UNTIL (atomic_load(&releases) >= round)
            test_draw(wall);
    }
    test_push_color(stream, WIDTH, HEIGHT, blue, VW_NO_TIME);
    assert_wall_color(wall, blue);
    REPEAT_UNTIL (atomic_load(&releases) == 6)
        test_draw(wall);
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        host_texture_destroy(&device, &textures[i]);
    vw_wall_destroy(wall);
    vw_stream_destroy(stream);
    assert_int_equal(releases, 6);
}

static void loss_returns_lent_textures_before_their_device_goes(void **state)
{
    (void)state;
    const vw_device device = host_device_create(no_extensions);
    event_log events = {0};
    vw_wall *wall = wall_on(&device, &events);
    vw_stream *stream = test_stream(wall);
    const host_texture texture = make_target(&device, VW_PIXELS_RGBA);
    host_texture_fill(&device, &texture, orange);
    atomic_int releases = 0;
    lend(wall, stream, &texture, &releases);
    assert_wall_color(wall, orange);
    lend(wall, stream, &texture, &releases);
    assert_ok(vw_wall_simulate_loss(wall));
    REPEAT_UNTIL (events.counts[VW_EVENT_DEVICE_LOST] == 1)
        (void)vw_wall_draw(wall, vw_now());
    assert_int_equal(releases, 2);
    host_texture_destroy(&device, &texture);
    host_device_destroy(&device);
    vw_wall_destroy(wall);
    vw_stream_destroy(stream);
}

typedef struct owned_texture {
    vw_device device;
    host_texture texture;
    bool destroyed;
} owned_texture;

static void destroy_on_release(void *user)
{
    owned_texture *owned = user;
    host_texture_destroy(&owned->device, &owned->texture);
    owned->destroyed = true;
}

/* The stream is another wall's, and has lost its tile on this one. */
static void a_release_callback_can_still_use_the_walls_device(void **state)
{
    (void)state;
    vw_wall *home = test_wall(WIDTH, HEIGHT);
    vw_wall *wall = test_wall(WIDTH, HEIGHT);
    vw_stream *stream = test_stream(home);
    vw_id tile = 0;
    assert_ok(vw_tile_add(wall, &(vw_tile_desc){.stream = stream}, &tile));
    owned_texture owned = {0};
    assert_ok(vw_wall_get_device(wall, &owned.device));
    owned.texture = make_target(&owned.device, VW_PIXELS_RGBA);
    host_texture_fill(&owned.device, &owned.texture, orange);
    const vw_frame frame = {.format = VW_FORMAT_RGBX, .width = WIDTH, .height = HEIGHT};
    assert_ok(vw_stream_lend_texture(stream, &frame, wall, &owned.texture.texture,
                                     destroy_on_release, &owned));
    assert_wall_color(wall, orange);
    assert_ok(vw_tile_remove(wall, tile));
    vw_wall_destroy(wall);
    CHECK(owned.destroyed);
    vw_stream_destroy(stream);
    vw_wall_destroy(home);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(draws_into_a_ring_of_the_hosts_textures),
        TEST(ten_bit_texture_gets_all_ten_bits),
        TEST(host_is_asked_for_a_new_device),
        TEST(unusable_device_or_texture_is_named),
        TEST(lent_textures_show_and_come_back),
        TEST(loss_returns_lent_textures_before_their_device_goes),
        TEST(a_release_callback_can_still_use_the_walls_device),
    };
    return RUN_TESTS(tests, argc, argv);
}
