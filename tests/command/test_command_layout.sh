#!/bin/bash
# Layout files.
# shellcheck source=tests/command/support.sh
. "${0%/*}/support.sh"
layouts=$(realpath "${0%/*}/layouts")

# expect_rejected TEXT JSON
expect_rejected() {
    printf '%b' "$2" >wall.json
    expect_failure 2 "$1" --layout wall.json -o out.png
}

test_version_1_opens_from_another_folder() {
    mkdir 布局
    cp "$layouts/version-1.json" 布局/墙.json
    make_quarters 布局/quarters.mp4
    printf '\x40\x40\x40\x40' >布局/grey.raw
    printf '1\n00:00:00,500 --> 00:00:01,000\nLater\n' >布局/words.srt
    vidwall --layout 布局/墙.json -o out.png --stats stats.json
    expect_json stats.json '.streams[0].name == "大门"'
    expect_size out.png 320x180
    expect_pixel out.png 10 10 "$YELLOW"
    expect_pixel out.png 150 10 "$GREEN"
    expect_pixel out.png 170 10 '16 32 48' 0
    expect_pixel out.png 210 10 "$RED"
    expect_pixel out.png 10 170 '64 64 64' 1
    expect_pixel out.png 199 100 '16 32 48' 0
    expect_pixel out.png 200 100 '88 88 88'
}

test_files_as_editors_save_them() {
    make_clip 'é 门.mp4' "$RED"
    printf '\xef\xbb\xbf{\r\n\t"tiles": [\r\n\t\t{"url": "\\u00e9 门.mp4", "name": "Tür"}\r\n\t]\r\n}\r\n' >wall.json
    vidwall --layout wall.json -o saved.png
    vidwall 'é 门.mp4' --label Tür -o typed.png
    expect_same saved.png typed.png
}

test_settings_mean_what_the_options_do_and_the_options_win() {
    make_quarters a.mp4
    echo '{"gamma": 0.3, "hue": 0.9, "tiles": [{"url": "a.mp4", "hue": -0.25, "rotate": "180"}]}' >wall.json
    vidwall --layout wall.json -o layout.png
    vidwall a.mp4 --gamma 0.3 --hue -0.25 --rotate 180 -o options.png
    expect_same layout.png options.png
    vidwall --rotate 0 --layout wall.json --hue 0 --gamma 0 -o overridden.png
    expect_pixel overridden.png 5 5 "$RED"
}

test_errors_name_the_place() {
    expect_rejected 'wall.json:3:1: ' '{"tiles": [\n  {"url": "a"},\n]}'
    expect_rejected 'wall.json:1:' ''
    expect_rejected 'duplicate' '{"tiles": [], "tiles": []}'
    expect_rejected 'write a backslash' '{"tiles": [{"url": "C:\\videos"}]}'
    expect_rejected 'UTF-8' '{"tiles": [{"url": "caf\xe9"}]}'
    expect_rejected 'UTF-8' '\xff\xfe{\0}\0'
    expect_rejected 'the top level' '[]'
    expect_rejected 'tiles: must be a list' '{}'
    expect_rejected 'version: 2 needs a newer vidwall' '{"version": 2, "hologram": true}'
    expect_rejected 'output: unknown key' '{"output": "a.png"}'
    expect_rejected 'wall.json: grid: "2"' '{"grid": 2}'
    expect_rejected 'tiles[1]: must be an object' '{"tiles": [{"url": "a"}, 5]}'
    expect_rejected 'tiles[0].url: is missing' '{"tiles": [{"name": "a"}]}'
    expect_rejected 'tiles[0].rotation: unknown key' '{"tiles": [{"url": "a", "rotation": 90}]}'
    expect_rejected 'tiles[1].fit: "fill"' '{"tiles": [{"url": "a"}, {"url": "a", "fit": "fill"}]}'
    expect_rejected 'tiles[0].rect: must be four' '{"tiles": [{"url": "a", "rect": [0, 0, 1]}]}'
    expect_rejected 'fractions' '{"tiles": [{"url": "a", "rect": [0, 0, 640, 360]}]}'
    expect_rejected 'above 0' '{"tiles": [{"url": "a", "rect": [0, 0, 0, 1]}]}'
    expect_rejected 'tiles[0].substream' '{"tiles": [{"url": "a", "substream": "b"}]}'
    expect_failure 2 gone.json --layout gone.json
    head -c 2000000 /dev/zero >huge.json
    expect_failure 2 'at most' --layout huge.json
}

test_a_syntax_error_does_not_quote_a_password() {
    expect_rejected 'wall.json:1:' '{"tiles": [{"url" "rtsp://a:hunter2@b"}]}'
    ! grep hunter2 errors || fail "the password was written"
}

run_tests "$@"
