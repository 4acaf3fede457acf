# What every script starts from: the project's folders, messages and the cache.

set -euo pipefail

checkout=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd -P)

build_dir=${DESKHAND_BUILD_DIR:-$checkout/build}
[[ $build_dir == /* ]] || build_dir=$PWD/$build_dir
# The tests and benchmarks look for the programs there, whatever their working directory.
export DESKHAND_BUILD_DIR=$build_dir

# Tests run with a throwaway HOME, so the home folder comes from the passwd entry.
cache=${XDG_CACHE_HOME:-$(getent passwd "$UID" | cut -d: -f6)/.cache}/deskhand

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
    say "$@"
    exit 1
}

usage() {
    printf 'usage: scripts/%s %s\n' "${0##*/}" "$*" >&2
    exit 2
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        sudo --preserve-env=http_proxy,https_proxy,no_proxy "$@"
    fi
}

# locked NAME COMMAND...: one at a time across all of this user's checkouts.
locked() {
    mkdir -p "$cache/locks"
    (
        flock 9
        "${@:2}"
    ) 9>"$cache/locks/$1"
}

# logged FILE COMMAND...: shows the end of the output only if the command fails.
logged() {
    local log=$1 status
    shift
    # Not `||`: bash turns errexit off inside a command whose status is being tested.
    set +e
    (
        set -e
        "$@"
    ) </dev/null >"$log" 2>&1
    status=$?
    set -e
    ((status)) || return 0
    tail -n 40 "$log" >&2
    die "$1 failed; the whole output is in $log"
}

# cached VARIABLE RECIPE [INPUT...]: sets VARIABLE to a folder that `RECIPE FOLDER` has filled.
# The folder is named after the recipe's code and inputs, so a change to either makes a new one.
cached() {
    local key
    key=$({ declare -f "$2" && printf '%s\n' "${@:3}"; } | sha256sum)
    printf -v "$1" '%s' "$cache/${1//_/-}-${key:0:12}"
    [[ -e ${!1}/.complete ]] || locked "$1" fill_cache "${!1}" "$2"
}

fill_cache() {
    [[ ! -e $1/.complete ]] || return 0
    say "making $1 (first use only)"
    rm -rf "$1"
    mkdir -p "$1"
    logged "$1.log" "$2" "$1"
    touch "$1/.complete"
    rm "$1.log"
}
