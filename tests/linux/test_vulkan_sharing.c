/* A texture shared between two processes. The other one is this program again, run with --peer: it
 * draws only when told to, so left alone it holds its turn. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "linux/child.h"
#include "linux/halves.h"
#include "linux/vulkan_host.h"
#include "support/events.h"

enum { WIDTH = 62, HEIGHT = 35, DESCRIPTORS = 3 };

typedef enum order { WRITE, EXPORT, PUSH, IMPORT, LOOK } order;

/* The same comes back, with the answer filled in. */
struct message {
    order order;
    int picture;
    bool shown;
    vw_shared_texture shared; /* its descriptors travel beside it if it has a size */
};

union control {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(DESCRIPTORS * sizeof(int))];
};

/* One end of the sharing: a wall in this process, or the way to a peer's. */
struct side {
    vw_wall *wall;
    vw_stream *stream;
    event_log events;
    pid_t peer;
    int socket;
};

static void send_message(int socket, struct message *sent)
{
    union control control = {
        .header = {CMSG_LEN(DESCRIPTORS * sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
    const int descriptors[DESCRIPTORS] = {(int)sent->shared.handle, (int)sent->shared.semaphore,
                                          (int)sent->shared.lifeline};
    memcpy(CMSG_DATA(&control.header), descriptors, sizeof descriptors);
    const struct msghdr header = {.msg_iov = &(struct iovec){sent, sizeof *sent},
                                  .msg_iovlen = 1,
                                  .msg_control = &control,
                                  .msg_controllen = sent->shared.width ? sizeof control : 0};
    CHECK(sendmsg(socket, &header, MSG_NOSIGNAL) == sizeof *sent);
    vw_shared_texture_close(&sent->shared);
}

static bool receive_message(int socket, struct message *received)
{
    union control control = {0};
    struct msghdr header = {.msg_iov = &(struct iovec){received, sizeof *received},
                            .msg_iovlen = 1,
                            .msg_control = &control,
                            .msg_controllen = sizeof control};
    if (recvmsg(socket, &header, MSG_CMSG_CLOEXEC) != sizeof *received)
        return false;
    int descriptors[DESCRIPTORS];
    memcpy(descriptors, CMSG_DATA(&control.header), sizeof descriptors);
    received->shared.handle = descriptors[0];
    received->shared.semaphore = descriptors[1];
    received->shared.lifeline = descriptors[2];
    return true;
}

static void draw(const struct side *side)
{
    assert_ok(vw_wall_draw(side->wall, vw_now()));
    assert_ok(vw_wall_finish(side->wall));
}

static void open_writer(struct side *side, vw_pixels pixels)
{
    vw_wall_desc desc = test_wall_desc(WIDTH, HEIGHT);
    desc.sharing = VW_SHARING_HANDLE;
    desc.pixels = pixels;
    side->wall = wall_with_events(desc, &side->events);
    side->stream = halves_stream(side->wall);
}

static void import(struct side *side, vw_shared_texture *shared)
{
    if (!side->wall) {
        side->wall = wall_with_events(test_wall_desc(WIDTH, HEIGHT), &side->events);
        assert_ok(vw_stream_create(side->wall, &(vw_stream_desc){.no_tile = true}, &side->stream));
        halves_add_tile(side->wall, side->stream);
    }
    assert_ok(vw_wall_import(side->wall, side->stream, shared));
    vw_shared_texture_close(shared);
    *shared = (vw_shared_texture){0};
}

static void obey(struct side *side, struct message *message)
{
    switch (message->order) {
    case WRITE:
        open_writer(side, (vw_pixels)message->picture);
        break;
    case EXPORT:
        assert_ok(vw_wall_export(side->wall, &message->shared));
        break;
    case PUSH:
        halves_push(side->stream, message->picture);
        draw(side);
        break;
    case IMPORT:
        import(side, &message->shared);
        break;
    case LOOK: {
        draw(side);
        vw_image image = test_snapshot(side->wall);
        message->shown = halves_fill(&image, message->picture);
        vw_image_free(&image);
        break;
    }
    }
}

static struct message tell(struct side *side, struct message message)
{
    if (side->peer) {
        send_message(side->socket, &message);
        CHECK(receive_message(side->socket, &message));
    } else {
        obey(side, &message);
    }
    return message;
}

static void close_side(struct side *side)
{
    vw_wall_destroy(side->wall);
    vw_stream_destroy(side->stream);
    if (side->peer) {
        close(side->socket);
        assert_int_equal(child_end(side->peer, 0), 0);
    }
}

static int serve_as_peer(void)
{
    const int socket = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    struct side side = {0};
    for (struct message message; receive_message(socket, &message); send_message(socket, &message))
        obey(&side, &message);
    close_side(&side);
    return test_take_validation_messages() ? EXIT_FAILURE : EXIT_SUCCESS;
}

static void start_peer(struct side *side)
{
    int ends[2];
    CHECK(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0);
    side->peer = child_start((const char *[]){"/proc/self/exe", "--peer", NULL}, ends[1]);
    side->socket = ends[0];
    close(ends[1]);
}

static void kill_peer(struct side *side)
{
    child_end(side->peer, SIGKILL);
    close(side->socket);
}

static void skip_unless_sharing(void)
{
    vw_wall_desc desc = test_wall_desc(WIDTH, HEIGHT);
    desc.sharing = VW_SHARING_HANDLE;
    vw_wall *wall = NULL;
    const vw_result result = vw_wall_create(&desc, &wall);
    if (result == VW_ERROR_UNSUPPORTED)
        test_skip("%s", vw_last_error());
    assert_ok(result);
    vw_wall_destroy(wall);
}

static void connect_sides(struct side *writer, struct side *reader)
{
    const struct message exported = tell(writer, (struct message){.order = EXPORT});
    tell(reader, (struct message){.order = IMPORT, .shared = exported.shared});
}

static void begin(struct side *writer, struct side *reader, struct side *remote, vw_pixels pixels)
{
    skip_unless_sharing();
    start_peer(remote);
    tell(writer, (struct message){.order = WRITE, .picture = (int)pixels});
    connect_sides(writer, reader);
}

static void push(struct side *writer, int picture)
{
    tell(writer, (struct message){.order = PUSH, .picture = picture});
}

static bool shows(struct side *side, int picture)
{
    return tell(side, (struct message){.order = LOOK, .picture = picture}).shown;
}

static void every_picture_arrives_in_both_directions(void **state)
{
    (void)state;
    for (vw_pixels pixels = VW_PIXELS_RGBA; pixels <= VW_PIXELS_RGB10A2; pixels++) {
        struct side writer = {0};
        struct side reader = {0};
        begin(&writer, &reader, pixels == VW_PIXELS_BGRA ? &writer : &reader, pixels);
        for (int picture = 1; picture <= 30; picture++) {
            test_context("format %d, picture %d", (int)pixels, picture);
            push(&writer, picture);
            CHECK(shows(&reader, picture));
        }
        close_side(&reader);
        close_side(&writer);
    }
}

static void writer_goes_on_while_the_reader_holds_its_turn(void **state)
{
    (void)state;
    struct side writer = {0};
    struct side reader = {0};
    begin(&writer, &reader, &reader, VW_PIXELS_RGBA);
    push(&writer, 1);
    REPEAT_UNTIL (writer.events.peer == VW_ERROR_TIMEOUT)
        push(&writer, 2);
    assert_int_equal(test_stream_stats(writer.stream).queued, 0);
    CHECK(shows(&writer, 2));

    CHECK(shows(&reader, 1));
    draw(&writer);
    assert_int_equal(writer.events.peer, VW_OK);
    CHECK(shows(&reader, 2));
    close_side(&reader);
    close_side(&writer);
}

static void writer_replaces_the_texture_of_a_dead_reader(void **state)
{
    (void)state;
    struct side writer = {0};
    struct side reader = {0};
    begin(&writer, &reader, &reader, VW_PIXELS_RGBA);
    push(&writer, 1);
    kill_peer(&reader);
    REPEAT_UNTIL (writer.events.counts[VW_EVENT_SHARED_REPLACED] == 1)
        push(&writer, 2);
    assert_int_equal(writer.events.peers_gone, 1);

    start_peer(&reader);
    connect_sides(&writer, &reader);
    REPEAT_UNTIL (shows(&reader, 2))
        draw(&writer);
    close_side(&reader);
    close_side(&writer);
}

static void reader_keeps_the_picture_of_a_silent_then_dead_writer(void **state)
{
    (void)state;
    struct side writer = {0};
    struct side reader = {0};
    begin(&writer, &reader, &writer, VW_PIXELS_RGBA);
    push(&writer, 1);
    REPEAT_UNTIL (reader.events.peer == VW_ERROR_TIMEOUT)
        draw(&reader);
    CHECK(shows(&reader, 1));
    push(&writer, 2);
    CHECK(shows(&reader, 2));
    assert_int_equal(reader.events.peer, VW_OK);

    kill_peer(&writer);
    REPEAT_UNTIL (reader.events.peer == VW_ERROR_PEER_GONE)
        draw(&reader);
    CHECK(shows(&reader, 2));
    halves_push(reader.stream, 3);
    CHECK(shows(&reader, 3));
    close_side(&reader);
}

static void recover(const struct side *side)
{
    assert_ok(vw_wall_simulate_loss(side->wall));
    REPEAT_UNTIL (side->events.counts[VW_EVENT_DEVICE_RESTORED] == 1)
        (void)vw_wall_draw(side->wall, vw_now());
}

static void writer_has_a_new_texture_after_a_resize_or_a_loss(void **state)
{
    (void)state;
    struct side writer = {0};
    struct side reader = {0};
    begin(&writer, &reader, &reader, VW_PIXELS_RGBA);
    for (int round = 1; round <= 2; round++) {
        push(&writer, round);
        if (round == 1)
            assert_ok(vw_wall_resize(writer.wall, 2 * WIDTH, HEIGHT));
        else
            recover(&writer);
        REPEAT_UNTIL (writer.events.counts[VW_EVENT_SHARED_REPLACED] == round)
            draw(&writer);
        connect_sides(&writer, &reader);
        REPEAT_UNTIL (shows(&reader, round))
            draw(&writer);
    }
    close_side(&reader);
    close_side(&writer);
}

static void reader_opens_the_texture_again_after_a_loss(void **state)
{
    (void)state;
    struct side writer = {0};
    struct side reader = {0};
    begin(&writer, &reader, &writer, VW_PIXELS_RGBA);
    push(&writer, 1);
    CHECK(shows(&reader, 1));
    recover(&reader);
    REPEAT_UNTIL (shows(&reader, 2))
        push(&writer, 2);
    close_side(&reader);
    close_side(&writer);
}

static VkSemaphore open_semaphore(VkDevice device, vw_shared_texture *shared)
{
    const VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, NULL,
                                            VK_SEMAPHORE_TYPE_TIMELINE, 0};
    VkImportSemaphoreFdInfoKHR info = {VK_STRUCTURE_TYPE_IMPORT_SEMAPHORE_FD_INFO_KHR,
                                       .handleType =
                                           VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT,
                                       .fd = (int)shared->semaphore};
    assert_vk(vkCreateSemaphore(
        device, &(VkSemaphoreCreateInfo){VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type, 0}, NULL,
        &info.semaphore));
    assert_vk(((PFN_vkImportSemaphoreFdKHR)vkGetDeviceProcAddr(device, "vkImportSemaphoreFdKHR"))(
        device, &info));
    shared->semaphore = -1;
    return info.semaphore;
}

static void plain_vulkan_reads_by_the_documented_protocol(void **state)
{
    (void)state;
    skip_unless_sharing();
    struct side writer = {0};
    start_peer(&writer);
    tell(&writer, (struct message){.order = WRITE, .picture = VW_PIXELS_BGRA});
    vw_shared_texture shared = tell(&writer, (struct message){.order = EXPORT}).shared;
    const vw_device device =
        host_device_create((const char *[]){VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME,
                                            VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME, NULL});
    const host_texture texture = host_texture_open(&device, &shared);
    VkSemaphore turn = open_semaphore(device.device, &shared);
    for (int picture = 1; picture <= 10; picture++) {
        push(&writer, picture);
        uint64_t value = 0;
        assert_vk(vkGetSemaphoreCounterValue(device.device, turn, &value));
        assert_int_equal(value, 2 * picture - 1);
        const vw_image image = host_texture_read(&device, &texture, VK_QUEUE_FAMILY_EXTERNAL);
        CHECK(halves_fill(&image, picture));
        free(image.data);
        assert_vk(vkSignalSemaphore(
            device.device, &(VkSemaphoreSignalInfo){VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL,
                                                    turn, value + 1}));
    }
    vkDestroySemaphore(device.device, turn, NULL);
    host_texture_destroy(&device, &texture);
    host_device_destroy(&device);
    vw_shared_texture_close(&shared);
    close_side(&writer);
}

static void foreign_texture_is_refused_and_its_descriptors_are_left(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(WIDTH, HEIGHT);
    vw_stream *stream = test_stream(wall);
    int ends[2];
    CHECK(pipe2(ends, O_CLOEXEC) == 0);
    vw_shared_texture shared = {ends[0], ends[1],        -1,   1 << 20, "another adapter", WIDTH,
                                HEIGHT,  VW_PIXELS_RGBA, false};
    assert_fails(vw_wall_import(wall, stream, &shared), VW_ERROR_UNSUPPORTED, "share");
    CHECK(fcntl(ends[0], F_GETFD) >= 0 && fcntl(ends[1], F_GETFD) >= 0);
    vw_shared_texture_close(&shared);
    CHECK(shared.handle == -1 && shared.semaphore == -1);
    CHECK(fcntl(ends[0], F_GETFD) < 0 && fcntl(ends[1], F_GETFD) < 0);
    vw_wall_destroy(wall);
    vw_stream_destroy(stream);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--peer") == 0)
        return serve_as_peer();
    const struct CMUnitTest tests[] = {
        TEST(every_picture_arrives_in_both_directions),
        TEST(writer_goes_on_while_the_reader_holds_its_turn),
        TEST(writer_replaces_the_texture_of_a_dead_reader),
        TEST(reader_keeps_the_picture_of_a_silent_then_dead_writer),
        TEST(writer_has_a_new_texture_after_a_resize_or_a_loss),
        TEST(reader_opens_the_texture_again_after_a_loss),
        TEST(plain_vulkan_reads_by_the_documented_protocol),
        TEST(foreign_texture_is_refused_and_its_descriptors_are_left),
    };
    return RUN_TESTS(tests, argc, argv);
}
