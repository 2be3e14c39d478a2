# shellcheck shell=bash
# What the tests of the command share: making clips, running it, and looking at what it made.
# shellcheck source=tests/support/shell.sh
. "${BASH_SOURCE[0]%/*}/../support/shell.sh"

# The colours of make_clip, as they come back.
# shellcheck disable=SC2034 # the tests use them
RED='200 40 40' GREEN='40 200 40' BLUE='40 40 200' YELLOW='200 200 40' BLACK='0 0 0'

backend_options=(${VIDWALL_TEST_BACKEND:+--backend "$VIDWALL_TEST_BACKEND"})

vidwall() {
    run_built vidwall "${backend_options[@]}" "$@"
}

only_on_linux() {
    [[ -z ${VIDWALL_EXE_SUFFIX:-} ]] || skip "$*"
}

# encode FILE FILTER_GRAPH [FFMPEG_OPTIONS]
encode() {
    ffmpeg -nostdin -v error -y -f lavfi -i "$2" "${@:3}" -c:v libx264 -preset ultrafast -qp 1 \
        -g 10 -pix_fmt yuv420p "file:$1"
}

plain_color() {
    # shellcheck disable=SC2086 # three numbers
    printf 'color=0x%02x%02x%02x' $1
}

# make_clip FILE COLOR [SIZE] [SECONDS] [FFMPEG_OPTIONS]: ten frames a second.
make_clip() {
    encode "$1" "$(plain_color "$2"):s=${3:-160x90}:r=10:d=${4:-1}" "${@:5}"
}

make_clip_with_sound() {
    make_clip "$1" "$2" 160x90 30 -f lavfi -i sine=d=30
}

# Red and green above, blue and yellow below.
make_quarters() {
    encode "$1" "$(plain_color "$RED"):s=160x96:r=10:d=1,
        drawbox=80:0:80:48:0x28c828:fill,drawbox=0:48:80:48:0x2828c8:fill,
        drawbox=80:48:80:48:0xc8c828:fill"
}

# make_counter FILE RATE [SIZE]: a hundred frames, each a little lighter; see `frame_color`.
make_counter() {
    encode "$1" "nullsrc=s=16x16:r=$2,trim=end_frame=100,geq=lum=16+2*N:cb=128:cr=128,scale=${3:-160x90},setsar=1"
}

frame_color() {
    local level=$((($1 * 2 * 255 + 109) / 219))
    echo "$level $level $level"
}

# has_pixel PNG X Y COLOR [TOLERANCE]
has_pixel() {
    local found wanted channel
    read -ra found < <(convert "$1" -crop "1x1+$2+$3" -depth 8 rgb:- | od -An -tu1)
    read -ra wanted <<<"$4"
    last_seen="pixel $2,$3 of $1 is ${found[*]}, not $4"
    for channel in 0 1 2; do
        (((found[channel] - wanted[channel]) ** 2 <= ${5:-4} ** 2)) || return 1
    done
}

expect_pixel() {
    has_pixel "$@" || fail "$last_seen"
}

# is_plain PNG [GEOMETRY]: whether it is one colour, so that nothing is drawn over it.
is_plain() {
    last_seen="$1 ${2:-} is plain, or not, against expectation"
    [[ $(convert "$1" ${2:+-crop "$2"} -format '%[fx:standard_deviation.g<0.004]' info:) == 1 ]]
}

expect_plain() {
    is_plain "$@" || fail "something is drawn on $*"
}

expect_drawn_on() {
    ! is_plain "$@" || fail "nothing is drawn on $*"
}

expect_size() {
    local size
    size=$(identify -format %wx%h "$1")
    [[ $size == "$2" ]] || fail "$1 is $size, not $2"
}

same_pictures() {
    [[ $(identify -format %# "$1") == "$(identify -format %# "$2")" ]]
}

expect_same() {
    same_pictures "$1" "$2" || fail "$1 and $2 differ"
}

expect_different() {
    ! same_pictures "$1" "$2" || fail "$1 and $2 are the same"
}

# expect_text FILE TEXT
expect_text() {
    grep -qaF -- "$2" "$1" || fail "$1 lacks '$2': $(<"$1")"
}

# expect_json FILE CONDITION
expect_json() {
    jq -e "$2" "$1" >/dev/null || fail "$2 is not true of $(<"$1")"
}

# expect_failure STATUS TEXT ARGS...: the command ends so, and says that on stderr.
expect_failure() {
    local status=0
    vidwall "${@:3}" 2>errors || status=$?
    ((status == $1)) || fail "status $status, not $1, from ${*:3}: $(<errors)"
    expect_text errors "$2"
}

# eventually COMMAND [ARGS]
eventually() {
    local deadline=$((SECONDS + 40))
    last_seen=
    until "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*: $last_seen"
        sleep 0.1
    done
}

end_background_jobs() {
    local job
    for job in $(jobs -p); do
        kill -CONT "$job" && kill "$job"
    done 2>/dev/null || true
    wait
}

# start ARGS...: runs it in the background as $player, with stats.json and log to come.
start() {
    trap end_background_jobs EXIT
    : >log
    ${VIDWALL_EMULATOR:+"$VIDWALL_EMULATOR"} "$VIDWALL_BUILD/vidwall${VIDWALL_EXE_SUFFIX:-}" \
        "${backend_options[@]}" --stats stats.json "$@" 2>log <&0 &
    player=$!
}

has_exited() {
    ! kill -0 "$player" 2>/dev/null
}

expect_clean_exit() {
    eventually has_exited
    wait "$player" || fail "status $?: $(<log)"
}
