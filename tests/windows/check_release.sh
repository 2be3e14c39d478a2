#!/bin/bash
# Checks what `make windows` made, as someone who ships or links it would.
root=$(realpath "${0%/*}/../..")
VIDWALL_BUILD=$root/build-windows
# shellcheck source=tests/support/shell.sh
. "$root/tests/support/shell.sh"

dlls=("$VIDWALL_BUILD/vidwall.dll" "$VIDWALL_BUILD/x86/vidwall.dll" "$VIDWALL_BUILD/small/vidwall.dll")

test_the_dll_is_stripped_and_small() {
    local limit
    for dll in "${dlls[@]}"; do
        [[ $dll == */small/vidwall.dll ]] && limit=1000000 || limit=4000000
        (($(stat -c %s "$dll") < limit)) || fail "$dll has $(stat -c %s "$dll") bytes"
        [[ $(llvm-readobj --file-headers "$dll") == *'SymbolCount: 0'* ]] || fail "$dll has symbols"
    done
}

test_the_dll_imports_only_system_dlls() {
    local system='kernel32|user32|msvcrt|ole32|dxgi|d3d11|d2d1|dwrite|windowscodecs' imports
    for dll in "${dlls[@]}"; do
        imports=$(llvm-readobj --coff-imports "$dll" | sed -n 's/^ *Name: //p')
        grep -qix d3d11.dll <<<"$imports"
        if grep -Evix "($system)\.dll" <<<"$imports"; then fail "$dll imports those"; fi
        if { strings "$dll" && strings -el "$dll"; } | grep -i d3dcompile; then
            fail "$dll compiles shaders"
        fi
    done
}

test_the_dll_exports_only_the_api() {
    local exports
    for dll in "${dlls[@]}"; do
        exports=$(llvm-readobj --coff-exports "$dll" | sed -n 's/^ *Name: //p')
        grep -qx vw_wall_create_sized <<<"$exports"
        if grep -v '^vw_' <<<"$exports"; then fail "$dll exports those"; fi
    done
}

test_each_header_stands_alone_in_c_and_cxx() {
    local flags=(-fsyntax-only -Wall -Wextra -pedantic -Werror -I "$root/include")
    for header in "$root"/include/vidwall/*.h; do
        printf '#include <vidwall/%s>\n#ifdef _WINDOWS_\n#error windows.h\n#endif\n' "${header##*/}" >one.c
        x86_64-w64-mingw32-gcc-win32 -std=c99 "${flags[@]}" one.c
        x86_64-w64-mingw32-g++-win32 -std=c++11 "${flags[@]}" -x c++ one.c
    done
    # Its macros must not clash with our names either.
    printf '#include <windows.h>\n#include <vidwall/vidwall.h>\n#include <vidwall/media.h>\n' >both.c
    x86_64-w64-mingw32-g++-win32 "${flags[@]}" -x c++ both.c
}

# LLVM's stand-ins for cl.exe and link.exe use MSVC's ABI and library format.
test_an_msvc_style_program_links_and_runs() {
    cat >program.cpp <<'END'
#include <vidwall/vidwall.h>
extern "C" int start()
{
    static vw_wall_desc desc;
    static vw_wall_stats stats;
    vw_wall *wall = nullptr;
    desc.width = desc.height = 24;
    desc.manual = true;
    if (vw_wall_create(&desc, &wall) || vw_wall_draw(wall, 0) || vw_wall_get_stats(wall, &stats))
        return 1;
    vw_wall_destroy(wall);
    return stats.height == 24 && stats.draws == 1 ? 42 : 2;
}
END
    local cpus=(x86_64 i686) status
    for i in 0 1; do
        clang --target="${cpus[i]}-pc-windows-msvc" -ffreestanding -Wall -Werror -I "$root/include" -c program.cpp
        lld-link /nodefaultlib /opt:ref /entry:start /subsystem:console program.o "${dlls[i]%.dll}.lib"
        cp "${dlls[i]}" .
        status=0
        timeout 120 "$root/tools/wine" program.exe || status=$?
        ((status == 42)) || fail "the ${cpus[i]} program ended with $status"
    done
}

run_tests "$@"
