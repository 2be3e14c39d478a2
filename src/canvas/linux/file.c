#include "canvas/system.h"
#include "os/broken_pipe.h"
#include "os/log.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

/* As many as the kernel follows. */
enum { MAX_LINKS = 40 };

FILE *file_open(const char *path)
{
    return fopen(path, "rbe");
}

static vw_result fail_to_write(const char *path, int error)
{
    return os_fail(VW_ERROR_IO, "cannot write %s: %s", path, strerror(error));
}

/* Gives an errno. */
static int write_all(int file, const char *bytes, size_t count)
{
    const bool blocked = os_broken_pipe_block();
    int error = 0;
    for (size_t done = 0; done < count && !error;) {
        const ssize_t written = write(file, bytes + done, count - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            error = errno;
    }
    os_broken_pipe_restore(blocked);
    return error;
}

static vw_result write_in_place(const char *path, const void *bytes, size_t count)
{
    const int file = open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return fail_to_write(path, errno);
    const int error = write_all(file, bytes, count);
    close(file);
    return error ? fail_to_write(path, error) : VW_OK;
}

/* The name that `path` leads to, which need not exist. NULL if it leads to a file that is open
 * already, as /dev/stdout does: whoever holds that would never see a replacement. */
static char *follow_links(const char *path)
{
    char *name = g_strdup(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        g_autofree char *target = g_file_read_link(name, NULL);
        if (!target)
            break;
        g_autofree char *folder = g_path_get_dirname(name);
        g_free(name);
        struct statfs system;
        if (statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC)
            return NULL;
        name = target[0] == '/' ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return name;
}

vw_result file_write(const char *path, const void *bytes, size_t count)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists ? faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 : errno != ENOENT)
        return fail_to_write(path, errno);
    g_autofree char *name = follow_links(path);
    if (!name || (exists && !S_ISREG(old.st_mode)))
        return write_in_place(path, bytes, count);

    g_autoptr(GError) error = NULL;
    const int mode = exists ? (int)(old.st_mode & 0777) : 0666;
    if (!g_file_set_contents_full(name, bytes, (gssize)count, G_FILE_SET_CONTENTS_CONSISTENT, mode,
                                  &error)) {
        /* GLib names its temporary file first, and the cause last. */
        const char *cause = g_strrstr(error->message, ": ");
        return os_fail(VW_ERROR_IO, "cannot write %s: %s", path,
                       cause ? cause + 2 : error->message);
    }
    return VW_OK;
}
