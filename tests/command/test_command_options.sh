#!/bin/bash
# The command line: what it says about itself, and about mistakes.
# shellcheck source=tests/command/support.sh
. "${0%/*}/support.sh"
project=$(realpath "${0%/*}/../..")

test_version() {
    vidwall --version >out
    grep -qE '^vidwall [0-9]+\.[0-9]+\.[0-9]+' out
}

test_every_option_of_the_help_is_in_both_manuals() {
    vidwall --help >help.txt
    expect_text help.txt 'vidwall [OPTIONS] [INPUT...]'
    local options option
    mapfile -t options < <(grep -oP '^  (-., )?\K--[a-z-]+' help.txt)
    ((${#options[@]} > 40))
    sed 's/\\-/-/g' "$project/player/vidwall.1" >man.txt
    for option in "${options[@]}"; do
        grep -qE -- "$option([^a-z-]|$)" "$project/docs/command.md" || fail "command.md lacks $option"
        grep -qE -- "$option([^a-z-]|$)" man.txt || fail "vidwall.1 lacks $option"
    done
}

test_mistakes_are_named() {
    expect_failure 2 'unknown option --colour' --colour=red
    expect_failure 2 'unknown option -x' -x
    expect_failure 2 'unknown option -x' --loop -xh
    expect_failure 2 '--size needs a value' --size
    expect_failure 2 '--output needs a value' -o
    expect_failure 2 '--loop takes no value' --loop=3
    expect_failure 2 '--fit: "fill" is not one of contain|cover|stretch' --fit fill
    expect_failure 2 '--label is given more often' --label a --label b clip.mp4
    expect_failure 2 'only once' - -
    expect_failure 2 'input 1 is empty' ''
    expect_failure 2 '--raw needs an input' --raw i420:2x2
    expect_failure 2 'yv12, i420, nv12' --raw yuv:2x2 a
}

test_bad_values_are_refused() {
    local bad
    for bad in size={0x9,9x,9x9x9,-9x9,16385x9,4294967305x9} grid=0x1 duration={0,-1,nan,1s,1e30} \
        at={-1,inf,1:-5,0x10} brightness={1.1,'0,5',} rotate=45 gap=1.5 background=red \
        aspect={1:0,-1:-1} raw=i420{,:8,:8x8@,:8x8@0,:8x8@1/0,:99999x8} matrix=240 backend=gl; do
        expect_failure 2 "--${bad%%=*}: \"${bad#*=}\" is not" "--$bad" clip.mp4
    done
}

test_too_many_inputs() {
    expect_failure 2 'at most 1024' {1..1025}
}

test_adapters_are_listed_and_chosen() {
    vidwall --list-adapters >adapters
    local name
    name=$(sed -nE 's/^0: (.*) \([a-z]+, [0-9]+ MiB\).*/\1/p' adapters)
    vidwall --adapter 0 --size 32x18 -o a.png --stats stats.json
    expect_json stats.json ".adapter == \"$name\""
    name=${name^^}
    vidwall --adapter "${name:1:5}" --size 32x18 -o a.png
    expect_failure 1 'there is no "31"' --adapter 31 -o a.png
}

test_a_back_end_that_is_not_built_is_an_error() {
    only_on_linux "every back end is built for Windows"
    expect_failure 1 'vidwall: ' --backend d3d12 -o a.png
    [[ ! -e a.png ]]
}

test_unusable_inputs_are_named_with_the_cause() {
    make_clip good.mp4 "$RED"
    : >empty.mp4
    echo 'no picture in here' >text.mp4
    head -c 95 /dev/zero >short.yuv
    expect_failure 1 missing.mp4 good.mp4 missing.mp4 -o a.png
    expect_failure 1 missing.mp4 missing.mp4 --duration 1
    expect_failure 1 empty.mp4 empty.mp4 -o a.png
    sed 's/empty.mp4//' errors | grep -q empty
    expect_failure 1 text.mp4 text.mp4 -o a.png
    expect_failure 1 short.yuv --raw i420:8x8 short.yuv -o a.png
    expect_text errors frame
    expect_failure 1 gone.srt good.mp4 --subtitles gone.srt -o a.png
    [[ ! -e a.png ]]
}

test_messages_hold_no_password_and_no_terminal_command() {
    local url=rtsp://admin:hunter2@camera/main arguments
    for arguments in "--size $url" "--url=$url" "--layout $url" "--adapter $url -o a.png"; do
        # shellcheck disable=SC2086 # several arguments
        vidwall $arguments 2>>errors && fail "$arguments was accepted"
    done
    vidwall $'a\e[2Jb.mp4' -o a.png 2>>errors && fail "a missing file was accepted"
    (($(grep -cE 'camera/main|--url|2Jb.mp4' errors) == 5))
    ! grep -aE $'hunter2|\e' errors || fail "that should not have been written"
}

run_tests "$@"
