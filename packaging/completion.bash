# shellcheck shell=bash
# Completes sightglass and sightglass-cli from their own --help, and otherwise with file names.

_sightglass() {
    local program=$1 word=$2 words=
    if [[ $program == *-cli ]] && ((COMP_CWORD == 1)); then
        words=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]\+\) .*/\1/p')
    elif [[ $word == -* ]]; then
        local leading=()
        [[ $program != *-cli ]] || leading=("${COMP_WORDS[1]}")
        words=$("$program" "${leading[@]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]\+\).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _sightglass sightglass sightglass-cli
