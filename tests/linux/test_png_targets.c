/* Saving a PNG where the path is not a plain new file. */
#include "os/thread.h"
#include "support/canvas.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static vw_image picture;

static void check_holds_picture(const char *path)
{
    vw_image loaded;
    assert_ok(vw_image_load(path, &loaded));
    assert_images_match(&loaded, &picture, 0);
    vw_image_free(&loaded);
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    CHECK(lstat(path, &status) == 0);
    return status.st_mode;
}

/* Empties the working folder, and says how many files it held. */
static size_t remove_files(void)
{
    glob_t found = {0};
    (void)glob("*", 0, NULL, &found);
    const size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++)
        CHECK(remove(found.gl_pathv[i]) == 0);
    globfree(&found);
    return count;
}

static const char *name_of(int descriptor)
{
    static char name[32];
    (void)snprintf(name, sizeof name, "/dev/fd/%d", descriptor);
    return name;
}

static void links_are_followed_and_kept(void **state)
{
    (void)state;
    CHECK(symlink("second", "first") == 0 && symlink("real.png", "second") == 0);
    for (int round = 0; round < 2; round++) { /* dangling, then not */
        assert_ok(vw_image_save_png(&picture, "first"));
        CHECK(S_ISLNK(mode_of("first")) && S_ISLNK(mode_of("second")));
        check_holds_picture("real.png");
    }
    CHECK(symlink("loop", "loop") == 0);
    assert_fails(vw_image_save_png(&picture, "loop"), VW_ERROR_IO, "symbolic links");
    CHECK(remove_files() == 4);
}

static void a_private_file_stays_private(void **state)
{
    (void)state;
    CHECK(close(creat("private.png", 0600)) == 0);
    assert_ok(vw_image_save_png(&picture, "private.png"));
    CHECK((mode_of("private.png") & 0777) == 0600);
    CHECK(remove_files() == 1);
}

static void a_pipe_is_written_to(void **state)
{
    (void)state;
    CHECK(mkfifo("pipe", 0600) == 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    assert_ok(vw_image_save_png(&picture, "pipe"));
    CHECK(S_ISFIFO(mode_of("pipe")));
    char bytes[4096];
    const ssize_t count = read(reader, bytes, sizeof bytes);
    const int copy = creat("copy.png", 0600);
    CHECK(count > 0 && write(copy, bytes, (size_t)count) == count);
    CHECK(close(copy) == 0 && close(reader) == 0);
    check_holds_picture("copy.png");
    CHECK(remove_files() == 2);
}

static void redirected_output_reaches_the_open_file(void **state)
{
    (void)state;
    const int file = open("output.png", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    assert_ok(vw_image_save_png(&picture, name_of(file)));
    CHECK(remove_files() == 1);
    check_holds_picture(name_of(file));
    CHECK(close(file) == 0);
}

static void a_full_disk_is_reported_and_the_old_file_kept(void **state)
{
    (void)state;
    assert_fails(vw_image_save_png(&picture, "/dev/full"), VW_ERROR_IO, "No space left");
    CHECK(S_ISCHR(mode_of("/dev/full")));

    assert_ok(vw_image_save_png(&picture, "old.png"));
    vw_image large = test_random_image(64, 64, VW_PIXELS_RGBA, true);
    struct rlimit usual;
    CHECK(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max}) == 0);
    const vw_result results[] = {vw_image_save_png(&large, "old.png"),
                                 vw_image_save_png(&large, "new.png")};
    CHECK(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    CHECK(results[0] == VW_ERROR_IO && results[1] == VW_ERROR_IO);
    assert_string_equal(vw_last_error(), "cannot write new.png: File too large");
    check_holds_picture("old.png");
    CHECK(remove_files() == 1);
    vw_image_free(&large);
}

static void read_a_little(void *user)
{
    char byte = 0;
    const int *reader = user;
    if (read(*reader, &byte, 1) >= 0)
        close(*reader);
}

static void a_reader_that_leaves_gives_an_error_and_no_signal(void **state)
{
    (void)state;
    int ends[2];
    CHECK(pipe2(ends, O_CLOEXEC) == 0);
    os_thread *reader = NULL;
    assert_ok(os_thread_start("reader", read_a_little, ends, &reader));
    vw_image large = test_random_image(640, 640, VW_PIXELS_RGBA, true);
    assert_fails(vw_image_save_png(&large, name_of(ends[1])), VW_ERROR_IO, "Broken pipe");
    os_thread_join(reader);
    CHECK(close(ends[1]) == 0);
    vw_image_free(&large);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(links_are_followed_and_kept),
        TEST(a_private_file_stays_private),
        TEST(a_pipe_is_written_to),
        TEST(redirected_output_reaches_the_open_file),
        TEST(a_full_disk_is_reported_and_the_old_file_kept),
        TEST(a_reader_that_leaves_gives_an_error_and_no_signal),
    };
    char folder[] = "png-targets-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    picture = test_random_image(9, 7, VW_PIXELS_RGBA, true);
    const int failures = RUN_TESTS(tests, argc, argv);
    vw_image_free(&picture);
    return failures || chdir("..") != 0 || rmdir(folder) != 0;
}
