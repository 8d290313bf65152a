#pragma once

#include "core/events/event.h"
#include "core/events/problem_log.h"
#include "core/json/string_map.h"

namespace sightglass {

/// Which subagent each message and tool call of a run belongs to.
class Owners
{
public:
    explicit Owners(ProblemLog &problems)
        : m_problems(problems)
    {
    }

    /// Learns from an event that opens something, and holds any other to its opener's tag.
    void check(Event &event);
    void clear();

private:
    void checkCallStart(Event &event);
    void checkActivitySnapshot(const Event &event);
    void claim(StringMap<std::string> &owners, const std::string &id, Event &event);
    void compare(const StringMap<std::string> &owners, const std::string &id, Event &event);
    void readHistory();

    ProblemLog &m_problems;
    StringMap<std::string> m_messages;
    StringMap<std::string> m_spans;
    StringMap<std::string> m_calls;
    /// Only a tagged event can be at odds with it, so most runs never have to read it.
    Json m_unreadHistory;
};

} // namespace sightglass
