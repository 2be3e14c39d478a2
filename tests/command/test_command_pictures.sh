#!/bin/bash
# The pixels of -o.
# shellcheck source=tests/command/support.sh
. "${0%/*}/support.sh"

# expect_corners TOP_LEFT TOP_RIGHT BOTTOM_LEFT ARGS...
expect_corners() {
    vidwall quarters.mp4 --size 100x100 --fit stretch -o out.png "${@:4}"
    expect_pixel out.png 10 10 "$1"
    expect_pixel out.png 90 10 "$2"
    expect_pixel out.png 10 90 "$3"
}

test_one_input_is_its_picture_and_nothing_else() {
    make_clip 红色.mp4 "$RED" 162x94
    vidwall 红色.mp4 -o 图.png
    expect_size 图.png 162x94
    expect_pixel 图.png 0 0 "$RED"
    expect_plain 图.png
}

test_display_size_follows_aspect_and_rotation() {
    make_clip wide.mp4 "$RED" 80x90 1 -vf setsar=2
    vidwall wide.mp4 -o out.png
    expect_size out.png 160x90
    vidwall wide.mp4 --rotate 90 -o out.png
    expect_size out.png 90x160
    vidwall wide.mp4 --aspect 4:3 -o out.png
    expect_size out.png 120x90
    expect_plain out.png
}

