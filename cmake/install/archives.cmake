# The static libraries for hosts. Each is one partially linked object in which only the vw_ names are
# still global, so that the internal ones cannot clash with a host's.

# Sets `result` to the linker flags for the other libraries that the remaining arguments link.
function(vidwall_link_flags result)
    set(flags "")
    foreach(library IN LISTS ARGN)
        if(library STREQUAL "Threads::Threads")
            list(APPEND flags ${CMAKE_THREAD_LIBS_INIT})
        elseif(library STREQUAL "SDL2::SDL2")
            vidwall_link_flags(more ${SDL2_LIBDIR}/libSDL2.so)
            list(APPEND flags ${more})
        elseif(TARGET ${library})
            get_property(linked TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
            list(FILTER linked EXCLUDE REGEX "^::@")
            vidwall_link_flags(more ${linked})
            list(APPEND flags ${more})
        elseif(IS_ABSOLUTE ${library})
            cmake_path(GET library PARENT_PATH folder)
            if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
                list(APPEND flags -L${folder})
            endif()
            string(REGEX REPLACE "^.*/lib([^/]+)\\.(so|a)$" "\\1" name ${library})
            string(REGEX REPLACE "\\.dll$" "" name ${name})
            list(APPEND flags -l${name})
        elseif(library MATCHES "^-")
            list(APPEND flags ${library})
        else()
            list(APPEND flags -l${library})
        endif()
    endforeach()
    list(REMOVE_DUPLICATES flags)
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

# Makes libNAME.a of the object library `objects`, known to hosts as vidwall::ALIAS.
function(vidwall_add_archive target name alias objects)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
    list(FILTER flags INCLUDE REGEX "^-(m|flto)")
    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND flags --target=${CMAKE_C_COMPILER_TARGET})
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        list(APPEND flags -flinker-output=nolto-rel)
    endif()

    set(edits --wildcard --keep-global-symbol=vw_*)
    # COMDAT sections become plain ones, or the linker would pick the host's of the same name.
    if(WIN32)
        list(APPEND edits --set-section-flags .rdata?*=alloc,load,readonly,data)
        # 32-bit names have the underscore. The section would have the host export our functions.
        list(APPEND edits --keep-global-symbol=_vw_* --remove-section=.drectve)
    else()
        list(APPEND flags -Wl,--force-group-allocation)
    endif()

    set(parts $<TARGET_OBJECTS:${objects}> $<TARGET_OBJECTS:vidwall_os>)
    set(whole ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    add_custom_command(OUTPUT ${whole} DEPENDS ${parts} ${objects} vidwall_os COMMAND_EXPAND_LISTS VERBATIM
        COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib -o ${whole} "${parts}"
        COMMAND ${CMAKE_OBJCOPY} ${edits} ${whole})

    add_library(${target} STATIC ${whole})
    add_library(vidwall::${alias} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${alias} LINKER_LANGUAGE C
                          EXCLUDE_FROM_ALL $<NOT:$<BOOL:${VIDWALL_INSTALL}>>)
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    vidwall_link_flags(needs ${objects})
    target_link_libraries(${target} INTERFACE ${needs})
    set_property(TARGET ${target} PROPERTY VIDWALL_NEEDS ${needs})
endfunction()
