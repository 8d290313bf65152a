#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sightglass {

/// One command of a command line.
struct ShellCommand {
    size_t begin = 0; ///< In bytes. A comment and a here-document count as part of the command.
    size_t end = 0;
    /// The operator after it: ";", "&&", "||", "|", "|&", "&", "\n" or none.
    std::string joiner;
    /// How many parentheses and substitutions it is inside of.
    size_t depth = 0;
    /// Without their quotes and escapes. A substitution is left as "$()".
    std::vector<std::string> words;
    /// The files that it reads or writes with `<` and `>`.
    std::vector<std::string> redirections;
};

/// Splits any text as a POSIX shell would, in linear time, and gives the commands in the order of their
/// beginnings. Those of depth 0, with their joiners, cover all of `line` but white space.
std::vector<ShellCommand> commandsIn(std::string_view line);

} // namespace sightglass
