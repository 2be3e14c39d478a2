/* Passwords, certificates, and servers that say nothing. */
#include "media/support/servers.h"

#include <stdatomic.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static server rtsp;

static void need_camera(void)
{
    if (rtsp.process)
        return;
    start_server(&rtsp);
    (void)start_camera(&rtsp, "_locked", "camera.mp4");
}

static const char *url_of(const char *start, int port, const char *path)
{
    static char url[256];
    (void)snprintf(url, sizeof url, "%s127.0.0.1:%d/%s", start, port, path);
    return url;
}

static void assert_no_trace_of(vw_media *media, const char *secret)
{
    const vw_media_status *status = status_of(media);
    CHECK(!strstr(status->name, secret) && !strstr(status->message, secret) && !log_has(secret));
}

static void passwords_are_used_and_never_shown(void **state)
{
    (void)state;
    need_camera();
    vw_wall *wall = test_wall(64, 48);
    vw_media *right = open_media(
        wall, (vw_media_desc){.input = url_of("rtsp://viewer:open-sesame@", rtsp.port, "_locked"),
                              .log = keep_log});
    vw_media *wrong = open_media(
        wall, (vw_media_desc){.input = url_of("rtsp://viewer:hunter2@", rtsp.port, "_locked"),
                              .log = keep_log});
    PLAY_UNTIL(wall, status_of(right)->state == VW_MEDIA_PLAYING);
    PLAY_UNTIL(wall, log_has("the user name or password was refused"));
    assert_says(status_of(wrong)->message, "password was refused");
    assert_string_equal(status_of(right)->name, camera_url(&rtsp, "_locked"));
    assert_no_trace_of(right, "open-sesame");
    assert_no_trace_of(wrong, "hunter2");
    vw_media_close(right);
    vw_media_close(wrong);
    vw_wall_destroy(wall);
}

static void ffmpeg_s_own_lines_lose_their_tokens(void **state)
{
    (void)state;
    int port = 0;
    const int refusing = reserve_port(&port);
    vw_wall *wall = test_wall(64, 48);
    /* This is a URL that FFmpeg quotes whole when it cannot connect. */
    vw_media *media =
        open_media(wall, (vw_media_desc){.input = url_of("tcp://", port, "?token=swordfish"),
                                         .log = keep_log});
    PLAY_UNTIL(wall, log_has("Cannot connect: the connection was refused"));
    CHECK(log_has("[tcp] Connection to tcp://127.0.0.1"));
    assert_no_trace_of(media, "swordfish");
    vw_media_close(media);
    vw_wall_destroy(wall);
    close(refusing);
}

