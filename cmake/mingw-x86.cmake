# Cross-builds for 32-bit Windows. Run `tools/windows-deps x86` first.
set(VIDWALL_WINDOWS_ARCH x86)
set(CMAKE_SYSTEM_PROCESSOR i686)
include("${CMAKE_CURRENT_LIST_DIR}/mingw.cmake")
