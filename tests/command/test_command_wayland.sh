#!/bin/bash
# The command in a Wayland window, on Weston. It runs inside X11, as headless Weston has no seat and
# SDL 2.26 cannot start without one.
# shellcheck source=tests/command/support.sh
. "${0%/*}/support.sh"

# start_weston SCALE
start_weston() {
    only_on_linux "Windows has no Wayland"
    trap end_background_jobs EXIT
    export XDG_RUNTIME_DIR=$PWD WAYLAND_DISPLAY=wayland-test SDL_VIDEODRIVER=wayland
    weston --no-config --backend=x11-backend.so --use-pixman --debug --socket=$WAYLAND_DISPLAY \
        --width=400 --height=300 --scale="$1" --idle-time=0 >weston.log 2>&1 &
    eventually test -S $WAYLAND_DISPLAY
    unset DISPLAY
}

# screen_has_pixel X Y COLOR
screen_has_pixel() {
    last_seen=$(<log)
    rm -f wayland-screenshot*.png
    weston-screenshooter 2>/dev/null && has_pixel wayland-screenshot*.png "$@"
}

test_full_screen_at_twice_the_density() {
    start_weston 2
    make_quarters quarters.mp4
    start quarters.mp4 --fullscreen --fit stretch --loop
    eventually screen_has_pixel 790 590 "$YELLOW"
    eventually screen_has_pixel 10 10 "$RED"
    kill "$player"
    expect_clean_exit
    expect_json stats.json '.width == 800 and .height == 600'
}

test_a_window_has_the_size_of_its_picture() {
    start_weston 1
    make_clip a.mp4 "$RED"
    vidwall a.mp4 --stats stats.json
    expect_json stats.json '.width == 160 and .height == 90 and .draws > 0'
}

run_tests "$@"
