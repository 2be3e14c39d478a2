/* The sanitizers' settings, linked into every tested program so that they hold however it is run.
 * Only leaks and races inside other projects' libraries are suppressed. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#include <dlfcn.h>

/* A program may add to the list. */
#ifndef MORE_LEAKS
#define MORE_LEAKS
#endif

#define EXPORTED __attribute__((visibility("default")))
#define SETTING(name, text)                                                                        \
    EXPORTED const char *name(void);                                                               \
    EXPORTED const char *name(void)                                                                \
    {                                                                                              \
        return text;                                                                               \
    }

/* NVIDIA's driver maps memory where the shadow gap is. */
SETTING(__asan_default_options, "protect_shadow_gap=0:allocator_may_return_null=1")
SETTING(__ubsan_default_options, "print_stacktrace=1")
SETTING(__lsan_default_options, "print_suppressions=0")
/* The layer leaks its record of each command buffer; it reports undestroyed objects by itself. */
SETTING(__lsan_default_suppressions,
        "leak:libVkLayer_khronos_validation.so\n"
        "leak:libfontconfig\n"
        "leak:xcb_register_for_special_xge\n" /* kept if the server dies */
        "leak:libdbus-1\n" MORE_LEAKS)
SETTING(__tsan_default_options, "halt_on_error=1:second_deadlock_stack=1")
/* These synchronise by atomics and futexes, which cannot be seen in uninstrumented code. */
SETTING(__tsan_default_suppressions,
        "called_from_lib:libvulkan_lvp.so\n"
        /* Its last unlock is a tail call, which seems to come from the driver. */
        "called_from_lib:libxcb.so\n"
        "called_from_lib:libVkLayer_khronos_validation.so\n"
        "race:libLLVM\n"
        "race:libfontconfig.so\n"
        "race:libglib-2.0.so\n"
        "race:libpangoft2-1.0.so\n")

/* Drivers stay loaded: what their globals hold would otherwise look leaked, by nameless code. */
EXPORTED int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
#else
typedef int no_sanitizer_in_use;
#endif
