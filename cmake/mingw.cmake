# What mingw-x64.cmake and mingw-x86.cmake have in common.
set(CMAKE_SYSTEM_NAME Windows)

# The win32 thread model and static runtimes leave only system DLLs to import.
set(mingw "${CMAKE_SYSTEM_PROCESSOR}-w64-mingw32")
set(CMAKE_C_COMPILER ${mingw}-gcc-win32)
set(CMAKE_CXX_COMPILER ${mingw}-g++-win32)
set(CMAKE_RC_COMPILER ${mingw}-windres)
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static-libgcc -static-libstdc++")
endforeach()

# The same rule as tools/lib/cache.sh.
if(NOT "$ENV{VIDWALL_CACHE}" STREQUAL "")
  set(vidwall_cache "$ENV{VIDWALL_CACHE}")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(vidwall_cache "$ENV{XDG_CACHE_HOME}/vidwall")
else()
  set(vidwall_cache "$ENV{HOME}/.cache/vidwall")
endif()
set(VIDWALL_WINDOWS_DEPS "${vidwall_cache}/windows/${VIDWALL_WINDOWS_ARCH}"
    CACHE PATH "The prefix that tools/windows-deps prints")

set(CMAKE_FIND_ROOT_PATH "${VIDWALL_WINDOWS_DEPS}" "/usr/${mingw}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${VIDWALL_WINDOWS_DEPS}/lib/pkgconfig")
unset(ENV{PKG_CONFIG_PATH})

get_filename_component(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_CURRENT_LIST_DIR}/../tools/wine" ABSOLUTE)
