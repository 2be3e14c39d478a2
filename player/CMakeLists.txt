pkg_check_modules(PLAYER_NEEDS REQUIRED sdl2 jansson)

add_executable(vidwall-player
    actions.c adapters.c adjust.c bar.c command.c controls.c demo.c demo_formats.c demo_instruments.c demo_scene.c
    demo_views.c drop.c events.c icons.c keys.c labels.c layout.c mouse.c options.c outages.c
    outputs.c
    panels.c pen.c play.c settings.c sheet.c show.c source.c statistics.c still.c text.c usage.c
    values.c view.c window.c)
set_target_properties(vidwall-player PROPERTIES OUTPUT_NAME vidwall)

# The command has its own entry point and a console, so SDL's flags for replacing those are left out.
list(REMOVE_ITEM PLAYER_NEEDS_LINK_LIBRARIES ${pkgcfg_lib_PLAYER_NEEDS_SDL2main})
target_compile_definitions(vidwall-player PRIVATE SDL_MAIN_HANDLED)
target_include_directories(vidwall-player SYSTEM PRIVATE ${PLAYER_NEEDS_INCLUDE_DIRS})
target_link_libraries(vidwall-player PRIVATE vidwall vidwall_media ${PLAYER_NEEDS_LINK_LIBRARIES}
                                             Threads::Threads m)

if(WIN32)
    enable_language(RC)
    target_sources(vidwall-player PRIVATE system_win32.c vidwall.rc)
    target_link_libraries(vidwall-player PRIVATE imm32)
    target_link_options(vidwall-player PRIVATE -municode)
else()
    target_sources(vidwall-player PRIVATE system_posix.c)
endif()
