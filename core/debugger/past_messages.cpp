#include "core/debugger/past_messages.h"

#include "core/events/observed_events.h"

#include <utility>

namespace sightglass {

std::optional<Json> PastMessages::at(Position position, QDeadlineTimer deadline)
{
    if (std::exchange(m_goal, position) != position)
        planUpTo(position);
    while (!m_left.empty()) {
        m_reached = m_left.back().first++;
        if (m_reached == m_left.back().last)
            m_left.pop_back();
        reduce(m_reached);
        if (!m_left.empty() && deadline.hasExpired())
            return std::nullopt;
    }
    return m_messages->toJson();
}

void PastMessages::planUpTo(Position position)
{
    m_left.clear();
    bool isWhole = false;
    for (const Run *run = m_timeline.runAt(position); run && !isWhole;
         run = run->parentNumber > 0 ? &m_timeline.runs()[run->parentNumber - 1] : nullptr) {
        const Position last = std::min(position, m_timeline.lastOf(*run));
        Position first = last + 1;
        while (!isWhole && first > m_timeline.firstOf(*run) && first - 1 != m_reached)
            isWhole = listsAll(--first);
        if (first <= last)
            m_left.push_back({first, last});
        if (!isWhole && first > m_timeline.firstOf(*run))
            return;
    }
    m_messages.emplace();
    m_reached = 0;
}

bool PastMessages::listsAll(Position number) const
{
    const EventType type = m_timeline.event(number).type;
    return type == EventType::MessagesSnapshot
        || (type == EventType::RunRequested && m_timeline.jsonOf(number)["messages"].isArray());
}

void PastMessages::reduce(Position number)
{
    const EventRecord &record = m_timeline.event(number);
    const bool mayChangeMessages = record.type == EventType::MessagesSnapshot
                                || record.type == EventType::Custom || record.type == EventType::RunRequested
                                || record.type == EventType::RunStarted || record.family() == Family::Text
                                || record.family() == Family::Tools;
    if (record.isBareFrame || !mayChangeMessages)
        return;
    const Event event{record.type, m_timeline.jsonOf(number), record.isRepaired};
    if (extension::is<extension::StartOver>(event))
        m_messages.emplace();
    m_messages->apply(event, m_alreadyReported);
}

} // namespace sightglass
