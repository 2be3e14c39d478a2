#include "os/log.h"

#include <stdarg.h>
#include <stdio.h>

void os_log(const os_logger *logger, vw_log_level level, const char *format, ...)
{
    if (!logger->write)
        return;
    char message[OS_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    logger->write(logger->user, level, message);
}

void os_set_error(const char *format, ...)
{
    char message[OS_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    vw_set_last_error(VW_OK, message);
}

vw_result os_check_range(const char *name, double value, double low, double high)
{
    REQUIRE(value >= low && value <= high, "%s is %.12g, but must be from %.12g to %.12g", name,
            value, low, high);
    return VW_OK;
}
