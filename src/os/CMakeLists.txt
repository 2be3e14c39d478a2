if(WIN32)
    target_sources(vidwall_core PRIVATE window_win32.c)
endif()
