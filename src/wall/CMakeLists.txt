target_sources(vidwall_core PRIVATE
    bitmaps.c cadence.c clock.c draw.c events.c gate.c layout.c mark_scene.c members.c overlay_scene.c
    overlays.c pacer.c pointing.c recovery.c scene.c schedule.c sharing.c snapshot.c stream.c
    stream_input.c target.c thread.c tiles.c waker.c wall.c)
