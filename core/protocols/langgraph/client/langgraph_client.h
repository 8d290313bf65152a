#pragma once

#include "core/clients/client.h"
#include "core/protocols/langgraph/client/history_reader.h"
#include "core/protocols/langgraph/client/run_follower.h"
#include "core/protocols/langgraph/client/run_starter.h"

namespace sightglass {

/// LangGraph: the server keeps the thread, so a command sends only what is new. Each goes through four
/// stages: plan by the server's state, start the run, follow it, and read the state that it left.
class LangGraphClient : public Client
{
    Q_OBJECT

public:
    LangGraphClient();

    Result<> send(const History &history, const UserMessage &message) override;
    Result<> answer(const History &history, const std::vector<Answer> &answers) override;
    Result<> retry(const History &history) override;
    Result<> restart(const History &history, const TurnStart &turn, const Json &message) override;
    Result<> fork(const History &history, const TurnStart &turn, const std::string &checkpoint) override;
    Result<> load(const History &history, const std::string &threadId) override;
    /// Cancels the run on the server. If that hangs, a second call stops waiting for it.
    void stop() override;
    bool isBusy() const override { return m_stage != Stage::Idle; }

private:
    enum class Stage { Idle, Loading, Starting, Following, Closing };

    Result<> pursue(const History &history, Json intent, const std::optional<std::string> &parentRun);
    void readHistory(const std::string &knownCheckpoint);
    void follow(langgraph::EventLink *link, const std::string &runId);
    void followSubscription(const std::string &runId, std::optional<int64_t> openingSeq);
    void checkForEnding();
    void refuse(const ResponseEnd &why, bool isOutOfDate);
    void giveUp(const Entry::GaveUp &why);
    void close();
    void finish();

    langgraph::Server m_server;
    langgraph::Subscription m_subscription{m_server};
    langgraph::RunStream m_runStream{m_server};
    langgraph::RunPlanner m_planner{m_server};
    langgraph::RunStarter m_starter{m_server, m_subscription, m_runStream};
    langgraph::RunFollower m_follower{m_server};
    langgraph::HistoryReader m_history{m_server};

    Stage m_stage = Stage::Idle;
    bool m_followsSubscription = false;
    bool m_followsStatus = false; ///< Of another client's run, whose frames are not to be had.
    std::optional<int64_t> m_openingSeq;
    bool m_isStopping = false;
    Connection m_subscribedAs;
};

} // namespace sightglass
