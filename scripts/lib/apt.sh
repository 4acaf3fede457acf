# Installs Debian packages on this machine.

missing_packages() {
    local installed package
    # shellcheck disable=SC2016 # the fields are dpkg-query's
    installed=$(dpkg-query -W -f ' ${Package}=${db:Status-Status} ' "$@" 2>/dev/null || true)
    for package; do
        [[ $installed == *" $package=installed "* ]] || echo "$package"
    done
}

need_packages() {
    if ! command -v apt-get >/dev/null; then
        say "no apt here; assuming the equivalents of: $*"
    elif [[ $(missing_packages "$@") ]]; then
        locked apt install_packages "$@"
    fi
}

install_packages() {
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    say "installing ${missing[*]}"
    update_package_lists
    # Without the lock's descriptor, which a daemon that a package starts would keep.
    logged "$cache/apt.log" as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=600 "${missing[@]}" 9>&-
}

# One unreachable third-party source must not stop an install from Debian's.
update_package_lists() {
    as_root apt-get update -qq </dev/null >&2 || say "going on with the package lists at hand"
}

configured_mirror() {
    # shellcheck disable=SC2016 # the field is apt's
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Created-By: Packages' | sed -n 1p
}

# Prints the Debian mirror that apt is set up with.
debian_mirror() {
    [[ $(configured_mirror) ]] || update_package_lists
    configured_mirror | grep . || die "apt has no Debian mirror configured"
}
