#include "core/reducers/run_questions.h"

#include "core/events/call_events.h"
#include "core/reducers/interrupts.h"

namespace sightglass {

bool RunQuestions::apply(const Event &event, const Run &run, const Messages &messages)
{
    if (const auto settled = extension::read<extension::QuestionSettled>(event)) {
        settle(*settled);
        return true;
    }
    if (run.outcome != Outcome::Running || event.type == EventType::RunRequested) {
        m_open.clear();
        m_openById.clear();
        m_sent.reset();
        m_calls.clear();
        return false;
    }
    if (event.type == EventType::ToolCallStart)
        m_calls.erase(event.toolCallId());
    else if (const auto details = extension::read<extension::CallDetails>(event))
        m_calls[details->toolCallId].add(*details);
    const auto asked = extension::read<extension::QuestionAsked>(event);
    if (!asked || m_openById.contains(asked->id))
        return false;
    m_openById[asked->id] = m_open.insert(m_open.end(), questionAbout(interruptOf(*asked), messages));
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
        const auto *open = lookUp(m_openById, settled.id);
        if (open && settled.delivery == DeliveryState::Sending)
            m_sent = **open;
        if (open && settled.delivery != DeliveryState::Failed)
            m_open.erase(m_openById.extract(settled.id).mapped());
    } else if (settled.delivery != DeliveryState::Sending) {
        if (settled.delivery == DeliveryState::Failed && !m_openById.contains(m_sent->id))
            m_openById[m_sent->id] = m_open.insert(m_open.begin(), *m_sent);
        m_sent.reset();
    }
    if (settled.answer.exists() && settled.delivery != DeliveryState::Sending)
        m_lastReply = {m_lastReply.number + 1, settled.delivery == DeliveryState::Failed, settled.reason};
}

} // namespace sightglass