test_at_gives_the_frame_that_is_due() {
    make_counter count.mp4 25
    local pair
    for pair in 0=0 0.039=0 0.04=1 2.5=62 0:03=75 99=99; do
        vidwall count.mp4 --at "${pair%=*}" -o out.png
        expect_pixel out.png 5 5 "$(frame_color "${pair#*=}")" 1
    done
    vidwall count.mp4 --loop --at 5 -o out.png
    expect_pixel out.png 5 5 "$(frame_color 25)" 1
}

test_fit() {
    make_quarters quarters.mp4
    expect_corners "$RED" "$GREEN" "$BLUE"
    expect_corners "$RED" "$GREEN" "$BLUE" --fit cover
    expect_corners "$BLACK" "$BLACK" "$BLACK" --fit contain
    expect_corners '1 2 250' '1 2 250' '1 2 250' --fit contain --background '#0102fa'
}

test_rotate_and_flip() {
    make_quarters quarters.mp4
    expect_corners "$BLUE" "$RED" "$YELLOW" --rotate 90
    expect_corners "$GREEN" "$RED" "$YELLOW" --flip x
    expect_corners "$BLUE" "$YELLOW" "$RED" --flip y
}

test_every_picture_setting_has_its_own_effect() {
    encode card.mp4 testsrc=s=160x90:d=0.1,eq=contrast=0.6
    # On a software adapter "fast" is drawn as "balanced".
    local setting
    for setting in quality={balanced,nearest,best} chroma=point \
        {brightness,contrast,saturation,hue,gamma,sharpen}=0.4; do
        vidwall card.mp4 --size 120x68 "--$setting" -o "$setting.png"
    done
    (($(identify -format '%#\n' ./*.png | sort -u | wc -l) == 10))
    make_clip red.mp4 "$RED"
    vidwall red.mp4 --saturation -1 -o out.png
    expect_pixel out.png 5 5 '88 88 88'
}

test_tone_mapping_and_deinterlacing_can_be_turned_off() {
    make_clip hdr.mp4 '110 110 110' 160x90 1 -bsf:v h264_metadata=transfer_characteristics=16
    vidwall hdr.mp4 -o mapped.png
    vidwall hdr.mp4 --tone-mapping off -o plain.png
    expect_pixel plain.png 5 5 '110 110 110'
    expect_different mapped.png plain.png
    encode combed.mp4 "nullsrc=s=64x64:d=0.2,geq=lum='16+219*mod(Y,2)':cb=128:cr=128,setfield=tff" \
        -flags +ildct
    vidwall combed.mp4 --deinterlace bob -o bob.png
    vidwall combed.mp4 --deinterlace off -o woven.png
    expect_plain bob.png
    expect_pixel woven.png 5 10 "$BLACK"
    expect_pixel woven.png 5 11 '255 255 255'
}

test_raw_frames_from_a_file_and_a_pipe() {
    # Two frames of 2x2: grey, then a colour whose chroma planes differ.
    printf '\x7e\x7e\x7e\x7e\x80\x80\x51\x51\x51\x51\x5a\xf0' >frames.yuv
    vidwall --raw I420:2x2 frames.yuv -o out.png
    expect_size out.png 2x2
    expect_pixel out.png 0 0 '128 128 128' 1
    vidwall --raw i420:2x2@2 - --at 0.5 -o out.png < <(cat frames.yuv)
    expect_pixel out.png 0 0 '254 0 0' 1
    vidwall --raw Yv12:2x2@30000/1001 frames.yuv --at 0.04 -o out.png
    expect_pixel out.png 0 0 '15 63 255' 1
    vidwall --raw i420:2x2 frames.yuv --at 0.04 --matrix 709 -o out.png
    expect_pixel out.png 0 0 '255 24 0' 1
    vidwall --raw i420:2x2 frames.yuv --range full -o out.png
    expect_pixel out.png 0 0 '126 126 126' 1
}

test_a_wall_is_labelled_with_names() {
    make_clip a.mp4 "$RED"
    make_clip b.mp4 "$GREEN"
    vidwall a.mp4 b.mp4 --size 640x180 -o default.png
    expect_pixel default.png 160 120 "$RED"
    expect_pixel default.png 480 120 "$GREEN"
    expect_drawn_on default.png 320x40+0+0
    vidwall --label a.mp4 a.mp4 --label b.mp4 b.mp4 --size 640x180 -o named.png
    expect_same default.png named.png
    vidwall --label '' --label '<b>大门</b> &' a.mp4 b.mp4 --size 640x180 -o out.png
    expect_plain out.png 320x180+0+0
    expect_drawn_on out.png 320x40+320+0
    vidwall a.mp4 b.mp4 --labels off --size 640x180 -o out.png
    expect_plain out.png 320x180+320+0
    vidwall a.mp4 --label "$(printf 'long%.0s' {1..90})" -o out.png
    expect_drawn_on out.png
    expect_plain out.png 3x90+157+0
}

test_a_grid_shows_its_first_page() {
    make_clip a.mp4 "$RED"
    make_clip b.mp4 "$GREEN"
    vidwall a.mp4 b.mp4 a.mp4 --grid 1x2 --gap 10 --size 160x190 -o out.png
    expect_pixel out.png 80 80 "$RED"
    expect_pixel out.png 80 95 "$BLACK"
    expect_pixel out.png 80 180 "$GREEN"
}

test_subtitles() {
    make_clip film.mp4 "$BLUE" 320x180 3
    printf '1\n00:00:01,000 --> 00:00:02,000\nHello, 世界\n' >film.srt
    vidwall film.mp4 --at 0.5 -o before.png
    expect_plain before.png
    vidwall film.mp4 --at 1.5 -o beside.png
    expect_drawn_on beside.png 320x60+0+120
    vidwall film.mp4 --at 1.5 --no-subtitles -o hidden.png
    expect_plain hidden.png
    mv film.srt other.srt
    vidwall film.mp4 --at 1.5 --subtitles other.srt -o given.png
    expect_same beside.png given.png
}

test_the_demo_moves_and_survives_a_lost_device() {
    vidwall --size 320x180 -o start.png --stats stats.json
    expect_json stats.json '[.streams[] | select(.shown == 1).format] | unique | length == 6'
    vidwall --size 320x180 --at 1 -o later.png
    expect_different start.png later.png
    vidwall --size 320x180 --simulate-device-loss 1 -o recovered.png --stats stats.json
    expect_json stats.json '.recoveries == 1'
    expect_same start.png recovered.png
}

test_without_a_display() {
    only_on_linux "Windows always has a display"
    unset DISPLAY
    vidwall >said
    expect_text said "$PWD/vidwall-demo.png"
    expect_size vidwall-demo.png 1280x720
    expect_drawn_on vidwall-demo.png
    make_clip a.mp4 "$RED"
    expect_failure 1 'no display' a.mp4
}

run_tests "$@"
