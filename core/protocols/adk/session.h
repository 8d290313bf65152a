#pragma once

#include "core/protocols/adk/calls.h"
#include "core/protocols/common/adk_usage.h"

namespace sightglass::adk {

/// What starts a run.
struct Turn {
    Json message; ///< The user's, as AG-UI has it; may be absent.
    Json responses; ///< The user's `functionResponse`s; may be absent.
    Json stateDelta;
    Json parentRunId;
    bool reloads = false; ///< As on a RunRequested.
    bool loads = false; ///< It only stands for a failure to read the session.
    bool isRebuilt = false; ///< See Run::isRebuilt.
    std::optional<int64_t> at; ///< When a rebuilt one began.

    static Turn of(const Json &content, const std::string &messageId);
};

/// One ADK session, whose events become the content of runs. Events are taken only between beginRun() and
/// endRun().
class Session
{
public:
    explicit Session(Output &output)
        : m_output(output)
    {
    }
    Session(const Session &) = delete;
    Session &operator=(const Session &) = delete;

    /// The state that the server has reported, for the next run to begin with.
    void holdState(const Json &state) { m_heldState = state; }
    void beginRun(const std::string &runId, const Turn &turn);
    void take(const Json &event);
    /// One that was made the run's Turn.
    void takeUsersEvent(const Json &event);
    /// The server has got the turn's answers. Any event of the run shows that.
    void acceptAnswers();
    void endRun(Closing closing);
    /// Gives the last failure a row, if it has none yet.
    void showFailure();

    /// Whether an `{"error"}` frame only repeats the last failure.
    bool isRepeatedBy(std::string_view message) const;
    /// Whether the server has said that it gave the run up.
    bool wasAborted() const { return m_wasAborted; }
    /// For anything that the agent sent, and that we have no use for.
    void reportUnused(const std::string &what);

    Lanes &lanes() { return m_lanes; }
    Calls &calls() { return m_calls; }
    /// The last one of the run.
    const std::optional<extension::Failure> &failure() const { return m_failure; }
    /// Takes the tokens that no run's ending has reported; absent if there are none.
    Json takeUsage() { return m_usage.take(); }

    bool hasSeen(const Json &event) const { return m_seenIds.contains(event["id"].string()); }
    void markSeen(const Json &event);

private:
    void takeParts(const Json &event);
    /// From the first of `parts` on.
    void takeWholeText(std::span<const Json> parts, Lanes::Voice voice);
    void takeOtherPart(const Json &part);
    void takeOutput(const Json &event);
    void countCall(const Json &event);
    void reviewFailure(const Json &event);
    void forgetFailure();
    void takeFailure(const Json &event);
    void showActivity(std::string_view type, const Json &content);
    void changeState(const Json &delta);

    Output &m_output;
    Lanes m_lanes{m_output};
    Calls m_calls{m_output, m_lanes};
    Json m_heldState;
    Json m_answers;
    std::optional<extension::Failure> m_failure;
    Json m_failedLane; ///< An event of the lane whose failure is not shown yet.
    Json m_thrownIn; ///< The event of the last failure, if one of Python's nodes threw it.
    bool m_wasAborted = false;
    AdkUsage m_usage;
    StringSet m_seenIds; ///< Of events that the server stores.
};

} // namespace sightglass::adk
