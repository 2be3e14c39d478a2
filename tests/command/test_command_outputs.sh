#!/bin/bash
# How a run ends, its statistics, and the safety of what it writes.
# shellcheck source=tests/command/support.sh
. "${0%/*}/support.sh"

test_a_file_plays_to_its_end_at_its_own_speed() {
    make_clip a.mp4 "$RED" 160x90 1
    make_clip b.mp4 "$GREEN" 160x90 2
    vidwall a.mp4 b.mp4 --size 160x90 --stats stats.json
    expect_json stats.json '.backend | IN("vulkan", "d3d11", "d3d12")'
    expect_json stats.json '[.streams[] | .shown + .dropped] == [10, 20]'
    expect_json stats.json '.seconds >= 1.8 and .recoveries == 0'
    expect_json stats.json 'all(.streams[]; .shown > 0 and .reconnects == 0)'
}

test_a_loop_ends_after_the_duration() {
    make_clip a.mp4 "$RED" 160x90 0.3
    vidwall a.mp4 --loop --duration 2 --stats - >stats.json
    expect_json stats.json '.seconds >= 2 and .streams[0].received > 3'
}

test_raw_frames_play_from_a_pipe() {
    head -c $((96 * 12)) /dev/zero | vidwall --raw nv12:8x8@50 - --stats stats.json
    expect_json stats.json '.streams[0] | .shown + .dropped == 12 and .format == "nv12"'
}

test_devices_are_lost_and_recovered() {
    make_clip a.mp4 "$RED"
    vidwall a.mp4 --loop --duration 4 --simulate-device-loss 0.5 --stats stats.json
    expect_json stats.json '.recoveries >= 1 and .losses <= 8 and .streams[0].shown > 0'
}

test_a_truncated_file_plays_and_says_so() {
    encode whole.mp4 testsrc=s=160x90:r=25:d=1 -movflags +faststart
    head -c $(($(stat -c %s whole.mp4) / 2)) whole.mp4 >cut.mp4
    vidwall cut.mp4 --stats stats.json 2>errors
    expect_text errors cut.mp4
    expect_json stats.json '.streams[0] | .shown > 0 and .message != ""'
}

test_statistics_are_json_whatever_the_names_hold() {
    make_clip 摄像头.mp4 "$RED"
    vidwall 摄像头.mp4 摄像头.mp4 --label $'"q" \\ \n\t%s' --size 64x64 -o a.png --stats 统计.json
    expect_json 统计.json '[.streams[].name] == ["\"q\" \\ \n\t%s", "摄像头.mp4"]'
    only_on_linux "a Windows name cannot be invalid UTF-8"
    mv 摄像头.mp4 $'caf\xe9.mp4'
    vidwall $'caf\xe9.mp4' -o a.png --stats stats.json
    iconv -f UTF-8 -t UTF-16 stats.json >/dev/null
    expect_json stats.json '.streams[0].name | test("^caf.\\.mp4$")'
}

catches_interrupts() {
    (($(find "/proc/$player/task" -mindepth 1 -maxdepth 1 | wc -l) > 1))
}

test_signals_end_it_cleanly() {
    only_on_linux "Windows has no such signals"
    local signal
    for signal in INT TERM; do
        rm -f stats.json
        start --size 64x36
        eventually catches_interrupts
        kill "-$signal" "$player"
        expect_clean_exit
        expect_json stats.json '.streams | length == 6'
    done
}

test_a_signal_ends_the_wait_for_a_silent_pipe() {
    only_on_linux "Windows has no such signals"
    mkfifo pipe
    start --raw i420:8x8 - <>pipe
    eventually catches_interrupts
    kill "$player"
    expect_clean_exit
    expect_json stats.json '.streams[0].shown == 0'
}

test_no_output_overwrites_an_input() {
    make_clip film.mp4 "$RED"
    printf '1\n00:00:00,000 --> 00:00:02,000\nHello\n' | tee film.srt >given.srt
    echo '{"tiles": [{"url": "film.mp4"}]}' >wall.json
    ln film.mp4 hard.png
    ln -s film.mp4 soft.json
    ln film.srt beside.json
    ln given.srt given.png
    cksum ./* >.before
    local refusal='would overwrite an input'
    expect_failure 2 "$refusal" film.mp4 -o ./film.mp4
    expect_failure 2 "$refusal" film.mp4 -o hard.png
    expect_failure 2 "$refusal" film.mp4 --stats soft.json
    expect_failure 2 "$refusal" --layout wall.json --stats ./wall.json
    expect_failure 2 "$refusal" --layout wall.json -o hard.png
    expect_failure 2 "$refusal" film.mp4 --subtitles given.srt -o given.png
    expect_failure 2 "$refusal" - -o hard.png <film.mp4
    expect_failure 1 "$refusal" film.mp4 --stats beside.json
    expect_failure 2 'not a .png' -o film.mp4
    expect_failure 2 'same file' film.mp4 -o both --stats both
    rm errors
    cksum ./* | diff .before -
}

test_a_failed_run_keeps_older_outputs() {
    echo old | tee a.png >stats.json
    expect_failure 1 missing.mp4 missing.mp4 -o a.png --stats stats.json
    [[ $(cat a.png stats.json) == $'old\nold' ]]
}

test_an_unwritable_path_is_an_error_before_playing() {
    expect_failure 1 nowhere/stats.json --stats nowhere/stats.json
    mkdir folder
    expect_failure 1 folder --stats folder
    expect_failure 1 a.png --size 8x8 -o nowhere/a.png
}

test_a_full_disk_and_a_closed_pipe_are_errors() {
    only_on_linux "it needs /dev/full"
    expect_failure 1 'No space' --size 8x8 -o /dev/full
    expect_failure 1 'No space' --size 8x8 -o a.png --stats /dev/full
    expect_failure 1 'No space' --help >/dev/full
    exec 4> >(:)
    wait $!
    expect_failure 1 'Broken pipe' --size 8x8 -o a.png --stats - >&4
}

run_tests "$@"
