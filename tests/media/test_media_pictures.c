/* Colours, shapes and tags reach the stream as the file has them. */
#include "media/support/clips.h"

static const vw_color red = {200, 40, 40, 255};
static const vw_color green = {40, 200, 40, 255};
static const vw_color blue = {40, 40, 200, 255};
static const vw_color grey = {120, 120, 120, 255};

/* Two roundings to limited range and back. A wrong matrix or range is off by eight or more. */
enum { TOLERANCE = 3 };

static vw_frame committed;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the linker's names for --wrap
vw_result __real_vw_stream_commit_sized(vw_stream *, const vw_frame *, size_t, vw_buffer *);
VW_API vw_result __wrap_vw_stream_commit_sized(vw_stream *, const vw_frame *, size_t, vw_buffer *);

vw_result __wrap_vw_stream_commit_sized(vw_stream *stream, const vw_frame *frame, size_t size,
                                        vw_buffer *buffer)
{
    committed = *frame;
    return __real_vw_stream_commit_sized(stream, frame, size, buffer);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

/* The colours go clockwise from the top left. Closes the media. */
static void assert_quarters(vw_wall *wall, vw_media *media, const vw_color colors[4])
{
    vw_image picture = picture_of(wall, media);
    for (int i = 0; i < 4; i++)
        assert_pixel(&picture, picture.width * (i == 1 || i == 2 ? 7 : 1) / 8,
                     picture.height * (i < 2 ? 1 : 7) / 8, colors[i], TOLERANCE);
    vw_image_free(&picture);
    vw_media_close(media);
}

static void every_format_keeps_its_colours_and_depth(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        vw_format format;
    } cases[] = {{"601-limited.mkv", VW_FORMAT_I420},
                 {"709-limited.mkv", VW_FORMAT_I420},
                 {"709-full.mkv", VW_FORMAT_I420},
                 {"2020-limited.mkv", VW_FORMAT_I420_10},
                 {"yuv410p-limited.mkv", VW_FORMAT_I420},
                 {"yuv411p-limited.mkv", VW_FORMAT_I422},
                 {"yuv440p-limited.mkv", VW_FORMAT_I444},
                 {"yuv440p-full.mkv", VW_FORMAT_I444},
                 {"yuv420p9le-limited.mkv", VW_FORMAT_I420_10},
                 {"yuv422p14le-limited.mkv", VW_FORMAT_I422_12},
                 {"yuv444p16le-limited.mkv", VW_FORMAT_I444_12},
                 {"yuva420p-limited.mkv", VW_FORMAT_I420},
                 {"gbrp.mkv", VW_FORMAT_RGB32},
                 {"gbrp10le.mkv", VW_FORMAT_I444_12},
                 {"gbrp16le.mkv", VW_FORMAT_I444_12},
                 {"bgr0.mkv", VW_FORMAT_RGB32},
                 {"jpeg.jpg", VW_FORMAT_I422},
                 {"bottom-up.bmp", VW_FORMAT_RGB24},
                 {"deep.png", VW_FORMAT_I444_12},
                 {"palette.png", VW_FORMAT_RGB32}};
    vw_wall *wall = test_wall(64, 48);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vw_media *media = open_still(wall, cases[i].name, 0);
        draw_now(wall);
        assert_int_equal(stats_of(media).format, cases[i].format);
        assert_quarters(wall, media, (vw_color[]){red, green, blue, grey});
    }
    vw_media *media = open_still(wall, "grey.png", 0);
    vw_image picture = picture_of(wall, media);
    assert_pixel(&picture, 8, 40, grey, 1);
    assert_pixel(&picture, 56, 40, ((vw_color){58, 58, 58, 255}), 1);
    vw_image_free(&picture);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static void raw_frames_of_odd_size_show(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        vw_format format;
    } cases[] = {{"yuv420p.raw", VW_FORMAT_I420},        {"yv12.raw", VW_FORMAT_YV12},
                 {"nv12.raw", VW_FORMAT_NV12},           {"nv21.raw", VW_FORMAT_NV21},
                 {"yuyv422.raw", VW_FORMAT_YUY2},        {"uyvy422.raw", VW_FORMAT_UYVY},
                 {"p010le.raw", VW_FORMAT_P010},         {"bgr24.raw", VW_FORMAT_RGB24},
                 {"yuv444p12le.raw", VW_FORMAT_I444_12}, {"rgb24.raw", VW_FORMAT_RGB},
                 {"bgr0.raw", VW_FORMAT_RGB32}};
    vw_wall *wall = test_wall(64, 48);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("%s", cases[i].name);
        vw_media *media = open_media(wall, (vw_media_desc){.input = clip(cases[i].name),
                                                           .raw_format = cases[i].format,
                                                           .raw_width = 33,
                                                           .raw_height = 25,
                                                           .raw_rate = 2,
                                                           .paused = true,
                                                           .start = 3 * VW_SECOND / 4});
        assert_int_equal(status_of(media)->duration, VW_SECOND);
        assert_string_equal(status_of(media)->message, "");
        assert_quarters(wall, media, (vw_color[]){red, green, blue, grey});
    }
    vw_wall_destroy(wall);
}

