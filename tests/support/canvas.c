#include "support/canvas.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#endif

vw_canvas *test_canvas(int width, int height)
{
    vw_canvas *canvas = NULL;
    assert_ok(vw_canvas_create(width, height, &canvas));
    return canvas;
}

vw_image test_canvas_image(vw_canvas *canvas)
{
    vw_image image;
    assert_ok(vw_canvas_get_image(canvas, &image));
    return image;
}

vw_color test_random_color(void)
{
    vw_color color;
    random_fill(&color, sizeof color);
    if (random_one_in(4))
        color.a = random_one_in(3) ? 0 : 255;
    return color;
}

vw_image test_random_image(int width, int height, vw_pixels pixels, bool straight_alpha)
{
    vw_color *colors = os_alloc((size_t)width * (size_t)height * sizeof *colors);
    CHECK(colors);
    for (int i = 0; i < width * height; i++) {
        const vw_color color = test_random_color();
        const int most = straight_alpha ? 255 : color.a;
        colors[i] = (vw_color){(uint8_t)(color.r * most / 255), (uint8_t)(color.g * most / 255),
                               (uint8_t)(color.b * most / 255), color.a};
    }
    return (vw_image){colors, width, height, width * 4, pixels, straight_alpha};
}

static test_patch find(const vw_image *image, vw_color color, int tolerance, bool alike)
{
    int left = image->width;
    int top = image->height;
    int right = 0;
    int bottom = 0;
    int count = 0;
    const int wanted[4] = {color.r, color.g, color.b, color.a};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const test_pixel pixel = test_pixel_at(image, x, y);
            int apart = 0;
            for (int i = 0; i < 4; i++)
                apart = MAX(apart, abs(pixel.channels[i] - wanted[i]));
            if ((apart <= tolerance) != alike)
                continue;
            left = MIN(left, x);
            top = MIN(top, y);
            right = MAX(right, x + 1);
            bottom = y + 1;
            count++;
        }
    }
    return count ? (test_patch){{left, top, right - left, bottom - top}, count} : (test_patch){0};
}

test_patch test_find_color(const vw_image *image, vw_color color, int tolerance)
{
    return find(image, color, tolerance, true);
}

test_patch test_find_other(const vw_image *image, vw_color color, int tolerance)
{
    return find(image, color, tolerance, false);
}

void test_check_rect(vw_rect actual, vw_rect expected, int tolerance, const char *file, int line)
{
    const int left = actual.x - expected.x;
    const int top = actual.y - expected.y;
    const int right = left + actual.width - expected.width;
    const int bottom = top + actual.height - expected.height;
    if (MAX(MAX(abs(left), abs(top)), MAX(abs(right), abs(bottom))) > tolerance)
        test_fail(file, line, "found %dx%d at (%d, %d), but expected %dx%d at (%d, %d)",
                  actual.width, actual.height, actual.x, actual.y, expected.width, expected.height,
                  expected.x, expected.y);
}

bool test_is_under_wine(void)
{
#ifdef _WIN32
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != NULL;
#else
    return false;
#endif
}
