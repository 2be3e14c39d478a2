# shellcheck shell=bash
# Makes and enters the Debian 13 root that holds Wine 10. Debian 12's Wine 8 draws Direct3D 12 wrongly.
# Source it after cache.sh.

wine_home=$VIDWALL_CACHE/wine
wine_root=$wine_home/root

# "${in_root[@]}" COMMAND: runs COMMAND, in this process, with the root's /usr and /etc laid over the machine's.
# Every other path stays as it is. That lets programs share a wineserver, which opens their files for them.
in_root=(unshare --mount)
((EUID == 0)) || in_root+=(--map-current-user --keep-caps)
# shellcheck disable=SC2016 # for the inner shell
in_root+=(sh -ec '
    for path in /etc/hosts /etc/resolv.conf /usr/local /usr/src; do
        [ ! -e $path ] || mount --rbind $path "$0$path"
    done
    for path in /var/cache/fontconfig /etc /usr; do
        [ ! -e $path ] || mount --rbind "$0$path" $path
    done
    exec "$@"' "$wine_root")

# set_up_wine 32|64: leaves a prefix to copy in $wine_home/prefix-32 or -64.
set_up_wine() {
    local libraries=(mesa-vulkan-drivers libvulkan1 libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libgnutls30t64
        libxcomposite1 libxrandr2 libxrender1 libxi6 libxcursor1 libxfixes3 libxinerama1)
    local fonts=(fontconfig fonts-dejavu-core fonts-wqy-microhei)

    once wine-root bootstrap_root
    once wine-packages-64 install_in_root wine wine64 dxvk-wine64 ca-certificates "${fonts[@]}" "${libraries[@]}"
    if (($1 == 32)); then
        once wine-packages-32 install_in_root wine32:i386 dxvk-wine32:i386 "${libraries[@]/%/:i386}"
    fi
    once "wine-prefix-$1" make_prefix "$1"
}

bootstrap_root() {
    local mirror
    need_packages debootstrap debian-archive-keyring
    mirror=$(debian_mirror)
    as_root rm -rf --one-file-system "$wine_root"
    mkdir -p "$wine_home"
    # In a mount namespace, so that an interrupted run leaves nothing mounted.
    as_root unshare --mount debootstrap --variant=minbase trixie "$wine_root" ${mirror:+"$mirror"}
}

install_in_root() {
    as_root cp -L /etc/resolv.conf /etc/hosts "$wine_root/etc/"
    # shellcheck disable=SC2016 # for the inner shell
    as_root unshare --mount --pid --fork chroot "$wine_root" \
        env DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 TMPDIR=/tmp sh -ec '
            mount -t proc proc /proc
            dpkg --add-architecture i386
            dpkg --configure -a || true
            apt-get -q update
            apt-get -qy --no-install-recommends --fix-broken install
            apt-get -qy --no-install-recommends -o DPkg::Options::=--force-unsafe-io install "$@"
            apt-get clean' sh "$@"
}

make_prefix() {
    export WINEPREFIX=$wine_home/prefix-$1 WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    unset DISPLAY WAYLAND_DISPLAY
    rm -rf "$WINEPREFIX"
    "${in_root[@]}" /usr/lib/wine/wine64 wineboot --init
    prefix_settings >"$WINEPREFIX/drive_c/settings.reg"
    "${in_root[@]}" /usr/lib/wine/wine64 reg import 'C:\settings.reg'
    "${in_root[@]}" wineserver --wait

    install_dxvk wine64 system32
    (($1 == 64)) || install_dxvk wine32 syswow64
    # An update would put Wine's own Direct3D back.
    echo disable >"$WINEPREFIX/.update-timestamp"
}

install_dxvk() {
    local dll
    for dll in d3d11 d3d10core dxgi; do
        cp --remove-destination "$wine_root/usr/lib/dxvk/$1/$dll.dll.so" "$WINEPREFIX/drive_c/windows/$2/$dll.dll"
    done
}

prefix_settings() {
    cat <<'END'
REGEDIT4

; With XRandR, DXVK's first Present divides by zero under Xvfb.
[HKEY_CURRENT_USER\Software\Wine\X11 Driver]
"UseXRandR"="N"

; A crash prints a backtrace and exits, instead of waiting for a click.
[HKEY_CURRENT_USER\Software\Wine\WineDbg]
"ShowCrashDialog"=dword:00000000

; A missing family draws nothing. These are on every Windows, or are what Wine's font fallback asks for.
[HKEY_CURRENT_USER\Software\Wine\Fonts\Replacements]
"Arial"="DejaVu Sans"
"Segoe UI"="DejaVu Sans"
"Tahoma"="DejaVu Sans"
"Consolas"="DejaVu Sans Mono"
"Microsoft YaHei"="WenQuanYi Micro Hei"
"Noto Sans Arabic"="DejaVu Sans"
"Noto Sans CJK SC"="WenQuanYi Micro Hei"
END
}
