#include "core/debugger/event_filter.h"

#include <algorithm>
#include <array>
#include <functional>

namespace sightglass {
namespace {

/// A flag for each event after some position.
class Matches
{
public:
    Matches(const Timeline &timeline, Position from)
        : m_from(from)
        , m_flags(timeline.end() - from)
    {
    }
    void set(Position number)
    {
        if (number > m_from)
            m_flags[number - m_from - 1] = true;
    }
    bool has(Position number) const { return m_flags[number - m_from - 1]; }

private:
    Position m_from;
    std::vector<bool> m_flags;
};

void matchContent(const Timeline &timeline, const std::string &wanted, Position from, Matches &matches)
{
    const std::boyer_moore_horspool_searcher search(wanted.begin(), wanted.end());
    const auto endOf = [&](Position number) -> size_t { return timeline.event(number).textEnd; };
    const size_t overlap = wanted.size() - 1;
    const size_t known = from > 0 ? endOf(from) : 0;
    Position number = from + 1;
    std::string window; // A page of the text, and the end of the one before.
    size_t start = known - std::min(known, overlap);
    size_t next = start;
    timeline.searchText().slice(start).forEachPiece([&](std::string_view piece) {
        window += piece;
        while (next < start + window.size()) {
            const auto found = search(window.begin() + ptrdiff_t(next - start), window.end()).first;
            if (found == window.end())
                break;
            const size_t first = start + (found - window.begin());
            while (endOf(number) <= first)
                ++number;
            for (; endOf(number) <= first + overlap; ++number)
                matches.set(number);
            matches.set(number);
            // Another match that ends within the same event would add nothing.
            next = std::max(first + 1, endOf(number) - overlap);
        }
        const size_t passed = window.size() - std::min(window.size(), overlap);
        window.erase(0, passed);
        next = std::max(next, start += passed);
        return true;
    });
}

Matches matchText(const Timeline &timeline, const std::string &text, Position from)
{
    std::string wanted;
    appendFolded(wanted, text);
    Matches matches(timeline, from);
    matchContent(timeline, wanted, from, matches);

    const auto isNamed = [&](const EventRecord &event) {
        std::string name;
        appendFolded(name, event.typeName());
        return name.find(wanted) != std::string::npos;
    };
    std::array<bool, size_t(EventType::RunAborted) + 1> types{};
    for (size_t type = 0; type < types.size(); ++type)
        types[type] = isNamed(EventRecord{.type = EventType(type)});
    const bool wantsBareFrames = isNamed(EventRecord{.isBareFrame = true});
    const uint32_t subject = subjectOf(text);
    for (Position number = from + 1; number <= timeline.end(); ++number) {
        const EventRecord &event = timeline.event(number);
        if (event.subject == subject || (event.isBareFrame ? wantsBareFrames : types[size_t(event.type)]))
            matches.set(number);
    }
    return matches;
}

/// The events that changed the row, and those that only open or close its message or call.
Matches matchRow(const Timeline &timeline, RowId row, Position from)
{
    Matches matches(timeline, from);
    const std::vector<Position> positions = timeline.rows().positionsOf(row);
    if (positions.empty())
        return matches;
    for (const Position position : positions)
        matches.set(position);
    const uint32_t subject = timeline.event(positions.front()).subject;
    const Run &run = *timeline.runAt(positions.front());
    for (Position number = timeline.firstOf(run); subject != 0 && number <= timeline.lastOf(run); ++number) {
        if (timeline.event(number).subject == subject && timeline.rowOf(number) == row)
            matches.set(number);
    }
    return matches;
}

} // namespace

std::vector<EventGroup> filterEvents(const Timeline &timeline, const EventFilter &filter, Position from)
{
    std::optional<Matches> byText;
    std::optional<Matches> byRow;
    if (!filter.text.empty())
        byText = matchText(timeline, filter.text, from);
    if (filter.row != 0)
        byRow = matchRow(timeline, filter.row, from);

    std::vector<EventGroup> groups;
    for (Position number = from + 1; number <= timeline.end(); ++number) {
        if ((byText && !byText->has(number)) || (byRow && !byRow->has(number))
            || !filter.families[size_t(timeline.event(number).family())])
            continue;
        if (filter.groupsDeltas && !groups.empty() && continuesGroup(timeline, groups.back(), number))
            groups.back().last = number;
        else
            groups.push_back({number, number});
    }
    return groups;
}

bool continuesGroup(const Timeline &timeline, const EventGroup &group, Position number)
{
    const EventRecord &last = timeline.event(group.last);
    const EventRecord &next = timeline.event(number);
    // Deltas with problems stand apart, so that the mark says which ones they are.
    return number == group.last + 1 && next.isDelta() && next.type == last.type
        && next.subject == last.subject && next.hasProblem == last.hasProblem;
}

} // namespace sightglass
