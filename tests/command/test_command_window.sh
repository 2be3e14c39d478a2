#!/bin/bash
# Keys and the mouse, in a real window.
# shellcheck disable=SC2119 # without an area, expect_shown_plain looks at the whole window
# shellcheck source=tests/command/window.sh
. "${0%/*}/window.sh"

# Of a window of 640x360.
BAR=600x30+20+312 MIDDLE=200x100+220+130

open_counter() {
    make_counter 计数.mp4 1 640x360
    open_window 计数.mp4 --pause "$@"
    expect_frame 0
}

points_at_controls() {
    point 320 326
    sleep 0.2
    shows_now is_drawn_on "$BAR"
}

open_four() {
    make_clip_with_sound a.mp4 "$RED"
    make_clip_with_sound b.mp4 "$GREEN"
    make_clip c.mp4 "$BLUE"
    make_quarters d.mp4
    open_window a.mp4 b.mp4 c.mp4 d.mp4 --size 640x360 --fit stretch --pause "$@"
    expect_shown 100 100 "$RED"
}

test_one_file_has_its_size_and_name_and_the_controls_hide() {
    open_counter
    expect_plain screen.png
    has_window_size 640x360
    has_title '计数.mp4 - vidwall'
    eventually points_at_controls
    point 300 100
    expect_shown_plain
    quit
}

test_seeking_and_stepping_keys() {
    open_counter
    local pair
    for pair in Right=5 Up=65 Left=60 shift+Right=61 period=62 comma=61 Down=1 Home=0; do
        press "${pair%=*}"
        expect_frame "${pair#*=}"
    done
    quit
}

test_the_seek_bar_and_the_play_button() {
    open_counter
    eventually points_at_controls
    point 320 326 click 1
    expect_shown 20 20 "$(frame_color 52)" 12
    eventually points_at_controls
    point 200 326 mousedown 1
    point 2 200 mouseup 1
    expect_frame 0
    press braceright braceright braceright braceright braceright braceright
    eventually points_at_controls
    point 36 326 click 1
    expect_clean_exit
    expect_json stats.json '.streams[0] | .state == "ended" and .position >= 99'
}

test_pause_holds_and_sleeps() {
    make_counter count.mp4 10 640x360
    open_window count.mp4 --loop
    press space
    eventually points_at_controls
    point 300 100
    eventually has_settled paused.png
    local before
    before=$(wake_ups)
    sleep 2
    (($(wake_ups) - before <= 4)) || fail "it woke $(($(wake_ups) - before)) times while paused"
    capture
    expect_same screen.png paused.png
    press p
    eventually differs_from paused.png
    quit
}

# On a busy machine the frame that is due at a pause can come late.
has_settled() {
    shows_now is_plain && mv screen.png "$1" && sleep 1 && capture && same_pictures screen.png "$1"
}

wake_ups() {
    awk '/^voluntary_ctxt/ { print $2 }' "/proc/$player/status"
}

differs_from() {
    capture && is_plain screen.png && ! same_pictures screen.png "$1"
}

test_panels_and_full_screen() {
    open_counter
    press question
    expect_shown_drawn_on "$MIDDLE"
    press Escape
    expect_shown_plain
    press i
    expect_shown_drawn_on "$MIDDLE"
    press i f
    eventually has_window_size 1024x768
    expect_shown_plain
    press Escape
    eventually has_window_size 640x360
    point 300 100 click --repeat 2 --delay 30 1
    eventually has_window_size 1024x768
    quit
}

test_snapshots_have_no_controls_and_replace_nothing() {
    echo mine >vidwall-0001.png
    open_counter --size 480x270
    press o s S
    eventually test -e vidwall-0003.png
    quit
    [[ $(<vidwall-0001.png) == mine ]]
    expect_size vidwall-0002.png 480x270
    expect_plain vidwall-0002.png
    expect_size vidwall-0003.png 640x360
}

test_subtitle_and_picture_keys() {
    make_clip film.mp4 "$RED" 640x360
    printf '1\n00:00:00,000 --> 00:00:09,000\nHello\n' >film.srt
    open_window film.mp4 --pause
    expect_shown_drawn_on 640x120+0+240
    press v
    expect_shown_plain
    press 4 4 4 4 4
    expect_shown 20 200 '225 65 65'
    press r
    expect_shown 20 200 "$RED"
    quit
}

test_double_click_enlarges_and_a_click_chooses_sound() {
    open_four
    point 500 100 click --repeat 2 --delay 30 1
    expect_shown 100 250 "$GREEN"
    press Next
    expect_shown 100 100 "$BLUE"
    press Escape
    expect_shown 100 100 "$RED"
    point 450 120 click 1
    expect_shown_drawn_on 20x20+611+9
    quit
    expect_json stats.json '[.streams[].sound] == [false, true, false, false]'
}

test_the_wheel_zooms_at_the_cursor_and_dragging_pans() {
    open_four
    expect_shown 560 230 "$GREEN"
    point 330 190 click --repeat 6 --delay 20 4
    expect_shown 560 230 "$RED"
    expect_shown 500 100 "$GREEN"
    point 630 230 mousedown 1
    point 10 230 mouseup 1
    expect_shown 340 230 "$GREEN"
    press r
    expect_shown 340 230 "$RED"
    quit
    expect_json stats.json '[.streams[].sound] == [true, false, false, false]'
}

test_a_grid_pages() {
    open_four --grid 3x1
    expect_shown 600 100 "$BLUE"
    press Next
    expect_shown 160 100 "$GREEN"
    expect_shown 600 100 "$BLACK"
    press Next m
    expect_shown 600 100 "$BLUE"
    quit
    expect_json stats.json 'all(.streams[]; .sound | not)'
}

# drop FILE...
drop() {
    "$VIDWALL_BUILD/drop_files" "$window" "${@/#/$PWD/}"
}

test_dropped_files() {
    make_clip a.mp4 "$RED" 320x180 60
    make_clip b.mp4 "$GREEN" 320x180 60
    printf '1\n00:00:00,000 --> 00:09:00,000\nHello\n' >words.srt
    open_window --size 640x360 --loop
    drop a.mp4
    eventually has_title 'a.mp4 - vidwall'
    expect_shown_plain
    drop missing.mp4
    eventually grep -q missing.mp4 log
    expect_shown 20 200 "$RED"
    drop words.srt
    expect_shown_drawn_on 640x120+0+240
    drop b.mp4 a.mp4
    expect_shown 100 200 "$GREEN"
    drop b.mp4
    eventually has_title '3 inputs - vidwall'
    quit
    expect_json stats.json '[.streams[].name] == ["b.mp4", "a.mp4", "b.mp4"]'
}

run_window_tests "$@"
