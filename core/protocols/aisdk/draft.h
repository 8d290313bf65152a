#pragma once

#include "core/json/json.h"

#include <utility>

namespace sightglass::aisdk {

/// The assistant's message while a run writes it: the parts that the SDK's own client would build, and the
/// AG-UI messages that show them.
class Draft
{
public:
    /// `continued` is the message so far, if the run goes on with one.
    Draft(std::string runId, const Json &continued)
        : m_runId(std::move(runId))
        , m_parts(continued["parts"].items().begin(), continued["parts"].items().end())
        , m_stepStart(m_parts.size())
    {
    }

    const std::vector<Json> &parts() const { return m_parts; }
    Json &part(size_t position) { return m_parts[position]; }
    /// Returns its position.
    size_t add(Json part)
    {
        m_parts.push_back(std::move(part));
        return m_parts.size() - 1;
    }

    /// For an AG-UI message. The stream's own ids last only as long as their blocks.
    std::string newId() { return m_idsOfStep.emplace_back(m_runId + '-' + std::to_string(++m_idCount)); }
    void noteShown(std::string id) { m_idsOfStep.push_back(std::move(id)); }
    /// The AG-UI message that the next call belongs to: the step's last text, if it has any.
    const std::string &holderOfCalls() { return m_holder.empty() ? m_holder = newId() : m_holder; }
    void setHolderOfCalls(std::string id) { m_holder = std::move(id); }

    void beginStep()
    {
        m_stepStart = add(Json::object({{"type", "step-start"}})) + 1;
        m_idsOfStep.clear();
        m_holder.clear();
    }
    struct Step {
        std::vector<Json> parts;
        std::vector<std::string> messageIds; ///< Of those that showed them.
    };
    /// Takes back what the step has added.
    Step resetStep()
    {
        Step step{{m_parts.begin() + ptrdiff_t(m_stepStart), m_parts.end()}, std::exchange(m_idsOfStep, {})};
        m_parts.resize(m_stepStart);
        m_holder.clear();
        return step;
    }

private:
    std::string m_runId;
    std::vector<Json> m_parts;
    size_t m_stepStart;
    size_t m_idCount = 0;
    std::vector<std::string> m_idsOfStep;
    std::string m_holder;
};

} // namespace sightglass::aisdk
