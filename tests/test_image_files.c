/* Loading PNG and JPEG files and saving PNG, in the working folder. */
#include "canvas/system.h"
#include "support/canvas.h"
#include "support/image_files.h"

#include <string.h>
#include <unistd.h>

static char path[64];

static void write_file(const void *bytes, size_t count)
{
    assert_ok(file_write(path, bytes, count));
}

static vw_image load(void)
{
    vw_image image;
    assert_ok(vw_image_load(path, &image));
    CHECK(image.pixels == VW_PIXELS_RGBA && image.straight_alpha);
    return image;
}

static vw_image save_and_load(const vw_image *image)
{
    assert_ok(vw_image_save_png(image, path));
    return load();
}

static void loads_palette_and_grey_pngs(void **state)
{
    (void)state;
    write_file(palette_png, sizeof palette_png);
    vw_image image = load();
    CHECK(image.width == 2 && image.height == 1);
    assert_pixel(&image, 0, 0, ((vw_color){250, 100, 10, 128}), 0);
    assert_pixel(&image, 1, 0, ((vw_color){1, 2, 3, 255}), 0);
    vw_image_free(&image);
    CHECK(!image.data && !image.width);

    write_file(grey_png, sizeof grey_png);
    image = load();
    assert_pixel(&image, 0, 0, ((vw_color){64, 64, 64, 255}), 0);
    assert_pixel(&image, 0, 1, ((vw_color){192, 192, 192, 255}), 0);
    vw_image_free(&image);
}

/* `corners` has the initials of the colours, in reading order. */
static void check_quarters(vw_image image, int width, const char *corners)
{
    CHECK(image.width == width && image.height == 48 - width);
    const vw_color colors[] = {RED, GREEN, BLUE, WHITE};
    for (int i = 0; i < 4; i++)
        assert_pixel(&image, i % 2 * (image.width - 1), i / 2 * (image.height - 1),
                     colors[strcspn("rgbw", (char[]){corners[i], 0})], 2);
    vw_image_free(&image);
}

static void loads_a_jpeg(void **state)
{
    (void)state;
    write_file(quarters_jpeg, sizeof quarters_jpeg);
    check_quarters(load(), 32, "rgbw");
}

static void turns_a_jpeg_upright(void **state)
{
    (void)state;
    if (test_is_under_wine())
        test_skip("Wine's WIC does not read Exif from JPEG files");
    const char *const corners[] = {"rgbw", "grwb", "wbgr", "bwrg", "rbgw", "brwg", "wgbr", "gwrb"};
    const char exif[] = "\xFF\xD8\xFF\xE1\0\x22"
                        "Exif\0\0MM\0\x2A\0\0\0\x08"
                        "\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0";
    uint8_t file[sizeof exif + sizeof quarters_jpeg - 3];
    memcpy(file, exif, sizeof exif - 1);
    memcpy(file + sizeof exif - 1, quarters_jpeg + 2, sizeof quarters_jpeg - 2);
    uint8_t *orientation = memchr(file, '?', sizeof exif);
    for (*orientation = 1; *orientation <= 8; ++*orientation) {
        test_context("orientation %d", *orientation);
        write_file(file, sizeof file);
        check_quarters(load(), *orientation <= 4 ? 32 : 16, corners[*orientation - 1]);
    }
}

static void straight_and_opaque_images_come_back_exactly(void **state)
{
    (void)state;
    for (int round = 0; round < test_rounds(16); round++) {
        const bool opaque = round & 1;
        vw_image owned = test_random_image(random_int(2, 40), random_int(1, 40),
                                           (vw_pixels)(round >> 1 & 1), !opaque);
        for (int i = 0; opaque && i < owned.width * owned.height; i++)
            ((vw_color *)owned.data)[i].a = 255;
        vw_image image = owned;
        image.width -= round >> 2 & 1;
        if (round & 8) {
            image.data = (char *)image.data + (image.height - 1) * image.pitch;
            image.pitch = -image.pitch;
        }
        vw_image loaded = save_and_load(&image);
        assert_images_match(&loaded, &image, 0);
        vw_image_free(&loaded);
        vw_image_free(&owned);
    }
}

static void premultiplied_colours_survive_a_round_trip(void **state)
{
    (void)state;
    vw_image image = test_random_image(50, 50, VW_PIXELS_BGRA, false);
    vw_image loaded = save_and_load(&image);
    vw_canvas *canvas = test_canvas(50, 50);
    assert_ok(vw_canvas_draw_image(canvas, &loaded, (vw_area){0}));
    const vw_image drawn = test_canvas_image(canvas);
    assert_images_match(&drawn, &image, 0);
    vw_canvas_destroy(canvas);
    vw_image_free(&loaded);
    vw_image_free(&image);
}

