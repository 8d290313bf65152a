#include "core/protocols/aisdk/message_stream.h"

#include "core/json/text.h"
#include "core/protocols/aisdk/rules.h"
#include "core/protocols/aisdk/ui_message.h"

#include <algorithm>

namespace sightglass::aisdk {
namespace {

Json merged(Json base, const Json &overrides)
{
    if (!base.isObject() || !overrides.isObject())
        return overrides;
    for (const auto &[key, value] : overrides.members())
        base.set(key, merged(base[key], value));
    return base;
}

} // namespace

MessageStream::MessageStream(Output &output, const std::string &runId, std::string key, Json message)
    : m_output(output)
    , m_key(std::move(key))
    , m_message(std::move(message))
    , m_draft(runId, m_message)
    , m_usage(output, runId)
{
    m_message.take("parts");
    for (size_t position = 0; position < m_draft.parts().size(); ++position) {
        const Json &part = m_draft.parts()[position];
        if (part["type"].string().starts_with(dataPrefix) && part["id"].exists())
            m_dataPositions.emplace(activityIdOf(m_key, part), position);
    }
}

void MessageStream::take(const Chunk &chunk)
{
    using Type = Chunk::Type;
    m_usage.take(chunk);
    switch (chunk.type) {
    case Type::Start:
        if (chunk["messageId"].exists())
            m_message.set("id", chunk["messageId"]);
        [[fallthrough]];
    case Type::Metadata:
    case Type::Finish:
        if (chunk["messageMetadata"].hasValue()) {
            m_message.set("metadata", merged(m_message["metadata"], chunk["messageMetadata"]));
            m_hasNewMetadata = true;
        }
        return;
    case Type::StartStep:
        return m_draft.beginStep();
    case Type::ResetStep:
        return resetStep();
    case Type::BlockStart:
    case Type::BlockDelta:
    case Type::BlockEnd:
        return takeBlock(chunk);
    case Type::Source:
        m_draft.add(chunk.json);
        return cite(chunk.json);
    case Type::File:
        m_draft.add(chunk.json);
        return m_output.say(mediaOf(chunk.json));
    case Type::Data:
        return takeData(chunk);
    case Type::Custom:
        m_draft.add(chunk.json);
        return m_output.sendCustom("ai-sdk.custom", chunk.json);
    case Type::Steering:
        return takeSteering(chunk);
    case Type::FinishStep:
    case Type::Error:
    case Type::Abort:
    case Type::Done:
        return;
    default:
        return m_tools.take(chunk);
    }
}

void MessageStream::close(Closing closing)
{
    closeParts(closing);
    if (m_hasNewMetadata)
        showActivity(m_key + "/metadata", "metadata", m_message["metadata"]);
}

Json MessageStream::message() const
{
    Json message = m_message;
    message.set("parts", Json::array(m_draft.parts()));
    return message;
}

void MessageStream::takeBlock(const Chunk &chunk)
{
    const bool isText = chunk.name().starts_with("text");
    BlockKey key{isText, chunk["id"].string()};
    auto block = m_blocks.find(key);
    if (const bool isOpen = block != m_blocks.end(); isOpen && chunk.type == Chunk::Type::BlockStart) {
        m_output.checker().report(rules::blockUnclosed, "The block " + inQuotes(key.second)
                                                            + " is started again while it is open.");
        closeBlock(std::exchange(block, m_blocks.end()), Closing::Finished);
    } else if (!isOpen && chunk.type != Chunk::Type::BlockStart) {
        m_output.checker().report(rules::blockNotOpen, "The chunk " + inQuotes(chunk.name())
                                                           + " names the block " + inQuotes(key.second)
                                                           + ", which is not open.");
        if (chunk.type == Chunk::Type::BlockEnd)
            return;
    }
    if (block == m_blocks.end())
        block = openBlock(std::move(key));

    Json &part = m_draft.part(block->second.position);
    if (chunk["providerMetadata"].exists())
        part.set("providerMetadata", chunk["providerMetadata"]);
    if (chunk.type == Chunk::Type::BlockDelta) {
        appendText(part.edit("text")->editString(), chunk["delta"].string());
        // Nearly every chunk comes this way, so it is spared the checks, and has room for its type.
        std::vector<Json::Member> members;
        members.reserve(3);
        members.push_back({"messageId", block->second.messageId});
        members.push_back({"delta", chunk["delta"]});
        m_output.sendUnchecked(isText ? EventType::TextMessageContent : EventType::ReasoningMessageContent,
                               std::move(members));
    } else if (chunk.type == Chunk::Type::BlockEnd) {
        part.set("citations", chunk["citations"]);
        closeBlock(block, Closing::Finished);
        for (const Json &citation : chunk["citations"].items())
            cite(citation["source"]);
    }
}

MessageStream::Blocks::iterator MessageStream::openBlock(BlockKey key)
{
    const bool isText = key.first;
    const Block block{m_draft.add(Json::object({{"type", isText ? "text" : "reasoning"},
                                                {"id", isText ? Json() : Json(key.second)},
                                                {"text", ""},
                                                {"state", "streaming"}})),
                      m_draft.newId()};
    if (isText)
        m_draft.setHolderOfCalls(block.messageId);
    m_output.send(isText ? EventType::TextMessageStart : EventType::ReasoningMessageStart,
                  {{"messageId", block.messageId}, {"role", isText ? "assistant" : "reasoning"}});
    return m_blocks.emplace(std::move(key), block).first;
}

void MessageStream::closeBlock(Blocks::iterator block, Closing closing)
{
    if (closing == Closing::Finished)
        m_draft.part(block->second.position).set("state", "done");
    m_output.send(block->first.first ? EventType::TextMessageEnd : EventType::ReasoningMessageEnd,
                  {{"messageId", block->second.messageId}}, closing);
    m_blocks.erase(block);
}

void MessageStream::closeParts(Closing closing)
{
    while (!m_blocks.empty()) {
        if (closing == Closing::Finished)
            m_output.checker().report(rules::blockUnclosed, "The answer ended while the block "
                                                                + inQuotes(m_blocks.begin()->first.second)
                                                                + " was open.");
        closeBlock(m_blocks.begin(), closing);
    }
    m_tools.close(closing);
}

void MessageStream::resetStep()
{
    // A text that broke off would stay on screen.
    while (!m_blocks.empty())
        closeBlock(m_blocks.begin(), Closing::Finished);
    m_tools.close(Closing::BrokenOff);
    Json ids = Json::array();
    Draft::Step step = m_draft.resetStep();
    for (std::string &id : step.messageIds) {
        m_dataPositions.erase(id);
        ids.append(std::move(id));
    }
    m_tools.forgetDiscarded(step.parts);
    m_output.say(extension::Retraction{ids});
}

void MessageStream::cite(const Json &source)
{
    const std::string &url = source["url"].string();
    const std::string &name = source[source["title"].string().empty() ? "filename" : "title"].string();
    if ((url.empty() && name.empty()) || !m_cited.insert(url.empty() ? name : url).second)
        return;
    m_output.say(extension::Media{.mimeType = std::string(citationType), .name = name, .location = url});
}

void MessageStream::takeData(const Chunk &chunk)
{
    if (chunk["transient"].isTrue())
        return m_output.sendCustom("ai-sdk." + chunk.name(), chunk["data"]);
    const std::string id = chunk["id"].exists() ? activityIdOf(m_key, chunk.json) : m_draft.newId();
    if (const size_t *position = lookUp(m_dataPositions, id)) {
        m_draft.part(*position).set("data", chunk["data"]);
    } else if (const size_t added = m_draft.add(chunk.json); chunk["id"].exists()) {
        m_dataPositions[id] = added;
        m_draft.noteShown(id);
    }
    showActivity(id, std::string_view(chunk.name()).substr(dataPrefix.size()), chunk["data"]);
}

void MessageStream::takeSteering(const Chunk &chunk)
{
    m_draft.add(chunk.json);
    for (const Json &part : chunk["parts"].items()) {
        if (part["type"].is("file")) {
            extension::Media media = mediaOf(part);
            media.role = extension::Role::User;
            m_output.say(std::move(media));
        } else {
            const std::string id = m_draft.newId();
            m_output.send(EventType::TextMessageStart, {{"messageId", id}, {"role", "user"}});
            m_output.send(EventType::TextMessageContent,
                          {{"messageId", id}, {"delta", part["text"].string()}});
            m_output.send(EventType::TextMessageEnd, {{"messageId", id}});
        }
    }
}

void MessageStream::showActivity(const std::string &id, std::string_view type, const Json &data)
{
    m_output.send(EventType::ActivitySnapshot,
                  {{"messageId", id}, {"activityType", type}, {"content", activityContentOf(data)}});
}

} // namespace sightglass::aisdk
