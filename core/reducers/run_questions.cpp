#include "core/reducers/run_questions.h"

#include "core/events/call_events.h"
#include "core/reducers/interrupts.h"

#include <algorithm>

namespace sightglass {

bool RunQuestions::apply(const Event &event, const Run &run, const Messages &messages)
{
    if (const auto settled = extension::read<extension::QuestionSettled>(event)) {
        settle(*settled);
        return true;
    }
    if (run.outcome != Outcome::Running || event.type == EventType::RunRequested) {
        m_open.clear();
        m_sent.reset();
        m_calls.clear();
        return false;
    }
    if (event.type == EventType::ToolCallStart)
        m_calls.erase(event.toolCallId());
    else if (const auto details = extension::read<extension::CallDetails>(event))
        m_calls[details->toolCallId].add(*details);
    const auto asked = extension::read<extension::QuestionAsked>(event);
    if (!asked || std::ranges::count(m_open, asked->id, &Question::id) > 0)
        return false;
    m_open.push_back(questionAbout(interruptOf(*asked), messages));
    if (const CallFacts *facts = lookUp(m_calls, asked->toolCallId); facts && !m_open.back().actions.empty())
        m_open.back().actions.front().facts = *facts;
    return true;
}

std::vector<Question> RunQuestions::waiting() const
{
    return m_open.empty() || m_sent ? std::vector<Question>() : std::vector{m_open.front()};
}

// A question leaves the list as soon as its answer does, since the agent may ask under its id again before it
// has confirmed that answer.
void RunQuestions::settle(const extension::QuestionSettled &settled)
{
    if (!m_sent || m_sent->id != settled.id) {
        const auto open = std::ranges::find(m_open, settled.id, &Question::id);
        if (open != m_open.end() && settled.delivery == DeliveryState::Sending)
            m_sent = *open;
        if (open != m_open.end() && settled.delivery != DeliveryState::Failed)
            m_open.erase(open);
    } else if (settled.delivery != DeliveryState::Sending) {
        if (settled.delivery == DeliveryState::Failed)
            m_open.push_front(*m_sent);
        m_sent.reset();
    }
    if (settled.answer.exists() && settled.delivery != DeliveryState::Sending)
        m_lastReply = {m_lastReply.number + 1, settled.delivery == DeliveryState::Failed, settled.reason};
}

} // namespace sightglass
