# shellcheck shell=bash
# The folder where tools keep what they download and build. Source it.

VIDWALL_CACHE=${VIDWALL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/vidwall}
[[ $VIDWALL_CACHE == /* ]] || VIDWALL_CACHE=$PWD/$VIDWALL_CACHE
if [[ $VIDWALL_CACHE == *[[:space:]]* ]]; then
    echo "${0##*/}: debootstrap and configure cannot work in '$VIDWALL_CACHE'; set VIDWALL_CACHE to a path without spaces" >&2
    exit 1
fi

# once NAME COMMAND [ARGS]: runs COMMAND unless it has succeeded before with the same arguments.
# Concurrent callers wait for the first. COMMAND runs in a subshell, with its output in a log, and
# must cope with what an interrupted run left. Do not call this in a condition: that turns off `set -e`.
once() {
    local name=$1 step=$VIDWALL_CACHE/steps/$1
    shift
    stamp_matches "$step.done" "$*" && return
    mkdir -p "${step%/*}"
    (
        flock 9
        stamp_matches "$step.done" "$*" && exit
        echo "${0##*/}: setting up $name (log: $step.log)" >&2
        rm -f "$step.done"
        trap 'tail -n 30 "$step.log" >&2; echo "${0##*/}: setting up $name failed" >&2' EXIT
        ("$@") </dev/null >"$step.log" 2>&1 9>&-
        trap - EXIT
        printf '%s' "$*" >"$step.done"
    ) 9>"$step.lock"
}

stamp_matches() {
    [[ -f $1 && $(<"$1") == "$2" ]]
}

# conda_create NAME PACKAGE: installs a package of conda-forge, and what it needs, in $VIDWALL_CACHE/NAME.
conda_create() {
    local conda
    conda=$(type -P micromamba mamba conda | sed -n 1p) || true
    "${conda:?fetching $2 needs micromamba, mamba or conda}" create -y -p "$VIDWALL_CACHE/$1" \
        --override-channels -c conda-forge "$2"
}
