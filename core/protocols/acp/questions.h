#pragma once

#include "core/protocols/acp/calls.h"
#include "core/protocols/acp/wire.h"

#include <map>

namespace sightglass::acp {

/// What the agent waits for within a turn: permission for a call, or a way to sign in.
class Questions
{
public:
    Questions(Turns &turns, Calls &calls)
        : m_turns(turns)
        , m_calls(calls)
    {
    }

    /// Without `isHeard`, the call is shown and nobody is asked, as after a cancel.
    void askPermission(const Message &request, bool isHeard);
    /// `agent` is the result of `initialize`.
    void askSignIn(const Json &error, const Json &agent);
    /// An option that was not offered withdraws the question.
    void settle(const std::string &id, const Json &optionId = {});
    void lapseWithCall(const std::string &callId);
    void lapseWithTurn(Closing closing);
    /// Those that are open, which then stay unanswered whatever follows.
    Json takeAsInterrupts();

private:
    void ask(extension::QuestionAsked question, const std::vector<extension::QuestionOption> &options);

    Turns &m_turns;
    Calls &m_calls;
    std::map<std::string, extension::QuestionAsked> m_open;
    StringMap<std::vector<std::string>> m_idsByCall;
};

} // namespace sightglass::acp
