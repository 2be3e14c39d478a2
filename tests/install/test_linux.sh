#!/bin/bash
# Uses what `make package` made, and the source as a subproject, from outside the checkout.
# shellcheck source=tests/install/support.sh
. "${0%/*}/support.sh"

# host_renders PROGRAM FORM
host_renders() {
    make_red_frame
    "$1" red.raw || fail "$1 did not render"
    local linked=shared
    [[ $(readelf -d "$1") == *NEEDED*'[libvidwall'* ]] || linked=static
    [[ $2 == *static && $linked == static || $2 != *static && $linked == shared ]] || fail "$1 is $linked"
}

test_the_installed_command_runs_and_has_a_manual() {
    install_and_move
    command_renders "$prefix/bin/vidwall"
    grep -qi '^\.TH vidwall' "$prefix/share/man/man1/vidwall.1"
    diff -r "$root/include" "$prefix/include"
    if grep -rIlF -e "$root" -e "$PWD/first" "$prefix"; then fail "those name a folder of this machine"; fi
}

test_the_libraries_expose_only_the_api() {
    install_and_move
    for name in vidwall vidwall-media; do
        defines_only_the_api "$prefix/lib/lib$name.so" nm --dynamic
        defines_only_the_api "$prefix/lib/lib$name.a" nm
    done
}

test_hosts_render_by_find_package() {
    install_and_move
    build_hosts installed -DCMAKE_PREFIX_PATH="$prefix" -DFORMS='vidwall;media;static;media_static'
    for form in vidwall media static media_static; do
        host_renders "hosts/host-$form" "$form"
    done
}

test_hosts_render_by_pkg_config() {
    local flags
    install_and_move
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
    for name in vidwall{,-media}{,-static}; do
        # shellcheck disable=SC2162 # pkg-config escapes spaces
        read -a flags < <(pkg-config --cflags --libs "$name")
        [[ $name != *media* ]] || flags+=(-DWITH_MEDIA)
        cc -o "$name" "$root/tests/install/host.c" "${flags[@]}"
        host_renders "./$name" "$name"
    done
}

# A repository of the working tree as it is, committed or not.
make_repository() {
    git init -q -b main repository
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --ignore-failed-read -cT - | tar -xC repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost -c commit.gpgSign=false commit -qm test
}

# Leaves pkg-config every package but those of FFmpeg, SDL2 and jansson.
hide_the_players_libraries() {
    local folders
    IFS=: read -ra folders < <(pkg-config --variable pc_path pkg-config)
    mkdir pkgconfig
    find "${folders[@]}" -name '*.pc' -exec cp -nL -t pkgconfig {} + 2>/dev/null || true
    rm pkgconfig/{libav*,libsw*,sdl2,jansson}.pc
    export PKG_CONFIG_LIBDIR=$PWD/pkgconfig
}

test_hosts_render_by_fetch_content_without_ffmpeg_or_sdl() {
    make_repository
    hide_the_players_libraries
    CCACHE_BASEDIR=$PWD build_hosts fetched -DREPOSITORY="file://$PWD/repository" \
        -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DCMAKE_C_COMPILER_LAUNCHER="$(command -v ccache)"
    for form in vidwall static; do
        host_renders "hosts/host-$form" "$form"
        if ldd "hosts/host-$form" | grep -E 'lib(av|sw|SDL)'; then fail "the core needs those"; fi
    done
    cmake --install hosts --prefix "$PWD/parent" >/dev/null
    [[ ! -e parent && ! -e hosts/compile_commands.json ]] || fail "vidwall added to its parent's outputs"
}

test_the_deb_names_what_it_needs_and_runs() {
    local deb depends
    deb=$(newest "$VIDWALL_BUILD"/vidwall_*.deb)
    depends=$(dpkg-deb --field "$deb" Depends)
    for package in libc6 libvulkan1 vulkan-icd libpango libxcb libzimg libavcodec libsdl2 libjansson; do
        [[ $depends == *"$package"* ]] || fail "$package is not among: $depends"
    done
    apt-get --simulate install "$deb" >/dev/null
    dpkg-deb --extract "$deb" .
    [[ -f usr/share/doc/vidwall/copyright && -f usr/lib/libvidwall.a ]]
    command_renders usr/bin/vidwall
}

# Its #include goes at the top of a file, and the rest into a function.
test_the_readmes_example_compiles() {
    install_and_move
    # shellcheck disable=SC2016 # Markdown's backticks
    sed -n '/^```c$/,/^```$/{/^```/!p}' "$root/README.md" >example
    grep -q vw_stream_push example
    {
        grep '^#' example
        echo 'void show(void *panel, void *pixels) {'
        grep -v '^#' example
        echo '}'
    } >example.c
    cc -std=c99 -Wall -Wextra -pedantic -Werror -I "$prefix/include" -shared -fPIC example.c \
        -L "$prefix/lib" -lvidwall -Wl,--no-undefined
}

run_tests "$@"
