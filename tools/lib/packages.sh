# shellcheck shell=bash
# Installs Debian packages on this machine. Source it.

# as_root COMMAND [ARGS]
as_root() {
    if ((EUID == 0)); then "$@"; else sudo -- "$@"; fi
}

# need_packages PKG...: installs those that are missing, after naming them.
# Leaves stdin and stdout alone, as they belong to the calling tool.
need_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i\ * ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "${0##*/}: installing ${missing[*]}" >&2
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    # An unreachable third-party source fails the update, yet need not stop the install.
    as_root "${apt[@]}" update </dev/null >&2 || true
    as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2
}
