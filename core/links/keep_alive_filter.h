#pragma once

#include <string_view>

namespace sightglass {

/// Tells what a text stream says from the comments and blank lines that only hold its connection open,
/// wherever the reads happen to end.
class KeepAliveFilter
{
public:
    /// Takes the next read, and returns whether it has anything else.
    bool saysSomething(std::string_view bytes)
    {
        bool says = false;
        for (const char byte : bytes) {
            if (byte == '\n' || byte == '\r')
                m_line = Line::Blank;
            else if (m_line == Line::Blank && byte != ' ')
                m_line = byte == ':' ? Line::Comment : Line::Content;
            says |= m_line == Line::Content;
        }
        return says;
    }

private:
    enum class Line { Blank, Comment, Content };

    Line m_line = Line::Blank;
};

} // namespace sightglass
