#!/usr/bin/env bash
# Usage: man-pages.sh BIN_DIR OUTPUT_DIR
# Writes a manual page for each program, and for each command that sightglass-cli lists.
set -euo pipefail
bin=$1 output=$2
commands=$("$bin/sightglass-cli" --help | sed -n 's/^  \([a-z]\+\) .*  \([A-Z][^.]*\)\..*/\1 \l\2/p')
pages="sightglass sightglass-cli $(cut -d ' ' -f 1 <<<"$commands" | sed 's/^/sightglass-cli-/')"

# page NAME SUMMARY PROGRAM [COMMAND]
page() {
    local other others=()
    for other in $pages; do
        [[ $other == "$1" ]] || others+=("$other(1)")
    done
    printf '[NAME]\n%s \\- %s\n[SEE ALSO]\n.nh\n.ad l\n%s\n' "$1" "$2" "${others[*]}" >"$output/$1.include"
    PATH=$bin:$PATH help2man --no-info --source Sightglass --include "$output/$1.include" \
        --help-option "${4:-} --help" "$3" | gzip --best --no-name >"$output/$1.1.gz"
    rm "$output/$1.include"
}

rm -rf "$output"
mkdir -p "$output"
while read -r command summary; do
    page "sightglass-cli-$command" "$summary" sightglass-cli "$command"
done <<<"$commands"
page sightglass-cli "run, record, check and compare conversations with AI agents" sightglass-cli
page sightglass "desktop window onto running AI agents" sightglass
