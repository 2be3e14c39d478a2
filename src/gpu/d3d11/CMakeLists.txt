target_sources(vidwall_core PRIVATE adapter.c backend.c buffer.c commands.c device.c direct2d.c
               image.c pipeline.c progress.c share.c surface.c)
target_link_libraries(vidwall_core PUBLIC d3d11 d2d1)
