#include "core/protocols/mngr/event_translator.h"

#include "core/events/session_events.h"

#include <algorithm>
#include <utility>

namespace sightglass::mngr {
namespace {

using Kind = Event::Kind;
using Fault = Event::Fault;
using Awaits = Event::Awaits;

} // namespace

void EventTranslator::translate(const Event &event)
{
    // A turn that nothing has ended is over when the next begins, and was over at its last event.
    if (event.beginsRun)
        endTurn();
    else if (event.isBoundary())
        rest();
    m_out->setTime(m_lastTime = event.at);
    switch (event.kind) {
    case Kind::UserMessage:
        showUser(event);
        break;
    case Kind::AssistantMessage:
        showAssistant(event);
        break;
    case Kind::ToolResult:
        showResult(event);
        break;
    case Kind::Interruption:
        m_out->isRunning() ? breakOff() : showNote("The agent was interrupted.");
        break;
    case Kind::Note:
        showNote(event.text);
        showMedia(event);
        if (event.costSoFar.exists())
            m_out->say(extension::ContextUse{.cost = event.costSoFar, .currency = "USD"});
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

void EventTranslator::linkSubagent(const std::string &callId, const std::string &agent)
{
    if (m_subagentCalls.erase(callId) > 0)
        m_out->say(extension::Call{.toolCallId = callId, .agent = agent});
}

void EventTranslator::rest()
{
    if (isAtWork() || m_isBranchEmpty)
        return;
    m_out->setTime(m_lastTime);
    m_out->finishRun(takeUsage());
    m_out->setTime(0);
}

void EventTranslator::breakOff()
{
    m_openCalls.clear();
    m_owes = Awaits::Nothing;
    m_out->finishRun(takeUsage(), Json::object({{"type", "cancelled"}}));
}

void EventTranslator::branchFrom(size_t run)
{
    m_out->setTime(m_lastTime);
    isAtWork() ? breakOff() : m_out->finishRun(takeUsage());
    m_unexpandedSkills.clear();
    m_shownInTurn.clear();
    m_isBranchEmpty = true;
    m_out->branchFrom(run);
}

/// A message that is still unanswered is answered with the next one, but no call outlasts a prompt.
void EventTranslator::endTurn()
{
    m_owes = Awaits::Nothing;
    m_out->setTime(m_lastTime);
    m_openCalls.empty() ? rest() : breakOff();
}

void EventTranslator::showNote(const std::string &text)
{
    if (m_isBranchEmpty)
        m_out->beginRun();
    if (!text.empty())
        m_out->say(extension::Notice{text});
}

void EventTranslator::showMedia(const Event &event)
{
    for (extension::Media media : event.media) {
        if (event.kind == Kind::UserMessage)
            media.role = extension::Role::User;
        m_out->say(std::move(media));
    }
}

void EventTranslator::showUser(const Event &message)
{
    if (m_owes != Awaits::Reply)
        m_owes = message.awaits;
    m_isBranchEmpty = false;
    m_out->beginRun();
    if (message.isBoundary()) {
        m_shownInTurn.clear();
        m_lastModelCall = {};
        for (auto &[id, call] : m_openCalls)
            call.message = call.nextMessage = 0;
        if (!message.text.empty() || message.media.empty())
            m_out->sendText(message.id, "user", message.text);
    } else if (message.isSkillExpansion()) {
        expandSkill(message.text);
    } else if (message.isStopHookFeedback()) {
        showNote(message.text);
    }
    showMedia(message);
    if (message.awaits == Awaits::Nothing)
        rest();
}

void EventTranslator::showAssistant(const Event &message)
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
    const auto isShown = [](const Event::Call &call) { return !isBookkeeping(call.command); };
    showThinking(message);
    if (!message.text.empty() || std::ranges::any_of(message.calls, isShown))
        m_shownInTurn.push_back(message.id);
    if (!message.text.empty())
        m_out->sendText(message.id, "assistant", message.text);
    showMedia(message);
    for (const Event::Call &call : message.calls) {
        const OpenCall open{call.command, !isShown(call), place, m_shownInTurn.size()};
        if (!call.id.empty() && m_openCalls.try_emplace(call.id, open).second && !open.isHidden)
            showCall(call, message.id);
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

void EventTranslator::showThinking(const Event &message)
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

void EventTranslator::showCall(const Event::Call &call, const std::string &messageId)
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

void EventTranslator::showResult(const Event &result)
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
            m_out->say(extension::Call{.toolCallId = result.callId, .failed = true});
        showMedia(result);
    }
    showSteps(result, call);
}

void EventTranslator::showSteps(const Event &result, const OpenCall &call)
{
    for (extension::Task &task : m_tickets.read(result.text, call.command)) {
        // A message belongs to the step that it opens, and still to the one that it closes.
        const size_t first = task.status == extension::TaskStatus::Active ? call.message : call.nextMessage;
        if (first < m_shownInTurn.size())
            task.before = m_shownInTurn[first];
        m_out->say(std::move(task));
    }
}

void EventTranslator::expandSkill(const std::string &text)
{
    if (m_unexpandedSkills.empty())
        return showNote(text);
    const auto &[callId, resultId, output] = m_unexpandedSkills.front();
    sendResult(resultId, callId, output + (output.empty() ? "" : "\n\n") + text);
    m_unexpandedSkills.pop_front();
}

void EventTranslator::sendResult(const std::string &id, const std::string &callId, const std::string &output)
{
    std::vector<Json::Member> members{{"messageId", id}, {"toolCallId", callId}};
    members.push_back({"content", output});
    m_out->send(EventType::ToolCallResult, std::move(members));
}

void EventTranslator::count(const Event &message)
{
    if (message.model == "<synthetic>")
        return;
    // A prompt grows from one call to the next, so lines whose prompts are of one size are of one call.
    const Json &size = message.usage["inputTokens"];
    const bool goesOn = size.exists() && size == m_lastModelCall.usage["inputTokens"];
    const std::string id = !message.modelCall.empty() ? message.modelCall
                         : goesOn                     ? m_lastModelCall.id
                                                      : message.id;
    m_lastModelCall = {id, message.model, message.usage};
    if (m_usage.note(m_lastModelCall) != UsageTally::Report::OfEarlierRun)
        m_out->say(m_lastModelCall);
}

} // namespace sightglass::mngr
