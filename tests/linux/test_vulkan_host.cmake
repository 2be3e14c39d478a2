target_sources(${test} PRIVATE ${folder}/vulkan_host.c)
target_link_libraries(${test} PRIVATE vulkan)
include(support/failing_memory.cmake)
set(restrictions no_compute)
