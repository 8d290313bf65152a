#include "core/transformers/langgraph/v3_decoder.h"

#include "core/transformers/langgraph/custom_events.h"
#include "core/transformers/langgraph/langchain.h"
#include "core/transformers/langgraph/wire.h"
#include "core/transformers/refusal.h"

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

bool isRootRunning(const Json &event)
{
    const Json &data = event["params"]["data"];
    return event["method"].is("lifecycle") && event["params"]["namespace"].size() == 0
        && data["namespace"].size() == 0 && data["event"].is("running");
}

/// Whether it is one of those that come before a run's first task.
bool isPrelude(const Json &event)
{
    const Json &method = event["method"];
    return isRootRunning(event) || method.is("checkpoints") || method.is("values")
        || method.is("input.answered");
}

/// Older servers wrap the error in JSON text.
std::string failureIn(const Json &data)
{
    const Json wrapped = Json::parseOrAbsent(data["error"].string());
    const std::string inner = wrapped.isObject() ? errorMessageIn(wrapped) : "";
    return inner.empty() ? errorMessageIn(data["error"]) : inner;
}

} // namespace

void V3Decoder::accept(const std::string &runId, std::optional<int64_t> openingSeq)
{
    m_awaitsReply = false;
    m_isFollowing = true;
    m_openingSeq = openingSeq;
    // This may go backwards: the count starts again when the server does.
    if (openingSeq)
        m_lastSeq = *openingSeq - 1;
    const std::vector<Json> held = std::exchange(m_held, {});
    m_awaitsRunId = runId.empty();
    if (!m_awaitsRunId)
        m_run.start(runId);

    // With no number to go by, the run is the last that opened, or else it is still to come.
    auto first = held.begin();
    for (auto event = held.begin(); !openingSeq && event != held.end(); ++event)
        first = isRootRunning(*event) ? event : first;
    for (; first != held.end(); ++first)
        take(*first, {});
}

void V3Decoder::refuse()
{
    m_awaitsReply = false;
    const std::vector<Json> held = std::exchange(m_held, {});
    for (const Json &event : held) {
        if (m_run.phase() == Phase::Running)
            take(event, {});
    }
}

void V3Decoder::finishEarlierRun(std::optional<int64_t> openingSeq)
{
    for (const Json &event : m_held) {
        const std::optional<int64_t> seq = event["seq"].toInteger();
        if (seq > m_lastSeq && seq < openingSeq) {
            m_lastSeq = *seq;
            decode(event);
        }
    }
}

void V3Decoder::take(const Json &event, const std::string &threadId)
{
    if (m_awaitsReply)
        return m_held.push_back(event);
    if (const std::optional<int64_t> seq = event["seq"].toInteger()) {
        if (*seq <= m_lastSeq)
            return;
        m_lastSeq = *seq;
    }
    // Another client has started a run, or this is a capture without its requests.
    const bool opensRun = isRootRunning(event) && m_run.phase() == Phase::Idle;
    if (opensRun || !m_run.hasHadRun()) {
        m_run.request({.key = "joined-" + std::to_string(++m_unaskedRuns), .threadId = threadId});
        m_isFollowing = m_awaitsRunId = true;
        m_openingSeq.reset();
    }
    if (m_awaitsRunId && isPrelude(event))
        return m_held.push_back(event);
    if (event["seq"].toInteger() != m_openingSeq || !m_openingSeq)
        releaseOpening(event["params"]["data"]["metadata"]["run_id"].string());
    decode(event);
}

// Only a run's tasks carry its id, and the reply to an answer has none.
void V3Decoder::releaseOpening(const std::string &runId)
{
    if (!std::exchange(m_awaitsRunId, false))
        return;
    m_run.start(runId);
    for (const Json &event : std::exchange(m_held, {}))
        decode(event);
}

void V3Decoder::decode(const Json &event)
{
    m_isFollowing &= m_run.phase() != Phase::Idle;
    if (!m_isFollowing || m_run.phase() != Phase::Running)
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
    else if (method == "checkpoints" && task.empty())
        m_run.takeCheckpoint(data);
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
    if (state.is("completed"))
        m_run.finish(RunModel::Ending::Completed);
    else if (state.is("interrupted"))
        m_run.finish(RunModel::Ending::Interrupted);
    else if (state.is("failed"))
        m_run.finish(RunModel::Ending::Failed, failureIn(data));
    m_isFollowing = m_run.phase() == Phase::Running;
}

void V3Decoder::takeMessage(const std::string &task, const Json &data)
{
    LiveMessages &messages = m_run.messages();
    const std::string key = task + '/' + data["run_id"].string();
    const std::string &kind = data["event"].string();
    if (kind == "message-start") {
        m_run.noteActivity(task);
        const std::string &id = either(data, "id", "message_id").string();
        // Tool results come this way too on older servers, after an event of their own.
        if (roleOf(Json::object({{"role", data["role"]}})) == "assistant")
            messages.begin(key, task, id.empty() ? "run-" + data["run_id"].string() : id);
        else
            messages.end(key, Closing::Finished);
    }
    LiveMessages::Open *open = messages.find(key);
    if (!open)
        return;
    if (data["usage"].isObject())
        open->usage = data["usage"];
    const int64_t index = data["index"].toInteger().value_or(0);
    if (kind == "content-block-delta" && data["delta"]["type"].is("block-delta")) {
        open->stream.overwrite(index, data["delta"]["fields"]);
    } else if (kind == "content-block-delta" || kind == "content-block-start") {
        open->stream.append(index, either(data, "delta", "content"));
    } else if (kind == "content-block-finish") {
        open->stream.finishBlock(index, data["content"]);
    } else if (kind == "message-finish") {
        open->model = data["responseMetadata"]["model_name"].string();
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
