/* Text on a canvas. Nothing here depends on which fonts are installed, as long as some cover
 * Chinese and Arabic. */
#include "canvas/system.h"
#include "os/thread.h"
#include "support/canvas.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 240, HEIGHT = 120, MARGIN = 12 };

static vw_point measure(vw_text text)
{
    vw_point size;
    assert_ok(vw_text_measure(&text, &size));
    return size;
}

static vw_canvas *draw(vw_text text)
{
    vw_canvas *canvas = test_canvas(WIDTH, HEIGHT);
    assert_ok(vw_canvas_draw_text(canvas, &text, (vw_point){MARGIN, MARGIN}));
    return canvas;
}

static test_patch ink_of(vw_text text)
{
    vw_canvas *canvas = draw(text);
    const vw_image image = test_canvas_image(canvas);
    const test_patch ink = test_find_other(&image, CLEAR, 40);
    vw_canvas_destroy(canvas);
    return ink;
}

static bool look_alike(vw_text first, vw_text second)
{
    vw_canvas *canvases[] = {draw(first), draw(second)};
    const vw_image images[] = {test_canvas_image(canvases[0]), test_canvas_image(canvases[1])};
    const bool alike = test_compare(&images[0], &images[1], 0).count == 0;
    vw_canvas_destroy(canvases[0]);
    vw_canvas_destroy(canvases[1]);
    return alike;
}

static bool read_alike(const char *first, const char *second)
{
    return look_alike((vw_text){.text = first}, (vw_text){.text = second});
}

static void text_fills_its_measured_box(void **state)
{
    (void)state;
    const char *const texts[] = {"Hall 3", "北门停车场", "البوابة 12", "A 门 ب\nsecond"};
    for (size_t i = 0; i < COUNT_OF(texts) * 3; i++) {
        const vw_text text = {.text = texts[i / 3], .size = 24, .align = (vw_align)(i % 3)};
        test_context("%s, align %d", text.text, text.align);
        const vw_point size = measure(text);
        const vw_rect ink = ink_of(text).bounds;
        CHECK(size.x == floorf(size.x) && size.y == floorf(size.y));
        assert_near(ink.x, MARGIN + 2, 3);
        assert_near(ink.x + ink.width, MARGIN + size.x - 2, 3);
        CHECK(ink.y >= MARGIN && ink.y + ink.height <= MARGIN + size.y && ink.height > 14);
    }
}

static void defaults_are_white_and_sixteen_pixels(void **state)
{
    (void)state;
    const vw_text plain = {.text = "Gate"};
    CHECK(look_alike(plain, (vw_text){.text = "Gate", .font = "", .size = 16, .color = WHITE}));
    CHECK(ink_of((vw_text){.text = "Gate", .bold = true}).count > ink_of(plain).count);
    CHECK(ink_of((vw_text){.text = "Gate", .color = {9, 9, 9, 0}}).count == 0);
    const vw_point empty = measure((vw_text){.text = ""});
    CHECK(empty.x == 0 && empty.y == measure(plain).y);
}

static void a_missing_family_falls_back(void **state)
{
    (void)state;
    const vw_text plain = {.text = "Gate 门"};
    CHECK(ink_of(plain).count > 50);
    CHECK(look_alike(plain, (vw_text){.text = plain.text, .font = "No Such Family 12"}));
    CHECK(look_alike(plain, (vw_text){.text = plain.text, .font = "\xFF<b>"}));
}

static void a_present_family_is_used(void **state)
{
    (void)state;
#ifdef _WIN32
    const char *fixed = "Consolas";
#else
    const char *fixed = "monospace";
#endif
    assert_near(measure((vw_text){.text = "iiii", .font = fixed}).x,
                measure((vw_text){.text = "MMMM", .font = fixed}).x, 0);
    CHECK(measure((vw_text){.text = "iiii"}).x < measure((vw_text){.text = "MMMM"}).x / 2);
}

static void chinese_has_real_glyphs(void **state)
{
    (void)state;
    /* Boxes for missing glyphs would both be about square. */
    const vw_rect one = ink_of((vw_text){.text = "一", .size = 40}).bounds;
    const vw_rect country = ink_of((vw_text){.text = "国", .size = 40}).bounds;
    CHECK(one.width > 30 && one.height < 10);
    CHECK(country.width > 28 && country.height > 28);
}

