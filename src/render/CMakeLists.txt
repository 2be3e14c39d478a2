# Turns the committed shader binaries into C arrays, named as their files are. Few of their words
# differ, so the arrays hold 16-bit indices into one list of them, which halves their size.
set(shader_folder ${CMAKE_CURRENT_SOURCE_DIR}/shaders/compiled)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_folder}/SHA256SUMS)
file(GLOB binaries ${shader_folder}/*.spv)
if(WIN32)
    file(GLOB binaries ${shader_folder}/*.spv ${shader_folder}/*.dxbc)
endif()
set(arrays "")
set(distinct "")
foreach(binary ${binaries})
    cmake_path(GET binary FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${binary} digits HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "W\\4\\3\\2\\1," words ${digits})
    string(APPEND arrays "static const uint16_t ${name}[] = {${words}};\n")
    string(REPLACE "," ";" words ${words})
    list(APPEND distinct ${words})
    list(REMOVE_DUPLICATES distinct)
endforeach()
list(JOIN distinct "," indices)
string(REPLACE "W" "0x" values ${indices})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/shader_code.inc CONTENT
     "enum {${indices}};\nstatic const uint32_t shader_words[] = {${values}};\n${arrays}")

target_include_directories(vidwall_core PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_sources(vidwall_core PRIVATE
    adapters.c arena.c composite.c direct.c draw.c links.c picture.c pipelines.c plan.c quad_search.c quads.c
    region.c renderer.c residency.c resources.c source.c staging.c target.c)

if(VIDWALL_CPU_SCALING)
    pkg_check_modules(VIDWALL_ZIMG REQUIRED IMPORTED_TARGET GLOBAL zimg)
    target_link_libraries(vidwall_core PUBLIC PkgConfig::VIDWALL_ZIMG)
    target_sources(vidwall_core PRIVATE cpu_band.c cpu_blend.c cpu_plan.c)
    # Their loops are written for the compiler to vectorise.
    set_source_files_properties(cpu_band.c cpu_blend.c TARGET_DIRECTORY vidwall_core
                                PROPERTIES COMPILE_OPTIONS -O3)
else()
    target_sources(vidwall_core PRIVATE cpu_none.c)
endif()