static void ten_bits_are_rounded_to_eight(void **state)
{
    (void)state;
    uint32_t words[1025];
    for (uint32_t i = 0; i < 1024; i++)
        words[i] = i | (1023 - i) << 10 | i / 2 << 20 | 3U << 30;
    words[1024] = 341 | 68 << 10 | 1U << 30;
    vw_image loaded = save_and_load(
        &(vw_image){.data = words, .width = 1025, .height = 1, .pixels = VW_PIXELS_RGB10A2});
    for (int x = 0; x < 1024; x++) {
        for (int i = 0; i < 3; i++)
            assert_near(test_pixel_at(&loaded, x, 0).channels[i],
                        (words[x] >> i * 10 & 1023) * 255 / 1023.0, 0.5);
    }
    assert_pixel(&loaded, 1024, 0, ((vw_color){255, 51, 0, 85}), 0);
    vw_image_free(&loaded);
}

static void the_widest_and_tallest_images_work(void **state)
{
    (void)state;
    vw_image image = test_random_image(VW_MAX_SIZE, 1, VW_PIXELS_RGBA, true);
    for (int turn = 0; turn < 2; turn++) {
        vw_image loaded = save_and_load(&image);
        assert_images_match(&loaded, &image, 0);
        vw_image_free(&loaded);
        image = (vw_image){image.data, 1, VW_MAX_SIZE, 4, VW_PIXELS_RGBA, true};
    }
    vw_image_free(&image);
}

static void oversized_files_are_refused_by_their_headers(void **state)
{
    (void)state;
    vw_image image;

    uint8_t jpeg[sizeof quarters_jpeg];
    memcpy(jpeg, quarters_jpeg, sizeof jpeg);
    uint8_t *frame_header = memchr(jpeg, 0xC0, sizeof jpeg);
    frame_header[4] = 0x80;
    write_file(jpeg, sizeof jpeg);
    assert_fails(vw_image_load(path, &image), VW_ERROR_LIMIT, "32x32784");

    if (test_is_under_wine())
        test_skip("Wine's WIC decodes a PNG before it tells the size");
    write_file(huge_png, sizeof huge_png);
    assert_fails(vw_image_load(path, &image), VW_ERROR_LIMIT, "60000x60000");
}

static void broken_and_foreign_files_are_refused(void **state)
{
    (void)state;
    vw_image image = {0};
    const char *const contents[] = {"",      "GIF89a", "<svg/>", "\x89PNG\r\n", "\xFF\xD8\xFF",
                                    "\xFFno"};
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        test_context("content %zu", i);
        write_file(contents[i], strlen(contents[i]));
        assert_fails(vw_image_load(path, &image), VW_ERROR_DATA, path);
    }
    test_context("cut short");
    write_file(palette_png, sizeof palette_png - 24);
    assert_fails(vw_image_load(path, &image), VW_ERROR_DATA, path);
    write_file(quarters_jpeg, 100);
    assert_fails(vw_image_load(path, &image), VW_ERROR_DATA, path);
    assert_fails(vw_image_load("no/such.png", &image), VW_ERROR_NOT_FOUND, "no/such.png");
    assert_fails(vw_image_load(".", &image), VW_ERROR_IO, "cannot read");
    CHECK(!image.data);
}

/* Writes the JPEG's first `count` bytes, with a whole one inside as its thumbnail. */
static void write_jpeg_with_thumbnail(size_t count, const void *trailer, size_t trailer_bytes)
{
    enum { BYTES = sizeof quarters_jpeg };
    uint8_t file[4 * BYTES] = {0xFF, 0xD8, 0xFF, 0xE2, (BYTES + 2) >> 8, (BYTES + 2) & 0xFF};
    memcpy(file + 6, quarters_jpeg, BYTES);
    memcpy(file + 6 + BYTES, quarters_jpeg + 2, count - 2);
    memcpy(file + 4 + BYTES + count, trailer, trailer_bytes);
    write_file(file, 4 + BYTES + count + trailer_bytes);
}

static void a_jpeg_that_is_cut_short_is_refused(void **state)
{
    (void)state;
    enum { SCAN_BYTES = 26 };
    static const uint8_t zeros[100];
    vw_image image = {0};
    for (size_t missing = 3; missing < SCAN_BYTES; missing++) {
        test_context("%d bytes missing", (int)missing);
        write_file(quarters_jpeg, sizeof quarters_jpeg - missing);
        assert_fails(vw_image_load(path, &image), VW_ERROR_DATA, "cut short");
        write_jpeg_with_thumbnail(sizeof quarters_jpeg - missing, zeros, sizeof zeros);
        assert_fails(vw_image_load(path, &image), VW_ERROR_DATA, "cut short");
    }
    CHECK(!image.data);
}

