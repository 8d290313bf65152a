#include "core/events/scope_verifier.h"

#include "core/events/rules.h"
#include "core/json/text.h"

#include <utility>

namespace sightglass {
namespace {

/// Empties `open`.
template <typename Key>
std::map<size_t, Key, std::greater<>> takeNewestFirst(std::map<Key, size_t> &open)
{
    std::map<size_t, Key, std::greater<>> ordered;
    for (const auto &[key, place] : std::exchange(open, {}))
        ordered.emplace(place, key);
    return ordered;
}

} // namespace

bool ScopeVerifier::accept(Event &event)
{
    if (event.type == EventType::SubagentStarted)
        return startSubagent(event);
    if (event.type == EventType::SubagentFinished || event.type == EventType::SubagentError)
        return endSubagent(event);
    if (!event.owner().empty())
        noteTag(event);
    if (event.type == EventType::StepStarted)
        return startStep(event);
    return event.type != EventType::StepFinished || finishStep(event);
}

bool ScopeVerifier::startStep(const Event &event)
{
    const Step step{event["stepName"].string(), event.owner()};
    if (!m_steps.emplace(step, ++m_openedCount).second) {
        m_problems.report(rules::stepAlreadyOpen,
                          "STEP_STARTED names step " + inQuotes(step.name) + ", which is already open.");
        return false;
    }
    return true;
}

bool ScopeVerifier::finishStep(Event &event)
{
    const Step step{event["stepName"].string(), event.owner()};
    auto open = m_steps.find(step);
    if (open == m_steps.end()) {
        const std::string fault = "STEP_FINISHED names step " + inQuotes(step.name) + ", which is ";
        open = m_steps.lower_bound({step.name, {}});
        if (open == m_steps.end() || open->first.name != step.name) {
            m_problems.report(rules::stepNotOpen, fault + "not open.");
            return false;
        }
        m_problems.report(rules::stepOwnerMismatch, fault + "open only under another subagentRunId.");
        event.json.set("subagentRunId", Json::unlessEmpty(open->first.owner));
    }
    m_steps.erase(open);
    return true;
}

bool ScopeVerifier::startSubagent(Event &event)
{
    const std::string id = event.owner();
    const std::string subject = "Subagent " + inQuotes(id);
    if (const Invocation *known = lookUp(m_invocations, id)) {
        if (*known == Invocation::Active) {
            m_problems.report(rules::subagentAlreadyActive, subject + " was announced while it was active.");
            return false;
        }
        if (*known == Invocation::Ended)
            m_problems.report(rules::subagentIdReused, subject + " was announced again after it had ended.");
        else
            m_problems.report(rules::subagentAnnouncedLate,
                              subject + " was announced after its first events.");
    }
    if (const Json &parentId = event["parentSubagentRunId"]; parentId.exists()) {
        const Invocation *parent = lookUp(m_invocations, parentId.string());
        if (!parent || *parent == Invocation::Unannounced) {
            m_problems.report(rules::subagentParentUnknown, subject + " has the parent "
                                                                + inQuotes(parentId.string())
                                                                + ", which was not announced.");
            event.json.take("parentSubagentRunId");
        }
    }
    m_invocations[id] = Invocation::Active;
    m_activeSubagents.emplace(id, ++m_openedCount);
    return true;
}

bool ScopeVerifier::endSubagent(const Event &event)
{
    if (m_activeSubagents.erase(event.owner()) == 0) {
        m_problems.report(rules::subagentNotActive, std::string(nameOf(event.type)) + " names "
                                                        + inQuotes(event.owner()) + ", which is not active.");
        return false;
    }
    m_invocations[event.owner()] = Invocation::Ended;
    return true;
}

void ScopeVerifier::noteTag(const Event &event)
{
    if (m_invocations.try_emplace(event.owner(), Invocation::Unannounced).first->second == Invocation::Ended)
        m_problems.report(rules::subagentEventAfterEnd, std::string(nameOf(event.type))
                                                            + " came after subagent "
                                                            + inQuotes(event.owner()) + " had ended.");
}

void ScopeVerifier::closeAll()
{
    const auto deliverRepair = [&](Event event) {
        event.repaired = true;
        m_deliver(std::move(event));
    };
    for (const auto &[place, step] : takeNewestFirst(m_steps)) {
        m_problems.report(rules::stepUnclosed,
                          "The run finished while step " + inQuotes(step.name) + " was open.");
        deliverRepair(
            Event::make(EventType::StepFinished,
                        {{"stepName", step.name}, {"subagentRunId", Json::unlessEmpty(step.owner)}}));
    }
    for (const auto &[place, id] : takeNewestFirst(m_activeSubagents)) {
        m_problems.report(rules::subagentUnclosed,
                          "The run finished while subagent " + inQuotes(id) + " was active.");
        m_invocations[id] = Invocation::Ended;
        deliverRepair(Event::make(EventType::SubagentFinished, {{"subagentRunId", id}}));
    }
}

void ScopeVerifier::clear()
{
    m_steps.clear();
    m_invocations.clear();
    m_activeSubagents.clear();
}

Json ScopeVerifier::onlyOpenStep() const
{
    return m_steps.size() == 1 ? Json(m_steps.begin()->first.name) : Json();
}

Json ScopeVerifier::onlyActiveSubagent() const
{
    return m_activeSubagents.size() == 1 ? Json(m_activeSubagents.begin()->first) : Json();
}

} // namespace sightglass