static void the_display_matrix_turns_and_mirrors(void **state)
{
    (void)state;
    const struct {
        const char *name;
        int width;
        vw_color colors[4];
    } cases[] = {{"turned-90.mp4", 48, {grey, red, green, blue}},
                 {"turned-180.mp4", 64, {blue, grey, red, green}},
                 {"turned-270.mp4", 48, {green, blue, grey, red}},
                 {"mirrored.mp4", 64, {green, red, grey, blue}},
                 {"upside-down.mp4", 64, {grey, blue, green, red}},
                 {"transposed.mp4", 48, {red, grey, blue, green}}};
    vw_wall *wall = test_wall(64, 48);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vw_media *media = open_still(wall, cases[i].name, 0);
        assert_int_equal(status_of(media)->display_width, cases[i].width);
        assert_quarters(wall, media, cases[i].colors);
    }
    vw_wall_destroy(wall);
}

static void assert_display_size(vw_wall *wall, const char *name, int width, int height)
{
    vw_media *media = open_still(wall, name, 0);
    draw_now(wall);
    assert_int_equal(status_of(media)->display_width, width);
    assert_int_equal(status_of(media)->display_height, height);
    assert_int_equal(stats_of(media).display_width, width);
    vw_media_close(media);
}

static void crop_and_pixel_aspect_carry_over(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    assert_display_size(wall, "wide-pixels.h264", 128, 48);
    assert_display_size(wall, "wide-container.mkv", 96, 48);
    assert_display_size(wall, "cropped.h264", 36, 26);

    vw_media *media = open_still(wall, "cropped.h264", 0);
    vw_image picture = picture_of(wall, media);
    assert_rect_color(&picture, ((vw_rect){0, 0, 4, 4}), red, TOLERANCE);
    assert_rect_color(&picture, ((vw_rect){8, 8, 28, 18}), blue, TOLERANCE);
    vw_image_free(&picture);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

static vw_frame first_frame_of(vw_media_desc desc)
{
    vw_wall *wall = test_wall(64, 48);
    committed = (vw_frame){0};
    desc.paused = true;
    vw_media_close(open_media(wall, desc));
    vw_wall_destroy(wall);
    CHECK(committed.format != VW_FORMAT_NONE); /* and so it was decoded in place */
    return committed;
}

static void tags_carry_over(void **state)
{
    (void)state;
    vw_frame frame = first_frame_of((vw_media_desc){.input = clip("hdr.mkv")});
    CHECK(frame.transfer == VW_TRANSFER_PQ && frame.primaries == VW_PRIMARIES_BT2020);
    CHECK(frame.matrix == VW_MATRIX_BT2020 && frame.scan == VW_SCAN_PROGRESSIVE);
    CHECK(frame.mastering_peak == 4000 && frame.content_peak == 600);
    CHECK(frame.siting == VW_SITING_TOP_LEFT);

    frame = first_frame_of((vw_media_desc){.input = clip("hlg.mp4")});
    CHECK(frame.transfer == VW_TRANSFER_HLG && frame.primaries == VW_PRIMARIES_P3);
    frame = first_frame_of((vw_media_desc){.input = clip("interlaced.mkv")});
    CHECK(frame.scan == VW_SCAN_BOTTOM_FIELD_FIRST);
    frame = first_frame_of((vw_media_desc){.input = clip("jpeg.jpg")});
    CHECK(frame.siting == VW_SITING_CENTER && frame.range == VW_RANGE_FULL);
}

static void matrix_and_range_can_be_overridden(void **state)
{
    (void)state;
    const vw_frame frame = first_frame_of((vw_media_desc){
        .input = clip("709-full.mkv"), .matrix = VW_MATRIX_BT601, .range = VW_RANGE_LIMITED});
    CHECK(frame.matrix == VW_MATRIX_BT601 && frame.range == VW_RANGE_LIMITED);
}

static void a_paused_interlaced_picture_has_its_neighbour(void **state)
{
    (void)state;
    vw_wall *wall = test_wall(64, 48);
    vw_media *media = open_still(wall, "interlaced.mkv", 0);
    draw_now(wall);
    assert_int_equal(stats_of(media).pts, 0);
    assert_int_equal(stats_of(media).next_pts, FRAME);
    vw_media_close(media);
    vw_wall_destroy(wall);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST(every_format_keeps_its_colours_and_depth),
                                       TEST(raw_frames_of_odd_size_show),
                                       TEST(the_display_matrix_turns_and_mirrors),
                                       TEST(crop_and_pixel_aspect_carry_over),
                                       TEST(tags_carry_over),
                                       TEST(a_paused_interlaced_picture_has_its_neighbour),
                                       TEST(matrix_and_range_can_be_overridden)};
    return RUN_TESTS(tests, argc, argv);
}
