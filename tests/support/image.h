/* Reading and comparing pictures, in any vw_pixels. Tolerances are in code values. */
#ifndef VIDWALL_TEST_IMAGE_H
#define VIDWALL_TEST_IMAGE_H

#include "support/test.h"

/* R, G, B and A as stored: up to 255, or for RGB10A2 1023 and 3. */
typedef struct test_pixel {
    int channels[4];
} test_pixel;

#define PIXEL_FORMAT "(%d, %d, %d, %d)"
#define PIXEL_VALUES(p) (p).channels[0], (p).channels[1], (p).channels[2], (p).channels[3]

typedef struct test_difference {
    int largest;    /* in any channel */
    int x, y;       /* of the first pixel that differs by that much */
    int64_t count;  /* of pixels that differ by more than the tolerance */
    vw_rect bounds; /* of those */
} test_difference;

test_pixel test_pixel_at(const vw_image *image, int x, int y);

double test_channel_mean(const vw_image *image, int channel);

/* A view of the same memory. */
vw_image test_image_part(const vw_image *image, vw_rect rect);

/* The largest difference in any channel. */
int test_pixel_distance(test_pixel a, test_pixel b);

/* The images must have one size. */
test_difference test_compare(const vw_image *actual, const vw_image *expected, int tolerance);

/* Writes NAME.ppm into the folder that VIDWALL_TEST_DUMP names, if it is set. Failed comparisons
 * write actual.ppm and expected.ppm. */
void test_dump(const vw_image *image, const char *name);

#define assert_images_match(actual, expected, tolerance)                                           \
    test_check_images(actual, expected, tolerance, __FILE__, __LINE__)

/* `rect` is a vw_rect and `color` a vw_color; put compound literals in parentheses. */
#define assert_rect_color(image, rect, color, tolerance)                                           \
    test_check_color(image, rect, color, tolerance, __FILE__, __LINE__)
#define assert_pixel(image, x, y, color, tolerance)                                                \
    test_check_color(image, (vw_rect){x, y, 1, 1}, color, tolerance, __FILE__, __LINE__)

void test_check_images(const vw_image *actual, const vw_image *expected, int tolerance,
                       const char *file, int line);
void test_check_color(const vw_image *image, vw_rect rect, vw_color color, int tolerance,
                      const char *file, int line);

#endif
