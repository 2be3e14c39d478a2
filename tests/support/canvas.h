/* For tests of canvases, overlays and marks. Every function fails the test if its call fails. */
#ifndef VIDWALL_TEST_CANVAS_H
#define VIDWALL_TEST_CANVAS_H

#include "support/image.h"

#define CLEAR ((vw_color){0, 0, 0, 0})
#define BLACK ((vw_color){0, 0, 0, 255})
#define WHITE ((vw_color){255, 255, 255, 255})
#define GREY ((vw_color){128, 128, 128, 255})
#define RED ((vw_color){255, 0, 0, 255})
#define GREEN ((vw_color){0, 255, 0, 255})
#define BLUE ((vw_color){0, 0, 255, 255})

vw_canvas *test_canvas(int width, int height);
vw_image test_canvas_image(vw_canvas *canvas);

/* Of 8-bit noise, for vw_image_free(). Premultiplied colours never exceed their alpha. */
vw_image test_random_image(int width, int height, vw_pixels pixels, bool straight_alpha);
vw_color test_random_color(void);

/* Where an 8-bit image is within `tolerance` of `color` as stored, or where it is not. */
typedef struct test_patch {
    vw_rect bounds;
    int count;
} test_patch;
test_patch test_find_color(const vw_image *image, vw_color color, int tolerance);
test_patch test_find_other(const vw_image *image, vw_color color, int tolerance);

/* Each of the four edges. Put compound literals in parentheses. */
#define assert_rect_near(actual, expected, tolerance)                                              \
    test_check_rect(actual, expected, tolerance, __FILE__, __LINE__)
void test_check_rect(vw_rect actual, vw_rect expected, int tolerance, const char *file, int line);

bool test_is_under_wine(void);

#endif
