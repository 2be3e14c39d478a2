/* Real servers and cameras on the loopback address, as child processes. Linux only. */
#ifndef VIDWALL_TEST_SERVERS_H
#define VIDWALL_TEST_SERVERS_H

#include "media/support/clips.h"

#include <sys/types.h>

typedef struct server {
    pid_t process;
    int port, tls_port;
} server;

/* It dies with the test program at the latest. */
pid_t start_process(const char *const *arguments);
void kill_process(pid_t process);

/* A socket bound to a free port, on which connections are refused until it listens or is closed. */
int reserve_port(int *port);
void await_port(int port);

/* Starts MediaMTX, on free ports unless it has some from before. Skips the test if it cannot be
 * fetched. */
void start_server(server *rtsp);

/* A file in the server's folder, such as "server.crt". Lasts for a few calls. */
const char *server_file(const server *rtsp, const char *name);

/* Lasts for a few calls. */
const char *camera_url(const server *rtsp, const char *path);

/* Sends the clip to that path at its own speed, over and over. */
pid_t start_camera(const server *rtsp, const char *path, const char *name);

#endif
