#include "core/protocols/langgraph/live_messages.h"

#include "core/events/extension_events.h"
#include "core/protocols/langgraph/langchain.h"

#include <algorithm>
#include <utility>

namespace sightglass::langgraph {
namespace {

/// A tool that returns a Command has its message in that command's update.
Json toolMessageIn(const Json &output, const std::string &callId)
{
    for (const Json &message : messagesWritten(output["update"]["messages"])) {
        if (message["tool_call_id"].is(callId))
            return message;
    }
    return output["kwargs"].isObject() ? output["kwargs"] : output;
}

} // namespace

LiveMessages::Open *LiveMessages::begin(std::string key, std::string task, const std::string &id)
{
    end(key, Closing::Finished);
    if (m_snapshots.isSaved(id) || !m_streamedIds.insert(id).second)
        return nullptr;
    m_modelCalls.beginMessage(id, task);
    return &m_open.emplace_back(Open{std::move(key), std::move(task), MessageStream(m_output, id)});
}

LiveMessages::Open *LiveMessages::find(std::string_view key)
{
    const auto found = std::ranges::find(m_open, key, &Open::key);
    return found == m_open.end() ? nullptr : &*found;
}

void LiveMessages::end(std::string_view key, Closing closing)
{
    endIf([key](const Open &open) { return open.key == key; }, closing);
}

void LiveMessages::endWithin(std::string_view task, Closing closing)
{
    endIf([task](const Open &open) { return open.task.starts_with(task); }, closing);
}

void LiveMessages::endIf(const std::function<bool(const Open &)> &matches, Closing closing)
{
    for (auto open = m_open.begin(); open != m_open.end();) {
        if (!matches(*open)) {
            ++open;
            continue;
        }
        open->stream.end(closing);
        const std::vector<Json> messages = open->stream.messages();
        for (const Json &message : messages) {
            for (const Json &call : message["toolCalls"].items()) {
                m_calls.insert(call["id"].string());
                m_answeredCalls.erase(call["id"].string());
            }
        }
        m_snapshots.noteStreamed(open->stream.id(), messages, open->report.usage);
        m_modelCalls.endMessage(open->stream.id(), open->report);
        open = m_open.erase(open);
    }
}

void LiveMessages::endWhole()
{
    endIf(&Open::isWhole, Closing::Finished);
}

void LiveMessages::takeReturned(std::span<const Json> messages)
{
    for (const Json &message : messages) {
        if (!m_open.empty()) {
            // A node may put what its model said into a message of its own making.
            const std::string text = plainTextOf(message["content"]);
            endIf(
                [&](const Open &open) {
                    return message["id"].is(open.stream.id())
                        || (&message == &messages.back() && !text.empty() && text == open.stream.text());
                },
                Closing::Finished);
        }
        // A subgraph returns the whole history, with the results of earlier turns.
        if (m_calls.contains(message["tool_call_id"].string())
            && !m_snapshots.isSaved(message["id"].string()))
            addResult(message["tool_call_id"].string(), message);
    }
}

void LiveMessages::countCalls(std::span<const Json> messages, const std::string &task)
{
    // What lies before a user's message, or one that is saved, is history.
    size_t first = messages.size();
    for (; first > 0; --first) {
        const Json message = plainMessage(messages[first - 1]);
        if (roleOf(message) == "user" || m_snapshots.isSaved(message["id"].string()))
            break;
    }
    for (const Json &message : messages.subspan(first))
        m_modelCalls.takeWhole(plainMessage(message), task);
}

void LiveMessages::addWhole(const Json &message)
{
    const std::string key = "whole";
    if (Open *open = begin(key, {}, message["id"].string())) {
        open->stream.catchUpWithContent(message);
        open->stream.catchUpWithCalls(message);
        open->report = CallReport::of(message);
    }
    end(key, Closing::Finished);
}

void LiveMessages::addUserText(const Json &message)
{
    m_output.send(EventType::TextMessageStart, {{"messageId", message["id"]}, {"role", "user"}});
    if (!message["content"].string().empty())
        m_output.send(EventType::TextMessageContent,
                      {{"messageId", message["id"]}, {"delta", message["content"]}});
    m_output.send(EventType::TextMessageEnd, {{"messageId", message["id"]}});
    m_snapshots.noteUnsaved(message);
}

void LiveMessages::addResult(const std::string &callId, const Json &output)
{
    const Json message = toolMessageIn(output, callId);
    const bool isMessage = message["content"].exists();
    const Json result = sendResult(callId, isMessage ? message["id"].string() : "",
                                   resultTextOf(isMessage ? message["content"] : output),
                                   isMessage && message["status"].is("error"));
    if (result.exists())
        m_snapshots.noteUnsaved(result);
}

// A tool also "fails" by pausing, so this is not kept past the next snapshot unless the server saves it.
void LiveMessages::addFailure(const std::string &callId, const std::string &message)
{
    sendResult(callId, {}, message);
    m_snapshots.noteChange();
}

Json LiveMessages::sendResult(const std::string &callId, const std::string &messageId,
                              const std::string &text, bool hasFailed)
{
    endIf([&](const Open &open) { return open.stream.hasCall(callId); }, Closing::Finished);
    if (callId.empty() || !m_answeredCalls.insert(callId).second)
        return {};
    const std::string id = messageId.empty() ? callId + "-result" : messageId;
    m_output.send(EventType::ToolCallResult,
                  {{"messageId", id},
                   {"toolCallId", callId},
                   {"content", text},
                   {"role", "tool"},
                   {"metadata", hasFailed ? extension::marked(extension::Mark::Failed) : Json()}});
    return Json::object({{"id", id}, {"role", "tool"}, {"content", text}, {"toolCallId", callId}});
}

Json LiveMessages::takeUsage()
{
    m_streamedIds.clear();
    m_calls.clear();
    m_answeredCalls.clear();
    return m_modelCalls.takeUsage();
}

} // namespace sightglass::langgraph
