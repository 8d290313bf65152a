#include "core/protocols/langgraph/steps.h"

#include "core/events/state_events.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>

namespace sightglass::langgraph {

void Steps::begin(std::string_view task)
{
    const std::string_view node = nodeOf(task);
    if (node.empty() || node.starts_with("__") || m_seen.contains(task))
        return;
    if (!isOpen(node))
        m_output.send(EventType::StepStarted, {{"stepName", node}});
    m_seen.emplace(task);
    m_open.emplace_back(task);
}

void Steps::noteWrites(const std::string &node, Json update)
{
    // Messages have rows of their own.
    update.take("messages");
    if (update.size() == 0 || !isOpen(node))
        return;
    Json writes = m_writes.take(node);
    writes.append(std::move(update));
    m_writes.set(node, std::move(writes));
}

void Steps::noteFailure(const std::string &node, const std::string &error)
{
    if (!error.empty() && isOpen(node))
        m_failures.set(node, error);
}

void Steps::end(std::string_view task, Closing closing)
{
    if (std::erase(m_open, task) == 0 || isOpen(nodeOf(task)))
        return;
    const Json writes = m_writes.take(nodeOf(task));
    const Json failure = m_failures.take(nodeOf(task));
    const Json metadata = failure.exists()
                            ? extension::withFailure(failure.string())
                            : extension::withChanges(writes.size() == 1 ? writes.at(0) : writes);
    m_output.send(EventType::StepFinished, {{"stepName", nodeOf(task)}, {"metadata", metadata}}, closing);
}

void Steps::beginNode(std::string_view node)
{
    if (!isOpen(node))
        begin(std::string(node) + ':' + std::to_string(m_seen.size()));
}

void Steps::endNode(std::string_view node)
{
    if (const auto first = std::ranges::find(m_open, node, nodeOf); first != m_open.end())
        end(std::string(*first), Closing::Finished);
}

void Steps::endAll(Closing closing)
{
    while (!m_open.empty())
        end(std::string(m_open.back()), closing);
    m_seen.clear();
}

bool Steps::isOpen(std::string_view node) const
{
    return std::ranges::find(m_open, node, nodeOf) != m_open.end();
}

} // namespace sightglass::langgraph
