# Turns the committed shader binaries into C arrays, named as their files are.
set(shader_folder ${CMAKE_CURRENT_SOURCE_DIR}/shaders/compiled)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_folder}/SHA256SUMS)
file(GLOB binaries ${shader_folder}/*.spv)
if(WIN32)
    file(GLOB binaries ${shader_folder}/*.spv ${shader_folder}/*.dxbc)
endif()
set(arrays "")
foreach(binary ${binaries})
    cmake_path(GET binary FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${binary} digits HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words ${digits})
    string(APPEND arrays "static const uint32_t ${name}[] = {${words}};\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/shader_code.inc CONTENT "${arrays}")

target_include_directories(vidwall_core PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_sources(vidwall_core PRIVATE
    adapters.c arena.c composite.c draw.c links.c picture.c pipelines.c plan.c quads.c region.c
    renderer.c residency.c resources.c source.c staging.c target.c)

if(VIDWALL_CPU_SCALING)
    pkg_check_modules(VIDWALL_ZIMG REQUIRED IMPORTED_TARGET GLOBAL zimg)
    target_link_libraries(vidwall_core PUBLIC PkgConfig::VIDWALL_ZIMG)
    target_sources(vidwall_core PRIVATE cpu_band.c cpu_plan.c)
    # Its loops are written for the compiler to vectorise.
    set_source_files_properties(cpu_band.c TARGET_DIRECTORY vidwall_core PROPERTIES COMPILE_OPTIONS -O3)
else()
    target_sources(vidwall_core PRIVATE cpu_none.c)
endif()
