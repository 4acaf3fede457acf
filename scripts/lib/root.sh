# A Debian 13 root with MinGW-w64 12 and Wine 10. Debian 12's MinGW has no UI Automation client
# headers and its Wine is too old; on Debian 13 the root keeps Wine off the machine itself.

make_root() {
    local mirror packages=(
        gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 cmake ninja-build meson nasm pkgconf
        wine wine64 fonts-dejavu-core fonts-wqy-microhei libfontconfig1 libfreetype6
        libxcomposite1 libxcursor1 libxfixes3 libxi6 libxinerama1 libxrandr2 libxrender1
    )
    need_packages mmdebstrap debian-archive-keyring
    mirror=$(debian_mirror)
    # Through tar, so that the files belong to the user, who can then delete the cache.
    as_root mmdebstrap --mode=root --variant=apt --format=tar --include="${packages[*]}" \
        --aptopt="$(apt-config dump Acquire::http Acquire::https Acquire::Check-Date \
            Acquire::Check-Valid-Until | grep -v '"";$' || echo '// no settings')" \
        trixie - "$mirror" |
        tar -x -C "$1" --no-same-owner --no-same-permissions ./etc ./usr ./var
}

# Sets $root.
need_root() {
    declare -g root
    command -v bwrap >/dev/null || need_packages bubblewrap
    cached root make_root
}

# in_root [BWRAP_OPTION...] COMMAND...: the system folders are the root's, read-only, and those
# where people keep files are the machine's, so that a path means the same inside and outside.
in_root() {
    local path mounts=()
    for path in /home /root /media /mnt /opt /srv /sys /tmp /var \
        "$checkout" "$build_dir" "$cache" "${TMPDIR:-/tmp}"; do
        [[ $path =~ ^/[^/]+ ]] || continue
        path=${BASH_REMATCH[0]}
        [[ $path =~ ^/(usr|etc|dev|run)$ ]] || mounts+=(--bind-try "$path" "$path")
    done
    bwrap "${mounts[@]}" --dev-bind /dev /dev --bind /proc /proc \
        --ro-bind "$root/usr" /usr --bind-try /usr/src /usr/src \
        --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 \
        --ro-bind "$root/etc" /etc --ro-bind /etc/passwd /etc/passwd \
        --ro-bind "$root/var/cache" /var/cache \
        --clearenv --setenv PATH /usr/bin --setenv LANG C.UTF-8 --setenv TERM "${TERM:-dumb}" "$@"
}
