#include "core/transformers/mngr/narrator.h"

#include <algorithm>
#include <utility>

namespace sightglass::mngr {
namespace {

using Kind = Happening::Kind;
using Fault = Happening::Fault;
using Awaits = Happening::Awaits;

} // namespace

void Narrator::tell(const Happening &happening)
{
    // A turn that nothing has ended is over when the next begins, and was over at its last event.
    if (happening.beginsRun)
        endTurn();
    else if (happening.isBoundary())
        rest();
    m_out->setTime(m_lastTime = happening.at);
    switch (happening.kind) {
    case Kind::UserMessage:
        tellUser(happening);
        break;
    case Kind::AssistantMessage:
        tellAssistant(happening);
        break;
    case Kind::ToolResult:
        tellResult(happening);
        break;
    case Kind::Interruption:
        m_out->isRunning() ? breakOff() : tellNote("The agent was interrupted.");
        break;
    case Kind::Note:
        tellNote(happening.text);
        tellMedia(happening);
        break;
    case Kind::CommandOutput:
        if (m_owes == Awaits::ReplyOrOutput) {
            m_owes = Awaits::Nothing;
            rest();
        }
        break;
    }
    m_out->setTime(0);
}

void Narrator::linkSubagent(const std::string &callId, const std::string &agent)
{
    if (m_subagentCalls.erase(callId) > 0)
        m_out->say(own::call, {{"toolCallId", callId}, {"agent", agent}});
}

void Narrator::rest()
{
    if (isAtWork() || m_isBranchEmpty)
        return;
    m_out->setTime(m_lastTime);
    m_out->finishRun(takeUsage());
    m_out->setTime(0);
}

void Narrator::breakOff()
{
    m_openCalls.clear();
    m_owes = Awaits::Nothing;
    m_out->finishRun(takeUsage(), Json::object({{"type", "cancelled"}}));
}

void Narrator::branchFrom(size_t run)
{
    m_out->setTime(m_lastTime);
    isAtWork() ? breakOff() : m_out->finishRun(takeUsage());
    m_unexpandedSkills.clear();
    m_shownInTurn.clear();
    m_isBranchEmpty = true;
    m_out->branchFrom(run);
}

/// A message that is still unanswered is answered with the next one, but no call outlasts a prompt.
void Narrator::endTurn()
{
    m_owes = Awaits::Nothing;
    m_out->setTime(m_lastTime);
    m_openCalls.empty() ? rest() : breakOff();
}

void Narrator::tellNote(const std::string &text)
{
    if (m_isBranchEmpty)
        m_out->beginRun();
    if (!text.empty())
        m_out->say(own::notice, {{"text", text}});
}

void Narrator::tellMedia(const Happening &happening)
{
    for (Json media : happening.media) {
        if (happening.kind == Kind::UserMessage)
            media.set("role", "user");
        m_out->say(own::media, {media.members().begin(), media.members().end()});
    }
}

void Narrator::tellUser(const Happening &message)
{
    if (m_owes != Awaits::Reply)
        m_owes = message.awaits;
    m_isBranchEmpty = false;
    m_out->beginRun();
    if (message.isBoundary()) {
        m_shownInTurn.clear();
        for (auto &[id, call] : m_openCalls)
            call.message = call.nextMessage = 0;
        if (!message.text.empty() || message.media.empty())
            m_out->sendText(message.id, "user", message.text);
    } else if (message.isSkillExpansion()) {
        expandSkill(message.text);
    } else if (message.isStopHookFeedback()) {
        tellNote(message.text);
    }
    tellMedia(message);
    if (message.awaits == Awaits::Nothing)
        rest();
}

void Narrator::tellAssistant(const Happening &message)
{
    m_owes = Awaits::Nothing;
    m_isBranchEmpty = false;
    m_out->beginRun();
    count(message);
    if (message.fault == Fault::Credentials) {
        m_openCalls.clear();
        return m_out->failRun(message.text, "authentication", takeUsage());
    }

    const size_t place = m_shownInTurn.size();
    const auto isShown = [](const Happening::Call &call) { return !isBookkeeping(call.command); };
    tellThinking(message);
    if (!message.text.empty() || std::ranges::any_of(message.calls, isShown))
        m_shownInTurn.push_back(message.id);
    if (!message.text.empty())
        m_out->sendText(message.id, "assistant", message.text);
    tellMedia(message);
    for (const Happening::Call &call : message.calls) {
        const OpenCall open{call.command, !isShown(call), place, m_shownInTurn.size()};
        if (!call.id.empty() && m_openCalls.try_emplace(call.id, open).second && !open.isHidden)
            tellCall(call, message.id);
    }

    if (message.fault == Fault::Model) {
        m_openCalls.clear();
        m_out->failRun("The model could not answer.", "api-error", takeUsage());
    } else if (message.endsTurn && !message.text.empty() && message.calls.empty()) {
        // No model is asked again while a call is open, so any that is will never have a result.
        m_openCalls.clear();
        m_out->finishRun(takeUsage());
    }
}

void Narrator::tellThinking(const Happening &message)
{
    if (message.thinking.empty())
        return;
    const std::string &id = m_shownInTurn.emplace_back(message.id + "-thinking");
    m_out->send(EventType::ReasoningStart, {{"messageId", id}});
    m_out->send(EventType::ReasoningMessageStart, {{"messageId", id}, {"role", "reasoning"}});
    m_out->send(EventType::ReasoningMessageContent, {{"messageId", id}, {"delta", message.thinking}});
    m_out->send(EventType::ReasoningMessageEnd, {{"messageId", id}});
    m_out->send(EventType::ReasoningEnd, {{"messageId", id}});
}

void Narrator::tellCall(const Happening::Call &call, const std::string &messageId)
{
    m_out->send(EventType::ToolCallStart,
                {{"toolCallId", call.id}, {"toolCallName", call.name}, {"parentMessageId", messageId}});
    m_out->send(EventType::ToolCallArgs,
                {{"toolCallId", call.id}, {"delta", call.arguments.empty() ? "{}" : call.arguments}});
    m_out->send(EventType::ToolCallEnd, {{"toolCallId", call.id}});
    if (call.name == "Skill")
        m_unexpandedSkills.push_back({call.id, call.id + "-result"});
    else if (call.name == "Agent" || call.name == "Task")
        m_subagentCalls.insert(call.id);
}

void Narrator::tellResult(const Happening &result)
{
    m_owes = result.awaits;
    m_out->beginRun();
    const auto open = m_openCalls.extract(result.callId);
    const size_t now = m_shownInTurn.size();
    const OpenCall call = open ? open.mapped() : OpenCall{.message = now, .nextMessage = now};
    if (!call.isHidden) {
        const auto skill = std::ranges::find(m_unexpandedSkills, result.callId, &Skill::callId);
        if (skill != m_unexpandedSkills.end())
            *skill = {result.callId, result.id, result.text};
        sendResult(result.id, result.callId, result.text);
        if (result.fault == Fault::Tool)
            m_out->say(own::call, {{"toolCallId", result.callId}, {"failed", true}});
        tellMedia(result);
    }
    tellSteps(result, call);
}

void Narrator::tellSteps(const Happening &result, const OpenCall &call)
{
    for (const StepNews &news : m_tickets.read(result.text, call.command)) {
        // A message belongs to the step that it opens, and still to the one that it closes.
        const size_t first = news.status == "active" ? call.message : call.nextMessage;
        m_out->say(own::task,
                   {{"id", news.id},
                    {"title", Json::unlessEmpty(news.title)},
                    {"summary", Json::unlessEmpty(news.summary)},
                    {"status", Json::unlessEmpty(news.status)},
                    {"before", first < m_shownInTurn.size() ? Json(m_shownInTurn[first]) : Json()}});
    }
}

void Narrator::expandSkill(const std::string &text)
{
    if (m_unexpandedSkills.empty())
        return tellNote(text);
    const auto &[callId, resultId, output] = m_unexpandedSkills.front();
    sendResult(resultId, callId, output + (output.empty() ? "" : "\n\n") + text);
    m_unexpandedSkills.pop_front();
}

void Narrator::sendResult(const std::string &id, const std::string &callId, const std::string &output)
{
    std::vector<Json::Member> members{{"messageId", id}, {"toolCallId", callId}};
    members.push_back({"content", output});
    m_out->send(EventType::ToolCallResult, std::move(members));
}

void Narrator::count(const Happening &message)
{
    if (!message.usage.exists())
        return;
    const bool repeats = std::exchange(m_lastModelCall, message.modelCall) == message.modelCall;
    if (repeats && !message.modelCall.empty() && m_usage.size() > 0)
        m_usage.editItems().pop_back();
    m_usage.append(message.usage);
}

Json Narrator::takeUsage()
{
    return std::exchange(m_usage, {});
}

} // namespace sightglass::mngr
