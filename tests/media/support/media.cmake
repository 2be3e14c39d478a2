# Gives ${test} the helpers of this folder, and the clips. The build machine makes those, so that
# cross-built tests have them too.
if(NOT TARGET media_test_support)
    set(clips ${PROJECT_BINARY_DIR}/clips)
    set(maker ${CMAKE_CURRENT_LIST_DIR}/../make-clips)
    add_custom_command(OUTPUT ${clips}/made COMMAND bash ${maker} ${clips} DEPENDS ${maker}
                       COMMENT "Making the test clips")
    add_custom_target(media_test_clips DEPENDS ${clips}/made)

    add_library(media_test_support STATIC ${CMAKE_CURRENT_LIST_DIR}/clips.c)
    if(NOT WIN32)
        target_sources(media_test_support PRIVATE ${CMAKE_CURRENT_LIST_DIR}/servers.c)
    endif()
    target_compile_definitions(media_test_support PRIVATE CLIPS_FOLDER="${clips}"
                               MEDIAMTX="${PROJECT_SOURCE_DIR}/tools/mediamtx")
    target_link_libraries(media_test_support PUBLIC test_support vidwall_media)
    add_dependencies(media_test_support media_test_clips)
endif()
target_link_libraries(${test} PRIVATE media_test_support)
