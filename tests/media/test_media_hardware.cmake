include(${CMAKE_CURRENT_LIST_DIR}/support/media.cmake)
