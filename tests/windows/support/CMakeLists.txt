# For every test that has the library's internals.
add_library(d3d12_singleton OBJECT d3d12_singleton.c)
target_link_libraries(d3d12_singleton PUBLIC test_support)
target_link_options(d3d12_singleton INTERFACE -Wl,--wrap=d3d12_load_library)

add_library(windows_test_support STATIC host.c panel.c scene.c sharing_double.c)
target_link_libraries(windows_test_support PUBLIC test_support vidwall_static gdi32)
