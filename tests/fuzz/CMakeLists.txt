# Built by `make fuzz` alone, with Clang.
add_custom_target(fuzzers)

function(add_fuzzer name)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz_${name}.c ../support/sanitizers.c)
    # Clang does not define the first. lavapipe loses a few blocks of 48 bytes while a device lives.
    target_compile_definitions(fuzz_${name} PRIVATE __SANITIZE_ADDRESS__
                               MORE_LEAKS="leak:libvulkan_lvp.so")
    target_include_directories(fuzz_${name} PRIVATE ..)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN} vidwall_static)
    add_dependencies(fuzzers fuzz_${name})
endfunction()

set(command_sources layout.c options.c settings.c source.c text.c values.c)
list(TRANSFORM command_sources PREPEND ${PROJECT_SOURCE_DIR}/player/)
pkg_check_modules(command_needs REQUIRED IMPORTED_TARGET sdl2 jansson)
add_library(fuzzed_command OBJECT EXCLUDE_FROM_ALL ${command_sources})
# clang-tidy would check each of them twice, and is confused the second time.
set_target_properties(fuzzed_command PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_sources(fuzzed_command INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/command.c)
target_include_directories(fuzzed_command PUBLIC .. ${PROJECT_SOURCE_DIR}/include
                           ${PROJECT_SOURCE_DIR}/player)
target_link_libraries(fuzzed_command PUBLIC PkgConfig::command_needs)
# The media library has a hidden function of this name, which is in sight here.
target_compile_definitions(fuzzed_command PUBLIC text_copy=command_text_copy)

add_fuzzer(frame)
add_fuzzer(options fuzzed_command vidwall_media_objects)
add_fuzzer(layout fuzzed_command vidwall_media_objects)
add_fuzzer(url vidwall_media_objects)
add_fuzzer(subtitles vidwall_media_objects)
