add_executable(quality_render EXCLUDE_FROM_ALL render.c with_placebo.c with_vidwall.c)
target_link_libraries(quality_render PRIVATE vidwall bench_libplacebo)
