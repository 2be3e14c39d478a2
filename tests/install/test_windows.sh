#!/bin/bash
# Uses what `make package-windows` made, under Wine.
# shellcheck source=tests/install/support.sh
. "${0%/*}/support.sh"

unset WINEPATH
wine=(timeout 300 "$root/tools/wine")
toolchain=(--toolchain "$root/cmake/mingw-x64.cmake")

unpack() {
    mkdir 'unpacked here'
    (cd 'unpacked here' && cmake -E tar xf "$(newest "$VIDWALL_BUILD"/vidwall-*.zip)")
    prefix=$(echo "$PWD/unpacked here"/*)
}

# hosts_render FORM...
hosts_render() {
    build_hosts installed "${toolchain[@]}" -Dvidwall_DIR="$prefix/lib/cmake/vidwall" \
        -DFORMS="$(IFS=';' && echo "$*")"
    make_red_frame
    cp hosts/*.exe "$prefix/bin"
    for form; do
        "${wine[@]}" "$prefix/bin/host-$form.exe" red.raw || fail "the host of $form did not render"
    done
}

test_the_zip_runs_as_unpacked() {
    unpack
    command_renders "${wine[@]}" "$prefix/bin/vidwall.exe"
}

test_the_zip_has_its_licences_and_msvcs_libraries() {
    unpack
    cd "$prefix"
    ls lib/vidwall{,-media}.lib share/doc/vidwall/LICENSE.txt >/dev/null
    cd share/doc/vidwall/licenses
    grep -oE '[A-Za-z0-9.-]+\.txt' README.txt | sort -u | diff - <(printf '%s\n' * | grep -vx README.txt | sort)
    for dll in "$prefix"/bin/*.dll; do
        [[ ${dll##*/} =~ ^(vidwall|av|sw|SDL2) ]] || fail "README.txt gives no licence for $dll"
    done
    grep -qa 'license: LGPL version 2.1' "$prefix"/bin/avcodec-*.dll
}

test_the_zip_says_what_made_ffmpeg() {
    unpack
    local notice=$prefix/share/doc/vidwall/licenses/ffmpeg-source.txt version built
    version=$(grep -aoP 'FFmpeg version \K[0-9.]+' "$prefix"/bin/avutil-*.dll)
    grep -qE "^ +[0-9a-f]{64}  ffmpeg_$version\.orig\.tar" "$notice" || fail "the source of $version is not named"
    built=$(grep -aoP -m 1 -- '--prefix=[ -~]+' "$prefix"/bin/avutil-*.dll | tr -d "'")
    [[ $built =~ ^--prefix=([^ ]+) ]]
    diff <(echo "${built//"${BASH_REMATCH[1]}"/PREFIX}") <(sed -n 's/^    --/--/p' "$notice" | paste -sd ' ')
}

test_hosts_render_from_the_zip() {
    unpack
    hosts_render vidwall media
}

test_static_hosts_render_and_export_nothing() {
    install_and_move
    for name in vidwall vidwall-media; do
        defines_only_the_api "$prefix/lib/lib$name.a" x86_64-w64-mingw32-nm
    done
    hosts_render static media_static
    if llvm-readobj --coff-exports --coff-imports hosts/host-media_static.exe | grep vw_; then
        fail "the host imports or exports those"
    fi
}

run_tests "$@"
