# shellcheck shell=bash
# ./dev bare-root: shows that the README's two commands need nothing but Debian's smallest system.

# make_bare_root RELEASE FOLDER: it reaches Debian as this system does.
make_bare_root() {
    require_packages debootstrap
    as_root rm -rf "$2.partial"
    as_root debootstrap --variant=minbase "$1" "$2.partial" ${SIGHTGLASS_MIRROR:+"$SIGHTGLASS_MIRROR"} >&2
    apt-config dump | sed -En '/^Acquire::(https?::|Check-)/p' |
        as_root tee "$2.partial/etc/apt/apt.conf.d/90host" >/dev/null
    as_root mv "$2.partial" "$2"
}

# in_root FOLDER COMMAND: its mounts and its processes end with it.
in_root() {
    # shellcheck disable=SC2016 # The inner shell expands them.
    as_root unshare --mount --pid --kill-child --mount-proc="$1/proc" sh -ec '
        mount --rbind /dev "$1/dev"
        chroot "$1" env -i -C /sightglass HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin SIGHTGLASS_JOBS="$3" bash -ec "$2"
    ' sh "$1" "$2" "$jobs"
}

bare_root() {
    [[ ${1:-} =~ ^[a-z]+$ ]] || fail "bare-root takes the name of a Debian release, such as bookworm or trixie."
    local roots=${SIGHTGLASS_ROOTS:-$root/build-roots}
    local folder=$roots/$1
    local commands='./dev run tests/data/ag-ui/all-events.sse --screenshot window.png; test -s window.png; ./dev test'
    mkdir -p "$roots"
    [[ -d $folder.bare ]] || make_bare_root "$1" "$folder.bare"
    as_root rm -rf --one-file-system "$folder"
    as_root cp -a "$folder.bare" "$folder"
    git -C "$root" ls-files -z | tar -c -C "$root" --null --files-from - --transform 's,^,sightglass/,S' |
        as_root tar -x -C "$folder"
    in_root "$folder" "${2:-$commands}"
    echo "It passed in $folder."
}
