# Compiles the GLSL file NAME.STAGE for `target`, to a header NAME.STAGE.h with the array NAME_STAGE.
function(vidwall_embed_spirv target source)
    find_program(GLSLANG glslangValidator REQUIRED)
    get_filename_component(name ${source} NAME)
    string(MAKE_C_IDENTIFIER ${name} array)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${folder}/${name}.h DEPENDS ${source}
                       COMMAND ${GLSLANG} --quiet -V --vn ${array} -o ${folder}/${name}.h ${source})
    target_sources(${target} PRIVATE ${folder}/${name}.h)
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
