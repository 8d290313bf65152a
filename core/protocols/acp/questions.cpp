#include "core/protocols/acp/questions.h"

#include "core/json/text.h"
#include "core/protocols/acp/rules.h"

#include <algorithm>
#include <utility>

namespace sightglass::acp {

void Questions::askPermission(const Message &request, bool isHeard)
{
    const std::vector<extension::QuestionOption> options = permissionOptionsOf(request.params);
    Json call = request.params["toolCall"];
    if (options.empty() || !call["toolCallId"].isString())
        m_turns.problems().report(rules::rpcParamsInvalid,
                                  "A request for permission lacks its options or its toolCallId.",
                                  method::requestPermission);
    if (!call["toolCallId"].isString())
        call.set("toolCallId", m_turns.newId("call"));
    const std::string callId = call["toolCallId"].string();
    m_calls.take(call, Calls::Source::Permission);
    if (!isHeard || options.empty())
        return;
    m_idsByCall[callId].push_back(questionIdOf(request.id));
    ask({.id = questionIdOf(request.id), .toolCallId = callId, .action = m_calls.actionOf(callId)}, options);
}

void Questions::askSignIn(const Json &error, const Json &agent)
{
    ask({std::string(signInQuestionId),
         "The agent needs you to sign in. " + reasonOf(error) + signInAdviceOf(agent)},
        signInOptionsOf(agent));
}

void Questions::ask(extension::QuestionAsked question, const std::vector<extension::QuestionOption> &options)
{
    for (const extension::QuestionOption &option : options)
        question.options.append(extension::valueOf(option));
    if (m_open.try_emplace(question.id, question).second)
        m_turns.output().say(std::move(question));
}

// Nothing acknowledges a response, so one that is written counts as delivered.
void Questions::settle(const std::string &id, const Json &optionId)
{
    const auto open = m_open.extract(id);
    if (!open)
        return;
    const auto options = open.mapped().options.items();
    const auto chosen =
        std::ranges::find_if(options, [&](const Json &each) { return each["id"] == optionId; });
    m_turns.output().say(extension::QuestionSettled{id, chosen == options.end() ? Json() : *chosen});
}

void Questions::lapseWithCall(const std::string &callId)
{
    const auto asked = m_idsByCall.extract(callId);
    if (!asked)
        return;
    for (const std::string &id : asked.mapped()) {
        if (const auto open = m_open.find(id); open == m_open.end() || open->second.toolCallId != callId)
            continue;
        m_turns.problems().report(rules::permissionAbandoned,
                                  "Tool call " + inQuotes(callId) + " ended before it was permitted.");
        settle(id);
    }
}

void Questions::lapseWithTurn(Closing closing)
{
    if (!m_open.empty() && closing == Closing::Finished)
        m_turns.problems().report(rules::permissionAbandoned,
                                  "A turn ended while a request for permission was open.");
    m_open.clear();
    m_idsByCall = {};
}

Json Questions::takeAsInterrupts()
{
    Json interrupts;
    for (const auto &[id, question] : std::exchange(m_open, {}))
        interrupts.append(extension::interruptOf(question));
    return interrupts;
}

} // namespace sightglass::acp
