#pragma once

#include "core/journal/entry.h"

#include <map>

namespace sightglass {

/// A tap numbers its links across conversations, and from 1 each time it starts. This gives those of one
/// conversation the next numbers of its own journal.
class TapLinkIds
{
public:
    void continueAfter(int64_t link) { m_lastLink = link; }
    bool hasOpenLink() const { return !m_open.empty(); }
    /// Takes no more of the links that are open.
    void abandon() { m_open.clear(); }

    /// Absent if the journal lacks the link's request.
    std::optional<Entry> renumbered(Entry entry)
    {
        if (std::holds_alternative<Entry::Request>(entry.content))
            m_open[entry.link] = ++m_lastLink;
        const auto open = m_open.find(entry.link);
        if (open == m_open.end())
            return std::nullopt;
        entry.link = open->second;
        if (std::holds_alternative<Entry::End>(entry.content))
            m_open.erase(open);
        return entry;
    }

private:
    std::map<int64_t, int64_t> m_open;
    int64_t m_lastLink = 0;
};

} // namespace sightglass
