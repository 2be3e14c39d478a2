/* What src/os offers on Windows alone. */
#ifndef VIDWALL_OS_WIN32_H
#define VIDWALL_OS_WIN32_H

#include "os/window.h"

#include <windows.h>

/* A function that not every Windows has, as a pointer of its declared type; or NULL. */
#define OS_FIND_FUNCTION(module, name)                                                             \
    ((__typeof__(&(name)))(void (*)(void))GetProcAddress(module, #name))

/* A QueryPerformanceCounter() reading on the scale of os_now(). */
vw_time os_time_from_counter(int64_t counter);

/* Asks for a new child window, because the present one is tied to a swap chain that someone still
 * holds. Does not wait: os_window_presentable() changes, and an exposure is counted. */
void os_window_renew(os_window *window);

#endif
