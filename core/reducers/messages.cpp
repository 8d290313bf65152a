#include "core/reducers/messages.h"

#include "core/events/message.h"
#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/reducers/activities.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

using Held = MessageList::Held;
using Change = Reconciliation::Listed::Change;

bool repeatsWholeText(const Held &held, const std::string &delta)
{
    constexpr int shortestRepeat = 20;
    const auto startsCharacter = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
    return held.deltaCount > 1 && delta.size() >= shortestRepeat && held.json()["content"].is(delta)
        && std::ranges::count_if(delta, startsCharacter) >= shortestRepeat;
}

bool isText(const Json &role)
{
    return !role.is("reasoning") && !role.is("tool") && !role.is("activity");
}

bool contradicts(const Event &start, const Json &message, std::string_view key)
{
    return start[key].exists() && start[key] != message[key];
}

void reportRemovedTarget(const Event &event, const std::string &id, ProblemLog &problems)
{
    problems.report(rules::targetRemoved, std::string(nameOf(event.type)) + " names " + inQuotes(id)
                                              + ", which a snapshot has dropped.");
}

void lintEncryption(const Json &item, ProblemLog &problems)
{
    if (item["encryptedValueType"].exists() && !item["encryptedValue"].exists())
        problems.report(rules::encryptedTypeWithoutValue,
                        inQuotes(item["id"].string()) + " has an encryptedValueType and no value.");
}

} // namespace

void mergeMetadata(Json &target, const Event &event)
{
    const Json &metadata = event["metadata"];
    if (!metadata.exists())
        return;
    if (!target["metadata"].exists())
        target.set("metadata", Json::object());
    for (const auto &[key, value] : metadata.members())
        target.edit("metadata")->set(key, value);
}

Reconciliation Messages::apply(const Event &event, ProblemLog &problems)
{
    switch (event.type) {
    case EventType::RunRequested:
        return takeRequest(event);
    case EventType::RunStarted:
        beginRun();
        return appendNew(m_list, event["input"]["messages"]);
    case EventType::MessagesSnapshot:
        return takeSnapshot(event, problems);
    case EventType::TextMessageStart:
    case EventType::ReasoningMessageStart:
        startMessage(event, problems);
        break;
    case EventType::TextMessageContent:
    case EventType::TextMessageEnd:
    case EventType::ReasoningMessageContent:
    case EventType::ReasoningMessageEnd:
        continueMessage(event, problems);
        break;
    case EventType::ToolCallStart:
        startCall(event, problems);
        break;
    case EventType::ToolCallArgs:
    case EventType::ToolCallEnd:
        continueCall(event, problems);
        break;
    case EventType::ToolCallResult:
        addResult(event, problems);
        break;
    case EventType::ReasoningEncryptedValue:
        storeEncryptedValue(event, problems);
        break;
    case EventType::Custom:
        if (auto revised = extension::read<extension::CallRevised>(event))
            return revise(std::move(*revised));
        return extension::is<extension::Retraction>(event) ? retract(event) : rewrite(event);
    default:
        reduceActivity(m_list, event, problems);
    }
    return {};
}

Json Messages::toJson() const
{
    Json messages = Json::array();
    for (const Held &held : m_list.all())
        messages.append(held.copy());
    return messages;
}

void Messages::packOldest(const std::function<std::vector<PagedText>(const Json &)> &shownTextsOf)
{
    for (; isDueForPacking(); m_finished.pop_front()) {
        m_finishedSize -= m_finished.front().size;
        // One that snapshots list will be compared with the next, and may be shared with it.
        if (Held *held = m_list.find(m_finished.front().key); held && held->listedIn == 0 && held->canPack())
            held->pack(shownTextsOf(held->json()));
    }
}

void Messages::noteFinished(const Held &held, const Json &text)
{
    constexpr size_t usualOverhead = 500;
    m_finished.push_back(
        {held.key, usualOverhead + text.string().size() + (text.isArray() ? text.weight() : 0)});
    m_finishedSize += m_finished.back().size;
}

