target_sources(vidwall_core PRIVATE shared_handles.c)
if(WIN32)
    target_sources(vidwall_core PRIVATE window_image_win32.c window_win32.c)
else()
    pkg_check_modules(VIDWALL_WINDOWING REQUIRED IMPORTED_TARGET GLOBAL xcb xcb-present xcb-randr
                      xcb-shm wayland-client)
    find_program(WAYLAND_SCANNER wayland-scanner REQUIRED)

    # Gives `target` the header and the code of one of Wayland's stable protocols.
    function(vidwall_add_wayland_protocol target name)
        set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_protocols)
        pkg_get_variable(protocols wayland-protocols pkgdatadir)
        file(MAKE_DIRECTORY ${folder})
        set(xml ${protocols}/stable/${name}/${name}.xml)
        foreach(step "client-header;${xml};${name}.h" "private-code;${xml};${name}.c")
            execute_process(COMMAND ${WAYLAND_SCANNER} ${step} WORKING_DIRECTORY ${folder}
                            COMMAND_ERROR_IS_FATAL ANY)
        endforeach()
        target_sources(${target} PRIVATE ${folder}/${name}.c)
        target_include_directories(${target} SYSTEM PRIVATE ${folder})
    endfunction()

    vidwall_add_wayland_protocol(vidwall_core presentation-time)
    target_sources(vidwall_core PRIVATE window_image_x11.c window_linux.c window_wayland.c window_x11.c)
    target_link_libraries(vidwall_core PUBLIC PkgConfig::VIDWALL_WINDOWING)
endif()