static void arabic_is_joined_and_runs_right_to_left(void **state)
{
    (void)state;
    /* Three behs join into one stroke, and are narrower than three that stand alone. */
    CHECK(measure((vw_text){.text = "ببب"}).x < 2.3F * measure((vw_text){.text = "ب"}).x);

    /* The tall bar follows in reading order, so it stands to the left of the low letters. */
    vw_canvas *canvas = draw((vw_text){.text = "سسس |", .size = 32});
    vw_image image = test_canvas_image(canvas);
    const vw_rect all = test_find_other(&image, CLEAR, 40).bounds;
    image.height = all.y + 3;
    assert_near(test_find_other(&image, CLEAR, 40).bounds.x, all.x, 1);
    vw_canvas_destroy(canvas);
}

static void text_is_never_markup(void **state)
{
    (void)state;
    const float x = measure((vw_text){.text = "x"}).x;
    CHECK(measure((vw_text){.text = "<b>x</b>"}).x > 5 * x);
    CHECK(!read_alike("&amp;", "&") && !read_alike("&x", "x") && !read_alike("_x", "x"));
    CHECK(ink_of((vw_text){.text = "<span %s%n"}).count > 50);
}

static void invalid_utf8_shows_replacement_characters(void **state)
{
    (void)state;
    CHECK(read_alike("x\xFFy", "x\uFFFDy"));
    CHECK(read_alike("x\xC3", "x\uFFFD"));
    CHECK(!read_alike("x\xFFy", "xy"));
    for (int round = 0; round < test_rounds(10); round++) {
        char noise[24] = "x";
        random_fill(noise + 1, sizeof noise - 2);
        CHECK(ink_of((vw_text){.text = noise}).count > 0);
    }
}

static void lines_wrap_and_align(void **state)
{
    (void)state;
    const vw_point line = measure((vw_text){.text = "word"});
    const vw_point wrapped =
        measure((vw_text){.text = "word word word", .wrap_width = line.x * 1.5F});
    assert_near(wrapped.x, line.x, 1);
    assert_near(wrapped.y, 3 * line.y, 2);

    const char *const texts[] = {"H\nHHHHHHHHHH", "ط\nطططططططططط"};
    for (int i = 0; i < 6; i++) {
        const vw_text text = {.text = texts[i / 3], .wrap_width = 200, .align = (vw_align)(i % 3)};
        test_context("%s, align %d", text.text, text.align);
        const vw_point size = measure(text);
        vw_canvas *canvas = draw(text);
        vw_image image = test_canvas_image(canvas);
        image.height = MARGIN + (int)size.y / 2;
        const vw_rect first = test_find_other(&image, CLEAR, 40).bounds;
        const double share = i % 3 / 2.0;
        assert_near(first.x + share * first.width, MARGIN + share * size.x, 3);
        vw_canvas_destroy(canvas);
    }
}

static void a_word_wider_than_the_line_is_broken(void **state)
{
    (void)state;
    if (test_is_under_wine())
        test_skip("Wine's DirectWrite never breaks a word");
    CHECK(measure((vw_text){.text = "wwwwwwwwwwwwwwww", .wrap_width = 50}).x <= 50);
}

static void edges_are_grey_and_premultiplied(void **state)
{
    (void)state;
    vw_canvas *canvas = draw((vw_text){.text = "Swag 门", .size = 20});
    const vw_image image = test_canvas_image(canvas);
    int partial = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const test_pixel pixel = test_pixel_at(&image, i % WIDTH, i / WIDTH);
        const int *value = pixel.channels;
        CHECK(value[0] == value[3] && value[1] == value[3] && value[2] == value[3]);
        partial += value[3] > 30 && value[3] < 225;
    }
    CHECK(partial > 50);
    vw_canvas_destroy(canvas);
}

static void an_outline_surrounds_the_letters(void **state)
{
    (void)state;
    for (int width = 1; width <= 9; width += 4) {
        vw_text text = {.text = "HO门", .size = 48};
        const vw_rect bare = ink_of(text).bounds;
        text.outline = RED;
        text.outline_width = (float)width;
        const vw_rect grown = {bare.x - width, bare.y - width, bare.width + 2 * width,
                               bare.height + 2 * width};
        assert_rect_near(ink_of(text).bounds, grown, 1);
    }
    CHECK(look_alike((vw_text){.text = "H", .size = 48, .outline = RED},
                     (vw_text){.text = "H", .size = 48, .outline = RED, .outline_width = 4}));
}

