#include "core/events/chunk_expander.h"

#include "core/json/text.h"

namespace sightglass {
namespace {

constexpr std::array<std::string_view, 4> openerKeys = {"role", "name", "toolCallName", "parentMessageId"};

} // namespace

void ChunkExpander::push(Event &&event)
{
    switch (event.type) {
    case EventType::TextMessageChunk:
    case EventType::ToolCallChunk:
    case EventType::ReasoningMessageChunk: {
        const ItemKind &kind = *itemKindOf(event.type);
        return expand(kind, std::move(event));
    }
    case EventType::RunStarted:
    case EventType::RunFinished:
    case EventType::RunError:
    case EventType::MessagesSnapshot:
        while (!m_lanes.empty())
            closeLane(m_lanes.front().owner,
                      event.type == EventType::RunError ? Closing::BrokenOff : Closing::Complete);
        break;
    case EventType::Raw:
    case EventType::ActivitySnapshot:
    case EventType::ActivityDelta:
    case EventType::ReasoningEncryptedValue:
    case EventType::SubagentStarted:
        break;
    default:
        if (!m_lanes.empty())
            closeLane(event.owner());
    }
    m_next(std::move(event));
}

void ChunkExpander::clear()
{
    m_lanes.clear();
    m_lanesByOwner.clear();
    m_lanesById = {};
}

void ChunkExpander::expand(const ItemKind &kind, Event &&chunk)
{
    const Lane *lane = laneOf(kind, chunk);
    const bool lacksId = !lane && !chunk[kind.idKey].exists();
    if (lacksId) {
        supplyId(kind, chunk);
        lane = laneOf(kind, chunk);
    }
    if (lane) {
        checkContinuation(*lane, chunk);
        if (chunk["delta"].exists() || chunk["metadata"].exists() || chunk["rawEvent"].exists())
            sendContent(kind, lane->id, lane->owner, chunk);
        return;
    }

    const std::string &id = chunk[kind.idKey].string();
    closeLane(chunk.owner());
    if (!m_items.isOpen(kind, id))
        open(kind, chunk);
    else if (!lacksId)
        m_problems.report(kind.alreadyOpen, "A chunk names " + std::string(kind.noun) + " " + inQuotes(id)
                                                + ", which a start event opened.");
    if (chunk["delta"].exists() || chunk["rawEvent"].exists())
        sendContent(kind, id, chunk.owner(), chunk);
}

const ChunkExpander::Lane *ChunkExpander::laneOf(const ItemKind &kind, const Event &chunk) const
{
    const StringMap<const Lane *> &ofKind = m_lanesById.at(kind.index);
    if (const Json &id = chunk[kind.idKey]; id.exists()) {
        const Lane *const *lane = lookUp(ofKind, id.string());
        return lane ? *lane : nullptr;
    }
    if (const auto *own = lookUp(m_lanesByOwner, chunk.owner()); own && (*own)->kind == &kind)
        return &**own;
    return chunk.owner().empty() && ofKind.size() == 1 ? ofKind.begin()->second : nullptr;
}

void ChunkExpander::supplyId(const ItemKind &kind, Event &chunk)
{
    const std::string fault = std::string(nameOf(chunk.type)) + " has no " + std::string(kind.idKey);
    if (chunk.owner().empty() && m_lanesById.at(kind.index).size() > 1)
        m_problems.report(rules::chunkAmbiguous, fault + ", and several subagents are streaming one.");
    else
        m_problems.report(rules::chunkMissingId, fault + ", and there is no open chunk stream to continue.");
    const std::optional<std::string> &last = m_items.lastWrittenId(kind);
    chunk.json.set(kind.idKey, last ? *last : "chunk-" + std::to_string(++m_mintedCount));
    chunk.repaired = true;
}

void ChunkExpander::checkContinuation(const Lane &lane, const Event &chunk)
{
    const auto subject = [&] {
        return "A chunk of " + std::string(lane.kind->noun) + " " + inQuotes(lane.id);
    };
    if (!chunk.owner().empty() && chunk.owner() != lane.owner)
        m_problems.report(rules::ownerMismatch, subject() + " has another subagentRunId than the first.");
    for (const std::string_view key : openerKeys) {
        if (chunk[key].exists() && chunk[key] != lane.opener[key])
            m_problems.report(rules::chunkFieldConflict,
                              subject() + " has another " + std::string(key) + " than the first.", key);
    }
}

void ChunkExpander::open(const ItemKind &kind, const Event &chunk)
{
    const std::string &id = chunk[kind.idKey].string();
    Event start = kind.make(kind.start, id, chunk.owner());
    start.repaired = chunk.repaired;
    for (const std::string_view key : openerKeys)
        start.json.set(key, chunk[key]);
    start.json.set("metadata", chunk["metadata"]);

    if (&kind != &callItem && !chunk["role"].exists())
        start.json.set("role", &kind == &textItem ? "assistant" : "reasoning");
    if (&kind == &callItem && !chunk["toolCallName"].exists()) {
        // A chunk that lacked its id as well has had its one problem.
        if (!chunk.repaired)
            m_problems.report(rules::chunkMissingToolName,
                              "The chunk that opens tool call " + inQuotes(id) + " has no toolCallName.");
        start.json.set("toolCallName", m_items.nameOfCall(id));
        start.repaired = true;
    }
    const auto lane = m_lanes.insert(m_lanes.end(), {chunk.owner(), &kind, id, start.json});
    m_lanesByOwner[lane->owner] = lane;
    m_lanesById.at(kind.index)[id] = &*lane;
    m_next(std::move(start));
}

void ChunkExpander::sendContent(const ItemKind &kind, const std::string &id, const std::string &owner,
                                const Event &chunk)
{
    Event content = kind.make(*kind.content, id, owner);
    content.json.set("delta", chunk.delta());
    content.json.set("metadata", chunk["metadata"]);
    content.json.set("rawEvent", chunk["rawEvent"]);
    content.repaired = chunk.repaired;
    m_next(std::move(content));
}

void ChunkExpander::closeLane(const std::string &owner, Closing closing)
{
    const auto node = m_lanesByOwner.extract(owner);
    if (!node)
        return;
    const auto lane = node.mapped();
    m_lanesById.at(lane->kind->index).erase(lane->id);
    Event end = lane->kind->make(lane->kind->end, lane->id, lane->owner);
    end.repaired = closing == Closing::BrokenOff;
    m_lanes.erase(lane);
    m_next(std::move(end));
}

} // namespace sightglass
