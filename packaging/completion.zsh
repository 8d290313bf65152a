#compdef sightglass sightglass-cli
# Completes sightglass and sightglass-cli from their own --help, and otherwise with file names.

local program=${(Q)~words[1]}
local -a leading choices
if [[ $service == *-cli ]] && ((CURRENT == 2)); then
    choices=(${(f)"$($program --help 2>/dev/null | sed -nE 's/^  ([a-z]+) .*  ([A-Z][^.]*)\..*/\1:\2/p')"})
    _describe command choices
elif [[ $PREFIX == -* ]]; then
    [[ $service != *-cli ]] || leading=($words[2])
    choices=(${(f)"$($program $leading --help 2>/dev/null | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')"})
    _describe option choices
else
    _files
fi
