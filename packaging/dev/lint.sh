# shellcheck shell=bash
# ./dev lint: every check runs, and any finding fails the command.

all_files() {
    (cd "$root" && find dev .ci app core packaging tests ui -type f -not -path '*/node_modules/*' | sort)
}

# The dev preset has a command for each source, so this also finds what a batch hides, such as a missing include.
check_cpp() {
    local status=0 preset=dev build_dir=$root/build-dev
    "clang-format$SIGHTGLASS_CLANG_SUFFIX" --dry-run --Werror "$@" || status=1
    configure || return
    cmake --build "$build_dir" --target build.ninja >/dev/null || return
    node "$root/packaging/dev/includes.mjs" "$build_dir" || status=1
    all_files | grep -E '^(app|core|ui)/.*\.(h|cpp)$' | xargs node "$root/packaging/dev/type-names.mjs" || status=1
    node "$root/packaging/dev/tidy.mjs" "$build_dir" "$jobs" "$@" || status=1
    return "$status"
}

# The parts of ./dev share variables, so they are checked through it.
check_shell() {
    shellcheck --external-sources --check-sourced "$@"
}

check_javascript() {
    local copy=$build_dir/node/packaging/dev
    install_node_packages packaging/dev
    "$copy/node_modules/.bin/eslint" --config "$copy/eslint.config.mjs" --max-warnings 0 "$@"
}

check_python() {
    local ruff=$build_dir/conda/packaging/dev/bin/ruff options=(--no-cache --config "$root/packaging/dev/ruff.toml")
    install_conda_packages packaging/dev
    "$ruff" check --quiet "${options[@]}" "$@" && "$ruff" format --quiet --diff "${options[@]}" "$@"
}

lint() {
    require_node
    require_packages shellcheck
    require_clang clang-tidy-N clang-format-N libc++-N-dev libc++abi-N-dev
    local file files=() cpp=() shell=() javascript=() python=() status=0
    for file in "$@"; do
        [[ -f $file ]] || fail "$file is not a file."
        file=$(cd "$(dirname "$file")" && pwd)/${file##*/}
        files+=("${file#"$root"/}")
    done
    ((${#files[@]} > 0)) || while read -r file; do files+=("$file"); done < <(all_files)

    for file in "${files[@]}"; do
        case $file in
            *.cpp | *.h) cpp+=("$file") ;;
            *.py) python+=("$file") ;;
            *.mjs) javascript+=("$file") ;;
            packaging/dev/*.sh) [[ " ${shell[*]:-} " == *" dev "* ]] || shell+=(dev) ;;
            dev | .ci/run | *.sh | *.bash) shell+=("$file") ;;
        esac
    done

    cd "$root" || return
    ((${#shell[@]} == 0)) || check_shell "${shell[@]}" || status=1
    ((${#javascript[@]} == 0)) || check_javascript "${javascript[@]}" || status=1
    ((${#python[@]} == 0)) || check_python "${python[@]}" || status=1
    ((${#cpp[@]} == 0)) || check_cpp "${cpp[@]}" || status=1
    ((status == 0)) || fail "lint found problems."
    echo "Lint found nothing in ${#cpp[@]} C++, ${#shell[@]} shell, ${#javascript[@]} JavaScript and ${#python[@]} Python files."
}
