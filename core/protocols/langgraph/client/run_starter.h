#pragma once

#include "core/protocols/langgraph/client/event_link.h"
#include "core/protocols/langgraph/client/run_planner.h"

namespace sightglass::langgraph {

/// Sends a plan by the stream that the connection asks for and the server has.
class RunStarter : public QObject
{
    Q_OBJECT

public:
    RunStarter(Server &server, Subscription &subscription, RunStream &runStream);

    /// One of the signals follows, unless abandon() comes first.
    void start(RunPlan plan);
    void abandon();
    /// The request is out, so the run may exist although nothing has been heard of it.
    bool hasSent() const { return m_stage == Stage::Commanding || m_stage == Stage::Posting; }

signals:
    /// The server may report neither the run's id nor the `seq` of its first event.
    void commandAccepted(const std::string &runId, std::optional<int64_t> openingSeq);
    void runStreamOpened();
    void failed(const sightglass::ResponseEnd &why);

private:
    enum class Stage { Idle, Asking, Subscribing, Commanding, Posting };
    /// What a server has shown of itself.
    struct Traits {
        QUrl url;
        bool isPython = false;
        bool lacksV3 = false;
        bool refusesCommands = false;
        bool tellsOpenings = false;
    };

    void keepOwnBreakpoints();
    void chooseStream();
    void takeSubscriptionRefusal(const Reply &reply);
    void sendPlanAsCommand();
    Json runParameters(const Json &input) const;
    void sendCommand(std::string_view method, const Json &parameters);
    void takeCommandReply(const Reply &reply, bool wasAnswer, int64_t seqBefore);
    void postRun();
    Json configFor(const std::string &checkpoint) const;
    void fail(const ResponseEnd &why);
    void failAfterSending(const Reply &reply);

    Server &m_server;
    Subscription &m_subscription;
    RunStream &m_runStream;
    RunPlan m_plan;
    Stage m_stage = Stage::Idle;
    int64_t m_lastCommandId = 0;
    Traits m_traits;
};

} // namespace sightglass::langgraph
