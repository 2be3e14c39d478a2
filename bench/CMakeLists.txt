set(VIDWALL_LIBPLACEBO "" CACHE PATH "The prefix of a libplacebo 7.360 for the benchmark to compare with")

# Static, because the bare bus copy goes straight to a back end.
file(GLOB oracle_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/oracle/*.c)
add_executable(vidwall-bench ceilings.c comparisons.c content.c main.c measure.c overlays.c
               recovery.c report.c rig.c sweep.c workload.c ${oracle_sources})
target_include_directories(vidwall-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(vidwall-bench PRIVATE vidwall_static)

if(VIDWALL_LIBPLACEBO)
    add_library(bench_libplacebo INTERFACE)
    target_include_directories(bench_libplacebo SYSTEM INTERFACE ${VIDWALL_LIBPLACEBO}/include)
    target_link_libraries(bench_libplacebo INTERFACE -l:libplacebo.so)
    # It brings a newer C++ runtime than the linker may find.
    target_link_options(bench_libplacebo INTERFACE -Wl,--allow-shlib-undefined
                        -L${VIDWALL_LIBPLACEBO}/lib -Wl,-rpath,${VIDWALL_LIBPLACEBO}/lib)
    target_sources(vidwall-bench PRIVATE peer_libplacebo.c)
    target_link_libraries(vidwall-bench PRIVATE bench_libplacebo)
    add_subdirectory(quality)
else()
    target_sources(vidwall-bench PRIVATE peer_none.c)
endif()

if(VIDWALL_MEDIA)
    pkg_check_modules(bench_ffmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil)
    add_executable(vidwall-bench-decode decode.c decode_alone.c)
    target_link_libraries(vidwall-bench-decode PRIVATE vidwall_media vidwall_os PkgConfig::bench_ffmpeg)
endif()