static void refuse_every_start(const uint8_t *bytes, size_t most)
{
    vw_image image = {0};
    for (size_t count = 1; count <= most; count++) {
        test_context("%d bytes", (int)count);
        write_file(bytes, count);
        assert_fails(vw_image_load(path, &image), VW_ERROR_DATA, "cut short");
    }
}

static void a_picture_in_several_passes_needs_them_all(void **state)
{
    (void)state;
    write_file(progressive_jpeg, sizeof progressive_jpeg);
    check_quarters(load(), 32, "rgbw");
    refuse_every_start(progressive_jpeg, sizeof progressive_jpeg - 1);

    write_file(interlaced_png, sizeof interlaced_png);
    vw_image image = load();
    assert_pixel(&image, 7, 7, BLUE, 0);
    vw_image_free(&image);
    refuse_every_start(interlaced_png, sizeof interlaced_png - 5);
}

static void what_follows_a_jpeg_s_picture_is_ignored(void **state)
{
    (void)state;
    /* Phones append a second picture, a video, or notes of their own. */
    write_jpeg_with_thumbnail(sizeof quarters_jpeg, quarters_jpeg, sizeof quarters_jpeg - 10);
    check_quarters(load(), 32, "rgbw");
    write_jpeg_with_thumbnail(sizeof quarters_jpeg, "\0\0\xFF\xDASEFT", 8);
    check_quarters(load(), 32, "rgbw");
    write_jpeg_with_thumbnail(sizeof quarters_jpeg - 2, "\xFF\xFF\xFF\xD9", 4);
    check_quarters(load(), 32, "rgbw");
    /* Some panoramas have such data in place of the end marker. */
    write_jpeg_with_thumbnail(sizeof quarters_jpeg - 2, "\0\0\xFF\xE1\x7F\0SEFT", 10);
    check_quarters(load(), 32, "rgbw");
}

static void bad_arguments_are_named_and_keep_the_old_file(void **state)
{
    (void)state;
    write_file(quarters_jpeg, sizeof quarters_jpeg);
    vw_color pixels[4] = {0};
    const struct {
        vw_image image;
        const char *word;
    } cases[] = {
        {{.width = 1, .height = 1}, "image.data"},
        {{.data = pixels, .width = -1, .height = 1}, "width"},
        {{.data = pixels, .width = 2, .height = 2, .pitch = -7}, "image.pitch"},
        {{.data = pixels, .width = 1, .height = 1, .pixels = (vw_pixels)3}, "image.pixels"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(vw_image_save_png(&cases[i].image, path), VW_ERROR_ARGUMENT, cases[i].word);
    vw_image image = {.data = pixels, .width = 2, .height = 2};
    assert_fails(vw_image_save_png(NULL, path), VW_ERROR_ARGUMENT, "image");
    assert_fails(vw_image_save_png(&image, NULL), VW_ERROR_ARGUMENT, "path");
    assert_fails(vw_image_save_png(&image, ""), VW_ERROR_ARGUMENT, "path");
    assert_fails(vw_image_save_png(&image, "no/such.png"), VW_ERROR_IO, "no/such.png");
    assert_fails(vw_image_save_png(&image, "."), VW_ERROR_IO, "cannot write");
    assert_fails(vw_image_load(NULL, &image), VW_ERROR_ARGUMENT, "path");
    assert_fails(vw_image_load(path, NULL), VW_ERROR_ARGUMENT, "image");
    image.width = VW_MAX_SIZE + 1;
    assert_fails(vw_image_save_png(&image, path), VW_ERROR_LIMIT, "16384");
    vw_image_free(NULL);
    vw_image_free(&(vw_image){0});
    check_quarters(load(), 32, "rgbw");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TEST(loads_palette_and_grey_pngs),
        TEST(loads_a_jpeg),
        TEST(turns_a_jpeg_upright),
        TEST(straight_and_opaque_images_come_back_exactly),
        TEST(premultiplied_colours_survive_a_round_trip),
        TEST(ten_bits_are_rounded_to_eight),
        TEST(the_widest_and_tallest_images_work),
        TEST(oversized_files_are_refused_by_their_headers),
        TEST(broken_and_foreign_files_are_refused),
        TEST(a_jpeg_that_is_cut_short_is_refused),
        TEST(a_picture_in_several_passes_needs_them_all),
        TEST(what_follows_a_jpeg_s_picture_is_ignored),
        TEST(bad_arguments_are_named_and_keep_the_old_file),
    };
    (void)snprintf(path, sizeof path, "北门 بوابة %d.png", (int)getpid());
    const int failures = RUN_TESTS(tests, argc, argv);
#ifdef _WIN32
    wchar_t wide[sizeof path];
    (void)swprintf(wide, sizeof path, L"北门 بوابة %d.png", (int)getpid());
    (void)_wremove(wide);
#else
    (void)remove(path);
#endif
    return failures;
}
