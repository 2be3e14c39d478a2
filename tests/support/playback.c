#include "support/playback.h"

void playback_open(playback *self, double refresh_rate, const vw_stream_desc *desc)
{
    *self = (playback){0};
    vw_wall_desc wall = test_wall_desc(64, 36);
    wall.frame_rate = refresh_rate;
    wall.on_event = count_event;
    wall.report_frames = true;
    wall.user = &self->events;
    self->wall = test_wall_from(&wall);
    assert_ok(vw_wall_resize(self->wall, 0, 0));
    assert_ok(vw_stream_create(self->wall, desc, &self->stream));
}

void playback_close(playback *self)
{
    const vw_stream_stats stats = test_stream_stats(self->stream);
    assert_int_equal(stats.received,
                     stats.shown + stats.dropped + stats.flushed + (uint64_t)stats.queued);
    vw_stream_destroy(self->stream);
    vw_wall_destroy(self->wall);
}

static void keep(void *user)
{
    (void)user;
}

void push_numbered(vw_stream *stream, int number, vw_time pts)
{
    static uint8_t row[VW_MAX_SIZE];
    const vw_frame frame = {
        .format = VW_FORMAT_GREY, .width = number + 1, .height = 1, .planes = {row}, .pts = pts};
    assert_ok(vw_stream_lend(stream, &frame, keep, NULL));
}

int shown_number(vw_stream *stream)
{
    return test_stream_stats(stream).width - 1;
}

int playback_draw(playback *self, vw_time time)
{
    assert_ok(vw_wall_draw(self->wall, ORIGIN + time));
    return shown_number(self->stream);
}
