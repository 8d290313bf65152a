#include "core/transformers/adk/calls.h"

#include "core/events/own_events.h"
#include "core/transformers/adk/interrupts.h"
#include "core/transformers/adk/parts.h"
#include "core/transformers/adk/wire.h"

#include <algorithm>

namespace sightglass::adk {

void Calls::beginTurn()
{
    ++m_turn;
    m_longRunning.clear();
    m_nameless.clear();
}

void Calls::takeCall(const Json &part, const Json &event)
{
    Json call = part["functionCall"];
    const bool hasId = !call["id"].string().empty();
    // The whole call follows.
    if (call["partialArgs"].hasValue() || call["willContinue"].isTrue()
        || (event["partial"].isTrue() && !hasId))
        return;
    if (!hasId)
        call.set("id", m_lanes.newId());
    if (!isQuestion(call["name"].string())) {
        if (!hasId)
            m_nameless.push_back(call["id"].string());
        return announce(call, part["thoughtSignature"]);
    }
    if (!m_asked.insert(call["id"].string()).second)
        return;
    if (const Json gated = gatedCallOf(call);
        gated["id"].isString() && !m_calls.contains(gated["id"].string()))
        announce(gated, {});
    m_questions.push_back(interruptFor(call));
}

void Calls::takeResult(const Json &response, const Json &event)
{
    if (isQuestion(response["name"].string()))
        return takeAnswer(response);
    const std::string id = idOfResult(response);
    // A capture may begin after the call was made.
    if (!m_calls.contains(id))
        announce(Json::object({{"id", id}, {"name", response["name"]}}), {});
    Call &call = m_calls[id];
    // Python puts an error in the place of a result that awaits confirmation.
    const bool isPlaceholder = isGated(id) || event["actions"]["requestedToolConfirmations"][id].exists();
    const bool hasFailed = isFailure(response["response"]) && !isPlaceholder;
    m_output.send(EventType::ToolCallResult,
                  {{"messageId", call.resultId},
                   {"toolCallId", id},
                   {"content", response["response"].toText()},
                   {"metadata", hasFailed || call.hasResult ? own::marked("failed", hasFailed) : Json()}});
    call.hasResult = true;
    if (hasFailed)
        std::erase(m_longRunning, id);
}

void Calls::noteLongRunning(const Json &ids)
{
    for (const Json &id : ids.items()) {
        if (m_calls.contains(id.string()) && std::ranges::count(m_longRunning, id.string()) == 0)
            m_longRunning.push_back(id.string());
    }
}

void Calls::takeAnswer(const Json &response)
{
    const std::string &id = response["id"].string();
    std::erase_if(m_questions, [&](const Json &interrupt) { return interrupt["id"].is(id); });
    std::erase(m_longRunning, id);
    m_asked.erase(id);
    if (!isQuestion(response["name"].string()))
        takeResult(response, {});
}

Json Calls::messageFor(const Json &response) const
{
    const Call *call = lookUp(m_calls, response["id"].string());
    if (!call)
        return {};
    const Json &result = response["response"];
    return Json::object({{"id", call->resultId},
                         {"role", "tool"},
                         {"toolCallId", response["id"]},
                         {"content", result.toText()},
                         {"error", isFailure(result) ? result["error"] : Json()}});
}

Json Calls::waiting() const
{
    Json interrupts = Json::array(m_questions);
    for (const std::string &id : m_longRunning) {
        if (!m_calls.at(id).hasResult && !isGated(id))
            interrupts.append(interruptForResult(id));
    }
    return interrupts;
}

Json Calls::withInterimResults() const
{
    Json ids = Json::array();
    for (const std::string &id : m_longRunning) {
        if (m_calls.at(id).hasResult)
            ids.append(id);
    }
    return ids;
}

void Calls::announce(const Json &call, const Json &signature)
{
    const std::string &id = call["id"].string();
    // Progressive streaming sends a call twice, and some models number the calls of each turn from nought.
    if (const Call *known = lookUp(m_calls, id); known && (known->turn == m_turn || !known->hasResult))
        return;
    const Json owner = m_lanes.enter();
    m_calls[id] = {call["name"].string(), m_lanes.newId(), m_turn};
    m_output.send(EventType::ToolCallStart, {{"toolCallId", id},
                                             {"toolCallName", call["name"].string()},
                                             {"parentMessageId", m_lanes.holderOfCalls()},
                                             {"subagentRunId", owner}});
    m_output.send(EventType::ToolCallArgs,
                  {{"toolCallId", id},
                   {"delta", call["args"].hasValue() ? call["args"].serialize() : "{}"},
                   {"subagentRunId", owner}});
    m_output.send(EventType::ToolCallEnd, {{"toolCallId", id}, {"subagentRunId", owner}});
    if (signature.isString()) {
        m_output.send(EventType::ReasoningEncryptedValue,
                      {{"subtype", "tool-call"}, {"entityId", id}, {"encryptedValue", signature}});
    }
}

std::string Calls::idOfResult(const Json &response)
{
    if (!response["id"].string().empty())
        return response["id"].string();
    const auto call = std::ranges::find_if(
        m_nameless, [&](const std::string &id) { return response["name"].is(m_calls.at(id).name); });
    if (call == m_nameless.end())
        return m_lanes.newId();
    std::string id = *call;
    m_nameless.erase(call);
    return id;
}

bool Calls::isGated(std::string_view callId) const
{
    return std::ranges::any_of(m_questions, [&](const Json &each) { return each["toolCallId"].is(callId); });
}

} // namespace sightglass::adk
