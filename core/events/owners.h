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
    /// As check(), for an event that a repair has made, whose tag is nobody's fault.
    void fit(Event &event);
    void forgetCall(const std::string &id);
    void clear();

private:
    void checkCallStart(Event &event);
    void checkActivitySnapshot(const Event &event);
    void claim(StringMap<std::string> &owners, const std::string &id, Event &event);
    void compare(const StringMap<std::string> &owners, const std::string &id, Event &event);
    void readHistory();

    ProblemLog &m_problems;
    bool m_isFitting = false;
    StringMap<std::string> m_messages;
    StringMap<std::string> m_spans;
    StringMap<std::string> m_calls;
    /// Only a tagged event, or a call of one of its messages, needs it, so most runs never read it.
    Json m_unreadHistory;
};

} // namespace sightglass
