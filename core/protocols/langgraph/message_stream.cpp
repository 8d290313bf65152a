#include "core/protocols/langgraph/message_stream.h"

#include "core/events/extension_events.h"
#include "core/json/text.h"
#include "core/protocols/langgraph/langchain.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
#include <utility>

namespace sightglass::langgraph {
namespace {

bool isCall(const Json &block)
{
    const Json &type = block["type"];
    return type.is("tool-call-delta") || type.is("tool_call_chunk") || type.is("tool_call")
        || type.is("invalid_tool_call");
}

std::string argumentsOf(const Json &block)
{
    return block["args"].hasValue() ? block["args"].toText() : "";
}

} // namespace

void MessageStream::append(int64_t index, const Json &piece)
{
    const Json block = unwrapped(piece);
    if (isText(block)) {
        appendToText(index, textOfBlock(block));
    } else if (isReasoning(block)) {
        appendToThought(index, block, reasoningTextOf(block));
    } else if (isCall(block)) {
        Call &call = callFor(index, block);
        // A call that is to be streamed may be announced with an empty object.
        if (!block["args"].isObject() || block["args"].size() > 0)
            appendText(call.arguments, argumentsOf(block));
        if (!call.name.empty())
            sendCall(call);
    } else if (block["type"].is("redacted_thinking") && m_redactedThinking.empty()) {
        m_redactedThinking = block["data"].string();
    } else {
        reportUnusedBlock(m_output, block);
    }
}

void MessageStream::overwrite(int64_t index, const Json &fields)
{
    if (signatureOf(fields).isString())
        appendToThought(index, fields, {});
    if (!isCall(fields) && (fields["type"].exists() || !fields["args"].exists()))
        return;
    Call &call = callFor(index, fields);
    if (fields["args"].hasValue()) {
        // What was sent cannot be taken back. If it was wrong, the snapshot repairs it.
        std::string arguments = argumentsOf(fields);
        size_t common = std::ranges::mismatch(arguments, call.arguments).in1 - arguments.begin();
        while (common > 0 && continuesCharacter(arguments[common]))
            --common;
        call.sentSize = std::min(call.sentSize, common);
        call.arguments = std::move(arguments);
    }
    if (!call.name.empty())
        sendCall(call);
}

void MessageStream::finishBlock(int64_t index, const Json &whole)
{
    const Json block = unwrapped(whole);
    if (isCall(block)) {
        Call &call = callFor(index, block);
        if (call.arguments.empty())
            call.arguments = argumentsOf(block);
        endCall(call, Closing::Finished);
    } else if (isReasoning(block)) {
        appendToThought(index, block, m_thoughts[index].text.empty() ? reasoningTextOf(block) : "");
        endThought(m_thoughts[index], Closing::Finished);
    } else if (!isText(block) || !m_textIndexes.contains(index)) {
        append(index, block);
    }
}

void MessageStream::catchUpWithContent(const Json &message)
{
    for (const auto &[index, block] : blocksOf(message)) {
        if (isReasoning(block)) {
            const std::string text = reasoningTextOf(block);
            const std::string &known = m_thoughts[index].text;
            appendToThought(index, block, text.starts_with(known) ? text.substr(known.size()) : "");
        } else if (!isText(block)) {
            append(index, block);
        }
    }
    std::string text = plainTextOf(message["content"]);
    if (text.starts_with(m_text))
        return appendToText(0, text.substr(m_text.size()));
    if (text.empty())
        return;
    m_text = std::move(text);
    m_output.say(extension::Rewrite{m_id, m_text});
}

void MessageStream::catchUpWithCalls(const Json &message)
{
    int64_t position = 0;
    for (Json chunk : message["tool_call_chunks"].items()) {
        chunk.set("type", "tool_call_chunk");
        overwrite(chunk["index"].toInteger().value_or(position++), chunk);
    }
    if (message["tool_call_chunks"].size() > 0)
        return;
    for (const Json &parsed : message["tool_calls"].items()) {
        // OpenAI's own form, which a node may return as it is.
        Json fields = parsed["function"].isObject() ? parsed["function"] : parsed;
        fields.set("id", parsed["id"]);
        Call &call = callFor(position++, fields);
        call.arguments = either(fields, "args", "arguments").toText();
        call.isTentative = true;
        if (!call.name.empty())
            sendCall(call);
    }
}

void MessageStream::end(Closing closing)
{
    endThoughts(closing);
    for (Call &call : m_calls)
        endCall(call, closing);
    if (!m_text.empty())
        m_output.send(EventType::TextMessageEnd, {{"messageId", m_id}}, closing);
    // It comes first on the wire, when there is no message yet to hold it.
    if (!m_redactedThinking.empty() && (!m_text.empty() || !m_calls.empty()))
        m_output.send(EventType::ReasoningEncryptedValue,
                      {{"subtype", "message"}, {"entityId", m_id}, {"encryptedValue", m_redactedThinking}});
}

bool MessageStream::hasCall(std::string_view callId) const
{
    return std::ranges::find(m_calls, callId, &Call::id) != m_calls.end();
}

std::vector<Json> MessageStream::messages() const
{
    std::vector<Json> messages;
    for (const auto &[index, thought] : m_thoughts) {
        if (!thought.text.empty() || !thought.signature.empty())
            messages.push_back(Json::object({{"id", thought.id},
                                             {"role", "reasoning"},
                                             {"content", thought.text},
                                             {"encryptedValue", Json::unlessEmpty(thought.signature)}}));
    }
    Json calls;
    for (const Call &call : m_calls)
        calls.append(toolCallOf(call.id, call.name, call.arguments));
    if (!m_text.empty() || !m_calls.empty())
        messages.push_back(
            Json::object({{"id", m_id}, {"role", "assistant"}, {"content", m_text}, {"toolCalls", calls}}));
    return messages;
}

void MessageStream::appendToText(int64_t index, const std::string &text)
{
    if (text.empty())
        return;
    endThoughts(Closing::Finished);
    if (m_text.empty())
        m_output.send(EventType::TextMessageStart, {{"messageId", m_id}, {"role", "assistant"}});
    m_textIndexes.insert(index);
    appendText(m_text, text);
    m_output.send(EventType::TextMessageContent, {{"messageId", m_id}, {"delta", text}});
}

void MessageStream::appendToThought(int64_t index, const Json &block, const std::string &text)
{
    Thought &thought = m_thoughts[index];
    if (thought.id.empty())
        thought.id = reasoningIdOf(block, m_id, index);
    const std::string &signature = signatureOf(block).string();
    const bool isSigned = !signature.empty() && signature != thought.signature;
    const bool needsMessage = !text.empty() || (isSigned && thought.text.empty());
    if (needsMessage && !std::exchange(thought.isOpen, true)) {
        m_output.send(EventType::ReasoningStart, {{"messageId", thought.id}});
        m_output.send(EventType::ReasoningMessageStart, {{"messageId", thought.id}, {"role", "reasoning"}});
    }
    if (!text.empty()) {
        appendText(thought.text, text);
        m_output.send(EventType::ReasoningMessageContent, {{"messageId", thought.id}, {"delta", text}});
    }
    if (isSigned) {
        thought.signature = signature;
        m_output.send(EventType::ReasoningEncryptedValue,
                      {{"subtype", "message"}, {"entityId", thought.id}, {"encryptedValue", signature}});
    }
}

void MessageStream::endThought(Thought &thought, Closing closing)
{
    if (!std::exchange(thought.isOpen, false))
        return;
    m_output.send(EventType::ReasoningMessageEnd, {{"messageId", thought.id}}, closing);
    m_output.send(EventType::ReasoningEnd, {{"messageId", thought.id}}, closing);
}

// Most providers leave reasoning open until the message ends, though the model has moved on.
void MessageStream::endThoughts(Closing closing)
{
    for (auto &[index, thought] : m_thoughts)
        endThought(thought, closing);
}

// Some providers give every call of a message the same index, so another id there is another call.
MessageStream::Call &MessageStream::callFor(int64_t index, const Json &block)
{
    const std::string &id = block["id"].string();
    auto found =
        id.empty() ? m_calls.rend() : std::ranges::find(m_calls.rbegin(), m_calls.rend(), id, &Call::id);
    if (found == m_calls.rend()) {
        found = std::ranges::find(m_calls.rbegin(), m_calls.rend(), index, &Call::index);
        const bool isAnother =
            found != m_calls.rend() && found->isStarted && !id.empty() && !found->id.starts_with("tc-");
        found = isAnother ? m_calls.rend() : found;
    }
    Call &call = found == m_calls.rend() ? m_calls.emplace_back(Call{index}) : *found;
    if (call.id.empty())
        call.id = id;
    if (call.name.empty())
        call.name = block["name"].string();
    return call;
}

void MessageStream::sendCall(Call &call)
{
    if (call.isEnded)
        return;
    if (!std::exchange(call.isStarted, true)) {
        endThoughts(Closing::Finished);
        if (call.id.empty())
            call.id = "tc-" + std::to_string(call.index);
        m_output.send(EventType::ToolCallStart,
                      {{"toolCallId", call.id}, {"toolCallName", call.name}, {"parentMessageId", m_id}});
    }
    if (call.isTentative)
        return;
    if (call.sentSize < call.arguments.size())
        m_output.send(EventType::ToolCallArgs,
                      {{"toolCallId", call.id}, {"delta", call.arguments.substr(call.sentSize)}});
    call.sentSize = call.arguments.size();
}

void MessageStream::endCall(Call &call, Closing closing)
{
    call.isTentative = false;
    sendCall(call);
    if (!std::exchange(call.isEnded, true))
        m_output.send(EventType::ToolCallEnd, {{"toolCallId", call.id}}, closing);
}

} // namespace sightglass::langgraph
