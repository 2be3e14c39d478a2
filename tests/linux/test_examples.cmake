if(TARGET triangle_vulkan)
    target_sources(triangle_vulkan PRIVATE $<TARGET_OBJECTS:test_sanitizers>)
endif()
