/* The two ways in which the library speaks: the host's log callback, and vw_last_error(). */
#ifndef VIDWALL_OS_LOG_H
#define VIDWALL_OS_LOG_H

#include <vidwall/base.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define OS_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define OS_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif

enum { OS_MESSAGE_BYTES = 1024 };

typedef struct os_logger {
    vw_log_fn write;
    void *user;
} os_logger;

void os_log(const os_logger *logger, vw_log_level level, const char *format, ...) OS_PRINTF(3);

/* Sets this thread's vw_last_error(), which may be among the arguments. */
void os_set_error(const char *format, ...) OS_PRINTF(1);

/* Sets the error and gives `result`. A macro, so that static analysis sees which result that is. */
#define os_fail(result, ...) (os_set_error(__VA_ARGS__), (result))

#define os_out_of_memory() os_fail(VW_ERROR_MEMORY, "out of memory")

/* Returns from the calling function if `call` fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const vw_result try_result = (call);                                                       \
        if (try_result != VW_OK)                                                                   \
            return try_result;                                                                     \
    } while (0)

/* Returns VW_ERROR_ARGUMENT with the message from the calling function unless `condition` holds. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return os_fail(VW_ERROR_ARGUMENT, __VA_ARGS__);                                        \
    } while (0)

#define REQUIRE_POINTER(pointer) REQUIRE((pointer) != NULL, #pointer " is NULL")

/* For enums, integers and floats alike; NaN is outside every range. */
#define REQUIRE_RANGE(name, value, low, high)                                                      \
    TRY(os_check_range(name, (double)(value), (double)(low), (double)(high)))

vw_result os_check_range(const char *name, double value, double low, double high);

#endif
