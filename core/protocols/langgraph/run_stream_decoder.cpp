#include "core/protocols/langgraph/run_stream_decoder.h"

#include "core/json/text.h"
#include "core/protocols/langgraph/custom_events.h"
#include "core/protocols/langgraph/wire.h"
#include "core/transformers/refusal.h"

#include <algorithm>
#include <array>

namespace sightglass::langgraph {
namespace {

using Phase = RunModel::Phase;

constexpr auto modes =
    std::to_array<std::string_view>({"values", "updates", "messages", "messages/metadata", "messages/partial",
                                     "messages/complete", "tasks", "checkpoints", "debug", "events"});
/// These say nothing of the conversation that other frames do not.
constexpr auto asides = std::to_array<std::string_view>({"metadata", "lifecycle", "feedback", "interrupts"});

std::string_view modeOf(std::string_view name)
{
    return name.substr(0, name.find('|'));
}

} // namespace

bool RunStreamDecoder::isFrameName(std::string_view name)
{
    return isAmong(modeOf(name), modes);
}

void RunStreamDecoder::take(std::string_view name, std::string_view id, const Json &data,
                            const std::string &threadId)
{
    const std::string_view mode = modeOf(name);
    enterRun(mode == "metadata" ? data["run_id"].string() : "", threadId);
    const bool isRepeat = !id.empty() && !m_reading->seenIds.emplace(id).second;
    if (isRepeat || isAmong(mode, asides))
        return;
    if (m_run.phase() == Phase::Running)
        decode(mode, std::string(name.substr(std::min(name.size(), mode.size() + 1))), data);
    else if (mode != "end")
        reportUnused(m_run.output(), "A frame that follows the end of its run");
}

void RunStreamDecoder::takeClose(bool isCapture)
{
    if (!m_reading || m_reading->runId != m_run.runId())
        return;
    const Json &next = m_reading->next;
    if (m_run.isPausing() || m_reading->callbacks.hasGraphReturned() || next == Json::array())
        m_run.finish(RunModel::Ending::Completed);
    else if (m_run.wasCancelled())
        m_run.finish(RunModel::Ending::Interrupted);
    else if (!next.exists())
        m_run.finishIfAtRest(!isCapture);
}

void RunStreamDecoder::enterRun(const std::string &runId, const std::string &threadId)
{
    const bool isAnother = !runId.empty() && runId != m_run.runId() && m_run.phase() != Phase::Requested;
    // Streams without `end` frames may follow each other in one capture.
    if (isAnother)
        takeClose(true);
    if (isAnother || !m_run.hasHadRun())
        m_run.request({.key = "streamed-" + std::to_string(++m_unaskedRuns), .threadId = threadId});
    if (m_run.phase() == Phase::Requested)
        m_run.start(runId);
    if (!m_reading || m_reading->runId != m_run.runId())
        m_reading.emplace(m_run);
}

void RunStreamDecoder::decode(std::string_view mode, const std::string &task, const Json &data)
{
    if (mode == "messages" && data.at(0).isObject()) {
        m_reading->chunks.takeDelta("chunk/" + data.at(0)["id"].toText(), data.at(0), data.at(1));
    } else if (mode == "messages/metadata") {
        m_reading->chunks.takeMetadata(data);
    } else if (mode == "messages/partial") {
        m_reading->chunks.takePartial(data);
    } else if (mode == "messages/complete") {
        m_reading->chunks.takeComplete(data);
    } else if (mode == "values") {
        m_run.takeValues(task, data);
    } else if (mode == "updates" && data.isObject()) {
        for (const auto &[node, update] : data.members())
            m_run.takeUpdate(task, node, update);
    } else if (mode == "tasks" && data["name"].isString()) {
        m_run.takeTask(task, data);
    } else if (mode == "checkpoints" && data.isObject()) {
        takeCheckpoint(task, data);
    } else if (mode == "debug") {
        takeDebug(task, data);
    } else if (mode == "custom") {
        takeWrittenValue(m_run, data);
    } else if (mode == "tools") {
        takeTool(data);
    } else if (mode == "events") {
        m_reading->callbacks.take(data);
    } else if (mode == "error") {
        takeError(data);
    } else if (mode == "end") {
        m_run.finishWithStatus(data["status"].isString() ? data["status"] : "success");
    } else {
        reportUnused(m_run.output(), "A frame named " + inQuotes(mode));
    }
}

void RunStreamDecoder::takeDebug(const std::string &task, const Json &event)
{
    const std::string &type = event["type"].string();
    if (type == "checkpoint")
        takeCheckpoint(task, event["payload"]);
    else if (type == "task" || type == "task_result")
        m_run.takeTask(task, event["payload"]);
    else
        reportUnused(m_run.output(), "A \"debug\" frame of the type " + inQuotes(type));
}

void RunStreamDecoder::takeCheckpoint(const std::string &task, const Json &checkpoint)
{
    if (!task.empty())
        return;
    // The JavaScript server sends these, with nothing but ids, unasked.
    if (checkpoint["id"].exists())
        return m_run.takeCheckpoint(checkpoint);
    m_reading->next = checkpoint["next"];
    // The one that takes a run's input does not hold it yet.
    if (checkpoint["metadata"]["source"].is("input"))
        return;
    m_run.takeCheckpoint(checkpointEventOf(checkpoint));
    if (checkpoint["values"].exists())
        m_run.takeValues({}, checkpoint["values"], RunModel::Mode::Checkpoints);
}

void RunStreamDecoder::takeTool(const Json &event)
{
    const std::string &callId = event["toolCallId"].string();
    // An error usually arrives as an empty object, and its words come with the tool's message.
    const std::string failure = event["event"].is("on_tool_error") ? errorMessageIn(event["error"]) : "";
    if (event["event"].is("on_tool_end"))
        m_run.messages().addResult(callId, event["output"]);
    else if (!failure.empty())
        m_run.messages().addFailure(callId, failure);
}

// The Python server cancels a run by raising one of these in it.
void RunStreamDecoder::takeError(const Json &error)
{
    if (error["error"].is("UserRollback"))
        m_run.noteRollback();
    if (error["error"].is("UserInterrupt") || error["error"].is("UserRollback"))
        m_run.finish(RunModel::Ending::Interrupted);
    else
        m_run.finish(RunModel::Ending::Failed, errorMessageIn(error));
}

} // namespace sightglass::langgraph
