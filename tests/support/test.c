#include "support/test.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/thread.h"

enum { USUAL_WATCHDOG_SECONDS = 120 };

static struct {
    os_mutex lock;
    os_condition changed;
    vw_time deadline;
    bool finished;
    const char *name;
    char context[OS_MESSAGE_BYTES];
} current = {.deadline = VW_FOREVER, .name = ""};

static atomic_int validation_messages;

static long number_from_environment(const char *name, long usual)
{
    const char *text = getenv(name);
    return text && *text ? strtol(text, NULL, 0) : usual;
}

static long seed(void)
{
    return number_from_environment("VIDWALL_TEST_SEED", 1);
}

int test_rounds(int usual)
{
    return usual * (int)MAX(1, number_from_environment("VIDWALL_TEST_ROUNDS", 1));
}

static void print_context(void)
{
    print_error("in %s with VIDWALL_TEST_SEED=%ld%s%s\n", current.name, seed(),
                *current.context ? ": " : "", current.context);
}

void test_context(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    os_lock(&current.lock);
    (void)vsnprintf(current.context, sizeof current.context, format, arguments);
    os_unlock(&current.lock);
    va_end(arguments);
}

static void watch(void *user)
{
    (void)user;
    os_lock(&current.lock);
    while (!current.finished) {
        if (os_now() >= current.deadline) {
            print_error("HUNG: the watchdog ran out\n");
            print_context();
            abort();
        }
        os_wait(&current.changed, &current.lock, current.deadline);
    }
    os_unlock(&current.lock);
}

void test_watchdog(int seconds)
{
    os_lock(&current.lock);
    current.deadline = os_deadline(seconds * VW_SECOND);
    os_wake_all(&current.changed);
    os_unlock(&current.lock);
}

void test_log(void *user, vw_log_level level, const char *message)
{
    static const char prefix[] = "validation: ";
    (void)user;
    const bool complaint = strncmp(message, prefix, sizeof prefix - 1) == 0;
    if (complaint)
        validation_messages++;
    if (complaint || number_from_environment("VIDWALL_TEST_LOG", 0))
        (void)fprintf(stderr, "log %d: %s\n", (int)level, message);
}

int test_take_validation_messages(void)
{
    return atomic_exchange(&validation_messages, 0);
}

int test_begin(void **state)
{
    os_lock(&current.lock);
    current.name = *state;
    current.context[0] = '\0';
    os_unlock(&current.lock);
    *state = NULL;
    /* By name, so that a test draws the same numbers when it is run alone. */
    random_seed(os_hash((uint64_t)seed(), current.name, strlen(current.name)));
    test_watchdog(test_rounds(USUAL_WATCHDOG_SECONDS));
    return 0;
}

int test_end(void **state)
{
    (void)state;
    const int messages = test_take_validation_messages();
    if (messages)
        print_error("%s drew %d messages from the debug layer\n", current.name, messages);
    return messages ? -1 : 0;
}

int test_run(const struct CMUnitTest *tests, size_t count, int argc, char **argv)
{
    os_thread *watchdog = NULL;
    if (os_thread_start("watchdog", watch, NULL, &watchdog) != VW_OK)
        return EXIT_FAILURE;
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const int failures = _cmocka_run_group_tests(argv[0], tests, count, NULL, NULL);

    os_lock(&current.lock);
    current.finished = true;
    os_wake_all(&current.changed);
    os_unlock(&current.lock);
    os_thread_join(watchdog);
    /* A failed test leaves its walls behind; a report of those leaks would bury the cause. */
    if (failures) {
        (void)fflush(NULL);
        _Exit(EXIT_FAILURE);
    }
    return EXIT_SUCCESS;
}

void test_fail(const char *file, int line, const char *format, ...)
{
    char message[2 * OS_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    print_error("%s\n", message);
    print_context();
    _fail(file, line);
    abort();
}

void test_skip(const char *format, ...)
{
    char reason[OS_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    print_message("SKIPPED %s: %s\n", current.name, reason);
    skip();
    abort();
}

void test_check_result(vw_result actual, vw_result expected, const char *word, const char *call,
                       const char *file, int line)
{
    if (actual != expected)
        test_fail(file, line, "%s gave %d, not %d: %s", call, (int)actual, (int)expected,
                  actual == VW_OK ? "it succeeded" : vw_last_error());
    if (word && !strstr(vw_last_error(), word))
        test_fail(file, line, "%s said \"%s\", without \"%s\"", call, vw_last_error(), word);
}

void test_check_near(double actual, double expected, double tolerance, const char *name,
                     const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        test_fail(file, line, "%s is %g, not within %g of %g", name, actual, tolerance, expected);
}
