#pragma once

#include "core/protocols/a2a/wire.h"

namespace sightglass::a2a {

/// Where a run's task stands, by the responses so far. The client and the transformer each keep one, and so
/// agree on when the run is over.
class TaskProgress
{
public:
    /// What tells a status from a later one in the same state.
    static Json markOf(const Json &status);

    TaskProgress() = default;
    /// `asked` is the mark of the status that the run answers, if it answers one.
    TaskProgress(std::string taskId, Json asked);

    void beginResponse(Operation operation);
    /// False for an update that must not be shown, because what came before it was missed.
    bool take(const Update &update);
    /// `isWholeStream` if it was a stream, and the server closed it.
    void endResponse(bool isWholeStream);

    const std::string &taskId() const { return m_taskId; }
    State state() const { return m_state; }
    /// Whether the agent has said anything in this run.
    bool hasBegun() const { return m_hasBegun; }
    /// The last update only repeated the question that the run answers.
    bool isStale() const { return m_stale.has_value(); }
    /// The response is a subscription that did not begin with a snapshot, as Python's for 0.3 do not.
    bool hasGap() const { return m_hasGap; }
    /// The response is to a question about the task, and not to the message.
    bool isChecking() const { return m_operation != Operation::Send; }
    bool isSettled() const { return m_state > State::Working; }
    /// A subscription can miss or repeat the events at its start, so the task is read once more after one.
    bool isOver() const { return isSettled() && m_operation != Operation::Subscribe; }

private:
    void takeStatus(const Update &update, bool isFirst);

    std::string m_taskId;
    Json m_asked; ///< Absent once the task has moved on.
    Operation m_operation = Operation::Other;
    State m_state = State::Working;
    std::optional<State> m_stale;
    bool m_hasBegun = false;
    bool m_isAtStart = false; ///< Of the response.
    bool m_hasGap = false;
    bool m_hasTask = false;
    bool m_endsInMessage = false;
};

} // namespace sightglass::a2a
