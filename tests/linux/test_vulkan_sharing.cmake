target_sources(${test} PRIVATE ${folder}/child.c ${folder}/vulkan_host.c)
target_link_libraries(${test} PRIVATE vulkan)
