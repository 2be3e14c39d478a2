add_executable(soak_losses soak_losses.c usage.c)
target_link_libraries(soak_losses PRIVATE test_sanitizers test_support vidwall_static)

if(VIDWALL_MEDIA AND NOT WIN32)
    set(test soak_wall)
    add_executable(${test} soak_wall.c producers.c usage.c)
    target_link_libraries(${test} PRIVATE test_sanitizers test_support vidwall_media vidwall
                          vidwall_os)
    include(../media/support/media.cmake)
endif()
