# What `cmake --install` installs. Nothing in it names the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/vidwall)
set(staged ${PROJECT_BINARY_DIR}/to-install)

# Sets `result` to the way from one folder of the installed tree to another.
function(vidwall_way result from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from} OUTPUT_VARIABLE way)
    set(${result} ${way} PARENT_SCOPE)
endfunction()

function(vidwall_install_pc component name description requires libraries)
    vidwall_way(to_headers ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_INCLUDEDIR})
    list(JOIN libraries " " libraries)
    configure_file(cmake/install/vidwall.pc.in ${staged}/${name}.pc @ONLY)
    install(FILES ${staged}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT ${component})
endfunction()

# Both forms of one library. The static one has a .pc file of its own, as -lNAME finds the shared one.
function(vidwall_install_library name shared archive description base)
    install(TARGETS ${shared} EXPORT vidwall-shared COMPONENT vidwall
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    vidwall_install_pc(vidwall ${name} "${description}" "${base}" -l${name})
    if(WIN32 AND VIDWALL_DLLTOOL)
        install(FILES ${PROJECT_BINARY_DIR}/${name}.lib TYPE LIB COMPONENT vidwall)
    endif()

    install(TARGETS ${archive} EXPORT vidwall-static COMPONENT vidwall-static
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    get_target_property(needs ${archive} VIDWALL_NEEDS)
    list(TRANSFORM base APPEND -static)
    vidwall_install_pc(vidwall-static ${name}-static "${description} (static)" "${base}"
                       "-l:lib${name}.a;${needs}")
endfunction()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME vidwall)
vidwall_install_library(vidwall vidwall vidwall_archive "${PROJECT_DESCRIPTION}" "")
install(FILES LICENSE TYPE DOC RENAME $<IF:$<BOOL:${WIN32}>,LICENSE.txt,copyright>)
install(DIRECTORY include/vidwall TYPE INCLUDE PATTERN media.h EXCLUDE)

if(VIDWALL_MEDIA)
    set_target_properties(vidwall_media PROPERTIES EXPORT_NAME media INSTALL_RPATH $ORIGIN)
    vidwall_install_library(vidwall-media vidwall_media vidwall_media_archive
                            "Plays files and cameras on a vidwall" vidwall)
    install(FILES include/vidwall/media.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vidwall)

    vidwall_way(to_libraries ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_LIBDIR})
    set_target_properties(vidwall-player PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries})
    install(TARGETS vidwall-player)
    if(WIN32)
        install(FILES docs/command.md TYPE DOC)
    else()
        install(FILES player/vidwall.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
endif()

install(EXPORT vidwall-shared NAMESPACE vidwall:: DESTINATION ${package_folder})
install(EXPORT vidwall-static NAMESPACE vidwall:: DESTINATION ${package_folder} COMPONENT vidwall-static)
# The ABI only grows, so any later version with this major number serves.
write_basic_package_version_file(${staged}/vidwall-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/install/vidwall-config.cmake ${staged}/vidwall-config-version.cmake
        DESTINATION ${package_folder})
