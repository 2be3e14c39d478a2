# C that the binding's tests and benchmark load. None of it is shipped.
add_library(dotnet_bench_peer MODULE bench_peer.c)
target_link_libraries(dotnet_bench_peer PRIVATE vidwall)
set_target_properties(dotnet_bench_peer PROPERTIES C_VISIBILITY_PRESET default)

if(TARGET windows_test_support)
    add_library(dotnet_direct3d_peer MODULE direct3d_peer.c)
    target_link_libraries(dotnet_direct3d_peer PRIVATE windows_test_support)
    set_target_properties(dotnet_direct3d_peer PROPERTIES PREFIX "")
endif()
