#include "soak/producers.h"

#include <stdio.h>

#include "support/wall.h"

void producer_stop(producer *source)
{
    vw_stream_destroy(source->stream);
    test_frame_release(source->frame);
    *source = (producer){0};
}

void producer_restart(producer *source, vw_wall *wall)
{
    producer_stop(source);
    source->stream = test_stream(wall);
    const vw_overlay_desc label = {.tile = vw_stream_tile(source->stream)};
    assert_ok(vw_overlay_add(wall, &label, &source->label));
    producer_change(source, wall);
}

void producer_change(producer *source, vw_wall *wall)
{
    test_frame_release(source->frame);
    source->frame = test_frame_make_randomly_stored((vw_frame){
        .format = test_random_format(), .width = random_int(32, 64), .height = random_int(18, 36)});
    source->way = test_random_way();

    /* Never the same twice, so that a cache without a bound would show. */
    static int changes;
    char text[16];
    (void)snprintf(text, sizeof text, "%d", ++changes);
    const vw_overlay_desc label = {.tile = vw_stream_tile(source->stream), .text = text, .size = 6};
    assert_ok(vw_overlay_set(wall, source->label, &label));
    const vw_mark mark = {.kind = random_one_in(2) ? VW_MARK_BOX : VW_MARK_MASK,
                          .area = {4, 4, 12, 8}};
    assert_ok(vw_stream_set_marks(source->stream, &mark, random_int(0, 1)));
}

void producer_give(producer *source)
{
    source->frame->desc.pts = vw_now();
    test_frame_give(source->stream, source->frame, source->way);
}
