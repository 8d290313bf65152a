#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sightglass {

/// One command of a command line.
struct ShellCommand {
    size_t begin = 0; ///< In bytes. A comment and a here-document count as part of the command.
    size_t end = 0;
    /// Without their quotes and escapes, and without redirections. A substitution is left as "$()".
    std::vector<std::string> words;
};

/// Splits any text as a POSIX shell would, in linear time, and gives the commands in the order of their
/// beginnings. They cover all of `line` but white space and the operators between them.
std::vector<ShellCommand> commandsIn(std::string_view line);

} // namespace sightglass
