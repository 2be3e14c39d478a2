target_sources(vidwall_core PRIVATE adapter.c chain.c format.c guids.c result.c)
target_link_libraries(vidwall_core PUBLIC dxgi uuid)
