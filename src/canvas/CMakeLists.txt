target_sources(vidwall_core PRIVATE canvas.c ending.c image.c image_check.c outline.c pixels.c
               shapes.c text_check.c)

# Lets the square roots be single instructions.
set_source_files_properties(outline.c TARGET_DIRECTORY vidwall_core PROPERTIES
                            COMPILE_OPTIONS -fno-math-errno)

if(WIN32)
    target_sources(vidwall_core PRIVATE windows/codec.c windows/com.c windows/file.c
                   windows/surface.c windows/targets.c windows/text.c)
    target_link_libraries(vidwall_core PUBLIC d2d1 dwrite windowscodecs ole32)
else()
    target_sources(vidwall_core PRIVATE linux/codec.c linux/file.c linux/surface.c linux/text.c)
    pkg_check_modules(VIDWALL_CANVAS REQUIRED IMPORTED_TARGET GLOBAL pangocairo>=1.44 gdk-pixbuf-2.0
                      glib-2.0>=2.66)
    target_link_libraries(vidwall_core PUBLIC PkgConfig::VIDWALL_CANVAS)
endif()
