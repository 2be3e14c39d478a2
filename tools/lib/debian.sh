# shellcheck shell=bash
# Fetches from other Debian suites without touching this machine's apt state. Source it after cache.sh.

# Prints the Debian mirror that apt uses, or nothing if apt has no package lists yet.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# suite_fetch SUITE APT_GET_ARGS...: runs `apt-get download` or `apt-get source` against SUITE, in the current folder.
suite_fetch() {
    local suite=$1 state=$VIDWALL_CACHE/apt/$1 mirror
    shift
    mirror=$(debian_mirror)
    if [[ -z $mirror ]]; then
        as_root apt-get -qq update || true
        mirror=$(debian_mirror)
    fi
    : "${mirror:?apt is not configured with a Debian mirror}"

    local apt=(apt-get -q -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$state/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$state"
        -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)")
    mkdir -p "$state/lists/partial"
    (
        flock 9
        printf "%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n" \
            deb "$mirror" "$suite" deb-src "$mirror" "$suite" >"$state/sources.list"
        "${apt[@]}" update
        "${apt[@]}" "$@"
    ) 9>"$state/lock"
}
