# shellcheck shell=bash
# ./dev bundle: an archive that runs from any folder, with the libraries, plugins and fonts that it needs.
# Each file finds the others by a relative path inside it. No variable is set, so none reaches an agent.

bundle_packages=(patchelf xz-utils qt6-xdgdesktopportal-platformtheme)
bundle_plugins=(
    platforms/libq{xcb,wayland-generic,offscreen}.so platformthemes/libqxdgdesktopportal.so
    platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so
    wayland-shell-integration/libxdg-shell.so wayland-decoration-client/libbradient.so
    # Nothing is drawn with it, but without it Qt gives a window no title bar.
    wayland-graphics-integration-client/libqt-plugin-wayland-egl.so
    imageformats/libq{gif,jpeg,svg,webp}.so iconengines/libqsvgicon.so
    sqldrivers/libqsqlite.so tls/libqopensslbackend.so
)
# Qt and QtKeychain open these by name. The system's might need a later GLib than the bundle has.
bundle_opened=(libssl.so.3 libsecret-1.so.0)
bundle_fonts=(
    opentype/inter/Inter-{Regular,Italic,Medium,MediumItalic,SemiBold,SemiBoldItalic,Bold,BoldItalic}.otf
    truetype/jetbrains-mono/JetBrainsMono-{Regular,Italic,SemiBold,SemiBoldItalic,Bold,BoldItalic}.ttf
    truetype/material-design-icons-iconfont/MaterialIcons-Regular.ttf truetype/noto/NotoColorEmoji.ttf
    ../texmf/fonts/opentype/public/lm-math/latinmodern-math.otf
)
# The C and C++ runtimes must be the system's, which its other libraries and its name lookup rely on.
system_libraries='/(ld-linux[^/]*|lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s))\.so'
bundle_limit=60000000

# libraries_of FILE...: all that they load, but for the runtimes.
libraries_of() {
    ldd "$@" | sed -nE 's/.* => (.*) \(0x[0-9a-f]+\)$/\1/p' | grep -vE "$system_libraries" | sort -u
}

# add_file FROM TO: a file of a Debian package, whose origin is kept for the licences.
add_file() {
    install -D -m 644 "$1" "$2"
    origins+=("$(realpath "$1")")
}

