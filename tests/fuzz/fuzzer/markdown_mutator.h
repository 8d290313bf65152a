#pragma once

#include <string>

namespace sightglass::fuzz {

/// With one piece of Markdown's syntax put in: a block's opening at the start of a line, or inline markup
/// anywhere.
std::string withMoreMarkdown(std::string text, unsigned seed);

} // namespace sightglass::fuzz
