# shellcheck shell=bash
# Driving the command in a real window, with xdotool under a window manager.
# shellcheck source=tests/command/support.sh
. "${BASH_SOURCE[0]%/*}/support.sh"

has_window_manager() {
    xprop -root _NET_SUPPORTING_WM_CHECK | grep -q 'window id'
}

# Keys and the pointer belong to a whole display, so each script has its own.
run_window_tests() {
    if [[ -n ${VIDWALL_EXE_SUFFIX:-} ]]; then
        echo "SKIPPED ${0##*/}: it drives the Linux build through X11"
        return
    fi
    local number helpers=()
    exec 3< <(exec Xvfb -displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset 2>/dev/null)
    helpers+=($!)
    read -r number <&3 || fail "Xvfb did not start"
    export DISPLAY=:$number
    openbox --sm-disable >/dev/null 2>&1 &
    helpers+=($!)
    # shellcheck disable=SC2064 # the ids are known now
    trap "kill ${helpers[*]} 2>/dev/null || true" EXIT
    eventually has_window_manager
    run_tests "$@"
}

is_active() {
    last_seen=$(<log)
    window=$(xdotool getactivewindow 2>/dev/null) && [[ $(title) == *vidwall ]]
}

title() {
    LC_ALL=C.UTF-8 xdotool getwindowname "$window" 2>/dev/null
}

has_title() {
    last_seen=$(title)
    [[ $last_seen == "$1" ]]
}

# open_window ARGS...: it opens in the middle of the screen, under the resting pointer.
open_window() {
    xdotool mousemove 512 384
    start "$@"
    eventually is_active
}

press() {
    xdotool key "$@"
}

quit() {
    press q
    expect_clean_exit
}

# point X Y [MORE XDOTOOL COMMANDS]
point() {
    local left top
    read -r left top < <(xwininfo -id "$window" | awk '/Absolute/ { printf "%s ", $NF } END { print "" }')
    xdotool mousemove $((left + $1 + 1)) $((top + $2)) mousemove $((left + $1)) $((top + $2)) "${@:3}"
}

capture() {
    xwd -silent -nobdrs -id "$window" 2>/dev/null | convert xwd:- screen.png 2>/dev/null
}

shows_now() {
    capture && "$1" screen.png "${@:2}"
}

# expect_shown X Y COLOR [TOLERANCE]
expect_shown() {
    eventually shows_now has_pixel "$@"
}

expect_frame() {
    expect_shown 20 20 "$(frame_color "$1")" 1
}

is_drawn_on() {
    ! is_plain "$@"
}

expect_shown_plain() {
    eventually shows_now is_plain "$@"
}

expect_shown_drawn_on() {
    eventually shows_now is_drawn_on "$@"
}

has_window_size() {
    last_seen=$(xdotool getwindowgeometry "$window")
    [[ $last_seen == *"Geometry: $1" ]]
}
