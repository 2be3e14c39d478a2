target_sources(${test} PRIVATE ${folder}/child.c)
vidwall_add_wayland_protocol(${test} xdg-shell)
target_compile_definitions(${test} PRIVATE WESTON_CONFIG="--config=${CMAKE_CURRENT_LIST_DIR}/weston.ini")