static void an_outline_is_round(void **state)
{
    (void)state;
    vw_canvas *canvas = test_canvas(WIDTH, HEIGHT);
    const vw_text dot = {.text = ".", .outline = WHITE, .outline_width = 40};
    assert_ok(vw_canvas_draw_text(canvas, &dot, (vw_point){100, 45}));
    const vw_image image = test_canvas_image(canvas);
    const test_patch disc = test_find_other(&image, CLEAR, 127);
    assert_near(disc.bounds.width, 82, 2);
    assert_near((double)disc.count / disc.bounds.width / disc.bounds.height, M_PI / 4, 0.03);
    vw_canvas_destroy(canvas);
}

static void an_outline_does_not_show_through_translucent_letters(void **state)
{
    (void)state;
    vw_text text = {.text = "HO", .size = 64, .bold = true};
    vw_canvas *bare = draw(text);
    text.color = (vw_color){0, 0, 255, 100};
    text.outline = (vw_color){255, 0, 0, 200};
    vw_canvas *outlined = draw(text);
    const vw_image letters = test_canvas_image(bare);
    const vw_image both = test_canvas_image(outlined);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        if (test_pixel_at(&letters, x, y).channels[3] == 255)
            assert_pixel(&both, x, y, ((vw_color){0, 0, 100, 100}), 1);
        CHECK(test_pixel_at(&both, x, y).channels[3] <= 200); /* nothing is covered twice */
    }
    CHECK(test_find_color(&letters, WHITE, 0).count > 1000);
    CHECK(test_find_color(&both, (vw_color){200, 0, 0, 200}, 0).count > 1000);
    vw_canvas_destroy(bare);
    vw_canvas_destroy(outlined);
}

static void text_off_the_edge_is_only_cut(void **state)
{
    (void)state;
    const vw_text text = {.text = "Edge", .size = 40, .outline = RED, .outline_width = 6};
    vw_canvas *whole = draw(text);
    vw_canvas *part = test_canvas(30, 20);
    assert_ok(vw_canvas_draw_text(part, &text, (vw_point){MARGIN - 33, MARGIN - 30}));
    assert_ok(vw_canvas_draw_text(part, &text, (vw_point){-1e6F, 1e6F}));
    vw_image expected = test_canvas_image(whole);
    expected.data = (char *)expected.data + 30 * expected.pitch + 33 * 4;
    expected.width = 30;
    expected.height = 20;
    const vw_image actual = test_canvas_image(part);
    assert_images_match(&actual, &expected, 2);
    vw_canvas_destroy(whole);
    vw_canvas_destroy(part);
}

static void the_extremes_of_size_and_length_work(void **state)
{
    (void)state;
    static char longest[VW_MAX_TEXT_BYTES + 2];
    memset(longest, 'W', VW_MAX_TEXT_BYTES);
    const float ten = measure((vw_text){.text = "WWWWWWWWWW", .size = 32}).x;
    assert_near(measure((vw_text){.text = longest, .size = 32}).x / ten, VW_MAX_TEXT_BYTES / 10.0,
                20);
    CHECK(
        ink_of((vw_text){.text = longest + VW_MAX_TEXT_BYTES - 500, .outline = RED}).bounds.width >
        WIDTH - 2 * MARGIN);
    CHECK(measure((vw_text){.text = "W", .size = 4096}).x > 3000);
    CHECK(measure((vw_text){.text = "W", .size = 1e-9F}).x <= 2);
    CHECK(ink_of((vw_text){.text = "T", .size = 260}).count > 1000);

    vw_point size;
    assert_fails(vw_text_measure(&(vw_text){.text = longest, .size = 33}, &size), VW_ERROR_LIMIT,
                 "size");
    assert_fails(vw_text_measure(&(vw_text){.text = "x", .font = longest}, &size), VW_ERROR_LIMIT,
                 "font");
    longest[VW_MAX_TEXT_BYTES] = 'W';
    assert_fails(vw_text_measure(&(vw_text){.text = longest}, &size), VW_ERROR_LIMIT, "16384");
}

