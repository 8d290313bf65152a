#pragma once

#include "core/journal/entry.h"
#include "core/protocols/langgraph/v3_decoder.h"

namespace sightglass::langgraph {

/// Pairs the requests that start runs with what became of them.
///
/// Our own client first notes its intent, and may then try several requests; such a run is refused only
/// when the client gives up. In any other journal each request is a run.
class Commands
{
public:
    Commands(RunModel &run, V3Decoder &v3)
        : m_run(run)
        , m_v3(v3)
    {
    }

    void takeIntent(const Json &intent, int64_t link);
    void giveUp(const Entry::GaveUp &end);
    void sendCommand(const Json &command, const std::string &threadId, int64_t link);
    void sendRunRequest(const Json &body, const std::string &threadId, int64_t link);
    /// Takes any reply, and heeds only that to a command which starts a run.
    void takeReply(const Json &reply, int64_t link);
    void refuse(const ResponseEnd &why, int64_t link);
    /// Our own client asks the server whatever the frames leave in doubt.
    bool isOwnRun() const { return m_hasIntent; }

private:
    void propose(RunRequest request, const std::string &threadId, int64_t link);

    RunModel &m_run;
    V3Decoder &m_v3;
    bool m_hasIntent = false;
    std::optional<int64_t> m_link; ///< Of the request whose fate is open.
    Json m_commandId;
    std::string m_unheardQuestion;
    /// One that was sent during a run, which it ends only if the server takes it.
    std::optional<RunRequest> m_queued;
};

} // namespace sightglass::langgraph
