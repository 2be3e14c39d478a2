#!/bin/bash
# Sizes past the limits are refused by their numbers, with far too little memory to hold them.
# shellcheck source=tests/command/support.sh
. "${0%/*}/support.sh"

# The sanitizer reserves terabytes of addresses, so under it its own limits stand in.
cap_memory() {
    only_on_linux "Wine needs more than the cap"
    export LP_NUM_THREADS=2
    if grep -qa 'libasan\|libtsan' "$VIDWALL_BUILD/vidwall"; then
        export ASAN_OPTIONS=allocator_may_return_null=0:max_allocation_size_mb=200:hard_rss_limit_mb=700
    else
        ulimit -d $((400 * 1024))
    fi
}

test_an_ordinary_picture_fits_under_the_cap() {
    make_clip a.mp4 "$RED"
    (cap_memory && vidwall a.mp4 -o a.png)
    expect_pixel a.png 80 45 "$RED"
}

test_oversized_options_are_refused() {
    echo 0 >a.yuv
    cap_memory
    expect_failure 2 16384 --size 16385x16384 -o a.png
    expect_failure 2 16384 --raw i420:99999x99999 a.yuv -o a.png
    expect_failure 1 limit --raw i444_12:16384x16384 a.yuv -o a.png
    expect_failure 2 'at most' --layout /dev/zero -o a.png
    [[ ! -e a.png ]]
}

test_files_that_claim_oversized_pictures_are_refused() {
    printf 'YUV4MPEG2 W16400 H4000 F25:1 C420\nFRAME\n' >wide.y4m
    printf 'YUV4MPEG2 W11000 H11000 F25:1 C444p12\nFRAME\n' >deep.y4m
    printf 'P6 11000 11000 65535\n' | cat - <(head -c 4096 /dev/zero) >deep.ppm
    cap_memory
    for file in wide.y4m deep.y4m deep.ppm; do
        expect_failure 1 "$file" "$file" -o a.png
        expect_text errors limit
    done
    [[ ! -e a.png ]]
}

run_tests "$@"
