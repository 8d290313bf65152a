#include "core/json/scanner.h"

#include <algorithm>
#include <utility>

namespace sightglass {

std::optional<size_t> JsonScanner::scan(std::string_view text)
{
    for (size_t at = 0; at < text.size();) {
        if (m_inString)
            at += scanString(text.substr(at));
        else if (scan(text[at++]))
            return at;
    }
    return std::nullopt;
}

/// Most bytes lie inside strings, where only a quote and the backslashes before it matter.
size_t JsonScanner::scanString(std::string_view text)
{
    if (std::exchange(m_escaped, false))
        return 1;
    const size_t quote = std::min(text.find('"'), text.size());
    size_t backslashes = 0;
    while (backslashes < quote && text[quote - backslashes - 1] == '\\')
        ++backslashes;
    m_escaped = backslashes % 2 == 1;
    if (quote == text.size())
        return quote;
    scan('"');
    return quote + 1;
}

} // namespace sightglass
