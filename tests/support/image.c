#include "support/image.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

test_pixel test_pixel_at(const vw_image *image, int x, int y)
{
    if (x < 0 || y < 0 || x >= image->width || y >= image->height)
        FAIL("(%d, %d) is outside a %dx%d image", x, y, image->width, image->height);
    const ptrdiff_t pitch = image->pitch ? image->pitch : 4 * image->width;
    const uint8_t *bytes = (const uint8_t *)image->data + y * pitch + 4 * x;
    if (image->pixels == VW_PIXELS_RGBA)
        return (test_pixel){{bytes[0], bytes[1], bytes[2], bytes[3]}};
    if (image->pixels == VW_PIXELS_BGRA)
        return (test_pixel){{bytes[2], bytes[1], bytes[0], bytes[3]}};
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return (test_pixel){{(int)(word & 1023), (int)(word >> 10 & 1023), (int)(word >> 20 & 1023),
                         (int)(word >> 30)}};
}

int test_pixel_distance(test_pixel a, test_pixel b)
{
    int largest = 0;
    for (int c = 0; c < 4; c++)
        largest = MAX(largest, abs(a.channels[c] - b.channels[c]));
    return largest;
}

/* Pixels come row by row, so the top never moves. */
static vw_rect including(vw_rect bounds, int x, int y)
{
    if (!bounds.width)
        return (vw_rect){x, y, 1, 1};
    const int left = MIN(bounds.x, x), right = MAX(bounds.x + bounds.width, x + 1);
    return (vw_rect){left, bounds.y, right - left, y + 1 - bounds.y};
}

test_difference test_compare(const vw_image *actual, const vw_image *expected, int tolerance)
{
    if (actual->width != expected->width || actual->height != expected->height)
        FAIL("the image is %dx%d, not %dx%d", actual->width, actual->height, expected->width,
             expected->height);
    test_difference difference = {0};
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            const int apart =
                test_pixel_distance(test_pixel_at(actual, x, y), test_pixel_at(expected, x, y));
            if (apart > difference.largest) {
                difference.largest = apart;
                difference.x = x;
                difference.y = y;
            }
            if (apart > tolerance) {
                difference.count++;
                difference.bounds = including(difference.bounds, x, y);
            }
        }
    }
    return difference;
}

void test_dump(const vw_image *image, const char *name)
{
    const char *folder = getenv("VIDWALL_TEST_DUMP");
    if (!folder)
        return;
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s.ppm", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file)
        FAIL("cannot write %s", path);
    const int extra_bits = image->pixels == VW_PIXELS_RGB10A2 ? 2 : 0;
    (void)fprintf(file, "P6 %d %d 255\n", image->width, image->height);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            for (int c = 0; c < 3; c++)
                (void)fputc(test_pixel_at(image, x, y).channels[c] >> extra_bits, file);
    CHECK(fclose(file) == 0);
}

void test_check_images(const vw_image *actual, const vw_image *expected, int tolerance,
                       const char *file, int line)
{
    const test_difference difference = test_compare(actual, expected, tolerance);
    if (!difference.count)
        return;
    test_dump(actual, "actual");
    test_dump(expected, "expected");
    const test_pixel is = test_pixel_at(actual, difference.x, difference.y);
    const test_pixel wanted = test_pixel_at(expected, difference.x, difference.y);
    const vw_rect bounds = difference.bounds;
    test_fail(file, line,
              "%lld pixels within %dx%d at (%d, %d) are off by more than %d; the worst, by %d, is "
              "(%d, %d): " PIXEL_FORMAT ", not " PIXEL_FORMAT,
              (long long)difference.count, bounds.width, bounds.height, bounds.x, bounds.y,
              tolerance, difference.largest, difference.x, difference.y, PIXEL_VALUES(is),
              PIXEL_VALUES(wanted));
}

void test_check_color(const vw_image *image, vw_rect rect, vw_color color, int tolerance,
                      const char *file, int line)
{
    test_pixel wanted = {{color.r, color.g, color.b, color.a}};
    if (image->pixels == VW_PIXELS_RGB10A2)
        for (int c = 0; c < 4; c++)
            wanted.channels[c] = (wanted.channels[c] * (c < 3 ? 1023 : 3) + 127) / 255;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            const test_pixel is = test_pixel_at(image, x, y);
            if (test_pixel_distance(is, wanted) <= tolerance)
                continue;
            test_dump(image, "actual");
            test_fail(file, line, "(%d, %d) is " PIXEL_FORMAT ", not within %d of " PIXEL_FORMAT, x,
                      y, PIXEL_VALUES(is), tolerance, PIXEL_VALUES(wanted));
        }
    }
}

double test_channel_mean(const vw_image *image, int channel)
{
    double sum = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            sum += test_pixel_at(image, x, y).channels[channel];
    return sum / image->width / image->height;
}

vw_image test_image_part(const vw_image *image, vw_rect rect)
{
    CHECK(rect.x >= 0 && rect.x + rect.width <= image->width);
    CHECK(rect.y >= 0 && rect.y + rect.height <= image->height);
    vw_image part = *image;
    part.pitch = image->pitch ? image->pitch : 4 * image->width;
    part.data = (uint8_t *)image->data + (ptrdiff_t)rect.y * part.pitch + 4 * rect.x;
    part.width = rect.width;
    part.height = rect.height;
    return part;
}
