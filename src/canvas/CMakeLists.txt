target_sources(vidwall_core PRIVATE canvas.c image.c image_check.c pixels.c shapes.c text_check.c)

if(WIN32)
else()
    target_sources(vidwall_core PRIVATE linux/codec.c linux/file.c linux/surface.c linux/text.c)
    pkg_check_modules(CANVAS REQUIRED IMPORTED_TARGET GLOBAL pangocairo>=1.44 gdk-pixbuf-2.0
                      glib-2.0>=2.66)
    target_link_libraries(vidwall_core PUBLIC PkgConfig::CANVAS)
endif()
