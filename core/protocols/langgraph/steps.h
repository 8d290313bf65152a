#pragma once

#include "core/json/string_map.h"
#include "core/transformers/output.h"

namespace sightglass::langgraph {

/// The root graph's tasks as steps. A task is known by its namespace segment, `node:id`; tasks of one
/// node that run side by side share a step, which ends with the last of them.
class Steps
{
public:
    explicit Steps(Output &output)
        : m_output(output)
    {
    }

    /// Does nothing for a task that has begun before.
    void begin(std::string_view task);
    /// What a task of that node has written to the state, which the end of its step reports.
    void noteWrites(const std::string &node, Json update);
    void noteFailure(const std::string &node, const std::string &error);
    void end(std::string_view task, Closing closing);
    // For a stream that reports only that a node has returned.
    void beginNode(std::string_view node);
    void endNode(std::string_view node);
    void endAll(Closing closing);
    bool hasOpen() const { return !m_open.empty(); }

private:
    bool isOpen(std::string_view node) const;

    Output &m_output;
    std::vector<std::string> m_open;
    StringSet m_seen;
    Json m_writes = Json::object(); ///< A list for each open node.
    Json m_failures = Json::object();
};

} // namespace sightglass::langgraph
