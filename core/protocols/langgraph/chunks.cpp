#include "core/protocols/langgraph/chunks.h"

#include "core/protocols/langgraph/langchain.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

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

bool isSwitchedOff(const Json &metadata, std::string_view name)
{
    return metadata[name] == Json(false);
}

bool isLastChunk(const Json &chunk)
{
    const Json &response = chunk["response_metadata"];
    return chunk["chunk_position"].is("last") || !response["finish_reason"].string().empty()
        || response["stop_reason"].isString();
}

bool isOfRootGraph(const Json &metadata)
{
    return metadata["langgraph_checkpoint_ns"].string().find('|') == std::string::npos;
}

} // namespace

void Chunks::takeDelta(const std::string &key, const Json &piece, const Json &metadata)
{
    const Json chunk = plainMessage(piece);
    LiveMessages::Open *open = openMessageFor(key, chunk, metadata);
    if (!open)
        return;
    if (!isSwitchedOff(metadata, "emit-messages")) {
        for (const auto &[index, block] : blocksOf(chunk))
            open->stream.append(index, block);
    }
    if (!isSwitchedOff(metadata, "emit-tool-calls"))
        takeCallDeltas(open->stream, chunk, metadata);
    // One that a node returns comes in this mode too, and lacks what every chunk has.
    const bool isWhole = chunk["tool_calls"].exists() && !chunk["tool_call_chunks"].exists();
    open->isWhole |= isWhole;
    if (const Json &usage = chunk["usage_metadata"]; usage.isObject())
        open->report.usage = isWhole ? usage : sumOf(open->report.usage, usage);
}

void Chunks::takeMetadata(const Json &byMessageId)
{
    for (const auto &[id, entry] : byMessageId.members())
        m_metadata[id] = entry["metadata"];
}

void Chunks::takePartial(const Json &messages)
{
    for (const Json &message : messagesWritten(messages)) {
        const std::string &id = message["id"].string();
        const Json &metadata = m_metadata[id];
        LiveMessages::Open *open = openMessageFor("partial/" + id, message, metadata);
        if (!open)
            continue;
        if (!isSwitchedOff(metadata, "emit-messages"))
            open->stream.catchUpWithContent(message);
        if (!isSwitchedOff(metadata, "emit-tool-calls"))
            open->stream.catchUpWithCalls(message);
        open->report.usage = message["usage_metadata"];
    }
}

void Chunks::takeComplete(const Json &messages)
{
    const Json &metadata = m_metadata[messages.at(0)["id"].string()];
    m_run.noteActivity(metadata["langgraph_checkpoint_ns"].string());
    m_run.takeReturned(messagesWritten(messages), isOfRootGraph(metadata));
}

LiveMessages::Open *Chunks::openMessageFor(const std::string &key, const Json &chunk, const Json &metadata)
{
    const std::string &task = metadata["langgraph_checkpoint_ns"].string();
    m_run.noteActivity(task);
    const std::string_view role = roleOf(chunk);
    if (role == "tool")
        m_run.messages().addResult(chunk["tool_call_id"].string(), chunk);
    else if (role != "assistant")
        m_run.takeReturned({&chunk, 1}, isOfRootGraph(metadata));
    if (role != "assistant")
        return nullptr;
    LiveMessages::Open *open = m_run.messages().find(key);
    if (!open)
        open =
            m_run.messages().begin(key, task, chunk["id"].isString() ? chunk["id"].string() : "run-" + task);
    if (open) {
        if (open->report.model.empty())
            open->report.model = metadata["ls_model_name"].string();
        open->report.takeResponse(chunk["response_metadata"]);
        open->isWhole |= isLastChunk(chunk);
    }
    return open;
}

void Chunks::takeCallDeltas(MessageStream &stream, const Json &chunk, const Json &metadata)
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

} // namespace sightglass::langgraph
