# shellcheck shell=bash
# What ./dev needs from Debian and from npm.

build_packages=(
    build-essential cmake ninja-build ccache mold pkg-config help2man
    qt6-base-dev qt6-svg-dev qt6-websockets-dev qt6-qpa-plugins libgl-dev
    libsimdjson-dev libmd4c-dev libprotobuf-dev protobuf-compiler librapidcheck-dev libhttp-parser-dev
    libqt6sql6-sqlite libzstd-dev zlib1g-dev libbrotli-dev qtkeychain-qt6-dev
    libgraphviz-dev libgvc6 libvterm-dev libharfbuzz-dev
    fonts-inter fonts-lmodern fonts-jetbrains-mono fonts-noto-color-emoji fonts-material-design-icons-iconfont
)
sanitizer_packages=(clang-22 libclang-rt-22-dev llvm-22)
packaging_packages=(appstream desktop-file-utils dpkg-dev file lintian shared-mime-info)
lint_packages=(clang-22 clang-tidy-22 clang-format-22 shellcheck)

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# On another system the packages have other names, so the build itself finds what is missing.
require_packages() {
    if ! is_debian_12; then
        echo "This is not Debian 12, so nothing is installed for you. You need the equivalents of: $*" >&2
        return
    fi
    local package installed missing=() as_root=()
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing the missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo here. As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 || echo "Some package lists could not be updated." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

require_node() {
    local version
    version=$(node --version 2>/dev/null) || fail "this needs Node 20 on PATH, and there is no node."
    version=${version#v}
    ((${version%%.*} >= 20)) || fail "this needs Node 20 on PATH, and the node there is $version."
    command -v npm >/dev/null || fail "this needs npm on PATH, beside Node 20."
}

# Makes the environment that a folder's environment.yml describes, at the same path under BUILD/conda.
install_conda_packages() {
    local from=$root/$1/environment.yml environment=$build_dir/conda/$1
    cmp -s "$from" "$environment/.installed" && return
    command -v micromamba >/dev/null || fail "this needs micromamba on PATH. See https://mamba.readthedocs.io."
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
