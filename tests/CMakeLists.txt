# Finds tests by the names of their files; docs/testing.md describes the folders. A test_NAME.cmake
# beside a test is read before it is registered, and may use `test` (its target) and set:
#   labels        "race" puts it in `make test-tsan`
#   restrictions  values of VIDWALL_TEST_RESTRICTIONS under which it runs once more each
#   serial        true keeps other tests from running beside it
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Static, so that a test takes only what it uses, whichever form of libvidwall it links.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c oracle/*.c)
list(FILTER support_sources EXCLUDE REGEX "/sanitizers\\.c$")
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include
                           ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC PkgConfig::cmocka m)
# The oracle is slow enough without instrumentation, and is not what is being tested.
file(GLOB oracle_sources oracle/*.c)
set_source_files_properties(${oracle_sources} PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")

add_library(test_sanitizers OBJECT support/sanitizers.c)

function(register_run name)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" RUN_SERIAL "${serial}" TIMEOUT 900
                         FAIL_REGULAR_EXPRESSION "Validation (Error|Warning|Performance Warning)")
endfunction()

function(add_program_test source)
    get_filename_component(test ${source} NAME_WE)
    get_filename_component(folder ${source} DIRECTORY)
    add_executable(${test} ${source})
    target_link_libraries(${test} PRIVATE test_sanitizers test_support ${ARGN})
    include(${folder}/${test}.cmake OPTIONAL)
    register_run(${test} ${test})
    foreach(restriction IN LISTS restrictions)
        register_run(${test}.${restriction} ${test})
        set_property(TEST ${test}.${restriction} APPEND PROPERTY
                     ENVIRONMENT_MODIFICATION VIDWALL_TEST_RESTRICTIONS=string_append:+${restriction})
    endforeach()
    if("race" IN_LIST labels)
        add_dependencies(race_tests ${test})
    endif()
endfunction()

function(add_shell_test source)
    get_filename_component(test ${source} NAME_WE)
    get_filename_component(folder ${source} DIRECTORY)
    include(${folder}/${test}.cmake OPTIONAL)
    register_run(${test} bash ${source})
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT VIDWALL_BUILD=${PROJECT_BINARY_DIR}
                 VIDWALL_EXE_SUFFIX=${CMAKE_EXECUTABLE_SUFFIX}
                 VIDWALL_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR})
endfunction()

# The remaining arguments are the libraries that the folder's programs link.
function(add_tests_in folder)
    file(GLOB programs CONFIGURE_DEPENDS ${folder}/test_*.c)
    file(GLOB scripts CONFIGURE_DEPENDS ${folder}/test_*.sh)
    # Only so that a new settings file configures the build again.
    file(GLOB settings CONFIGURE_DEPENDS ${folder}/test_*.cmake)
    foreach(source IN LISTS programs)
        add_program_test(${source} ${ARGN})
    endforeach()
    foreach(source IN LISTS scripts)
        add_shell_test(${source})
    endforeach()
endfunction()

# With the unrestricted run, these take a software adapter down every path of drawing and uploading.
set(every_path no_in_place no_import no_compute+no_import+no_in_place)

add_custom_target(race_tests)
if(WIN32)
    add_subdirectory(windows/support)
    add_tests_in(${CMAKE_CURRENT_SOURCE_DIR} d3d12_singleton vidwall_static)
    add_tests_in(windows d3d12_singleton windows_test_support vidwall_static)
else()
    add_tests_in(${CMAKE_CURRENT_SOURCE_DIR} vidwall_static)
    add_tests_in(linux vidwall_static)
endif()
if(VIDWALL_MEDIA)
    add_tests_in(media vidwall_media vidwall vidwall_os)
    if(NOT WIN32)
        add_tests_in(media/linux vidwall_media vidwall vidwall_os)
    endif()
    add_tests_in(command)
    if(TARGET vidwall-player)
        target_sources(vidwall-player PRIVATE $<TARGET_OBJECTS:test_sanitizers>)
    endif()
endif()

add_subdirectory(soak)
if(VIDWALL_MEDIA AND NOT WIN32)
    add_subdirectory(fuzz)
endif()

# tests/install builds it from outside; this is for the linter.
add_library(install_host OBJECT EXCLUDE_FROM_ALL install/host.c)
target_link_libraries(install_host PRIVATE vidwall)
