#include "core/protocols/a2a/calls.h"

#include "core/json/text.h"
#include "core/protocols/a2a/rules.h"
#include "core/protocols/common/asking_calls.h"

#include <algorithm>
#include <utility>

namespace sightglass::a2a {

Calls::Calls(Output &output, std::string prefix)
    : m_output(output)
    , m_prefix(std::move(prefix))
{
}

void Calls::takeCall(const Part &part)
{
    Json function = part.value;
    const bool asks = isAskingCall(function["name"].string());
    if (function["id"].string().empty())
        function.set("id", asks ? newId() : m_nameless.emplace_back(newId()));
    const std::string id = function["id"].string();
    if ((asks || part.isLongRunning) && !m_asked.insert(id).second)
        return;
    if (asks) {
        if (const Json gated = gatedCallOf(function);
            gated["id"].isString() && !m_calls.contains(gated["id"].string()))
            announce(gated);
        return m_questions.push_back(interruptForCall(function));
    }
    // A call that was streamed comes again with the whole of its model's answer.
    if (const Call *known = lookUp(m_calls, id); !known || known->hasResult || known->function != function)
        announce(function);
    if (part.isLongRunning)
        m_longRunning.push_back(id);
}

void Calls::takeResult(const Json &response)
{
    if (isAskingCall(response["name"].string()))
        return takeAnswer(response);
    std::string id = response["id"].string();
    if (id.empty()) {
        const auto call = std::ranges::find_if(m_nameless, [&](const std::string &each) {
            return m_calls.at(each).function["name"] == response["name"];
        });
        id = call == m_nameless.end() ? newId() : *call;
        std::erase(m_nameless, id);
    }
    // A capture may begin after the call was made.
    if (!m_calls.contains(id))
        announce(Json::object({{"id", id}, {"name", response["name"]}}));
    const Json &result = response["response"];
    const bool hasFailed = isFailedResult(result);
    if (awaitsConfirmation(result) || (hasFailed && isGated(id)))
        return;
    Call &call = m_calls.at(id);
    call.hasResult = true;
    m_output.send(EventType::ToolCallResult,
                  {{"messageId", call.resultId},
                   {"toolCallId", id},
                   {"content", result.toText()},
                   {"metadata", hasFailed ? extension::marked(extension::Mark::Failed) : Json()}});
}

Json Calls::messageFor(const Json &response) const
{
    const Call *call = lookUp(m_calls, response["id"].string());
    return call ? toolMessageFor(response, call->resultId) : Json();
}

void Calls::takeAnswer(const Json &response)
{
    const std::string &id = response["id"].string();
    std::erase_if(m_questions, [&](const Json &interrupt) {
        if (interrupt["id"].is(id) && response["response"]["confirmed"].isTrue())
            m_approved.push_back(interrupt["toolCallId"].string());
        return interrupt["id"].is(id);
    });
    if (std::erase(m_longRunning, id) > 0)
        takeResult(response);
}

Json Calls::waiting() const
{
    Json interrupts = Json::array(m_questions);
    for (const std::string &id : m_longRunning) {
        if (!isGated(id))
            interrupts.append(interruptForResult(id));
    }
    return interrupts;
}

void Calls::reportIgnored()
{
    for (const std::string &id : std::exchange(m_approved, {})) {
        if (const Call *call = lookUp(m_calls, id); call && !call->hasResult)
            m_output.checker().report(rules::a2aConfirmationIgnored,
                                      "The call of " + inQuotes(call->function["name"].string())
                                          + " was approved, and the task completed without its result.");
    }
}

void Calls::announce(Json function)
{
    const std::string id = function["id"].string();
    m_output.send(
        EventType::ToolCallStart,
        {{"toolCallId", id}, {"toolCallName", function["name"].string()}, {"parentMessageId", newId()}});
    m_output.send(
        EventType::ToolCallArgs,
        {{"toolCallId", id}, {"delta", function["args"].hasValue() ? function["args"].serialize() : "{}"}});
    m_output.send(EventType::ToolCallEnd, {{"toolCallId", id}});
    m_calls[id] = {std::move(function), newId()};
}

bool Calls::isGated(std::string_view callId) const
{
    return std::ranges::any_of(m_questions, [&](const Json &each) { return each["toolCallId"].is(callId); });
}

std::string Calls::newId()
{
    return m_prefix + "-call-" + std::to_string(++m_idCount);
}

} // namespace sightglass::a2a
