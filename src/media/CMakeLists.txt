pkg_check_modules(VIDWALL_FFMPEG REQUIRED IMPORTED_TARGET libavformat>=59.27 libavcodec>=59.37
                  libavutil libswscale libswresample)
find_package(SDL2 REQUIRED)

# Compiled once for the shared library and for tests that reach inside it.
add_library(vidwall_media_objects OBJECT
            camera.c captions.c control.c convert.c decoder.c demux.c feed.c ffmpeg_log.c file.c
            formats.c group.c hardware.c input.c lag.c open.c picture.c reel.c sound.c soundtrack.c speaker.c
            standard_input.c state.c subtitles.c tempo.c url.c)
target_compile_definitions(vidwall_media_objects PRIVATE VW_BUILDING SDL_MAIN_HANDLED)
target_link_libraries(vidwall_media_objects PUBLIC vidwall_os PkgConfig::VIDWALL_FFMPEG SDL2::SDL2)

if(WIN32)
    target_sources(vidwall_media_objects PRIVATE hardware_d3d11.c)
else()
    # Headers only: CUDA is loaded at run time.
    pkg_check_modules(nvcodec REQUIRED IMPORTED_TARGET ffnvcodec)
    target_sources(vidwall_media_objects PRIVATE hardware_cuda.c)
    target_include_directories(vidwall_media_objects SYSTEM PRIVATE ${nvcodec_INCLUDE_DIRS})
    target_link_libraries(vidwall_media_objects PUBLIC ${CMAKE_DL_LIBS})
endif()

add_library(vidwall_media SHARED)
add_library(vidwall::media ALIAS vidwall_media)
target_link_libraries(vidwall_media PUBLIC vidwall PRIVATE vidwall_media_objects vidwall_os)
set_target_properties(vidwall_media PROPERTIES OUTPUT_NAME vidwall-media VERSION ${PROJECT_VERSION}
                      SOVERSION 0)
if(WIN32)
    set_target_properties(vidwall_media PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX ".lib")
else()
    target_link_options(vidwall_media PRIVATE -Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake/install/exports.map)
endif()

vidwall_add_archive(vidwall_media_archive vidwall-media media_static vidwall_media_objects)
target_link_libraries(vidwall_media_archive INTERFACE vidwall_archive)
