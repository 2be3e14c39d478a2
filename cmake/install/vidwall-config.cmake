# find_package(vidwall [COMPONENTS media static media_static]) gives vidwall::vidwall, and
# vidwall::COMPONENT for each of those that was installed.
include("${CMAKE_CURRENT_LIST_DIR}/vidwall-shared.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/vidwall-static.cmake" OPTIONAL)

# MSVC has import libraries of its own kind, beside MinGW's.
function(vidwall_use_msvc_import_library target)
    get_target_property(configurations ${target} IMPORTED_CONFIGURATIONS)
    foreach(configuration IN LISTS configurations)
        get_target_property(library ${target} IMPORTED_IMPLIB_${configuration})
        string(REGEX REPLACE "lib([^/]+)\\.dll\\.a$" "\\1.lib" library "${library}")
        set_property(TARGET ${target} PROPERTY IMPORTED_IMPLIB_${configuration} "${library}")
    endforeach()
endfunction()

if(WIN32 AND NOT MINGW)
    vidwall_use_msvc_import_library(vidwall::vidwall)
    if(TARGET vidwall::media)
        vidwall_use_msvc_import_library(vidwall::media)
    endif()
endif()

foreach(vidwall_component IN LISTS vidwall_FIND_COMPONENTS)
    if(TARGET vidwall::${vidwall_component})
        set(vidwall_${vidwall_component}_FOUND TRUE)
    elseif(vidwall_FIND_REQUIRED_${vidwall_component})
        set(vidwall_FOUND FALSE)
        set(vidwall_NOT_FOUND_MESSAGE "This vidwall was installed without '${vidwall_component}'")
    endif()
endforeach()