static void a_self_signed_camera_is_refused_unless_insecure(void **state)
{
    (void)state;
    need_camera();
    vw_wall *wall = test_wall(64, 48);
    vw_media_desc desc = {.input = url_of("rtsps://viewer:open-sesame@", rtsp.tls_port, "_locked"),
                          .insecure = true};
    vw_media *media = open_media(wall, desc);
    PLAY_UNTIL(wall, status_of(media)->state == VW_MEDIA_PLAYING);
    vw_media_close(media);

    desc.insecure = false;
    media = open_media(wall, desc);
    CHECK(vw_media_wait(media, PATIENCE) != VW_OK);
    assert_says(status_of(media)->message, "certificate");
    assert_int_equal(stats_of(media).received, 0);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void note_closing(void *closed, const vw_media_event *event)
{
    *(atomic_bool *)closed = event->kind == VW_MEDIA_EVENT_CLOSED;
}

static void tls_can_be_closed_at_any_moment(void **state)
{
    (void)state;
    static atomic_bool closed;
    need_camera();
    vw_wall *wall = test_wall(64, 48);
    const vw_media_desc desc = {.input =
                                    url_of("rtsps://viewer:open-sesame@", rtsp.tls_port, "_locked"),
                                .insecure = true,
                                .on_event = note_closing,
                                .user = &closed};
    for (int round = 0; round < test_rounds(20); round++) {
        vw_media *media = open_media(wall, desc);
        nap(random_int(0, 1 << random_int(8, 17)) * (VW_MILLISECOND / 1000));
        vw_media_close(media);
        PLAY_UNTIL(wall, atomic_exchange(&closed, false));
    }
    vw_wall_destroy(wall);
}

/* Over HTTPS, with the certificate of `owner`. Each file holds a whole response. */
static pid_t serve_clips(const server *owner, int *port)
{
    char address[32];
    close(reserve_port(port));
    (void)snprintf(address, sizeof address, "127.0.0.1:%d", *port);
    const pid_t web = start_process((const char *[]){
        "env", "-C", clip(""), "openssl", "s_server", "-HTTP", "-accept", address, "-cert",
        server_file(owner, "server.crt"), "-key", server_file(owner, "server.key"), NULL});
    await_port(*port);
    return web;
}

static void https_takes_a_certificate_only_if_it_is_trusted(void **state)
{
    (void)state;
    need_camera();
    int port = 0;
    const pid_t web = serve_clips(&rtsp, &port);

    vw_wall *wall = test_wall(64, 48);
    vw_media *media = NULL;
    vw_media_desc desc = {.input = url_of("https://", port, "numbered.webm.http"),
                          .kind = VW_MEDIA_FILE,
                          .paused = true,
                          .start = 30 * FRAME};
    assert_fails(vw_media_open(wall, &desc, &media), VW_ERROR_IO, "certificate");
    desc.trusted_certificates = server_file(&rtsp, "server.crt");
    media = open_media(wall, desc);
    assert_int_equal(frame_of(wall, media), 30);
    vw_media_close(media);
    vw_wall_destroy(wall);
    kill_process(web);
}

static void write_playlist(const char *segment)
{
    char body[512];
    const int length =
        snprintf(body, sizeof body,
                 "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n%s\n#EXT-X-ENDLIST\n", segment);
    FILE *list = fopen(clip("list.m3u8"), "w");
    CHECK(list);
    (void)fprintf(list, "HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n%s", length, body);
    (void)fclose(list);
}

static void a_playlist_s_segments_are_verified_too(void **state)
{
    (void)state;
    need_camera();
    server stranger = {0};
    start_server(&stranger);
    /* One serves the playlist, as each takes a single connection at a time. */
    int ports[3];
    const pid_t webs[] = {serve_clips(&rtsp, &ports[0]), serve_clips(&stranger, &ports[1]),
                          serve_clips(&rtsp, &ports[2])};
    vw_wall *wall = test_wall(64, 48);
    for (int owner = 0; owner < 2; owner++) {
        write_playlist(url_of("https://", ports[owner], "segment.ts"));
        const vw_media_desc desc = {.input = url_of("https://", ports[2], "list.m3u8"),
                                    .trusted_certificates = server_file(&rtsp, "server.crt")};
        vw_media *media = NULL;
        if (owner == 0)
            assert_ok(vw_media_open(wall, &desc, &media));
        else
            assert_fails(vw_media_open(wall, &desc, &media), VW_ERROR_DATA, "certificate");
        vw_media_close(media);
    }
    vw_wall_destroy(wall);
    for (size_t i = 0; i < COUNT_OF(webs); i++)
        kill_process(webs[i]);
    kill_process(stranger.process);
}

static void a_silent_server_holds_up_neither_open_nor_close(void **state)
{
    (void)state;
    static atomic_bool closed;
    int port = 0;
    const int silent = reserve_port(&port);
    CHECK(listen(silent, 16) == 0);
    vw_wall *wall = test_wall(64, 48);
    /* So long that only the close can end the read. */
    vw_media *media = open_media(wall, (vw_media_desc){.input = url_of("rtsp://", port, "a"),
                                                       .frozen_after = 100 * PATIENCE,
                                                       .on_event = note_closing,
                                                       .user = &closed});
    const int peer = accept(silent, NULL, NULL);
    CHECK(peer >= 0 && status_of(media)->state == VW_MEDIA_OPENING);
    vw_media_close(media);
    PLAY_UNTIL(wall, closed);
    vw_wall_destroy(wall);
    close(peer);
    close(silent);
}

static void an_unknown_protocol_fails_for_good(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_media(wall, (vw_media_desc){.input = url_of("nothing://", 1, "a")});
    assert_fails(vw_media_wait(media, PATIENCE), VW_ERROR_UNSUPPORTED, "protocol");
    CHECK(status_of(media)->state == VW_MEDIA_FAILED);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(passwords_are_used_and_never_shown),
                                       TEST(ffmpeg_s_own_lines_lose_their_tokens),
                                       TEST(a_self_signed_camera_is_refused_unless_insecure),
                                       TEST(tls_can_be_closed_at_any_moment),
                                       TEST(https_takes_a_certificate_only_if_it_is_trusted),
                                       TEST(a_playlist_s_segments_are_verified_too),
                                       TEST(a_silent_server_holds_up_neither_open_nor_close),
                                       TEST(an_unknown_protocol_fails_for_good)};
    return RUN_TESTS(tests, argc, argv);
}
