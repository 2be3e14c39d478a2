include(${CMAKE_CURRENT_LIST_DIR}/support/media.cmake)
# With the library's own objects, so that the test sees the frames that they commit.
target_link_libraries(${test} PRIVATE vidwall_media_objects)
target_link_options(${test} PRIVATE -Wl,--wrap=vw_stream_commit_sized)