void Messages::beginRun()
{
    m_callsOfRun.clear();
    m_streamedCalls.clear();
    m_reusedCalls.clear();
}

void Messages::startMessage(const Event &event, ProblemLog &problems)
{
    const Json role = event["role"].exists() ? event["role"] : "assistant";
    Held *held = m_list.find(event.messageId());
    if (!held) {
        held = &m_list.append(Json::object({{"id", event.messageId()},
                                            {"role", role},
                                            {"content", ""},
                                            {"name", event["name"]},
                                            {"subagentRunId", event["subagentRunId"]}}));
    } else if (held->role() != role) {
        problems.report(isText(held->role()) && isText(role) ? rules::reopenConflict
                                                             : rules::messageIdCollision,
                        "The id " + inQuotes(event.messageId()) + " is given to messages of the roles "
                            + held->role().string() + " and " + role.string() + ".");
    } else if (contradicts(event, held->json(), "name")
               || contradicts(event, held->json(), "subagentRunId")) {
        problems.report(rules::reopenConflict, "Message " + inQuotes(event.messageId())
                                                   + " is reopened with another name or subagentRunId.");
    } else if (std::exchange(held->wasRequested, false)) {
        problems.report(rules::messageRestreamed, "Message " + inQuotes(event.messageId())
                                                      + " was in the request, and is streamed again.");
    }
    if (!held->role().is("activity"))
        mergeMetadata(held->edit(), event);
}

void Messages::continueMessage(const Event &event, ProblemLog &problems)
{
    Held *held = m_list.find(event.messageId());
    if (!held)
        return reportRemovedTarget(event, event.messageId(), problems);
    if (held->role().is("activity"))
        return;
    mergeMetadata(held->edit(), event);
    if (event.type == EventType::TextMessageEnd || event.type == EventType::ReasoningMessageEnd)
        return noteFinished(*held, held->json()["content"]);
    const std::string &delta = event.delta();
    if (repeatsWholeText(*held, delta))
        problems.report(rules::textRepeated, "A delta of message " + inQuotes(event.messageId())
                                                 + " repeats all its text so far.");
    held->deltaCount += delta.empty() ? 0 : 1;

    Json *content = held->edit().edit("content");
    if (!content)
        held->edit().set("content", delta);
    else if (content->isArray())
        content->append(Json::object({{"type", "text"}, {"text", delta}}));
    else
        appendText(content->editString(), delta);
}

void Messages::startCall(const Event &event, ProblemLog &problems)
{
    const std::string &id = event.toolCallId();
    const bool isFirstInRun = m_streamedCalls.insert(id).second;
    if (isFirstInRun)
        m_callsOfRun.push_back(id);

    const Held *holder = m_list.holderOfCall(id);
    if (!holder || reusesId(event, *holder, isFirstInRun)) {
        if (holder)
            m_reusedCalls.insert(id);
        const Json function = Json::object({{"name", event["toolCallName"]}, {"arguments", ""}});
        m_list.addCall(parentFor(event, problems),
                       Json::object({{"id", id}, {"type", "function"}, {"function", function}}));
    }
    Json &call = *editCall(id);
    mergeMetadata(call, event);
    // An adapter streams a call again from its start once it has been approved.
    if (isFirstInRun && Json::parseOrAbsent(call["function"]["arguments"].string()).exists())
        call.edit("function")->set("arguments", "");
}

/// Whether `start` begins another call than the one of that id in `holder`, and does not only reopen it.
bool Messages::reusesId(const Event &start, const Held &holder, bool isFirstInRun) const
{
    const Json &function = holder.call(start.toolCallId())["function"];
    const bool hasResult = m_list.resultOfCall(start.toolCallId()) != nullptr;
    // The checker reopens a call whose arguments go on after its end.
    if (!isFirstInRun)
        return hasResult && (!start.repaired || Json::parseOrAbsent(function["arguments"].string()).exists());
    if (!start["toolCallName"].is("") && start["toolCallName"] != function["name"]
        && !function["name"].is(""))
        return true;
    if (start["parentMessageId"] == holder.json()["id"])
        return false;
    return hasResult || m_list.hasUserMessageAfter(holder);
}

