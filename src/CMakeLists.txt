# What every library of the project needs from src/os. Each has its own hidden copy.
add_library(vidwall_os OBJECT os/containers.c os/log.c os/memory.c
            os/thread_$<IF:$<BOOL:${WIN32}>,win32,posix>.c)
target_include_directories(vidwall_os PUBLIC ${PROJECT_SOURCE_DIR}/include .)
target_link_libraries(vidwall_os PUBLIC Threads::Threads m)

# The core, compiled once for the shared library and for tests that reach inside it. Each folder adds
# its own sources and libraries.
add_library(vidwall_core OBJECT os/base.c os/workers.c gpu/backends.c)
target_compile_definitions(vidwall_core PRIVATE VW_BUILDING)
target_link_libraries(vidwall_core PUBLIC vidwall_os)
add_subdirectory(os)
add_subdirectory(frame)
add_subdirectory(gpu/vulkan)
if(WIN32)
    add_subdirectory(gpu/dxgi)
    add_subdirectory(gpu/d3d11)
    add_subdirectory(gpu/d3d12)
endif()
add_subdirectory(render)
add_subdirectory(canvas)
add_subdirectory(wall)

# For the tests and benchmarks. Hosts get the second, which hides its internals.
add_library(vidwall_static STATIC EXCLUDE_FROM_ALL)
target_link_libraries(vidwall_static PUBLIC vidwall_core vidwall_os)
vidwall_add_archive(vidwall_archive vidwall static vidwall_core)

add_library(vidwall SHARED)
add_library(vidwall::vidwall ALIAS vidwall)
target_link_libraries(vidwall PRIVATE vidwall_core vidwall_os)
target_include_directories(vidwall PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(vidwall PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
if(WIN32)
    set_target_properties(vidwall PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX ".lib")
else()
    target_link_options(vidwall PRIVATE -Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake/install/exports.map)
endif()
