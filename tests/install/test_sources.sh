#!/bin/bash
# Checks the checkout against what its manual says.
# shellcheck source=tests/install/support.sh
. "${0%/*}/support.sh"

# Prints, as a pattern, how the table's last column would name the home of a header; nothing if all may include it.
home_of() {
    case $1 in
    libav* | libsw*) echo FFmpeg ;;
    SDL*) echo SDL2 ;;
    jansson.h) echo jansson ;;
    zimg.h) echo zimg ;;
    cairo* | pango/* | glib* | gdk-pixbuf/*) echo Pango ;;
    d2d1* | dwrite* | wincodec.h) echo 'Direct2D|its own API' ;;
    d3d* | dxgi*) echo 'Direct3D|its own API' ;;
    vulkan/*) echo 'its own API' ;;
    xcb/* | X11/* | wayland*) echo 'the system|its own API' ;; # Vulkan's surfaces take their types
    *) [[ $1 != */* || ! -d src/${1%%/*} ]] || echo "${1%%/*}" ;;
    esac
}

# may_include FILE HEADER ALLOWED
may_include() {
    local home
    home=$(home_of "$2")
    case $1:$2 in
    *:*../*) false ;;
    *:os/*) [[ $3 != *"not \`src/os\`"* ]] ;;
    src/gpu/d3d1*:gpu/dxgi/*) true ;;
    *:gpu/*/*) [[ $1 == "src/${2%/*}"/* ]] ;;
    src/gpu/vulkan/*:d3d* | src/gpu/d*:vulkan/*) false ;;
    *) [[ -z $home || $1 == "src/$home"/* || " $3 " =~ \ ($home)[\ ,\;] ]] ;;
    esac
}

test_includes_follow_the_table_of_folders() {
    local folder allowed file header wrong=0
    cd "$root"
    for folder in player/ src/*/; do
        allowed=$(grep -F "| \`$folder\` |" docs/architecture.md | cut -d '|' -f 4) ||
            fail "docs/architecture.md has no row for $folder"
        while read -r file header; do
            may_include "$file" "$header" "$allowed" && continue
            echo "$file includes $header, but may include only:$allowed" >&2
            wrong=1
        done < <(grep -r --include='*.[ch]' -E '^\s*#\s*include' "$folder" |
            sed -E 's/^([^:]*):[^<"]*[<"]([^>"]*).*/\1 \2/' | sort -u -k 2 -k 1)
    done
    ((wrong == 0))
}

without_code() {
    # shellcheck disable=SC2016 # Markdown's backticks
    sed '/^```/,/^```/d' "$1"
}

# As GitHub makes them of headings.
anchors_of() {
    without_code "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; y/ /-/; s/.*/\L&/p}'
}

# resolves PAGE LINK
resolves() {
    local file=$1
    [[ $2 == '#'* ]] || file=$(dirname "$1")/${2%%#*}
    [[ -e $file ]] && { [[ $2 != *'#'* ]] || grep -qxF -- "${2#*#}" <(anchors_of "$file"); }
}

test_links_in_the_manual_resolve() {
    local page link wrong=0
    cd "$root"
    for page in $(git ls-files --cached --others --exclude-standard '*.md'); do
        while read -r link; do
            [[ $link == *://* ]] || resolves "$page" "$link" || { echo "$page: no $link" >&2 && wrong=1; }
        done < <(without_code "$page" | grep -oP '\]\(\K[^) ]+' || true)
    done
    ((wrong == 0))
}

test_the_readme_lists_every_page() {
    cd "$root"
    for page in docs/*.md; do
        grep -qF "]($page)" README.md || fail "README.md has no link to $page"
    done
}

run_tests "$@"
