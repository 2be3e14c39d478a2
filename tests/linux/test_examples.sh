#!/bin/bash
# The Linux examples show what they say they show.
# shellcheck source=tests/support/shell.sh
. "${0%/*}/../support/shell.sh"

need_example() {
    [[ -x $VIDWALL_BUILD/$1 ]] || skip "the examples are not built"
}

# holds FILE EXPRESSION: an ImageMagick -fx expression over the picture's pixels is true.
holds() {
    [[ $(convert "$1" -format "%[fx:$2]" info:) == 1 ]]
}

# The first camera is tinted green and the last one purple.
shows_cameras() {
    holds "$1" 'p{w/8,h/8}.g > p{w/8,h/8}.r + 0.1 && p{w*7/8,h*7/8}.r > p{w*7/8,h*7/8}.g + 0.1'
}

# On a server of its own, so that no other test's window covers it.
shows_cameras_in_its_window() {
    need_example "$1"
    exec 4< <(exec Xvfb -displayfd 1 -screen 0 960x540x24 -nolisten tcp -noreset 2>/dev/null)
    server=$!
    read -r number <&4
    export DISPLAY=:$number
    "$VIDWALL_BUILD/$1" &
    example=$!
    trap 'kill -KILL "$example"; kill "$server"' EXIT
    for _ in {1..200}; do
        import -window root screen.png
        shows_cameras screen.png && return
        sleep 0.3
    done
    fail "$1 never showed its cameras"
}

test_x11_wall() {
    shows_cameras_in_its_window x11_wall
}

test_sdl_wall() {
    shows_cameras_in_its_window sdl_wall
}

test_triangle_vulkan() {
    need_example triangle_vulkan
    run_built triangle_vulkan out.png
    shows_cameras out.png
    holds out.png 'p{320,64}.r > 0.9 && p{495,300}.g > 0.9 && p{145,300}.b > 0.9'
}

test_library_is_silent_outside_a_session() {
    need_example triangle_vulkan
    unset XDG_RUNTIME_DIR DISPLAY
    run_built triangle_vulkan out.png &>output.txt
    [[ ! -s output.txt ]] || fail "it printed: $(<output.txt)"
}

run_tests "$@"
