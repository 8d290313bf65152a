#include "core/transformers/langgraph/run_stream_decoder.h"

#include "core/transformers/langgraph/custom_events.h"
#include "core/transformers/langgraph/langchain.h"
#include "core/transformers/refusal.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

using Phase = RunModel::Phase;

/// Each chunk has its own share of the counts.
Json sumOf(Json total, const Json &part)
{
    for (const auto &[key, value] : part.members()) {
        if (value.isObject())
            total.set(key, sumOf(total[key].exists() ? total[key] : Json::object(), value));
        else if (const auto count = value.toInteger())
            total.set(key, total[key].toInteger().value_or(0) + *count);
    }
    return total;
}

void takeContent(MessageStream &stream, const Json &chunk)
{
    const Json &content = chunk["content"];
    if (const Json &thought = chunk["additional_kwargs"]["reasoning_content"];
        thought.isString() && !content.isArray())
        stream.append(0, Json::object({{"type", "reasoning"}, {"reasoning", thought}}));
    if (content.isString())
        stream.append(0, Json::object({{"type", "text"}, {"text", content}}));
    int64_t position = 0;
    for (const Json &block : content.items()) {
        // Calls are among the blocks too, but only `tool_call_chunks` has them in one form for all providers.
        if (block.isString())
            stream.append(position, Json::object({{"type", "text"}, {"text", block}}));
        else if (block["type"].string().find("tool_call") == std::string::npos)
            stream.append(block["index"].toInteger().value_or(position), block);
        ++position;
    }
}

bool isSwitchedOff(const Json &metadata, std::string_view name)
{
    return metadata[name] == Json(false);
}

} // namespace

void RunStreamDecoder::take(std::string_view name, std::string_view id, const Json &data,
                            const std::string &threadId)
{
    const std::string_view mode = name.substr(0, name.find('|'));
    const std::string task(name.substr(std::min(name.size(), mode.size() + 1)));
    if (!enterRun(mode, data, threadId) || (!id.empty() && !m_seenIds.emplace(id).second))
        return;
    if (mode == "messages") {
        takeChunk("chunk/" + data.at(0)["id"].string(), data.at(0), data.at(1));
    } else if (mode == "values") {
        m_run.takeValues(task, data);
    } else if (mode == "updates") {
        for (const auto &[node, update] : data.members())
            m_run.takeUpdate(task, node, update);
    } else if (mode == "tasks") {
        m_run.takeTask(task, data);
    } else if (mode == "checkpoints" && task.empty()) {
        m_run.takeCheckpoint(data);
    } else if (mode == "custom") {
        takeWrittenValue(m_run, data);
    } else if (mode == "tools") {
        takeTool(data);
    } else if (mode == "events") {
        takeCallback(data);
    } else if (mode == "error") {
        m_run.finish(RunModel::Ending::Failed, errorMessageIn(data));
    } else if (mode == "end") {
        m_run.finishWithStatus(data["status"].isString() ? data["status"] : "success");
    }
}

bool RunStreamDecoder::enterRun(std::string_view mode, const Json &data, const std::string &threadId)
{
    const std::string runId = mode == "metadata" ? data["run_id"].string() : "";
    const bool isAnother = !runId.empty() && runId != m_run.runId() && m_run.phase() != Phase::Requested;
    if (isAnother || !m_run.hasHadRun())
        m_run.request({.key = "streamed-" + std::to_string(++m_unaskedRuns), .threadId = threadId});
    if (m_run.phase() == Phase::Requested)
        m_run.start(runId);
    if (m_runId != m_run.runId()) {
        m_runId = m_run.runId();
        m_seenIds.clear();
    }
    return m_run.phase() == Phase::Running;
}

void RunStreamDecoder::takeChunk(const std::string &key, const Json &chunk, const Json &metadata)
{
    const std::string &task = metadata["langgraph_checkpoint_ns"].string();
    m_run.noteActivity(task);
    const std::string_view role = roleOf(chunk);
    if (role == "tool")
        return m_run.messages().addResult(chunk["tool_call_id"].string(), chunk);
    if (role != "assistant")
        return;
    LiveMessages::Open *open = m_run.messages().find(key);
    if (!open)
        open =
            m_run.messages().begin(key, task, chunk["id"].isString() ? chunk["id"].string() : "run-" + task);
    if (!open)
        return;
    if (!isSwitchedOff(metadata, "emit-messages"))
        takeContent(open->stream, chunk);
    if (!isSwitchedOff(metadata, "emit-tool-calls"))
        takeCallChunks(open->stream, chunk, metadata);
    open->usage = sumOf(open->usage, chunk["usage_metadata"]);
    open->model = metadata["ls_model_name"].string();
}

void RunStreamDecoder::takeCallChunks(MessageStream &stream, const Json &chunk, const Json &metadata)
{
    // Beside chunks, `tool_calls` are only attempts to parse each fragment.
    const bool isWhole = chunk["tool_call_chunks"].size() == 0;
    int64_t position = 0;
    for (Json call : chunk[isWhole ? "tool_calls" : "tool_call_chunks"].items()) {
        const Json &predicted = metadata["predict_state"];
        if (std::ranges::any_of(predicted.items(),
                                [&](const Json &each) { return each["tool"] == call["name"]; }))
            m_run.output().sendCustom("PredictState", predicted);
        call.set("type", "tool_call_chunk");
        if (isWhole)
            stream.finishBlock(position, call);
        else
            stream.append(call["index"].toInteger().value_or(position), call);
        ++position;
    }
}

// Where `messages` has the same tokens, the mode that delivers a message first keeps it.
void RunStreamDecoder::takeCallback(const Json &event)
{
    const Json &kind = event["event"];
    const Json &data = event["data"];
    // A chunk's id changes within one call here, so the call's own id holds them together.
    const std::string key = "call/" + event["run_id"].string();
    if (kind.is("on_chat_model_stream")) {
        const bool isContinuation = !m_run.messages().find(key) && !m_seenIds.insert(key).second;
        if (!isContinuation)
            takeChunk(key, data["chunk"], event["metadata"]);
    } else if (kind.is("on_chat_model_end")) {
        m_run.messages().end(key, Closing::Finished);
    } else if (kind.is("on_tool_end")) {
        m_run.messages().addResult(data["output"]["tool_call_id"].string(), data["output"]);
    } else if (kind.is("on_custom_event")) {
        takeCustomEvent(m_run, event["name"].string(), data);
    }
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

} // namespace sightglass::langgraph
