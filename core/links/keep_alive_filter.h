#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace sightglass {

/// Tells what a text stream says from what only holds its connection open, wherever the reads happen to end:
/// comments, blank lines, `retry` fields, and events with a name such as "ping".
class KeepAliveFilter
{
public:
    /// Takes the next read, and returns whether it has anything else.
    bool saysSomething(std::string_view bytes)
    {
        bool says = false;
        for (const char byte : bytes) {
            if (std::exchange(m_lastByte, byte) == '\r' && byte == '\n')
                continue;
            if (byte == '\n' || byte == '\r')
                endLine();
            else if (m_line == Line::Undecided && byte != ' ')
                m_line = lineThatBegins(m_start += byte);
            says |= m_line == Line::Content && !m_isInPing;
        }
        return says;
    }

private:
    enum class Line { Undecided, Silent, Content };

    static constexpr auto pings = std::to_array<std::string_view>(
        {"event:ping", "event:heartbeat", "event:keepalive", "event:keep-alive"});

    static Line lineThatBegins(std::string_view start)
    {
        if (start == ":" || start == "retry:")
            return Line::Silent;
        const auto mayBecome = [start](std::string_view line) { return line.starts_with(start); };
        return mayBecome("retry:") || std::ranges::any_of(pings, mayBecome) ? Line::Undecided : Line::Content;
    }

    void endLine()
    {
        m_isInPing = !m_start.empty() && (m_isInPing || std::ranges::count(pings, m_start) > 0);
        m_start.clear();
        m_line = Line::Undecided;
    }

    std::string m_start; ///< Of the line, without spaces, and only as far as it takes to decide.
    Line m_line = Line::Undecided;
    char m_lastByte = 0;
    bool m_isInPing = false;
};

} // namespace sightglass
