# Only the headers: the loader is opened at run time.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
target_include_directories(vidwall_core SYSTEM PUBLIC ${VULKAN_INCLUDE_DIR})
target_link_libraries(vidwall_core PUBLIC ${CMAKE_DL_LIBS})
target_sources(vidwall_core PRIVATE adapter.c backend.c barrier.c buffer.c commands.c device.c
               image.c loader.c pipeline.c share.c submit.c surface.c)
