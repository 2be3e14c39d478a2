target_link_libraries(${test} PRIVATE vulkan)
