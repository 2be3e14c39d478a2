# Cross-builds for 64-bit Windows. Run `tools/windows-deps x64` first.
set(VIDWALL_WINDOWS_ARCH x64)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
include("${CMAKE_CURRENT_LIST_DIR}/mingw.cmake")
