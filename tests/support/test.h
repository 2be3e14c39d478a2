/* What every test program includes: cmocka, the public API, and the runner.
 *
 *     int main(int argc, char **argv)
 *     {
 *         const struct CMUnitTest tests[] = {TEST(shows_a_frame), TEST(refuses_null)};
 *         return RUN_TESTS(tests, argc, argv);
 *     }
 *
 * Assertions work on the main thread only. */
#ifndef VIDWALL_TEST_H
#define VIDWALL_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <vidwall/vidwall.h>

#include "os/log.h"
#include "os/memory.h"
#include "support/random.h"

/* Each test gets its own seed and a watchdog, and fails if the API's debug layer complained. */
#define TEST(function)                                                                             \
    {                                                                                              \
        .name = #function, .test_func = (function), .setup_func = test_begin,                      \
        .teardown_func = test_end, .initial_state = (void *)#function                              \
    }

/* The program's argument, if any, picks tests by name, with * and ? as wildcards. */
#define RUN_TESTS(tests, argc, argv) test_run(tests, COUNT_OF(tests), argc, argv)

#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)

/* Unlike cmocka's assertions, static analysis knows that this one does not return on failure. */
#define CHECK(condition) ((condition) ? (void)0 : FAIL("%s is false", #condition))

#define assert_ok(call) test_check_result(call, VW_OK, NULL, #call, __FILE__, __LINE__)

/* The call must give `result`, and a message that contains `word`. */
#define assert_fails(call, result, word)                                                           \
    (vw_set_last_error(VW_OK, ""), test_check_result(call, result, word, #call, __FILE__, __LINE__))

#define assert_near(actual, expected, tolerance)                                                   \
    test_check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

/* Ends the test as skipped. `make test` lists the reasons. */
_Noreturn void test_skip(const char *format, ...) OS_PRINTF(1);

/* Says what the test is doing, such as which round; it is printed if the test fails or hangs. */
void test_context(const char *format, ...) OS_PRINTF(1);

/* `usual` times VIDWALL_TEST_ROUNDS, for the loop of a property test. */
int test_rounds(int usual);

/* Ends the program as hung unless the test finishes, or calls this again, within `seconds`. Every
 * test starts with two minutes, times VIDWALL_TEST_ROUNDS. Any thread. */
void test_watchdog(int seconds);

/* A vw_log_fn that notes the debug layer's messages, and with VIDWALL_TEST_LOG=1 prints all. A log
 * callback of your own should pass messages on to it. */
void test_log(void *user, vw_log_level level, const char *message);

/* How many messages of the debug layer came since the last call; they then fail nothing. */
int test_take_validation_messages(void);

int test_run(const struct CMUnitTest *tests, size_t count, int argc, char **argv);
int test_begin(void **state);
int test_end(void **state);
_Noreturn void test_fail(const char *file, int line, const char *format, ...) OS_PRINTF(3);
void test_check_result(vw_result actual, vw_result expected, const char *word, const char *call,
                       const char *file, int line);
void test_check_near(double actual, double expected, double tolerance, const char *name,
                     const char *file, int line);

#endif
