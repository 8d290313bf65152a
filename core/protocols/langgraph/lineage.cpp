#include "core/protocols/langgraph/lineage.h"

#include <utility>

namespace sightglass::langgraph {

std::optional<std::string> Lineage::beginRun(const RunRequest &request)
{
    const std::string previous = std::exchange(m_run, request.key);
    m_lastCheckpoint.clear();
    m_parent = previous;
    if (request.input["parentRunId"].isString())
        m_parent = request.input["parentRunId"].string();
    else if (const std::string *before = lookUp(m_runsBefore, request.checkpoint))
        m_parent = *before;
    if (const Json &message = request.input["newMessages"].at(0); message["role"].is("user"))
        m_turn = {message, m_parent};
    return m_parent == previous ? std::nullopt : std::optional(m_parent);
}

bool Lineage::noteCheckpoint(const std::string &id, const std::string &parentId)
{
    if (id.empty() || id == m_lastCheckpoint)
        return false;
    // The checkpoint that holds a run's input is named only as the parent of the next.
    if (!parentId.empty()) {
        m_runsBefore.emplace(parentId, m_parent);
        m_turns.emplace(parentId, m_turn);
    }
    m_turns.emplace(id, m_turn);
    if (std::string *before = lookUp(m_runsBefore, m_lastCheckpoint); before && *before == m_run)
        *before = m_parent;
    m_runsBefore.emplace(id, m_run);
    m_lastCheckpoint = id;
    return true;
}

std::string Lineage::parentRunId() const
{
    const std::string *id = lookUp(m_idsByKey, m_parent);
    return id ? *id : std::string();
}

} // namespace sightglass::langgraph
