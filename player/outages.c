#include "outages.h"

#include "labels.h"
#include "pen.h"
#include "theme.h"

static phrase describe(vw_time length)
{
    if (length < 60 * VW_SECOND)
        return phrase_of("No picture for %d s", (int)(length / VW_SECOND));
    return phrase_of("No picture for %s", phrase_of_time(length, 0).text);
}

static bool update_source(const show *shown, source *camera, vw_time now)
{
    vw_media_status status = source_status(camera);
    if (status.kind != VW_MEDIA_CAMERA || status.state == VW_MEDIA_PLAYING ||
        status.state == VW_MEDIA_OPENING) {
        overlay_drop(shown->wall, &camera->outage);
        return false;
    }
    /* The state's own age would start again when a frozen camera turns into a lost one. */
    vw_time last_picture = source_stream_stats(camera).last_arrival;
    if (!camera->outage)
        camera->outage_began = last_picture != VW_NO_TIME ? last_picture : status.since;
    phrase text = describe(now > camera->outage_began ? now - camera->outage_began : 0);
    vw_overlay_desc desc = labels_style(shown, camera);
    desc.anchor = VW_ANCHOR_BOTTOM_LEFT;
    desc.text = text.text;
    desc.box = THEME_ALARM;
    overlay_put(shown->wall, &camera->outage, &desc);
    return true;
}

vw_time outages_update(const show *shown)
{
    /* All tick together, so that a second costs one draw however many are down. */
    vw_time second = vw_now() / VW_SECOND * VW_SECOND;
    bool any = false;
    EACH_SOURCE (each, &shown->sources)
        any = update_source(shown, each, second) || any;
    return any ? second + VW_SECOND : VW_FOREVER;
}
