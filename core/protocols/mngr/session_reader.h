#pragma once

#include "core/protocols/mngr/agent_view.h"
#include "core/protocols/mngr/message_queue.h"
#include "core/protocols/mngr/session_tree.h"

namespace sightglass::mngr {

/// Reads the lines of Claude Code sessions in the order in which they were written.
class SessionReader
{
public:
    SessionReader(ObservedStream &out, AgentView &view)
        : m_out(out)
        , m_view(view)
    {
    }

    void takeLine(const Json &line);
    /// Shows what was waiting for a later line.
    void finish();

private:
    bool isOfOtherAgent(const Json &line);
    void showUnsaved();
    void showAsides();
    void show(SessionLine line);

    ObservedStream &m_out;
    AgentView &m_view;
    SessionTree m_tree;
    MessageQueue m_queue;
    std::vector<SessionLine> m_asides;
    size_t m_unnamedCount = 0;
    bool m_hasMainAgent = false;
    bool m_expectsLocalCommand = false;
};

} // namespace sightglass::mngr
