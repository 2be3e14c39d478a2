/* The functions of base.h. They stand apart from log.c, which libvidwall-media has a copy of, so
 * that the process has one last error. */
#include "os/log.h"
#include "os/thread.h"

#include <string.h>

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

static _Thread_local char last_error[OS_MESSAGE_BYTES];

const char *vw_last_error(void)
{
    return last_error;
}

vw_result vw_set_last_error(vw_result result, const char *message)
{
    const size_t length = message ? strnlen(message, sizeof last_error - 1) : 0;
    if (length)
        memmove(last_error, message, length);
    last_error[length] = '\0';
    return result;
}

const char *vw_version(void)
{
    return VERSION_TEXT(VW_VERSION_MAJOR, VW_VERSION_MINOR, VW_VERSION_PATCH);
}

vw_time vw_now(void)
{
    return os_now();
}
