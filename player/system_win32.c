#include "command.h"
#include "system.h"
#include "text.h"

#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <imm.h>

static void (*on_interrupt)(void);

static wchar_t *widen(const char *text)
{
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = allocate((size_t)length + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

static char *narrow(const wchar_t *wide)
{
    int length = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = allocate((size_t)length + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, length, NULL, NULL);
    return text;
}

static file_facts examine_handle(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about))
        return (file_facts){.exists = true};
    return (file_facts){.exists = true,
                        .regular = !(about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY),
                        .folder = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY,
                        .device = about.dwVolumeSerialNumber,
                        .number = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
                        .size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow};
}

file_facts system_examine(const char *path)
{
    if (strcmp(path, "-") == 0)
        return examine_handle(GetStdHandle(STD_INPUT_HANDLE));
    /* Opening a named pipe would use up its connection. */
    if (_strnicmp(path, "\\\\.\\pipe\\", 9) == 0)
        return (file_facts){.exists = true};
    wchar_t *wide = widen(path);
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    free(wide);
    if (file == INVALID_HANDLE_VALUE)
        return (file_facts){0};
    file_facts facts = examine_handle(file);
    CloseHandle(file);
    return facts;
}

FILE *system_open(const char *path, const char *mode)
{
    wchar_t *wide_path = widen(path);
    wchar_t *wide_mode = widen(mode);
    FILE *file = _wfopen(wide_path, wide_mode);
    free(wide_path);
    free(wide_mode);
    return file;
}

void system_remove(const char *path)
{
    wchar_t *wide = widen(path);
    DeleteFileW(wide);
    free(wide);
}

void system_write(FILE *stream, const char *text)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD unused = 0;
    if (!GetConsoleMode(console, &unused)) {
        (void)fputs(text, stream);
        return;
    }
    wchar_t *wide = widen(text);
    WriteConsoleW(console, wide, (DWORD)wcslen(wide), &unused, NULL);
    free(wide);
}

size_t system_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\:", path[length - 1]))
        length--;
    return length;
}

bool system_is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

phrase system_full_path(const char *path)
{
    wchar_t *wide = widen(path);
    wchar_t *resolved = _wfullpath(NULL, wide, 0);
    char *text = narrow(resolved ? resolved : wide);
    phrase full = phrase_of("%s", text);
    free(text);
    free(resolved);
    free(wide);
    return full;
}

bool system_may_have_display(void)
{
    return true;
}

static BOOL WINAPI handle_console_event(DWORD event)
{
    on_interrupt();
    /* After these Windows ends the process as soon as the handler returns. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(4000);
    return TRUE;
}

void system_catch_interrupts(void (*interrupted)(void))
{
    on_interrupt = interrupted;
    SetConsoleCtrlHandler(handle_console_event, TRUE);
}

int wmain(int argc, wchar_t **wide_arguments);

int wmain(int argc, wchar_t **wide_arguments)
{
    /* An input method would take the keys for composing text. */
    ImmDisableIME(0);
    char **argv = allocate((size_t)argc + 1, sizeof *argv);
    for (int i = 0; i < argc; i++)
        argv[i] = narrow(wide_arguments[i]);
    int status = command_run(argc, argv);
    for (int i = 0; i < argc; i++)
        free(argv[i]);
    free(argv);
    return status;
}
