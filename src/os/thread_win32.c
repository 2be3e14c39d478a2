#include "os/log.h"
#include "os/memory.h"
#include "os/thread.h"
#include "os/win32.h"

#include <errno.h>
#include <process.h>
#include <string.h>

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

/* A condition variable cannot be waited for together with messages, so they are looked for this
 * often. */
static const vw_time message_interval = 5 * VW_MILLISECOND;

_Static_assert(sizeof(os_mutex) == sizeof(SRWLOCK), "os_mutex holds an SRWLOCK");
_Static_assert(sizeof(os_condition) == sizeof(CONDITION_VARIABLE), "and so for os_condition");

struct os_thread {
    HANDLE handle;
};

typedef struct launch {
    const char *name;
    void (*run)(void *user);
    void *user;
} launch;

vw_time os_time_from_counter(int64_t counter)
{
    LARGE_INTEGER frequency;
    QueryPerformanceFrequency(&frequency);
    const int64_t rate = frequency.QuadPart;
    return counter / rate * VW_SECOND + counter % rate * VW_SECOND / rate;
}

vw_time os_now(void)
{
    LARGE_INTEGER counter;
    QueryPerformanceCounter(&counter);
    return os_time_from_counter(counter.QuadPart);
}

void os_lock(os_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void os_unlock(os_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

static vw_time time_until(vw_time deadline)
{
    const vw_time now = os_now();
    return deadline > now ? deadline - now : 0;
}

static DWORD milliseconds_until(vw_time deadline)
{
    if (deadline == VW_FOREVER)
        return INFINITE;
    const vw_time rounded_up = (time_until(deadline) + VW_MILLISECOND - 1) / VW_MILLISECOND;
    return (DWORD)MIN(rounded_up, INT32_MAX);
}

bool os_wait(os_condition *condition, os_mutex *mutex, vw_time deadline)
{
    /* The timeout runs on a coarser clock than ours, and can end before the deadline. */
    return SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex,
                                     milliseconds_until(deadline), 0) ||
           os_now() < deadline;
}

/* Posted messages and input stay in the queue. */
static void answer_sent_messages(void)
{
    MSG message;
    PeekMessageW(&message, NULL, 0, 0, PM_NOREMOVE | PM_QS_SENDMESSAGE);
}

bool os_wait_responsive(os_condition *condition, os_mutex *mutex, vw_time deadline)
{
    if (!IsGUIThread(FALSE))
        return os_wait(condition, mutex, deadline);
    const vw_time next_look = os_deadline(message_interval);
    os_wait(condition, mutex, MIN(deadline, next_look));
    if (HIWORD(GetQueueStatus(QS_SENDMESSAGE))) {
        os_unlock(mutex);
        answer_sent_messages();
        os_lock(mutex);
    }
    return os_now() < deadline;
}

void os_wake_all(os_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void os_sleep_until(vw_time deadline)
{
    if (!time_until(deadline))
        return;
    /* Windows 10 has such timers from version 1803. */
    HANDLE timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    for (vw_time left; (left = time_until(deadline)) > 0;) {
        const LARGE_INTEGER from_now = {.QuadPart = -(left / 100 + 1)};
        if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
            WaitForSingleObject(timer, INFINITE);
        else
            Sleep(milliseconds_until(deadline));
    }
    if (timer)
        CloseHandle(timer);
}

/* Windows 10 has this from version 1607, and MinGW does not declare it. */
typedef HRESULT(WINAPI *describe_thread_fn)(HANDLE thread, const wchar_t *description);

static void name_this_thread(const char *name)
{
    const describe_thread_fn describe = (describe_thread_fn)(void (*)(void))GetProcAddress(
        GetModuleHandleW(L"kernelbase.dll"), "SetThreadDescription");
    wchar_t wide[16];
    if (describe && MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, COUNT_OF(wide)))
        describe(GetCurrentThread(), wide);
}

static unsigned __stdcall run_launch(void *pointer)
{
    const launch start = *(launch *)pointer;
    os_free(pointer);
    name_this_thread(start.name);
    start.run(start.user);
    return 0;
}

vw_result os_thread_start(const char *name, void (*run)(void *user), void *user, os_thread **thread)
{
    os_thread *made = os_alloc(sizeof *made);
    launch *start = os_alloc(sizeof *start);
    int error = ENOMEM;
    if (made && start) {
        *start = (launch){name, run, user};
        made->handle = (HANDLE)_beginthreadex(NULL, 0, run_launch, start, 0, NULL);
        if (made->handle) {
            *thread = made;
            return VW_OK;
        }
        error = errno;
    }
    os_free(made);
    os_free(start);
    return os_fail(VW_ERROR_MEMORY, "cannot start a thread: %s", strerror(error));
}

void os_thread_join(os_thread *thread)
{
    if (!thread)
        return;
    while (MsgWaitForMultipleObjectsEx(1, &thread->handle, INFINITE, QS_SENDMESSAGE,
                                       MWMO_INPUTAVAILABLE) == WAIT_OBJECT_0 + 1)
        answer_sent_messages();
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    os_free(thread);
}

void os_thread_detach(os_thread *thread)
{
    /* Nobody will know when the thread has left this DLL's code, so that must stay loaded. */
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       (const wchar_t *)&message_interval, &module);
    CloseHandle(thread->handle);
    os_free(thread);
}

uintptr_t os_thread_id(void)
{
    return GetCurrentThreadId();
}

int os_processor_count(void)
{
    DWORD_PTR allowed, present;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed)
        return __builtin_popcountll(allowed);
    /* The process spans several processor groups. */
    return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}
