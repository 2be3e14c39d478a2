# shellcheck shell=bash
# What shell tests share. Source it, define functions named test_*, and end with `run_tests "$@"`.
# Each test runs in an empty folder of its own, and fails at the first command that does.
set -euo pipefail

VIDWALL_BUILD=$(realpath "${VIDWALL_BUILD:?set it to the build folder}")
skipped_status=77

# run_built PROGRAM [ARGS]: runs a program of the build, under Wine if it is a cross build.
run_built() {
    ${VIDWALL_EMULATOR:+"$VIDWALL_EMULATOR"} "$VIDWALL_BUILD/$1${VIDWALL_EXE_SUFFIX:-}" "${@:2}"
}

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "SKIPPED $current_test: $*"
    exit "$skipped_status"
}

# run_tests [PATTERN]
run_tests() {
    local failures=0 folder status
    for current_test in $(compgen -A function test_); do
        # shellcheck disable=SC2053 # the argument is a pattern
        [[ $current_test == ${1:-*} ]] || continue
        folder=$(mktemp -d)
        set +e
        (
            set -eE
            trap 'echo "line $LINENO: $BASH_COMMAND failed" >&2' ERR
            cd "$folder"
            "$current_test"
        )
        status=$?
        set -e
        rm -rf "$folder"
        case $status in
        0) echo "ok $current_test" ;;
        "$skipped_status") ;;
        *) echo "FAILED $current_test" && failures=$((failures + 1)) ;;
        esac
    done
    ((failures == 0))
}
