include(${PROJECT_SOURCE_DIR}/cmake/spirv.cmake)
vidwall_embed_spirv(${test} ${CMAKE_CURRENT_LIST_DIR}/discard.vert)
target_link_libraries(${test} PRIVATE vulkan)
set(restrictions no_compute)