static void bad_arguments_are_named(void **state)
{
    (void)state;
    const struct {
        vw_text text;
        const char *word;
    } cases[] = {{{.text = NULL}, "text"},
                 {{.text = "x", .size = -1}, "size"},
                 {{.text = "x", .size = 4097}, "size"},
                 {{.text = "x", .outline_width = NAN}, "outline_width"},
                 {{.text = "x", .outline_width = 513}, "outline_width"},
                 {{.text = "x", .wrap_width = INFINITY}, "wrap_width"},
                 {{.text = "x", .align = (vw_align)3}, "align"}};
    vw_canvas *canvas = test_canvas(8, 8);
    vw_point point = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(vw_text_measure(&cases[i].text, &point), VW_ERROR_ARGUMENT, cases[i].word);
        assert_fails(vw_canvas_draw_text(canvas, &cases[i].text, point), VW_ERROR_ARGUMENT,
                     cases[i].word);
    }
    const vw_text good = {.text = "x"};
    assert_fails(vw_text_measure(NULL, &point), VW_ERROR_ARGUMENT, "text");
    assert_fails(vw_text_measure(&good, NULL), VW_ERROR_ARGUMENT, "size");
    assert_fails(vw_canvas_draw_text(NULL, &good, point), VW_ERROR_ARGUMENT, "canvas");
    assert_fails(vw_canvas_draw_text(canvas, &good, (vw_point){NAN, 0}), VW_ERROR_ARGUMENT,
                 "top_left");
    vw_canvas_destroy(canvas);
}

typedef struct writer {
    char words[16];
    vw_canvas *canvas;
    bool failed;
} writer;

static void write_often(void *user)
{
    writer *job = user;
    const vw_text text = {.text = job->words, .outline = RED};
    for (int i = 0; i < 20 && !job->failed; i++) {
        vw_canvas_destroy(job->canvas);
        job->canvas = NULL;
        job->failed = vw_canvas_create(WIDTH, HEIGHT, &job->canvas) != VW_OK ||
                      vw_canvas_draw_text(job->canvas, &text, (vw_point){MARGIN, MARGIN}) != VW_OK;
    }
}

static void threads_draw_at_once_and_hand_canvases_over(void **state)
{
    (void)state;
    writer jobs[4] = {0};
    os_thread *threads[4];
    for (int i = 0; i < 4; i++) {
        (void)snprintf(jobs[i].words, sizeof jobs[i].words, "门 %d", i * 1111);
        assert_ok(os_thread_start("writer", write_often, &jobs[i], &threads[i]));
    }
    for (int i = 0; i < 4; i++)
        os_thread_join(threads[i]);
    for (int i = 0; i < 4; i++) {
        CHECK(!jobs[i].failed);
        vw_canvas *alone = draw((vw_text){.text = jobs[i].words, .outline = RED});
        const vw_image images[] = {test_canvas_image(jobs[i].canvas), test_canvas_image(alone)};
        assert_images_match(&images[0], &images[1], 0);
        vw_canvas_destroy(alone);
        vw_canvas_destroy(jobs[i].canvas);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(text_fills_its_measured_box),
        TEST(defaults_are_white_and_sixteen_pixels),
        TEST(a_missing_family_falls_back),
        TEST(a_present_family_is_used),
        TEST(chinese_has_real_glyphs),
        TEST(arabic_is_joined_and_runs_right_to_left),
        TEST(text_is_never_markup),
        TEST(invalid_utf8_shows_replacement_characters),
        TEST(lines_wrap_and_align),
        TEST(a_word_wider_than_the_line_is_broken),
        TEST(edges_are_grey_and_premultiplied),
        TEST(an_outline_surrounds_the_letters),
        TEST(an_outline_is_round),
        TEST(an_outline_does_not_show_through_translucent_letters),
        TEST(text_off_the_edge_is_only_cut),
        TEST(the_extremes_of_size_and_length_work),
        TEST(bad_arguments_are_named),
        TEST(threads_draw_at_once_and_hand_canvases_over),
    };
    /* Wine is slow to set Direct2D up again for each canvas. */
    surfaces_retain();
    const int status = RUN_TESTS(tests, argc, argv);
    surfaces_release();
    return status;
}