Held &Messages::parentFor(const Event &event, ProblemLog &problems)
{
    std::string id =
        event["parentMessageId"].exists() ? event["parentMessageId"].string() : event.toolCallId();
    Held *parent = m_list.find(id);
    if (parent && parent->call(event.toolCallId()).exists()) {
        // Two calls of one id in one message could not be told apart.
        id = m_list.unusedId(id);
    } else if (parent && parent->role().is("assistant")) {
        return *parent;
    } else if (parent && event["parentMessageId"].exists()) {
        problems.report(rules::toolParentNotAssistant, "Tool call " + inQuotes(event.toolCallId())
                                                           + " names a " + parent->role().string()
                                                           + " message as its parent.");
        id = event.toolCallId();
    }
    return m_list.append(
        Json::object({{"id", id}, {"role", "assistant"}, {"subagentRunId", event["subagentRunId"]}}));
}

void Messages::continueCall(const Event &event, ProblemLog &problems)
{
    Json *call = editCall(event.toolCallId());
    if (!call)
        return reportRemovedTarget(event, event.toolCallId(), problems);
    mergeMetadata(*call, event);
    appendText(call->edit("function")->edit("arguments")->editString(), event.delta());
    if (event.type == EventType::ToolCallEnd)
        noteFinished(*m_list.holderOfCall(event.toolCallId()), (*call)["function"]["arguments"]);
}

void Messages::addResult(const Event &event, ProblemLog &problems)
{
    if (!m_list.holderOfCall(event.toolCallId()))
        problems.report(rules::toolResultOrphan, "There is a result for tool call "
                                                     + inQuotes(event.toolCallId()) + ", but no such call.");
    Json message = Json::object({{"id", event.messageId()},
                                 {"role", "tool"},
                                 {"toolCallId", event.toolCallId()},
                                 {"content", nullptr},
                                 {"subagentRunId", event["subagentRunId"]}});
    // Between those braces it would be copied twice, and it can be huge.
    message.set("content", event["content"]);
    Held *held = m_list.versionOf(message);
    // A producer may make a result's id from its call's.
    if (held && held->answersEarlierCall) {
        held = m_list.resultOfCall(event.toolCallId());
        message.set("id", m_list.unusedId(event.messageId()));
    }
    if (held) {
        Json updated = held->json();
        updated.set("content", event["content"]);
        m_list.replace(*held, std::move(updated));
    } else {
        if (m_list.find(message["id"].string()))
            problems.report(rules::messageIdCollision, "A tool result has the id "
                                                           + inQuotes(event.messageId())
                                                           + " of another message.");
        held = &m_list.insertResult(std::move(message));
    }
    mergeMetadata(held->edit(), event);
    noteFinished(*held, event["content"]);
}

void Messages::storeEncryptedValue(const Event &event, ProblemLog &problems)
{
    const std::string &id = event["entityId"].string();
    Held *held = m_list.find(id);
    Json *message = held && !held->role().is("activity") ? &held->edit() : nullptr;
    Json *target = event["subtype"].is("message") ? message : editCall(id);
    if (!target)
        return problems.report(rules::encryptedTargetMissing, "There is an encrypted value for "
                                                                  + inQuotes(id)
                                                                  + ", but nothing of that id to hold it.");
    target->set("encryptedValue", event["encryptedValue"]);
    target->set("encryptedValueType", event["encryptedValueType"]);
}

