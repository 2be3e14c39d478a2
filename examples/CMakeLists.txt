add_executable(overlays overlays.c)
target_link_libraries(overlays PRIVATE vidwall)
