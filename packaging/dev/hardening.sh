# shellcheck shell=bash
# ./dev fuzz and ./dev sanitize, each in build folders of its own.

use_preset() {
    preset=$1
    build_dir=$root/build-$1
    require_clang libclang-rt-N-dev llvm-N
}

# fuzz_one TARGET: what it learns is kept for the next time, beside the inputs that made it fail.
fuzz_one() {
    local folder=$build_dir/fuzz/$1 longest=32768 extent=-max_total_time=${SIGHTGLASS_FUZZ_SECONDS:-120}
    [[ -z ${SIGHTGLASS_FUZZ_RUNS:-} ]] || extent=-runs=$SIGHTGLASS_FUZZ_RUNS
    case $1 in
    ag-ui | langgraph | adk | a2a | acp | ai-sdk | relay | mngr) longest=1536 ;;
    markdown) longest=192 ;;
    esac
    mkdir -p "$folder/corpus"
    # Noting where each block was allocated takes most of the time. Run a failed input again to see it.
    if ASAN_OPTIONS=malloc_context_size=0:detect_stack_use_after_return=0:quarantine_size_mb=16 \
        SIGHTGLASS_FUZZ_TARGET=$1 SIGHTGLASS_FUZZ_SEEDS=$root/tests/data/fuzz/$1 "$build_dir/bin/fuzzer" "$extent" \
        -max_len="$longest" -timeout=20 -entropic=0 -artifact_prefix="$folder/" \
        "$folder/corpus" "$root/tests/data/fuzz/$1" >"$folder/log" 2>&1; then
        echo "$1: $(tail -n 1 "$folder/log")"
    else
        echo "$1: FAILED. $(grep -m 1 -E 'SUMMARY|Broken' "$folder/log"). See $folder/log"
        return 1
    fi
}

fuzz() {
    use_preset fuzz
    build fuzzer
    local target
    if (($# == 0)); then
        set -- "$root"/tests/data/fuzz/*
        set -- "${@##*/}"
    fi
    for target in "$@"; do
        [[ -d $root/tests/data/fuzz/$target ]] || fail "there is no fuzz target \"$target\"."
    done
    export root build_dir
    export -f fuzz_one
    printf '%s\n' "$@" | xargs -P "$jobs" -I {} bash -c 'fuzz_one {}' || fail "fuzzing found faults."
}

sanitize() {
    [[ ${1:-asan} =~ ^[at]san$ ]] || fail "sanitize takes asan or tsan, not \"$1\"."
    local threaded=(inbox store tap workspace)
    if [[ ${1:-asan} == asan ]]; then
        use_preset asan
        build all
        UBSAN_OPTIONS=print_stacktrace=1 run_ctest --parallel "$jobs" --label-exclude interop
    fi
    if [[ ${1:-tsan} == tsan ]]; then
        use_preset tsan
        build "${threaded[@]/#/test_}"
        QT_NO_GLIB=1 TSAN_OPTIONS=suppressions=$root/tests/sanitizers/races.txt \
            run_ctest --parallel "$jobs" --tests-regex "^($(tr ' ' '|' <<<"${threaded[*]}"))\$"
    fi
}
