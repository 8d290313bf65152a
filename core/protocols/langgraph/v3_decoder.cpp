#include "core/protocols/langgraph/v3_decoder.h"

#include "core/json/text.h"
#include "core/protocols/langgraph/custom_events.h"
#include "core/protocols/langgraph/langchain.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sightglass::langgraph {
namespace {

using Phase = RunModel::Phase;

std::string taskOf(const Json &path)
{
    std::string task;
    for (const Json &segment : path.items())
        task.append(task.empty() ? "" : "|").append(segment.string());
    return task;
}

/// Whether it is one of those that come before a run's first task.
bool isPrelude(const Json &event)
{
    const Json &method = event["method"];
    return runStateIn(event) == "running" || method.is("checkpoints") || method.is("values")
        || method.is("input.answered");
}

} // namespace

void V3Decoder::accept(Accepted run)
{
    m_awaitsReply = false;
    m_accepted = std::move(run);
    name(m_accepted->runId);
}

void V3Decoder::refuse()
{
    m_awaitsReply = false;
    if (m_run.phase() == Phase::Running)
        takeHeld();
    m_held.clear();
}

bool V3Decoder::awaitsName() const
{
    return m_accepted && m_accepted->willBeNamed && m_accepted->runId.empty() && !m_accepted->openingSeq;
}

void V3Decoder::name(const std::string &runId)
{
    m_accepted->runId = runId;
    if (!m_accepted->queued) {
        m_followedKey = m_run.key();
        m_awaitsRunId = runId.empty();
        if (!m_awaitsRunId)
            m_run.start(runId);
    }
    takeHeld();
}

void V3Decoder::take(const Json &event, const std::string &threadId)
{
    if (m_awaitsReply || awaitsName())
        return m_held.push_back(event);
    const std::optional<int64_t> seq = event["seq"].toInteger();
    // Its number may be one that was seen before: the count starts again when the server does.
    const bool opensAccepted = m_accepted && opensAcceptedRun(event);
    if (seq && *seq <= m_lastSeq && !opensAccepted)
        return;
    m_lastSeq = seq.value_or(m_lastSeq);
    if (opensAccepted) {
        openAcceptedRun();
    } else if (m_accepted && !m_accepted->queued) {
        return;
    } else if (opensUnaskedRun(event)) {
        m_run.request({.key = "joined-" + std::to_string(++m_unaskedRuns), .threadId = threadId});
        m_followedKey = m_run.key();
        m_awaitsRunId = true;
        m_openingSeq.reset();
    }

    // Otherwise only a run's tasks carry its id.
    const std::string named = runNamedIn(event);
    if (m_awaitsRunId && named.empty() && isPrelude(event))
        return m_prelude.push_back(event);
    if (m_awaitsRunId && (seq != m_openingSeq || !m_openingSeq))
        releaseOpening(named.empty() ? event["params"]["data"]["metadata"]["run_id"].string() : named);
    decode(event);
}

void V3Decoder::releaseOpening(const std::string &runId)
{
    if (awaitsName()) {
        m_accepted->willBeNamed = false;
        takeHeld();
    }
    if (!std::exchange(m_awaitsRunId, false))
        return;
    m_run.start(runId);
    for (const Json &event : std::exchange(m_prelude, {}))
        decode(event);
}

void V3Decoder::takeHeld()
{
    for (const Json &event : std::exchange(m_held, {}))
        take(event, {});
}

bool V3Decoder::opensAcceptedRun(const Json &event)
{
    Accepted &run = *m_accepted;
    const std::optional<int64_t> seq = event["seq"].toInteger();
    if (run.openingSeq)
        return seq >= run.openingSeq;
    const std::string named = runNamedIn(event);
    if (run.willBeNamed || (!named.empty() && !run.runId.empty()))
        return named == run.runId;

    // In another program's journal nobody asks the server. The run is the first new one, unless that comes
    // in a replay from the start before the question which it would answer.
    if (event["params"]["data"]["interrupt_id"].is(run.unheardQuestion) || (m_lastSeq == 0 && seq > 1))
        run.unheardQuestion.clear();
    return runStateIn(event) == "running" && (!seq || *seq > m_lastSeq) && !m_run.knowsRun(named)
        && run.unheardQuestion.empty();
}

void V3Decoder::openAcceptedRun()
{
    if (std::optional<RunRequest> queued = std::exchange(m_accepted->queued, {})) {
        releaseOpening();
        m_run.request(std::move(*queued));
        name(m_accepted->runId);
    }
    m_openingSeq = m_accepted->openingSeq;
    m_accepted.reset();
}

// Another client has started a run, or this is a capture without its requests.
bool V3Decoder::opensUnaskedRun(const Json &event) const
{
    if (!m_run.hasHadRun())
        return true;
    const std::string named = runNamedIn(event);
    return runStateIn(event) == "running" && !m_run.knowsRun(named)
        && (m_run.phase() == Phase::Idle || (isFollowing() && !named.empty()));
}

