# shellcheck shell=bash
# What the tests of the installed forms share.
root=$(realpath "${BASH_SOURCE[0]%/*}/../..")
# shellcheck source=tests/support/shell.sh
. "$root/tests/support/shell.sh"

# Installs into "moved here", by way of another folder, as the tree must not know where it is.
install_and_move() {
    cmake --install "$VIDWALL_BUILD" --prefix "$PWD/first" >/dev/null
    prefix="$PWD/moved here"
    mv first "$prefix"
}

# build_hosts PROJECT [CMAKE_ARGS]: builds a copy of that folder of tests/install into hosts/.
build_hosts() {
    cp -r "$root/tests/install" source
    if ! { cmake -S "source/$1" -B hosts -G Ninja "${@:2}" && cmake --build hosts; } >hosts.log 2>&1; then
        fail "$(tail -n 40 hosts.log)"
    fi
}

# One 16x16 frame of RGB24, whose bytes are B, G, R.
make_red_frame() {
    printf '\0\0\377%.0s' {1..256} >red.raw
}

# command_renders COMMAND...
command_renders() {
    make_red_frame
    "$@" --raw rgb24:16x16 red.raw -o red.png
    [[ $(convert red.png -format '%[hex:p{8,8}]' info:) == FF0000* ]] || fail "the picture is not red"
}

# defines_only_the_api LIBRARY NM [NM_OPTIONS]
defines_only_the_api() {
    local names
    names=$("${@:2}" --defined-only --extern-only --format=just-symbols "$1")
    grep -q '^vw_' <<<"$names"
    if grep -v '^vw_' <<<"$names"; then fail "$1 exposes those"; fi
}

# newest FILE...: a build folder may still hold the packages of earlier versions.
newest() {
    printf '%s\n' "$@" | sort --version-sort | tail -n 1
}
