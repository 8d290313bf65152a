#include "core/protocols/a2a/task_progress.h"

#include <utility>

namespace sightglass::a2a {

Json TaskProgress::markOf(const Json &status)
{
    return Json::object({{"timestamp", Json::unlessEmpty(status["timestamp"].string())},
                         {"messageId", Json::unlessEmpty(idOfMessage(status["message"]))}});
}

TaskProgress::TaskProgress(std::string taskId, Json asked)
    : m_taskId(std::move(taskId))
    , m_asked(std::move(asked))
{
}

void TaskProgress::beginResponse(Operation operation)
{
    m_operation = operation;
    m_isAtStart = true;
    m_hasGap = false;
}

bool TaskProgress::take(const Update &update)
{
    using enum Update::Kind;
    if (update.kind == Error && m_operation == Operation::Send && !isEnd(m_state))
        m_state = State::Failed;
    if (update.kind == Error || update.kind == Unknown)
        return true;
    if (std::exchange(m_isAtStart, false))
        m_hasGap = m_operation == Operation::Subscribe && update.kind != Task;
    if (m_hasGap)
        return false;

    const bool isFirst = !std::exchange(m_hasBegun, true);
    if (m_taskId.empty() || (isFirst && !update.taskId().empty()))
        m_taskId = update.taskId();
    m_stale.reset();
    m_endsInMessage = update.kind == Message;
    // A message that comes in place of a task is the whole reply.
    if (!m_hasTask)
        m_state = m_endsInMessage ? State::Completed : State::Working;
    m_hasTask |= !m_endsInMessage;
    if (update.kind == Task || update.kind == Status)
        takeStatus(update, isFirst);
    return true;
}

void TaskProgress::endResponse(bool isWholeStream)
{
    if (isSettled() || m_operation != Operation::Send || !isWholeStream)
        return;
    // The libraries close a stream after a message. And an agent that ignores an answer still waits for one.
    m_state = m_endsInMessage ? State::Completed : m_stale.value_or(m_state);
}

void TaskProgress::takeStatus(const Update &update, bool isFirst)
{
    const Json &status = update.value["status"];
    const State state = stateOf(status);
    if (update.kind == Update::Kind::Task && isPause(state) && m_asked.exists()) {
        // Python moves the question to the history, and leaves the rest of the status as it was.
        const Json mark = markOf(status);
        const bool isSameTime = mark["timestamp"].exists() && mark["timestamp"] == m_asked["timestamp"];
        if (mark == m_asked ? mark.size() > 0 || isFirst : isSameTime && !mark["messageId"].exists()) {
            m_stale = state;
            return;
        }
    }
    m_asked = {};
    if (!isEnd(m_state))
        m_state = state == State::Unknown ? State::Working : state;
}

} // namespace sightglass::a2a
