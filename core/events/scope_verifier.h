#pragma once

#include "core/events/event.h"
#include "core/events/problem_log.h"
#include "core/json/string_map.h"

#include <map>

namespace sightglass {

/// Sees to it that the steps and subagent invocations of a run are balanced.
class ScopeVerifier
{
public:
    ScopeVerifier(ProblemLog &problems, EventSink deliver)
        : m_problems(problems)
        , m_deliver(std::move(deliver))
    {
    }

    /// Takes any event of a run, and returns whether it should be delivered.
    bool accept(Event &event);
    void closeAll();
    void clear();

    // Each is absent unless exactly one is open.
    Json onlyOpenStep() const;
    Json onlyActiveSubagent() const;

private:
    struct Step {
        std::string name;
        std::string owner;
        auto operator<=>(const Step &) const = default;
    };
    enum class Invocation { Unannounced, Active, Ended };

    bool startStep(const Event &event);
    bool finishStep(Event &event);
    bool startSubagent(Event &event);
    bool endSubagent(const Event &event);
    void noteTag(const Event &event);

    ProblemLog &m_problems;
    EventSink m_deliver;
    StringMap<Invocation> m_invocations;
    // What is open, and its place in the order of opening.
    std::map<Step, size_t> m_steps;
    std::map<std::string, size_t> m_activeSubagents;
    size_t m_openedCount = 0;
};

} // namespace sightglass
