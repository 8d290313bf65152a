#include "core/protocols/adk/calls.h"

#include "core/events/extension_events.h"
#include "core/protocols/common/asking_calls.h"

#include <algorithm>
#include <utility>

namespace sightglass::adk {
namespace {

Json laneOf(const Json &event)
{
    return Json::object({{"author", event["author"]}, {"branch", event["branch"]}});
}

} // namespace

void Calls::beginTurn()
{
    ++m_turn;
    m_pending.longRunning.clear();
    m_nameless.clear();
}

void Calls::takeCall(const Json &part, const Json &event)
{
    Json call = part["functionCall"];
    if (event["partial"].isTrue() || call["partialArgs"].hasValue() || call["willContinue"].isTrue())
        return notePreview(call, event);
    std::erase_if(m_previews, [lane = laneOf(event)](const Preview &each) { return each.lane == lane; });
    if (isAskingCall(call["name"].string()))
        return takeQuestion(call);

    // Some models number the calls of each answer from nought, and some give them all one id, or none.
    Call *known = lookUp(m_calls, call["id"].string());
    const bool isUnderWay = known && known->turn == m_turn && (!known->cameWhole || !known->hasResult);
    if (isUnderWay
        && (!known->cameWhole || (call["name"].is(known->name) && call["args"] == known->arguments))) {
        known->cameWhole = true;
        return;
    }
    if (isUnderWay || call["id"].string().empty())
        call.set("id", m_nameless.emplace_back(m_lanes.newId()));
    announce(call, part["thoughtSignature"]);
    m_calls[call["id"].string()].cameWhole = true;
}

void Calls::takeQuestion(Json call)
{
    if (call["id"].string().empty())
        call.set("id", m_lanes.newId());
    if (!m_pending.questionIds.insert(call["id"].string()).second)
        return;
    if (const Json gated = gatedCallOf(call);
        gated["id"].isString() && !m_calls.contains(gated["id"].string()))
        announce(gated);
    m_pending.questions.push_back(interruptForCall(call));
}

/// Python runs only the whole call, which may have another id. So a preview is shown only once it is known to
/// be all there is: JavaScript's progressive mode runs it at once.
void Calls::notePreview(const Json &call, const Json &event)
{
    if (call["name"].string().empty() || isAskingCall(call["name"].string()))
        return;
    std::erase_if(m_previews, [&](const Preview &each) { return each.call["id"] == call["id"]; });
    m_previews.push_back({call, laneOf(event)});
}

void Calls::takeResult(const Json &response, const Json &event)
{
    if (isAskingCall(response["name"].string()))
        return takeAnswer(response);
    const std::string id = idOfResult(response);
    const auto preview =
        std::ranges::find_if(m_previews, [&](const Preview &each) { return each.call["id"].is(id); });
    if (preview != m_previews.end()) {
        if (const Call *known = lookUp(m_calls, id); !known || known->hasResult || known->turn != m_turn)
            announce(preview->call);
        m_previews.erase(preview);
    } else if (!m_calls.contains(id)) {
        // A capture may begin after the call was made.
        announce(Json::object({{"id", id}, {"name", response["name"]}}));
    }
    const Json &result = response["response"];
    const bool hasFailed = isFailedResult(result);
    // Python gives a call that awaits confirmation a placeholder, though it has not run.
    if (event["actions"]["requestedToolConfirmations"][id].exists() || awaitsConfirmation(result)
        || (hasFailed && isGated(id)))
        return;
    Call &call = m_calls[id];
    m_output.send(
        EventType::ToolCallResult,
        {{"messageId", call.resultId},
         {"toolCallId", id},
         {"content", result.toText()},
         {"metadata",
          hasFailed || call.hasResult ? extension::marked(extension::Mark::Failed, hasFailed) : Json()}});
    call.hasResult = true;
    if (hasFailed)
        std::erase(m_pending.longRunning, id);
}

void Calls::endRun()
{
    for (Preview &preview : std::exchange(m_previews, {})) {
        m_lanes.beginEvent(preview.lane);
        if (preview.call["id"].string().empty() || m_calls.contains(preview.call["id"].string()))
            preview.call.set("id", m_lanes.newId());
        announce(preview.call);
    }
}

void Calls::noteLongRunning(const Json &ids)
{
    for (const Json &id : ids.items()) {
        if (m_calls.contains(id.string()) && std::ranges::count(m_pending.longRunning, id.string()) == 0)
            m_pending.longRunning.push_back(id.string());
    }
}

void Calls::takeAnswer(const Json &response)
{
    const std::string &id = response["id"].string();
    std::erase_if(m_pending.questions, [&](const Json &interrupt) { return interrupt["id"].is(id); });
    std::erase(m_pending.longRunning, id);
    m_pending.questionIds.erase(id);
    if (!isAskingCall(response["name"].string()))
        takeResult(response, {});
}

Json Calls::messageFor(const Json &response) const
{
    const Call *call = lookUp(m_calls, response["id"].string());
    return call ? toolMessageFor(response, call->resultId) : Json();
}

Json Calls::waiting() const
{
    Json interrupts = Json::array(m_pending.questions);
    for (const std::string &id : m_pending.longRunning) {
        if (!m_calls.at(id).hasResult && !isGated(id))
            interrupts.append(interruptForResult(id));
    }
    return interrupts;
}

Json Calls::withInterimResults() const
{
    Json ids = Json::array();
    for (const std::string &id : m_pending.longRunning) {
        if (m_calls.at(id).hasResult)
            ids.append(id);
    }
    return ids;
}

void Calls::announce(const Json &call, const Json &signature)
{
    const std::string &id = call["id"].string();
    const Json owner = m_lanes.enter();
    m_calls[id] = {call["name"].string(), m_lanes.newId(), m_turn, false, false, call["args"]};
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
    const std::string &given = response["id"].string();
    const Call *known = lookUp(m_calls, given);
    if (!given.empty() && (!known || (!known->hasResult && response["name"].is(known->name))))
        return given;
    const auto call = std::ranges::find_if(
        m_nameless, [&](const std::string &id) { return response["name"].is(m_calls.at(id).name); });
    if (call == m_nameless.end())
        return given.empty() ? m_lanes.newId() : given;
    std::string id = *call;
    m_nameless.erase(call);
    return id;
}

bool Calls::isGated(std::string_view callId) const
{
    return std::ranges::any_of(m_pending.questions,
                               [&](const Json &each) { return each["toolCallId"].is(callId); });
}

} // namespace sightglass::adk
