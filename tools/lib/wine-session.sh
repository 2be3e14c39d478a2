#!/bin/bash
# wine-session.sh SESSION BITS: started by tools/wine. Keeps a booted Wine, and Xvfb if there is no display,
# until no program has used them for a few seconds. Prints the display once they are ready.
#
# Programs then start fast, and Wine's background processes never hold a caller's pipes open.
# Programs hold SESSION.users shared; this script holds SESSION.alive.
set -euo pipefail

# shellcheck source=tools/lib/cache.sh
. "${0%/*}/cache.sh"
# shellcheck source=tools/lib/wine-root.sh
. "${0%/*}/wine-root.sh"

session=$1 template=$wine_home/prefix-$2
linger_seconds=10

close_inherited_files() {
    local fd
    for fd in "/proc/$$/fd"/*; do
        fd=${fd##*/}
        ((fd <= 2 || fd == 255)) || exec {fd}>&-
    done
}

# A wineserver serves one prefix and one display, so each session has its own registry over the shared drive C.
copy_prefix() {
    rm -rf "$session"
    mkdir -m 700 "$session" "$session/dosdevices"
    cp "$template"/{*.reg,.update-timestamp} "$session"
    ln -s "$template/drive_c" "$session/drive_c"
    ln -s ../drive_c "$session/dosdevices/c:"
    ln -s / "$session/dosdevices/z:"
}

start_xvfb() {
    local number
    exec 5< <(exec Xvfb -displayfd 1 -screen 0 3840x2160x24 -nolisten tcp -terminate 30 7>&-)
    xvfb=$!
    read -r number <&5
    export DISPLAY=:$number
}

# cmd.exe holds the desktop open. It ends with its input, so all winds down even if this script is killed.
start_wine() {
    coproc holder { exec "${in_root[@]}" /usr/lib/wine/wine64 cmd /c 'rundll32 & echo ready & pause' 7>&-; }
    read -r -t 300 -u "${holder[0]}"
}

# Returns holding the lock, so that no program starts during the shutdown.
wait_until_idle() {
    exec 8>>"$session.users"
    while sleep 1; do
        if ! flock --nonblock 8; then
            touch "$session.users"
        elif ((EPOCHSECONDS - $(stat -c %Y "$session.users") >= linger_seconds)); then
            return
        else
            flock --unlock 8
        fi
    done
}

stop() {
    "${in_root[@]}" wineserver --kill || true
    [[ -z ${xvfb:-} ]] || kill "$xvfb" || true
    [[ ! -s $session/wineserver ]] || rm -rf {/tmp,"/run/user/$UID"}/"$(<"$session/wineserver")"
    rm -rf "$session"
    # Every display that has come and gone left its lock files.
    find "${session%/*}" -maxdepth 1 -type f -mtime +7 -delete
    exec 7>&-
}

close_inherited_files
cd /
exec 7>"$session.alive"
flock 7
trap stop EXIT
copy_prefix
[[ -n ${DISPLAY:-} ]] || start_xvfb
start_wine
echo "$DISPLAY" >"$session/display"
echo "$DISPLAY"
exec >&2
wait_until_idle
