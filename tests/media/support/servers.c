#include "media/support/servers.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t start_process(const char *const *arguments)
{
    const pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        const int nowhere = open("/dev/null", O_RDWR);
        for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
            dup2(nowhere, stream);
        closefrom(STDERR_FILENO + 1);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    return child;
}

void kill_process(pid_t process)
{
    kill(process, SIGKILL);
    waitpid(process, NULL, 0);
}

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

int reserve_port(int *port)
{
    struct sockaddr_in address = loopback(0);
    socklen_t length = sizeof address;
    const int reserved = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(bind(reserved, (struct sockaddr *)&address, length) == 0);
    CHECK(getsockname(reserved, (struct sockaddr *)&address, &length) == 0);
    *port = ntohs(address.sin_port);
    return reserved;
}

void await_port(int port)
{
    const struct sockaddr_in address = loopback(port);
    for (const vw_time end = os_deadline(PATIENCE); os_now() < end; nap(20 * VW_MILLISECOND)) {
        const int probe = socket(AF_INET, SOCK_STREAM, 0);
        const int error = connect(probe, (const struct sockaddr *)&address, sizeof address);
        close(probe);
        if (!error)
            return;
    }
    FAIL("nothing listens on port %d", port);
}

const char *server_file(const server *rtsp, const char *name)
{
    char path[64];
    (void)snprintf(path, sizeof path, "server-%d/%s", rtsp->port, name);
    return clip(path);
}

void start_server(server *rtsp)
{
    int status = 0;
    test_watchdog(600);
    waitpid(start_process((const char *[]){MEDIAMTX, "--fetch", NULL}), &status, 0);
    test_watchdog(120);
    if (status != 0)
        test_skip("MediaMTX could not be fetched; tools/mediamtx --fetch says why");

    if (!rtsp->port) {
        const int first = reserve_port(&rtsp->port);
        close(reserve_port(&rtsp->tls_port));
        close(first);
    }
    char port[16];
    char tls_port[16];
    (void)snprintf(port, sizeof port, "%d", rtsp->port);
    (void)snprintf(tls_port, sizeof tls_port, "%d", rtsp->tls_port);
    rtsp->process =
        start_process((const char *[]){MEDIAMTX, server_file(rtsp, ""), port, tls_port, NULL});
    await_port(rtsp->tls_port);
}

const char *camera_url(const server *rtsp, const char *path)
{
    static char urls[8][128];
    static size_t next;
    char *url = urls[next++ % COUNT_OF(urls)];
    (void)snprintf(url, sizeof urls[0], "rtsp://127.0.0.1:%d/%s", rtsp->port, path);
    return url;
}

pid_t start_camera(const server *rtsp, const char *path, const char *name)
{
    return start_process((const char *[]){"ffmpeg", "-re", "-stream_loop", "-1", "-i", clip(name),
                                          "-c", "copy", "-f", "rtsp", "-rtsp_transport", "tcp",
                                          camera_url(rtsp, path), NULL});
}
