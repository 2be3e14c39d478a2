/* What only Windows can get wrong about canvases and image files: COM, threads, wide names and
 * pipes. */
#include "os/thread.h"
#include "support/canvas.h"
#include "support/events.h"
#include "support/overlays.h"

#include <objbase.h>
#include <stdio.h>
#include <windows.h>

#include <tlhelp32.h>

static vw_color dot_color = {1, 2, 3, 255};
static const vw_image dot = {.data = &dot_color, .width = 1, .height = 1};

typedef struct apartment_job {
    int model; /* a COINIT value, or -1 for no COM */
    int ink;
    bool com_unchanged;
} apartment_job;

static void draw_save_and_load(void *user)
{
    apartment_job *job = user;
    if (job->model >= 0)
        CoInitializeEx(NULL, (DWORD)job->model);
    vw_canvas *canvas = NULL;
    vw_image drawn;
    vw_image loaded = {0};
    if (vw_canvas_create(40, 24, &canvas) == VW_OK &&
        vw_canvas_draw_text(canvas, &(vw_text){.text = "门"}, (vw_point){0}) == VW_OK &&
        vw_canvas_get_image(canvas, &drawn) == VW_OK &&
        vw_image_save_png(&drawn, "apartment.png") == VW_OK &&
        vw_image_load("apartment.png", &loaded) == VW_OK)
        job->ink = test_find_other(&loaded, CLEAR, 0).count;
    vw_image_free(&loaded);
    vw_canvas_destroy(canvas);
    if (job->model >= 0)
        CoUninitialize();
    /* Only a thread that is out of COM gets S_OK. */
    job->com_unchanged = CoInitializeEx(NULL, COINIT_APARTMENTTHREADED) == S_OK;
    CoUninitialize();
}

static void any_apartment_or_none_will_do(void **state)
{
    (void)state;
    const int models[] = {COINIT_APARTMENTTHREADED, -1, COINIT_MULTITHREADED, -1};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        test_context("model %d", models[i]);
        apartment_job job = {.model = models[i]};
        os_thread *thread = NULL;
        assert_ok(os_thread_start("apartment", draw_save_and_load, &job, &thread));
        os_thread_join(thread);
        CHECK(job.ink > 20 && job.com_unchanged);
        CHECK(DeleteFileW(L"apartment.png"));
    }
}

static int count_threads(void)
{
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    CHECK(all != INVALID_HANDLE_VALUE);
    int count = 0;
    THREADENTRY32 thread = {.dwSize = sizeof thread};
    for (BOOL found = Thread32First(all, &thread); found; found = Thread32Next(all, &thread))
        count += thread.th32OwnerProcessID == GetCurrentProcessId();
    CloseHandle(all);
    return count;
}

static void no_thread_outlives_the_last_canvas_or_wall(void **state)
{
    (void)state;
    if (!test_is_under_wine())
        test_skip("Windows keeps pools of threads");
    const int before = count_threads();
    vw_canvas *canvas = test_canvas(40, 24);
    CHECK(count_threads() > before);
    vw_canvas_destroy(canvas);
    WAIT_UNTIL(count_threads() == before);

    vw_wall *wall = test_wall(64, 36);
    test_overlay(wall, (vw_overlay_desc){.text = "Gate"});
    test_draw(wall);
    vw_wall_destroy(wall);
    WAIT_UNTIL(count_threads() == before);
}

static void names_are_utf8(void **state)
{
    (void)state;
    assert_ok(vw_image_save_png(&dot, "门 é.png"));
    CHECK(DeleteFileW(L"门 é.png"));
}

static void a_file_in_use_is_kept_and_no_draft_is_left(void **state)
{
    (void)state;
    CHECK(CreateDirectoryW(L"in-use", NULL));
    HANDLE holder = CreateFileW(L"in-use/a.png", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                NULL, CREATE_NEW, 0, NULL);
    assert_fails(vw_image_save_png(&dot, "in-use/a.png"), VW_ERROR_IO, "in-use/a.png");
    CHECK(GetFileSize(holder, NULL) == 0 && CloseHandle(holder));
    CHECK(DeleteFileW(L"in-use/a.png") && RemoveDirectoryW(L"in-use"));
}

static void pipes_and_devices_are_written_to(void **state)
{
    (void)state;
    assert_ok(vw_image_save_png(&dot, "NUL"));
    char name[64];
    (void)snprintf(name, sizeof name, "\\\\.\\pipe\\vidwall-png-%lu", GetCurrentProcessId());
    HANDLE pipe = CreateNamedPipeA(name, PIPE_ACCESS_INBOUND, PIPE_REJECT_REMOTE_CLIENTS, 1, 4096,
                                   4096, 0, NULL);
    assert_ok(vw_image_save_png(&dot, name));
    char bytes[4096];
    DWORD count = 0;
    CHECK(ReadFile(pipe, bytes, sizeof bytes, &count, NULL) && count > 50);
    assert_memory_equal(bytes, "\x89PNG", 4);
    assert_memory_equal(bytes + count - 8, "IEND", 4);
    CloseHandle(pipe);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(no_thread_outlives_the_last_canvas_or_wall),
        TEST(any_apartment_or_none_will_do),
        TEST(names_are_utf8),
        TEST(a_file_in_use_is_kept_and_no_draft_is_left),
        TEST(pipes_and_devices_are_written_to),
    };
    return RUN_TESTS(tests, argc, argv);
}
