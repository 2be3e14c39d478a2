# Builds ../host.c with vidwall as a subproject, fetched from REPOSITORY.
cmake_minimum_required(VERSION 3.22)
project(host C)
include(FetchContent)

# Sets `result` to the settings that a subproject could change for its parent.
function(list_settings result)
    get_cmake_property(names VARIABLES)
    list(FILTER names INCLUDE REGEX "^(BUILD_|CPACK_|CMAKE_(BUILD|C_FLAGS|C_STANDARD|EXPORT|INSTALL|PROJECT|.*_OUTPUT_DIR))")
    list(REMOVE_DUPLICATES names)
    foreach(name IN LISTS names)
        list(APPEND settings "${name}=${${name}}")
    endforeach()
    set(${result} "${settings}" PARENT_SCOPE)
endfunction()

list_settings(before)
FetchContent_Declare(vidwall GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(vidwall)
list_settings(after)
if(NOT before STREQUAL after)
    list(REMOVE_ITEM after ${before})
    message(FATAL_ERROR "vidwall changed its parent's settings: ${after}")
endif()

foreach(form vidwall static)
    add_executable(host-${form} ../host.c)
    target_link_libraries(host-${form} PRIVATE vidwall::${form})
endforeach()
