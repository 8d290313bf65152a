#include "core/protocols/mngr/agent_view.h"

#include "core/json/text.h"
#include "core/protocols/mngr/mngr_transformer.h"

#include <algorithm>
#include <utility>

namespace sightglass::mngr {

bool AgentView::isAbout(const std::string &agent, const std::string &subagent)
{
    if (!m_subject) {
        m_subject = subagent;
        m_agent = agent;
        m_isOfSubagent = !subagent.empty();
        if (const std::string &id = m_isOfSubagent ? subagent : agent; !id.empty())
            m_out.setThreadId(id);
    }
    return *m_subject == subagent && (agent.empty() || m_agent.empty() || agent == m_agent);
}

bool AgentView::append(const Event &event)
{
    const bool isNew = m_known.insert(event.id).second;
    if (isNew) {
        settleSendings(event);
        m_translator.translate(event);
    }
    for (const Event::Call &call : event.calls) {
        const std::string *announced = lookUp(m_subagents, call.id);
        linkSubagent(call.id, announced ? *announced : call.subagent);
    }
    linkSubagent(event.callId, event.subagent);
    return isNew;
}

void AgentView::startOver()
{
    m_out.finishRun();
    m_out.say(extension::StartOver{});
    // Other AG-UI clients do not know that event.
    m_out.send(EventType::MessagesSnapshot, {{"messages", Json::array()}});
    m_translator = EventTranslator(m_out);
    m_known.clear();
    for (const auto &[link, sending] : m_sendings)
        showSending(link, sending);
}

void AgentView::linkSubagent(const std::string &callId, const std::string &session)
{
    if (session.empty() || m_agent.empty())
        return;
    m_subagents.try_emplace(callId, session);
    m_translator.linkSubagent(callId, m_agent + std::string(subagentInfix) + session);
}

void AgentView::setPreview(const std::string &text)
{
    if (!m_isOfSubagent && std::exchange(m_preview, text) != text)
        m_out.say(extension::Preview{.text = text});
}

void AgentView::outdatePreview(const Event &event)
{
    if (event.kind == Event::Kind::AssistantMessage || event.isBoundary())
        setPreview({});
}

void AgentView::setAtWork(std::optional<bool> isAtWork, std::string_view reason)
{
    if (std::exchange(m_isAtWork, isAtWork) == isAtWork)
        return;
    using enum extension::Work;
    const extension::Work change = !isAtWork ? Forget : *isAtWork ? Begin : Clear;
    m_out.say(extension::Activity{.change = change, .key = "turn", .reason = std::string(reason)});
}

void AgentView::setCondition(const std::string &condition)
{
    if (std::exchange(m_condition, condition) != condition)
        m_out.say(extension::Presence{.condition = condition});
}

void AgentView::send(int64_t link, const std::string &text)
{
    showSending(link, m_sendings[link] = {text});
}

void AgentView::accept(int64_t link)
{
    if (const auto sending = m_sendings.find(link); sending != m_sendings.end()) {
        sending->second.isAccepted = true;
        showSending(link, sending->second);
    }
}

void AgentView::refuse(int64_t link, const ResponseEnd &why)
{
    if (!m_sendings.contains(link))
        return;
    settle(link, extension::OutgoingState::Failed);
    m_translator.rest();
    m_out.refuse(why);
}

void AgentView::interrupt()
{
    setPreview({});
    m_translator.breakOff();
}

void AgentView::finish()
{
    setPreview({});
    m_translator.rest();
    if (m_isAtWork == true)
        setAtWork(false, "journal_ended");
    m_out.finish();
}

void AgentView::showSending(int64_t link, const Sending &sending)
{
    using State = extension::OutgoingState;
    m_out.say(extension::Outgoing{.id = std::to_string(link),
                                  .text = sending.text,
                                  .state = sending.isAccepted ? State::Queued : State::Sending});
}

void AgentView::settleSendings(const Event &message)
{
    if (m_sendings.empty() || message.kind != Event::Kind::UserMessage)
        return;
    const auto echoed = std::ranges::find_if(
        m_sendings, [&](const auto &each) { return trimmed(each.second.text) == trimmed(message.text); });
    if (echoed == m_sendings.end())
        return;
    // Messages are taken in order, so one before it will not turn up, as a command of the harness does not.
    const int64_t link = echoed->first;
    while (m_sendings.begin()->first != link)
        settle(m_sendings.begin()->first, extension::OutgoingState::Passed);
    settle(link, extension::OutgoingState::Shown);
}

void AgentView::settle(int64_t link, extension::OutgoingState state)
{
    m_out.say(extension::Outgoing{.id = std::to_string(link), .state = state});
    m_sendings.erase(link);
}

} // namespace sightglass::mngr
