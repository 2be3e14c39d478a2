# d3d12.dll is loaded at run time, so that the library starts without it.
target_sources(vidwall_core PRIVATE adapter.c backend.c buffer.c commands.c descriptors.c device.c
               image.c library.c pipeline.c queue.c surface.c)
