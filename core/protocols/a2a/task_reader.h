#pragma once

#include "core/protocols/a2a/task_content.h"
#include "core/protocols/a2a/wire.h"
#include "core/protocols/common/adk_usage.h"

namespace sightglass::a2a {

/// Picks what is new out of the updates of one task, and keeps what its last status says for the run's end.
class TaskReader
{
public:
    /// `messageIds` are those that the journal has had: a history may hold earlier tasks' messages.
    TaskReader(Output &output, Speeches &speeches, StringSet &messageIds, const std::string &prefix);

    TaskContent &content() { return m_content; }
    /// `requestId` is the id of the message that began the run, or empty if the run's request is unknown.
    void take(const Update &update, const std::string &requestId, bool isStale);

    /// The question or the reason that the last status gave, which has not been shown.
    std::string takeClosingWords();
    /// For a run that has no use for them.
    void showClosingWords();
    const Json &status() const { return m_status; }
    /// The token counts that ADK has reported since the last call, as AG-UI lists them.
    Json takeUsage();

private:
    void takeHistory(const Json &task, const std::string &requestId);
    void takeStatus(const Json &status, const std::string &author);
    void takeUsersMessage(const Json &message);
    /// Notes it as known.
    bool isNew(const Json &message);
    void noteUsage(const Json &metadata);

    Output &m_output;
    StringSet &m_messageIds;
    TaskContent m_content;
    StringMap<std::vector<Part>> m_messages;
    Json m_status;
    std::string m_closingWords;
    std::string m_prefix;
    AdkUsage m_usage;
    size_t m_reportCount = 0;
};

} // namespace sightglass::a2a
