#define _FILE_OFFSET_BITS 64 // NOLINT(bugprone-reserved-identifier,cert-dcl*): the C library's own

#include "media/standard_input.h"

#include <errno.h>
#include <libavutil/error.h>
#include <libavutil/mem.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>
#else
#include <poll.h>
#endif

enum { BUFFER_BYTES = 64 * 1024, POLL_MILLISECONDS = 50 };

/* Windows cannot poll a pipe, so there a stalled read is left behind by the close. */
static bool await_bytes(void)
{
#ifdef _WIN32
    return true;
#else
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, POLL_MILLISECONDS) > 0;
#endif
}

static int read_bytes(void *user, uint8_t *bytes, int count)
{
    const AVIOInterruptCB *interrupt = user;
    while (!interrupt->callback(interrupt->opaque)) {
        if (!await_bytes())
            continue;
        const int got = (int)read(STDIN_FILENO, bytes, (unsigned)count);
        if (got >= 0)
            return got ? got : AVERROR_EOF;
        if (errno != EINTR && errno != EAGAIN)
            return AVERROR(errno);
    }
    return AVERROR_EXIT;
}

static int64_t seek_bytes(void *user, int64_t offset, int whence)
{
    (void)user;
    struct stat about;
    if (whence == AVSEEK_SIZE)
        return fstat(STDIN_FILENO, &about) == 0 ? about.st_size : AVERROR(errno);
    const int64_t place = lseek(STDIN_FILENO, offset, whence & ~AVSEEK_FORCE);
    return place >= 0 ? place : AVERROR(errno);
}

AVIOContext *standard_input_open(AVIOInterruptCB *interrupt)
{
#ifdef _WIN32
    _setmode(STDIN_FILENO, _O_BINARY);
#endif
    struct stat about;
    const bool seekable = fstat(STDIN_FILENO, &about) == 0 && S_ISREG(about.st_mode) &&
                          lseek(STDIN_FILENO, 0, SEEK_CUR) == 0;
    uint8_t *buffer = av_malloc(BUFFER_BYTES);
    AVIOContext *bytes = buffer ? avio_alloc_context(buffer, BUFFER_BYTES, 0, interrupt, read_bytes,
                                                     NULL, seekable ? seek_bytes : NULL)
                                : NULL;
    if (!bytes)
        av_free(buffer);
    return bytes;
}

void standard_input_close(AVIOContext **bytes)
{
    if (*bytes)
        av_freep(&(*bytes)->buffer);
    avio_context_free(bytes);
}
