# shellcheck shell=bash
# ./dev package: builds the Debian package, and checks it as it would be installed.

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ $3 == "$2" ]] || fail "$1 should be \"$2\", and is \"$3\"."
}

# SHELL_completions PREFIX PROGRAM WORD...: what Tab offers for the last word.
bash_completions() (
    # shellcheck source=packaging/completion.bash
    source "$1/share/bash-completion/completions/$2"
    COMP_WORDS=("$1/bin/$2" "${@:3}") COMP_CWORD=$(($# - 2))
    _sightglass "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}"
    echo "${COMPREPLY[*]}"
)

fish_completions() {
    PATH=$1/bin:$PATH fish --no-config --command \
        "source $1/share/fish/vendor_completions.d/$2.fish; complete --do-complete '${*:2}'" | cut -f 1 | xargs
}

# Zsh completes only at a terminal, so its _describe is replaced by one that prints the matches.
zsh_completions() {
    PATH=$1/bin:$PATH zsh -f -s "$@" <<'EOF'
fpath=($1/share/zsh/vendor-completions) words=(${@:2}) CURRENT=$(($# - 1)) PREFIX=${@[-1]} service=$2
_describe() { print -r -- ${(M)${${(P)2}%%:*}:#$PREFIX*} }
autoload _sightglass && _sightglass
EOF
}

check_installation() {
    local shell prefix=$1 capture=$root/tests/data/ag-ui/all-events.sse
    desktop-file-validate "$prefix/share/applications/sightglass.desktop"
    appstreamcli validate --no-net "$prefix"/share/metainfo/*.xml
    XDG_DATA_DIRS=$prefix/share update-mime-database "$prefix/share/mime"
    expect "The type of a recording" "50:application/x-sightglass-recording:*.sightglass" \
        "$(grep -v '^#' "$prefix/share/mime/globs2")"
    for shell in bash fish zsh; do
        expect "In $shell, a command" "replay run" "$("${shell}_completions" "$prefix" sightglass-cli r)"
        expect "In $shell, an option" "--final-only" "$("${shell}_completions" "$prefix" sightglass-cli run --fi)"
        expect "In $shell, the window's option" "--demo" "$("${shell}_completions" "$prefix" sightglass --de)"
    done
    zgrep -q 'final.-only' "$prefix/share/man/man1/sightglass-cli-run.1.gz" || fail "run has no manual page."
    "$prefix/bin/sightglass-cli" replay "$capture" >/dev/null
    "$prefix/bin/sightglass" "$capture" --screenshot "$prefix/window.png"
}

package() {
    require_packages "${packaging_packages[@]}"
    build sightglass sightglass-cli man_pages
    rm -f "$build_dir"/sightglass_*.deb
    cpack --config "$build_dir/CPackConfig.cmake" >&2
    local deb=("$build_dir"/sightglass_*.deb) unpacked=$build_dir/unpacked
    lintian --allow-root --fail-on error "${deb[0]}" >&2
    rm -rf "$unpacked"
    dpkg-deb --extract "${deb[0]}" "$unpacked"
    check_installation "$unpacked/usr" >&2
    echo "${deb[0]}"
}
