#!/bin/bash
# A wall of cameras on a real RTSP server, and what its tiles show when they fail.
# shellcheck source=tests/command/window.sh
. "${0%/*}/window.sh"
mediamtx=$(realpath "${0%/*}/../../tools/mediamtx")

# listens PID PORT
listens() {
    ss -Hltnp "sport = :$2" | grep -q "pid=$1,"
}

server_is_up_or_gone() {
    ! kill -0 "$server" 2>/dev/null || listens "$server" $((port + 1))
}

# Ports below the range that the system hands out; one that is taken ends the server.
start_server() {
    "$mediamtx" --fetch || skip "MediaMTX could not be fetched; tools/mediamtx --fetch says why"
    trap end_background_jobs EXIT
    for _ in {1..5}; do
        port=$((20000 + RANDOM % 10000))
        "$mediamtx" server "$port" $((port + 1)) >server.log 2>&1 &
        server=$!
        eventually server_is_up_or_gone
        url=rtsp://127.0.0.1:$port
        if listens "$server" "$port"; then return; fi
    done
    fail "the server did not start: $(<server.log)"
}

# start_camera NAME COLOR [SIZE]: sets $camera to its process.
start_camera() {
    make_clip "$1.mp4" "$2" "${3:-160x90}" 10
    ffmpeg -nostdin -v quiet -re -stream_loop -1 -i "$1.mp4" -c copy -f rtsp -rtsp_transport tcp "$url/$1" &
    camera=$!
}

takes_picture() {
    last_seen=$(vidwall "$@" -o out.png 2>&1)
}

has_counted_on() {
    capture && convert screen.png -crop "$1" +repage later.png && ! same_pictures earlier.png later.png
}

test_each_fault_shows_on_its_own_tile() {
    start_server
    start_camera steady "$RED"
    start_camera freezing "$GREEN"
    local freezing=$camera outage=150x25+0+333
    start_camera dying "$BLUE"
    open_window "$url"/{steady,freezing,dying,late} --size 640x360
    expect_shown 300 170 "$RED"
    expect_shown 620 170 "$GREEN"
    expect_shown 300 350 "$BLUE"
    expect_shown_drawn_on 300x60+330+240
    expect_drawn_on screen.png 300x30+320+180

    kill -STOP "$freezing"
    kill -KILL "$camera"
    expect_shown 620 170 '16 82 16'
    expect_shown 300 350 '16 16 82'
    expect_drawn_on screen.png 300x60+330+60
    expect_drawn_on screen.png 300x30+0+180
    expect_shown 300 170 "$RED"
    expect_shown_drawn_on "$outage"
    convert screen.png -crop "$outage" +repage earlier.png
    eventually has_counted_on "$outage"

    kill -CONT "$freezing"
    start_camera dying "$YELLOW" 320x180
    start_camera late "$RED"
    expect_shown 300 350 "$YELLOW"
    expect_shown 620 350 "$RED"
    expect_shown_plain 300x115+0+240
    quit
    expect_text log /dying
    expect_json stats.json '.streams[2] | .reconnects >= 1 and .width == 320'
}

test_a_password_is_used_and_never_told() {
    start_server
    start_camera _locked "$RED" 320x180
    local good=${url/\/\///\/viewer:open-sesame@}/_locked bad=${url/\/\///\/viewer:open-barley@}/_locked
    open_window "$good" --verbose
    eventually has_window_size 320x180
    expect_shown 20 20 "$RED"
    title >told
    quit
    expect_failure 1 _locked "$bad" -o out.png
    vidwall "$good" "$bad" --label "$good" --stats two.json -o labelled.png 2>>errors
    expect_text two.json "$url/_locked"
    ! grep -a open- told log stats.json errors two.json || fail "a password was told"
    make_clip red.mp4 "$RED" 320x180
    vidwall red.mp4 --label "$good" -o given.png
    vidwall red.mp4 --label "$url/_locked" -o redacted.png
    expect_same given.png redacted.png
}

test_a_self_signed_server_needs_insecure() {
    start_server
    start_camera door "$GREEN"
    local secure=rtsps://127.0.0.1:$((port + 1))/door
    eventually takes_picture "$secure" --insecure
    expect_pixel out.png 5 5 "$GREEN"
    expect_failure 1 certificate "$secure" -o refused.png
    [[ ! -e refused.png ]]
}

test_a_small_tile_plays_the_substream() {
    start_server
    start_camera main "$RED" 640x360
    start_camera sub "$GREEN"
    echo "{\"grid\": \"4x4\", \"tiles\": [{\"url\": \"$url/main\", \"substream\": \"$url/sub\"}]}" >wall.json
    open_window --layout wall.json --size 640x360
    expect_shown 80 60 "$GREEN"
    press Return
    expect_shown 400 200 "$RED"
    quit
    expect_json stats.json '.streams[0].substream == false'
}

run_window_tests "$@"
