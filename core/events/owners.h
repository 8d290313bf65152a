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
    /// The values are among m_names.
    using OwnerMap = StringMap<const std::string *>;

    const std::string *named(const std::string &owner) { return &*m_names.insert(owner).first; }
    void checkCallStart(Event &event);
    void checkActivitySnapshot(const Event &event);
    void claim(OwnerMap &owners, const std::string &id, Event &event);
    void compare(const OwnerMap &owners, const std::string &id, Event &event);
    void readHistory();

    ProblemLog &m_problems;
    bool m_isFitting = false;
    StringSet m_names;
    OwnerMap m_messages;
    OwnerMap m_spans;
    OwnerMap m_calls;
    /// Only a tagged event, or a call of one of its messages, needs it, so most runs never read it.
    Json m_unreadHistory;
};

} // namespace sightglass