Reconciliation Messages::rewrite(const Event &event)
{
    auto correction = extension::read<extension::Rewrite>(event);
    Held *held = correction ? m_list.find(correction->messageId) : nullptr;
    if (!held || held->role().is("activity"))
        return {};
    Reconciliation result{.listed = {{&held->json(), Change::Replaced, held->json()}}};
    held->edit().set("content", std::move(correction->text));
    return result;
}

Reconciliation Messages::revise(extension::CallRevised revised)
{
    Held *holder = m_list.holderOfCall(revised.toolCallId);
    if (!holder)
        return {};
    Reconciliation result{.listed = {{&holder->json(), Change::Replaced, holder->json()}}};
    Json &function = *editCall(revised.toolCallId)->edit("function");
    function.set("arguments", std::move(revised.arguments));
    if (!revised.name.empty())
        function.set("name", std::move(revised.name));
    return result;
}

Reconciliation Messages::retract(const Event &event)
{
    Reconciliation result;
    for (const Json ids = extension::read<extension::Retraction>(event)->messageIds;
         const Json &id : ids.items()) {
        if (const Held *held = m_list.find(id.string())) {
            result.dropped.push_back(held->json());
            m_list.erase(*held);
        }
    }
    return result;
}

Reconciliation Messages::takeRequest(const Event &event)
{
    beginRun();
    if (!event["messages"].exists())
        return {};
    Reconciliation result = reconcile(m_list, event["messages"], {}, ++m_snapshotCount);
    for (Held &held : m_list)
        held.wasRequested = held.listedIn == m_snapshotCount;
    return result;
}

Reconciliation Messages::takeSnapshot(const Event &event, ProblemLog &problems)
{
    Reconciliation result = reconcile(m_list, event["messages"], event["metadata"], ++m_snapshotCount);
    for (const std::string &id : result.repeatedIds)
        problems.report(rules::messageIdCollision,
                        "A snapshot has two messages with the id " + inQuotes(id) + ".");
    for (const auto &[message, change, before] : result.listed) {
        if (change == Change::None)
            continue;
        if (change == Change::Replaced)
            compareWithStreamed(before, *message, problems);
        lintEncryption(*message, problems);
        const HeldMessage earlier(before);
        for (const Json &call : (*message)["toolCalls"].items()) {
            lintEncryption(call, problems);
            if (!m_streamedCalls.contains(call["id"].string()) && !earlier.call(call["id"].string()).exists())
                m_callsOfRun.push_back(call["id"].string());
        }
    }
    // A call that was streamed under one message may be saved under another.
    for (const Json &dropped : result.dropped)
        compareWithStreamed(dropped, {}, problems);
    return result;
}

void Messages::compareWithStreamed(const Json &before, const Json &after, ProblemLog &problems) const
{
    const Held *held = after.exists() ? m_list.versionOf(after) : nullptr;
    if (held && held->deltaCount > 0 && !textOf(before["content"]).empty()
        && textOf(after["content"]).empty())
        problems.report(rules::snapshotTextLost, "A snapshot has no text for message "
                                                     + inQuotes(after["id"].string())
                                                     + ", which streamed some.");

    for (const Json &call : before["toolCalls"].items()) {
        const std::string &id = call["id"].string();
        const Held *holder = m_streamedCalls.contains(id) ? m_list.holderOfCall(id) : nullptr;
        if (holder && held && held->call(id).exists())
            holder = held;
        else if (m_reusedCalls.contains(id))
            continue;
        if (!holder)
            continue;
        const Json &streamed = call["function"];
        const Json &saved = holder->call(id)["function"];
        if (saved["name"] != streamed["name"]
            || !sameArguments(saved["arguments"].string(), streamed["arguments"].string()))
            problems.report(rules::snapshotCallDiffers,
                            "A snapshot gives tool call " + inQuotes(id)
                                + " another name or other arguments than were streamed.");
    }
}

Json *Messages::editCall(std::string_view callId)
{
    Held *holder = m_list.holderOfCall(callId);
    return holder ? &holder->editCall(callId) : nullptr;
}

} // namespace sightglass
