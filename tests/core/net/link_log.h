#pragma once

#include "core/journal/entry_json.h"
#include "core/links/links.h"

#include <algorithm>

namespace sightglass::test {

/// The links of one journal, and all that they have reported.
struct LinkLog {
    LinkLog()
    {
        QObject::connect(&links, &Links::entryMade, [this](const Entry &entry) { entries.push_back(entry); });
    }

    template <typename Content>
    std::vector<Content> all(int64_t link = 1) const
    {
        std::vector<Content> found;
        for (const Entry &entry : entries) {
            if (entry.link == link && std::holds_alternative<Content>(entry.content))
                found.push_back(std::get<Content>(entry.content));
        }
        return found;
    }
    QString data(int64_t link = 1) const
    {
        std::string bytes;
        for (const Entry::Data &each : all<Entry::Data>(link))
            bytes += each.bytes;
        return QString::fromStdString(bytes);
    }
    bool hasEnded() const { return !all<Entry::End>().empty(); }
    /// As a recording would hold them.
    QString text() const
    {
        std::string lines;
        for (const Entry &entry : entries)
            lines += toJson(entry).serialize() + '\n';
        return QString::fromStdString(lines);
    }

    std::vector<Entry> entries;
    Links links;
};

} // namespace sightglass::test
