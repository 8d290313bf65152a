# Completes sightglass and sightglass-cli from their own --help, and otherwise with file names.

function __sightglass_commands
    set -l program (commandline -opc)[1]
    $program --help 2>/dev/null | string replace -rf '^  ([a-z]+) .*  ([A-Z][^.]*)\..*' '$1\t$2'
end

# Those of the first `count` words of the line.
function __sightglass_options --argument-names count
    set -l words (commandline -opc)
    $words[1..$count] --help 2>/dev/null | string replace -rf '^  (?:-., )?(--[a-z-]+).*' '$1'
end

set -l at_option 'string match -q -- "-*" (commandline -ct)'
set -l at_command 'test (count (commandline -opc)) = 1'
# This file is installed under the name of each program, and so may be read twice.
complete -e -c sightglass -c sightglass-cli
complete -c sightglass -n $at_option -a '(__sightglass_options 1)'
complete -c sightglass-cli -n $at_command -f -a '(__sightglass_commands)'
complete -c sightglass-cli -n "not $at_command" -n $at_option -a '(__sightglass_options 2)'
