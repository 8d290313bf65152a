#include "core/protocols/langgraph/run_model.h"

#include "core/approvals/breakpoint.h"
#include "core/events/extension_events.h"
#include "core/events/rules.h"
#include "core/events/state_events.h"
#include "core/protocols/langgraph/langchain.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
#include <utility>

namespace sightglass::langgraph {
namespace {

using Keep = Snapshots::Keep;

Json interruptOutcomeOf(const Json &interrupts)
{
    return Json::object({{"type", "interrupt"}, {"interrupts", interrupts}});
}

std::string failureOfATask(const Json &state)
{
    for (const Json &task : state["tasks"].items()) {
        if (std::string message = failureOfTask(task); !message.empty())
            return message;
    }
    return {};
}

/// What a node has returned, as updates of the state. LangGraph lists its writes as pairs in releases before
/// August 2025 (JavaScript) or October 2025 (Python), and a task of the functional API returns any value.
std::vector<Json> updatesIn(const std::string &node, const Json &writes)
{
    std::vector<Json> updates;
    for (const Json &each : oneOrMany(writes)) {
        if (isLangChainMessage(each))
            updates.push_back(Json::object({{"messages", each}}));
        else if (each.isObject())
            updates.push_back(each);
        else if (each.isArray() && each.size() == 2 && each.at(0).isString())
            updates.push_back(Json::object({{each.at(0).string(), each.at(1)}}));
        else if (each.hasValue())
            return {Json::object({{node, writes}})};
    }
    return updates;
}

} // namespace

RunModel::RunModel(Checker &checker)
    : m_output(checker)
{
}

void RunModel::request(RunRequest request)
{
    abort({ending::truncated, "Another run began before this one had ended.",
           std::string(rules::streamTruncated.id)});
    m_lastMessageBefore = lastMessage()["id"];
    m_request = std::move(request);
    // Other clients leave a breakpoint by a run with no input.
    if (const Json breakpoint = m_pauses.breakpoint();
        breakpoint.exists() && !m_request.input["resume"].exists() && !m_request.hasNewMessages()) {
        const Json answer = Json::object(
            {{"interruptId", breakpoint["id"]}, {"payload", Json::object({{"action", "continue"}})}});
        m_request.input.set("resume", Json::array({answer}));
    }
    if (!m_request.threadId.empty())
        m_threadId = m_request.threadId;
    const std::optional<std::string> parent = m_lineage.beginRun(m_request);
    m_isBranch = parent || !m_request.checkpoint.empty();
    if (m_isBranch)
        m_snapshots.forgetSent();
    m_pauses.beginRun();
    m_phase = Phase::Requested;
    m_runId.clear();
    m_hasTasks = m_hasProgressed = m_hasChangedValues = m_hasGap = m_isAtBreakpoint = m_wasCancelled =
        m_isRolledBack = false;
    m_valuesMode = m_writesMode = std::nullopt;

    Event event{EventType::RunRequested, m_request.input};
    event.json.set("key", m_request.key);
    event.json.set("threadId", Json::unlessEmpty(m_threadId));
    event.json.set("parentRunId", parent ? Json(*parent) : Json());
    m_output.setAmending(false);
    m_output.checker().beginResponse(std::move(event));
}

void RunModel::start(const std::string &runId)
{
    m_phase = Phase::Running;
    m_hasStartedRun = true;
    m_hasEndedWell = false;
    m_runId = runId.empty() ? m_request.key : runId;
    m_lineage.noteRunId(m_runId);
    // What a paused subgraph has said is saved only once it has been resumed.
    if (m_isBranch || m_request.hasNewMessages())
        m_snapshots.forgetUnsaved();
    m_reducer.beginRun(m_request.key);
    const Json &messages = m_request.input["newMessages"];
    for (const Json &message : messages.items())
        m_snapshots.noteUnsaved(message);
    if (m_request.hasNewMessages())
        m_turnInput = inputStoodForBy(messages.at(0));

    // A client that knows nothing of branches would put these before the snapshot that changes branch.
    const bool listsMessages = m_request.hasNewMessages() && !m_isBranch;
    const Json input = Json::object({{"threadId", m_threadId}, {"runId", m_runId}, {"messages", messages}});
    m_output.send(EventType::RunStarted,
                  {{"threadId", m_threadId},
                   {"runId", m_runId},
                   {"protocolVersion", "1.0"},
                   {"parentRunId", m_isBranch ? Json::unlessEmpty(m_lineage.parentRunId()) : Json()},
                   {"input", listsMessages ? input : Json()}});
    if (m_request.hasNewMessages() && m_turnInput.exists())
        m_output.say(extension::Aside{messages.at(0)["id"].string()});
}

void RunModel::finish(Ending ending, const std::string &error)
{
    if (m_phase != Phase::Running)
        return;
    const bool pauses = ending != Ending::Failed && m_pauses.wasRaisedInRun();
    const bool succeeds =
        !pauses && (ending == Ending::Completed || (ending == Ending::Interrupted && m_isAtBreakpoint));
    m_brokeOff = !pauses && !succeeds;
    m_hasEndedWell = !m_brokeOff;
    closeAll(m_brokeOff ? Closing::BrokenOff : Closing::Finished,
             succeeds && !m_hasGap ? Keep::None : Keep::All);
    if (ending == Ending::Failed) {
        m_pauses.settleBrokenRun();
        m_output.send(EventType::RunError,
                      {{"message", error.empty() ? "Unknown error" : error}, {"usage", m_usage}});
    } else if (const Json interrupts = m_pauses.settle(); pauses) {
        sendFinish(interruptOutcomeOf(interrupts));
    } else {
        if (succeeds && !m_isAtBreakpoint)
            sendOutput();
        sendFinish(Json::object({{"type", succeeds ? "success" : "cancelled"}}));
    }
    leave();
    if (!m_request.readsState)
        assumeBreakpoint();
}

void RunModel::finishWithStatus(const Json &status)
{
    if (status.is("success"))
        finish(Ending::Completed);
    else if (status.is("interrupted"))
        finish(Ending::Interrupted);
    else if (status.is("timeout"))
        finish(Ending::Failed, "The run took longer than the server allows.");
    else if (status.is("error"))
        finish(Ending::Failed, "The server says that the run failed.");
}

void RunModel::finishIfAtRest(bool serverWasSeen)
{
    if (m_phase != Phase::Running)
        return;
    // Where values come, a message is open until they list it.
    if (!m_valuesMode)
        m_messages.endWhole();
    const Json last = lastMessage();
    const bool isDone = last.exists() ? last["role"].is("assistant") && last["toolCalls"].size() == 0
                                            && last["id"] != m_lastMessageBefore
                                      : serverWasSeen && (m_hasProgressed || m_hasChangedValues);
    if (isDone && !m_messages.hasOpen() && !(m_hasTasks && m_steps.hasOpen()))
        finish(Ending::Completed);
}

void RunModel::abort(const ResponseEnd &end)
{
    if (m_isRolledBack)
        finish(Ending::Interrupted);
    if (m_phase == Phase::Idle)
        return;
    m_brokeOff = true;
    if (m_phase == Phase::Running) {
        closeAll(Closing::BrokenOff, Keep::All);
        m_pauses.settleBrokenRun();
    }
    leave(end);
}

void RunModel::takeTask(const std::string &task, const Json &data, Mode mode)
{
    m_hasTasks = true;
    const std::string own =
        (task.empty() ? "" : task + '|') + data["name"].string() + ':' + data["id"].string();
    noteActivity(own);
    takeInterrupts(data["interrupts"]);
    if (!data["result"].exists() && !data["error"].exists())
        return;
    const bool hasFailed = data["error"].hasValue();
    m_messages.endWithin(own, hasFailed ? Closing::BrokenOff : Closing::Finished);
    takeWrites(task, data["name"].string(), data["result"], mode);
    if (task.empty())
        m_steps.noteFailure(data["name"].string(), failureOfTask(data));
    endTask(own, hasFailed ? Closing::BrokenOff : Closing::Finished);
    if (!hasFailed && data["interrupts"].size() == 0)
        noteProgress(task);
}

void RunModel::endTask(const std::string &task, Closing closing)
{
    m_messages.endWithin(task, closing);
    m_steps.end(task, closing);
}

void RunModel::takeUpdate(const std::string &task, const std::string &node, const Json &update)
{
    if (node == "__interrupt__") {
        m_isAtBreakpoint |= update.isArray() && update.size() == 0 && task.empty();
        return takeInterrupts(update);
    }
    if (!m_hasTasks && task.empty())
        m_steps.beginNode(node);
    takeWrites(task, node, update, Mode::Updates);
    if (m_hasTasks || node.empty() || node.starts_with("__"))
        return;
    if (task.empty())
        m_steps.endNode(node);
    noteProgress(task);
}

// The first mode that reports writes is the one used, since messages without ids could not be known again.
void RunModel::takeWrites(const std::string &task, const std::string &node, const Json &writes, Mode mode)
{
    if (node.starts_with("__"))
        return;
    for (const Json &update : updatesIn(node, writes)) {
        if (update.size() == 0 || m_writesMode.value_or(mode) != mode)
            continue;
        m_writesMode = mode;
        const std::vector<Json> messages = messagesWritten(update["messages"]);
        takeReturned(messages, task.empty());
        m_messages.countCalls(messages, task.empty() ? node : task);
        if (!task.empty())
            continue;
        m_writesMessages = m_writesMessages || update["messages"].exists();
        m_steps.noteWrites(node, update);
        if (!m_valuesMode)
            m_snapshots.mergeState(update);
    }
}

void RunModel::takeReturned(std::span<const Json> messages, bool isOfRootGraph)
{
    m_messages.takeReturned(messages);
    if (m_valuesMode)
        return;
    // The prompts and removals of a subgraph may be of a conversation of its own.
    std::vector<Json> shown;
    std::ranges::copy_if(messages, std::back_inserter(shown), [&](const Json &message) {
        return isOfRootGraph || roleOf(message) == "assistant" || roleOf(message) == "tool";
    });
    m_reducer.add(shown);
}

void RunModel::takeValues(const std::string &task, const Json &values, Mode mode)
{
    const Json &interrupts = values["__interrupt__"];
    takeInterrupts(interrupts);
    if (!task.empty() || (interrupts.exists() && values.size() == 1))
        return;
    // A checkpoint also holds what the graph keeps out of its output.
    if (mode != Mode::Values && m_valuesMode.value_or(mode) != mode)
        return;
    m_hasChangedValues = std::exchange(m_valuesMode, mode) == mode;
    const bool startsAfresh = m_isBranch || m_request.hasNewMessages();
    if (startsAfresh)
        m_pauses.leaveEarlier();
    m_messages.endWithin({}, Closing::Finished);
    // A run's first values are those that it starts from.
    if (m_hasChangedValues)
        m_messages.countCalls(values["messages"].items(), {});
    m_snapshots.setValues(values);
    const bool isMidStep = m_pauses.wasRaisedInRun() || (!startsAfresh && !m_hasProgressed);
    m_snapshots.flush(isMidStep ? Keep::All : Keep::None);
}

void RunModel::takeCheckpoint(const Json &checkpoint)
{
    const std::string &id = checkpoint["id"].string();
    const std::string &parentId = checkpoint["parent_id"].string();
    if (m_lineage.noteCheckpoint(id, parentId))
        m_output.say(extension::Checkpoint{id, parentId, checkpoint["step"]});
}

void RunModel::takeInterrupts(const Json &interrupts)
{
    for (const Json &interrupt : interrupts.items())
        m_pauses.raise(interrupt);
}

void RunModel::correct(const Json &state)
{
    // A server that has lost the thread answers with an empty state, which must not wipe ours.
    if (!checkpointOf(state).empty())
        takeState(state);
}

void RunModel::takeState(const Json &state)
{
    if (m_phase != Phase::Idle)
        return;
    takeCheckpoint(checkpointEventOf(state));
    const std::vector<Json> pending = pendingInterruptsIn(state);
    m_snapshots.setValues(state["values"]);
    m_snapshots.flush(!pending.empty() && !m_brokeOff ? Keep::All : Keep::Typed);

    const bool isStopped = m_hasEndedWell && isBetweenSteps(state);
    correctPauses(pending, isStopped ? breakpointAt(checkpointOf(state), state["next"]) : Json());
    const bool wasSaidToStop = std::exchange(m_isAtBreakpoint, false) && !m_brokeOff;
    if (!m_pauses.waiting().empty())
        return;
    if (state["next"].size() > 0) {
        m_output.say(extension::WorkLeft{state["next"]});
    } else if (wasSaidToStop) {
        sendOutput();
        sendFinish(Json::object({{"type", "success"}}));
    }
}

void RunModel::assumeBreakpoint()
{
    if (m_phase == Phase::Idle && m_isAtBreakpoint && m_hasEndedWell && m_pauses.waiting().empty())
        correctPauses({}, breakpointAt(m_lineage.lastCheckpoint(), {}));
}

void RunModel::noteNewestRun(const Json &status)
{
    if (m_phase == Phase::Idle && status.isString())
        m_hasEndedWell = status.is("success");
}

void RunModel::correctPauses(const std::vector<Json> &interrupts, const Json &breakpoint)
{
    if (!m_pauses.correct(interrupts, breakpoint))
        return;
    if (m_brokeOff || m_pauses.waiting().empty())
        m_pauses.announceWaiting();
    else
        sendFinish(interruptOutcomeOf(Json::array(m_pauses.waiting())));
}

Json RunModel::breakpointAt(const std::string &checkpoint, const Json &next) const
{
    const std::span<const Json> messages = m_snapshots.saved();
    const Json last = messages.empty() ? Json() : messages.back();
    Json calls;
    for (const Json &call : last["toolCalls"].items()) {
        const Json &function = call["function"];
        calls.append(Json::object({{"name", function["name"]},
                                   {"arguments", Json::parseOrAbsent(function["arguments"].string())}}));
    }
    return breakpointInterrupt(checkpoint, next, calls);
}

void RunModel::finishWithState(const Json &state, const Json &status)
{
    if (const std::string failure = failureOfATask(state); !failure.empty() && !status.is("interrupted"))
        finish(Ending::Failed, failure);
    finishWithStatus(status.isString() ? status : "success");
    takeState(state);
}

Json RunModel::lastMessage()
{
    if (!m_valuesMode) {
        m_reducer.catchUp();
        return m_reducer.last();
    }
    const auto messages = m_snapshots.unsaved().empty() ? m_snapshots.saved() : m_snapshots.unsaved();
    return messages.empty() ? Json() : messages.back();
}

void RunModel::noteProgress(const std::string &task)
{
    if (!task.empty())
        return;
    m_hasProgressed = true;
    m_pauses.leaveEarlier();
}

void RunModel::closeAll(Closing closing, Keep keep)
{
    m_messages.endWithin({}, closing);
    m_steps.endAll(closing);
    m_usage = m_messages.takeUsage();
    if (m_valuesMode)
        m_snapshots.flush(keep);
    else
        m_reducer.catchUp();
}

// A graph without messages answers with its state, of which the user already knows what they put in.
void RunModel::sendOutput()
{
    if (m_writesMessages || !m_snapshots.saved().empty())
        return;
    Json output = m_snapshots.state();
    for (const auto &[key, value] : m_turnInput.members()) {
        if (output[key] == value)
            output.take(key);
    }
    if (output.isObject() ? output.size() > 0 : output.hasValue())
        m_output.say(extension::RunOutput{output});
}

void RunModel::sendFinish(const Json &outcome)
{
    const Json rollback = extension::marked(extension::Mark::RolledBack);
    m_output.send(EventType::RunFinished, {{"threadId", m_threadId},
                                           {"runId", m_runId},
                                           {"outcome", outcome},
                                           {"usage", m_usage},
                                           {"metadata", m_isRolledBack ? rollback : Json()}});
}

void RunModel::leave(const ResponseEnd &end)
{
    m_output.checker().endResponse(end);
    m_output.setAmending(true);
    m_phase = Phase::Idle;
    m_isRolledBack = false;
}

} // namespace sightglass::langgraph
