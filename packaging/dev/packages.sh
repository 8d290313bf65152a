# shellcheck shell=bash
# What ./dev needs from the system, from conda-forge and from npm.

build_packages=(
    build-essential cmake ninja-build pkg-config help2man ca-certificates
    qt6-base-dev qt6-svg-dev qt6-websockets-dev libgl-dev
    qt6-qpa-plugins qt6-wayland qt6-image-formats-plugins libqt6sql6-sqlite libsecret-1-0
    libsimdjson-dev libmd4c-dev libprotobuf-dev protobuf-compiler librapidcheck-dev libboost-dev
    libzstd-dev zlib1g-dev libbrotli-dev qtkeychain-qt6-dev libgraphviz-dev graphviz libvterm-dev libharfbuzz-dev
    fonts-inter fonts-lmodern fonts-jetbrains-mono fonts-noto-color-emoji fonts-material-design-icons-iconfont
)
ci_packages=(ccache mold)
packaging_packages=(appstream desktop-file-utils dpkg-dev file fish lintian shared-mime-info zsh)

dnf_packages=(
    gcc-c++ cmake ninja-build pkgconf qt6-qtbase-devel qt6-qtsvg-devel qt6-qtwebsockets-devel qt6-qtwayland
    qt6-qtimageformats qtkeychain-qt6-devel simdjson-devel md4c-devel protobuf-devel rapidcheck-devel boost-devel
    libzstd-devel zlib-devel brotli-devel graphviz-devel libvterm-devel harfbuzz-devel rsms-inter-fonts
    jetbrains-mono-fonts texlive-lm-math google-noto-color-emoji-fonts material-icons-fonts
)
pacman_packages=(
    base-devel cmake ninja qt6-base qt6-svg qt6-websockets qt6-wayland qt6-imageformats qtkeychain-qt6 simdjson md4c
    protobuf rapidcheck boost zstd zlib brotli graphviz libvterm harfbuzz inter-font ttf-jetbrains-mono
    otf-latinmodern-math noto-fonts-emoji ttf-material-icons
)
brew_packages=(
    cmake ninja pkgconf qt qtkeychain simdjson md4c protobuf rapidcheck boost zstd brotli graphviz libvterm harfbuzz
    font-inter font-jetbrains-mono font-latin-modern-math font-material-icons
)

has_command() {
    command -v "$1" >/dev/null
}

# Mint, Pop!_OS and the other relatives name Debian or Ubuntu in ID_LIKE.
is_like_debian() {
    grep -Eqs '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        has_command sudo || fail "there is no sudo here. As root, run: $*"
        sudo "$@"
    fi
}

update_package_lists() {
    as_root apt-get update -qq >&2 || echo "Some package lists could not be updated." >&2
}

missing_packages() {
    local installed
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
    printf '%s\n' "$@" | grep -vxF "$installed" | paste -s -d ' ' - || true
}

# The version that apt would install, or nothing.
offered_version() {
    LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9].*\)/\1/p'
}

install_packages() {
    echo "Installing the missing packages: $*" >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >&2
}

require_packages() {
    local missing
    if ! is_like_debian; then
        echo "This needs what Debian calls: $*" >&2
        return
    fi
    read -ra missing <<<"$(missing_packages "$@")"
    ((${#missing[@]} > 0)) || return 0
    has_command sudo || ((EUID == 0)) || fail "there is no sudo here. As root, run: apt-get install ${missing[*]}"
    update_package_lists
    if [[ " ${missing[*]} " == *" qt6-base-dev "* ]]; then
        dpkg --compare-versions "$(offered_version qt6-base-dev)" ge 6.4 ||
            fail "apt offers no Qt 6.4 or later here. It came with Debian 12, Ubuntu 24.04 (in universe) and Mint 22."
    fi
    install_packages "${missing[@]}"
}

advise_on_packages() {
    local install
    if has_command dnf; then
        install="sudo dnf install ${dnf_packages[*]}"
    elif has_command pacman; then
        install="sudo pacman -S --needed ${pacman_packages[*]}"
    elif has_command brew || [[ $OSTYPE == darwin* ]]; then
        install="brew install ${brew_packages[*]}"
    else
        echo "Nothing is installed for you on this system. docs/install.md lists what the build needs." >&2
        return
    fi
    printf '%s\n\n    %s\n\n' \
        "Nothing is installed for you on this system. This should bring what the build needs, but it is untried:" \
        "$install" >&2
}

require_build_packages() {
    if is_like_debian; then
        require_packages "${build_packages[@]}"
    elif [[ ! -f $build_dir/build.ninja ]]; then
        advise_on_packages
        has_command cmake || fail "there is no cmake. Install the packages, and run this again."
    fi
    [[ $preset == release || $preset == dev ]] || require_packages "${ci_packages[@]}"
}

# Reads names such as clang-19. CI uses 22, and .clang-tidy needs 19.
best_clang_version() {
    sed -n 's/^clang-\([0-9][0-9]\)$/\1/p' | sort -n | awk '$1 >= 19 && best != 22 { best = $1 } END { print best }'
}

# require_clang PACKAGE...: each has N for the version. Sets SIGHTGLASS_CLANG_SUFFIX, which ends its programs' names.
require_clang() {
    export SIGHTGLASS_CLANG_SUFFIX=
    if ! is_like_debian; then
        has_command clang-tidy || fail "this needs clang 19 or later on PATH, with its tools and libc++."
        return
    fi
    local version
    version=$({ compgen -c clang- || true; } | best_clang_version)
    if [[ -z $version ]]; then
        update_package_lists
        version=$(apt-cache pkgnames clang- | best_clang_version)
    fi
    [[ -n $version ]] || fail "this needs clang 19 or later, and apt offers none."
    SIGHTGLASS_CLANG_SUFFIX=-$version
    require_packages "clang-$version" "${@/N/$version}"
}

require_node() {
    local version
    version=$(node --version 2>/dev/null) || fail "this needs Node 20 on PATH, and there is no node."
    version=${version#v}
    ((${version%%.*} >= 20)) || fail "this needs Node 20 on PATH, and the node there is $version."
    has_command npm || fail "this needs npm on PATH, beside Node 20."
}

# Makes the environment that a folder's environment.yml describes, at the same path under BUILD/conda.
install_conda_packages() {
    local from=$root/$1/environment.yml environment=$build_dir/conda/$1
    cmp -s "$from" "$environment/.installed" && return
    has_command micromamba || fail "this needs micromamba on PATH. See https://mamba.readthedocs.io."
    echo "Installing the conda-forge packages of $1" >&2
    micromamba create --yes --quiet --prefix "$environment" --file "$from" >&2
    cp "$from" "$environment/.installed"
}

# Copies the files of a folder to the same path under BUILD/node, and installs its packages there.
install_node_packages() {
    local from=$root/$1 copy=$build_dir/node/$1
    mkdir -p "$copy"
    find "$from" -maxdepth 1 -type f -exec cp -p {} "$copy" \;
    if ! cmp -s "$from/package-lock.json" "$copy/node_modules/.installed"; then
        echo "Installing the Node packages of $1" >&2
        (cd "$copy" && npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error >&2)
        cp "$from/package-lock.json" "$copy/node_modules/.installed"
    fi
}