add_libraries() {
    local file plugins libraries
    plugins=$(qtpaths6 --query QT_INSTALL_PLUGINS)
    for file in "${bundle_plugins[@]}"; do
        add_file "$plugins/$file" "lib/plugins/$file"
    done
    printf '[Paths]\nPrefix = ..\nPlugins = lib/plugins\n' >bin/qt.conf

    libraries=$(qtpaths6 --query QT_INSTALL_LIBS)
    for file in "${bundle_opened[@]}"; do
        add_file "$libraries/$file" "lib/$file"
    done
    # Graphviz looks for its plugins, and for their list, in a folder beside its library.
    for file in "$libraries"/graphviz/libgvplugin_dot_layout.so.?; do
        add_file "$file" "lib/graphviz/${file##*/}"
    done
    for file in "$libraries"/graphviz/config?*; do
        sed -n '/^libgvplugin_dot_layout/,/^}/p' "$file" >"lib/graphviz/${file##*/}"
    done

    while read -r file; do
        add_file "$file" "lib/${file##*/}"
    done < <(libraries_of bin/sightglass{,-cli} lib/*.so.* lib/plugins/*/*.so lib/graphviz/*.so.* 2>/dev/null)
    while read -r file; do
        patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to "${file%/*}" lib)" "$file"
    done < <(find bin lib -name 'sightglass*' -o -name '*.so*')
}

add_licences() {
    local file package packages=()
    for file in "${origins[@]}"; do
        # dpkg knows some files by /lib and others by /usr/lib, which are one folder.
        package=$(dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}")
        packages+=("${package%%:*}")
    done
    mapfile -t packages < <(printf '%s\n' "${packages[@]}" "${header_packages[@]}" | sort -u)
    install -D -m 644 "$root/LICENSE" licences/sightglass
    for package in "${packages[@]}"; do
        install -m 644 "/usr/share/doc/$package/copyright" "licences/$package"
    done
    cp -rL /usr/share/common-licenses licences/common-licenses
    {
        echo "Each file here holds the terms of the Debian package of its name, and common-licenses those that"
        echo "they refer to. The libraries are Debian's, changed only in their search path, and you may replace"
        echo "them. \"apt-get source NAME=VERSION\" fetches their source:"
        echo
        dpkg-query --show --showformat '${source:Package}=${source:Version}\n' "${packages[@]}" | sort -u
    } >licences/README
}

# check_bundle ARCHIVE: unpacks it under an awkward name, and sees that it takes only the runtimes from here.
check_bundle() {
    local folder="$build_dir/unpacked bündle" size
    size=$(wc -c <"$1")
    ((size < bundle_limit)) || fail "the bundle has $size bytes, and may have $bundle_limit."
    rm -rf "$folder"
    mkdir "$folder"
    tar --extract --file "$1" --directory "$folder" --strip-components 1

    cat >"$folder/graph.jsonl" <<'EOF'
{"type":"RUN_STARTED","threadId":"t","runId":"r"}
{"type":"TEXT_MESSAGE_CHUNK","messageId":"m","delta":"```mermaid\nflowchart LR\n  a --> b\n```\n"}
{"type":"RUN_FINISHED","threadId":"t","runId":"r"}
EOF
    local loaded inherited
    loaded=$(LD_DEBUG=files "$folder/bin/sightglass" "$folder/graph.jsonl" --screenshot "$folder/window.png" 2>&1 |
        sed -n 's/.*calling init: //p')
    [[ -s $folder/window.png ]] || fail "the bundle's window did not open."
    expect "What the bundle loads from this system" "" \
        "$(grep -vE "$system_libraries" <<<"$loaded" | grep -vF "$folder/")"
    inherited=$(env -i PATH="$PATH" "$folder/bin/sightglass-cli" tap --command env --record "$folder/env" </dev/null)
    expect "What an agent inherits from the bundle" "PATH=$PATH" "$(grep -v '^PWD=' <<<"$inherited")"

    # Graphviz loads its plugin in a copy of the process, which reports nothing. Without it the picture must change.
    rm "$folder"/lib/graphviz/*.so.*
    "$folder/bin/sightglass" "$folder/graph.jsonl" --screenshot "$folder/undrawn.png"
    ! cmp -s "$folder/window.png" "$folder/undrawn.png" || fail "the bundle does not lay graphs out by itself."
}

bundle() {
    is_like_debian || fail "the bundle is made of Debian's packages, so it can be made only there."
    require_packages "${bundle_packages[@]}"
    build sightglass sightglass-cli
    local name font origins=() header_packages
    name=sightglass-$("$build_dir/bin/sightglass" --version | cut -d ' ' -f 2)-linux-$(uname -m)
    # Boost is compiled into the programs.
    header_packages=("$(dpkg-query --search /usr/include/boost/version.hpp | cut -d : -f 1)")
    rm -rf "${build_dir:?}/$name"
    (
        umask 022
        mkdir "$build_dir/$name"
        cd "$build_dir/$name" || exit
        install -D --strip --target-directory bin "$build_dir"/bin/sightglass{,-cli}
        add_libraries
        for font in "${bundle_fonts[@]}"; do
            add_file "/usr/share/fonts/$font" "share/sightglass/fonts/${font##*/}"
        done
        add_licences
        cp -r "$root"/{README.md,CHANGELOG.md,LICENSE,docs} .
    )
    XZ_OPT=--threads=$jobs tar --create --xz --file "$build_dir/$name.tar.xz" --directory "$build_dir" \
        --sort name --owner 0 --group 0 --numeric-owner "$name"
    check_bundle "$build_dir/$name.tar.xz" >&2
    echo "$build_dir/$name.tar.xz"
}
