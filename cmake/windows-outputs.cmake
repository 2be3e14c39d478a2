# What a Windows build gives besides its own binaries.

# GNU ld's import libraries are of a kind that MSVC's linker can get wrong with /OPT:REF, so NAME.lib
# is made in MSVC's own short form. MinGW links NAME.dll.a.
find_program(VIDWALL_DLLTOOL NAMES llvm-dlltool)

function(add_msvc_import_library target name)
    set(exports ${PROJECT_BINARY_DIR}/${name}.def)
    set_target_properties(${target} PROPERTIES IMPORT_PREFIX lib IMPORT_SUFFIX .dll.a)
    target_link_options(${target} PRIVATE LINKER:--output-def,${exports})
    if(NOT VIDWALL_DLLTOOL)
        message(STATUS "Without llvm-dlltool there is no ${name}.lib; lib.exe makes it of ${name}.def")
        return()
    endif()
    add_custom_command(OUTPUT ${name}.lib DEPENDS ${target}
                       COMMAND ${VIDWALL_DLLTOOL} -d ${exports} -D ${name}.dll -l ${name}.lib
                               -m $<IF:$<EQUAL:${CMAKE_SIZEOF_VOID_P},8>,i386:x86-64,i386>)
    add_custom_target(${target}_msvc ALL DEPENDS ${name}.lib)
endfunction()

add_msvc_import_library(vidwall vidwall)
if(TARGET vidwall_media)
    add_msvc_import_library(vidwall_media vidwall-media)
endif()

# A cross build's programs find FFmpeg and SDL2 beside them.
if(VIDWALL_MEDIA AND VIDWALL_WINDOWS_DEPS)
    file(GLOB libraries ${VIDWALL_WINDOWS_DEPS}/bin/*.dll)
    file(COPY ${libraries} ${VIDWALL_WINDOWS_DEPS}/share/licenses DESTINATION ${PROJECT_BINARY_DIR})
endif()
