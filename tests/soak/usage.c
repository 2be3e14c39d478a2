#include "soak/usage.h"

#include "support/test.h"

#ifdef _WIN32
#include <windows.h>

#include <psapi.h>

long resident_kib(void)
{
    PROCESS_MEMORY_COUNTERS counters;
    CHECK(GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters));
    return (long)(counters.WorkingSetSize / 1024);
}
#else
#include <dirent.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long status_field(const char *name)
{
    FILE *status = fopen("/proc/self/status", "r");
    CHECK(status);
    char line[256] = "";
    while (fgets(line, sizeof line, status) && strncmp(line, name, strlen(name)) != 0) {
    }
    (void)fclose(status);
    return strtol(line + strlen(name), NULL, 10);
}

long resident_kib(void)
{
    return status_field("VmRSS:");
}

long heap_kib(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return (long)((heap.uordblks + heap.hblkhd) / 1024);
}

long open_descriptors(void)
{
    DIR *folder = opendir("/proc/self/fd");
    CHECK(folder);
    long count = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count - 1;
}

long running_threads(void)
{
    return status_field("Threads:");
}
#endif
