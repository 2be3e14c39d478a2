include(${CMAKE_CURRENT_LIST_DIR}/support/media.cmake)
include(support/failing_memory.cmake)
# Allocations can be failed only in what is linked in.
target_link_libraries(${test} PRIVATE vidwall_media_objects vidwall_static)
