#include "os/shared_handles.h"

#include "os/log.h"

#ifdef _WIN32
#include <windows.h>

#include <unknwn.h>

static vw_result duplicate_all(const vw_shared_texture *from, vw_shared_texture *to)
{
    HANDLE process = GetCurrentProcess();
    HANDLE copy = (HANDLE)(intptr_t)from->handle;
    REQUIRE(from->handle != 0 && from->handle != -1, "shared.handle is not set");
    REQUIRE(from->legacy ||
                DuplicateHandle(process, copy, process, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS),
            "shared.handle is not a handle of this process (error %lu)", GetLastError());
    to->handle = (intptr_t)copy;
    return VW_OK;
}

void os_handle_close(int64_t handle)
{
    if (handle > 0)
        CloseHandle((HANDLE)(intptr_t)handle);
}

vw_result os_lifeline_create(int64_t *ours, int64_t *theirs)
{
    *ours = *theirs = -1;
    return VW_OK;
}

bool os_lifeline_is_cut(int64_t lifeline)
{
    (void)lifeline;
    return false;
}

#else
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static vw_result duplicate(const char *name, int64_t from, int64_t *to)
{
    REQUIRE_RANGE(name, from, 1, INT_MAX);
    *to = fcntl((int)from, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (*to >= 0)
        return VW_OK;
    const int error = errno;
    return os_fail(error == EBADF ? VW_ERROR_ARGUMENT : VW_ERROR_MEMORY, "cannot duplicate %s: %s",
                   name, strerror(error));
}

static vw_result duplicate_all(const vw_shared_texture *from, vw_shared_texture *to)
{
    REQUIRE(!from->legacy, "shared.legacy is only for Direct3D 11");
    TRY(duplicate("shared.handle", from->handle, &to->handle));
    TRY(duplicate("shared.semaphore", from->semaphore, &to->semaphore));
    return from->lifeline > 0 ? duplicate("shared.lifeline", from->lifeline, &to->lifeline) : VW_OK;
}

void os_handle_close(int64_t handle)
{
    if (handle > 0 && handle <= INT_MAX)
        close((int)handle);
}

vw_result os_lifeline_create(int64_t *ours, int64_t *theirs)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return os_fail(VW_ERROR_MEMORY, "cannot make a socket pair: %s", strerror(errno));
    *ours = ends[0];
    *theirs = ends[1];
    return VW_OK;
}

bool os_lifeline_is_cut(int64_t lifeline)
{
    struct pollfd socket = {.fd = (int)lifeline, .events = POLLRDHUP};
    return poll(&socket, 1, 0) > 0;
}

#endif

vw_result os_shared_duplicate(const vw_shared_texture *from, vw_shared_texture *to)
{
    vw_shared_texture copy = *from;
    copy.handle = copy.semaphore = copy.lifeline = -1;
    const vw_result result = duplicate_all(from, &copy);
    if (result == VW_OK)
        *to = copy;
    else
        vw_shared_texture_close(&copy);
    return result;
}

void vw_shared_texture_close(vw_shared_texture *shared)
{
    if (!shared)
        return;
    if (!shared->legacy)
        os_handle_close(shared->handle);
    os_handle_close(shared->semaphore);
    os_handle_close(shared->lifeline);
    shared->handle = shared->semaphore = shared->lifeline = -1;
}

void os_com_retain(void *object)
{
#ifdef _WIN32
    IUnknown_AddRef((IUnknown *)object);
#else
    (void)object;
#endif
}
