#include "canvas/windows/com.h"
#include "os/memory.h"

#include <errno.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768, SUFFIX_ROOM = 32 };

typedef struct file_names {
    wchar_t target[LONGEST_PATH];
    wchar_t draft[LONGEST_PATH + SUFFIX_ROOM];
} file_names;

FILE *file_open(const char *path)
{
    wchar_t *name = com_widen(path);
    FILE *file = name ? _wfopen(name, L"rbN") : NULL;
    const int error = name ? errno : ENOMEM;
    os_free(name);
    errno = error;
    return file;
}

/* These give a Win32 error code. */

static DWORD write_all(HANDLE file, const char *bytes, size_t count)
{
    for (DWORD written = 0; count; bytes += written, count -= written) {
        if (!WriteFile(file, bytes, (DWORD)MIN(count, (size_t)1 << 20), &written, NULL))
            return GetLastError();
    }
    return 0;
}

static DWORD replace(file_names *names, const void *bytes, size_t count)
{
    /* No two living threads have one id, so this can only meet the remains of a crash. */
    (void)swprintf(names->draft, COUNT_OF(names->draft), L"%ls.%lx.tmp", names->target,
                   GetCurrentThreadId());
    HANDLE file = CreateFileW(names->draft, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError();
    DWORD error = write_all(file, bytes, count);
    if (!error && !FlushFileBuffers(file))
        error = GetLastError();
    CloseHandle(file);
    if (!error && !MoveFileExW(names->draft, names->target, MOVEFILE_REPLACE_EXISTING))
        error = GetLastError();
    if (error)
        DeleteFileW(names->draft);
    return error;
}

static HANDLE open_to_write(const wchar_t *name, DWORD disposition)
{
    return CreateFileW(name, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, disposition, 0, NULL);
}

static DWORD write_named(const wchar_t *name, file_names *names, const void *bytes, size_t count)
{
    HANDLE old = open_to_write(name, OPEN_EXISTING);
    if (old == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_NOT_FOUND) {
        if (GetFileAttributesW(name) == INVALID_FILE_ATTRIBUTES) {
            lstrcpynW(names->target, name, LONGEST_PATH);
            return replace(names, bytes, count);
        }
        old = open_to_write(name, OPEN_ALWAYS); /* a link to a file that does not exist yet */
    }
    if (old == INVALID_HANDLE_VALUE)
        return GetLastError();
    if (GetFileType(old) != FILE_TYPE_DISK) {
        const DWORD error = write_all(old, bytes, count);
        CloseHandle(old);
        return error;
    }
    /* Some virtual drives cannot say where a name leads. */
    if (!GetFinalPathNameByHandleW(old, names->target, LONGEST_PATH, FILE_NAME_NORMALIZED))
        lstrcpynW(names->target, name, LONGEST_PATH);
    CloseHandle(old);
    return replace(names, bytes, count);
}

vw_result file_write(const char *path, const void *bytes, size_t count)
{
    wchar_t *name = com_widen(path);
    file_names *names = os_alloc(sizeof *names);
    const DWORD error = name && names ? write_named(name, names, bytes, count) : ERROR_OUTOFMEMORY;
    os_free(names);
    os_free(name);
    return com_result(HRESULT_FROM_WIN32(error), VW_ERROR_IO, "write", path);
}
