#pragma once

#include <optional>
#include <string_view>

namespace sightglass {

/// Follows the brackets of JSON that arrives in pieces, without judging the rest of it.
class JsonScanner
{
public:
    /// Returns whether `character` closed the outermost object or array.
    bool scan(char character)
    {
        if (m_inString) {
            m_inString = m_escaped || character != '"';
            m_escaped = !m_escaped && character == '\\';
        } else if (character == '"') {
            m_inString = true;
        } else if (character == '{' || character == '[') {
            ++m_depth;
        } else if (character == '}' || character == ']') {
            return --m_depth == 0;
        }
        return false;
    }

    /// Stops where that happens, and returns how many bytes it took.
    std::optional<size_t> scan(std::string_view text);

    bool isInString() const { return m_inString; }

private:
    size_t scanString(std::string_view text);

    long m_depth = 0;
    bool m_inString = false;
    bool m_escaped = false;
};

} // namespace sightglass