void V3Decoder::decode(const Json &event)
{
    if (!isFollowing())
        return;
    const std::string &method = event["method"].string();
    const Json &parameters = event["params"];
    const Json &data = parameters["data"];
    const std::string task = taskOf(parameters["namespace"]);
    constexpr std::string_view channelPrefix = "custom:";
    if (method == "messages")
        takeMessage(task, data.isArray() ? data.at(0) : data);
    else if (method == "lifecycle")
        takeLifecycle(task.empty() ? taskOf(data["namespace"]) : task, event);
    else if (method == "tasks")
        m_run.takeTask(task, data);
    else if (method == "updates")
        m_run.takeUpdate(task, parameters["node"].string(), data);
    else if (method == "values")
        m_run.takeValues(task, data);
    else if (method == "checkpoints")
        m_run.takeCheckpoint(task.empty() ? data : Json());
    else if (method == "tools")
        takeTool(data);
    else if (method == "input.requested")
        m_run.takeInterrupts(
            Json::array({Json::object({{"id", data["interrupt_id"]},
                                       {"value", data[data["payload"].exists() ? "payload" : "value"]}})}));
    else if (method == "custom")
        takeWrittenValue(m_run, data.size() == 1 && data["payload"].exists() ? data["payload"] : data);
    else if (method.starts_with(channelPrefix))
        takeCustomEvent(m_run, method.substr(channelPrefix.size()), data);
    else if (method != "input.answered")
        reportUnused(m_run.output(), "An event of the method " + inQuotes(method));
}

void V3Decoder::takeLifecycle(const std::string &task, const Json &event)
{
    const Json &data = event["params"]["data"];
    const Json &state = data["event"];
    if (!task.empty()) {
        if (state.is("started") || state.is("running"))
            m_run.noteActivity(task);
        else
            m_run.endTask(task, state.is("completed") ? Closing::Finished : Closing::BrokenOff);
        return;
    }
    // A run's first event may carry the status of the run before it.
    if (m_openingSeq && event["seq"].toInteger() == m_openingSeq)
        return;
    if (const std::string named = runNamedIn(event); !named.empty() && named != m_run.runId())
        return;
    if (state.is("completed"))
        m_run.finish(RunModel::Ending::Completed);
    else if (state.is("interrupted"))
        m_run.finish(RunModel::Ending::Interrupted);
    else if (state.is("failed"))
        m_run.finish(RunModel::Ending::Failed, failureIn(data["error"]));
}

void V3Decoder::takeMessage(const std::string &task, const Json &data)
{
    LiveMessages &messages = m_run.messages();
    const std::string key = task + '/' + data["run_id"].string();
    const std::string &kind = data["event"].string();
    constexpr auto kinds = std::to_array<std::string_view>(
        {"message-start", "content-block-start", "content-block-delta", "content-block-finish",
         "message-finish", "message-error", "error", "usage", "provider"});
    if (!isAmong(kind, kinds))
        return reportUnused(m_run.output(), "A \"messages\" event of the kind " + inQuotes(kind));
    if (kind == "message-start") {
        m_run.noteActivity(task);
        const std::string &id = either(data, "id", "message_id").string();
        // The JavaScript server 1.2.1 and the Python one send tool results this way too, after an event of
        // their own.
        if (roleOf(Json::object({{"role", data["role"]}})) == "assistant")
            messages.begin(key, task, id.empty() ? "run-" + data["run_id"].string() : id);
        else
            messages.end(key, Closing::Finished);
    }
    LiveMessages::Open *open = messages.find(key);
    if (!open)
        return;
    if (data["usage"].isObject())
        open->report.usage = data["usage"];
    // The second is Python's, which has it at the start too.
    open->report.takeResponse(either(data, "responseMetadata", "metadata"));
    const int64_t index = data["index"].toInteger().value_or(0);
    if (kind == "content-block-delta" && data["delta"]["type"].is("block-delta")) {
        open->stream.overwrite(index, data["delta"]["fields"]);
    } else if (kind == "content-block-delta" || kind == "content-block-start") {
        open->stream.append(index, either(data, "delta", "content"));
    } else if (kind == "content-block-finish") {
        open->stream.finishBlock(index, data["content"]);
    } else if (kind == "message-finish") {
        messages.end(key, Closing::Finished);
    } else if (kind == "error" || kind == "message-error") {
        messages.end(key, Closing::BrokenOff);
    }
}

void V3Decoder::takeTool(const Json &data)
{
    if (data["event"].is("tool-finished"))
        m_run.messages().addResult(data["tool_call_id"].string(), data["output"]);
    else if (data["event"].is("tool-error"))
        m_run.messages().addFailure(data["tool_call_id"].string(), data["message"].toText());
}

} // namespace sightglass::langgraph
