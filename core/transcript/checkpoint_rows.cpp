#include "core/transcript/checkpoint_rows.h"

#include "core/events/extension_events.h"

#include <utility>

namespace sightglass {

void CheckpointRows::apply(const Event &event)
{
    switch (event.type) {
    case EventType::RunStarted:
        m_hasOutput = false;
        m_unmarked.clear();
        return;
    case EventType::StepStarted:
        if (!m_unmarked.empty() && !m_nextStep)
            m_nextStep = m_writer.rows().previous(0)->id;
        return;
    case EventType::TextMessageStart:
    case EventType::ReasoningMessageStart:
    case EventType::ToolCallStart:
    case EventType::ToolCallResult:
        m_hasOutput = true;
        if (const Row *step = m_writer.rows().find(m_nextStep); step && !m_unmarked.empty())
            m_writer.insert({.kind = CheckpointRow{m_unmarked}, .text = step->text}, step->id);
        m_unmarked.clear();
        return;
    default:
        const auto checkpoint = extension::read<extension::Checkpoint>(event);
        if (!checkpoint || checkpoint->id == m_latest)
            return;
        m_latest = checkpoint->id;
        if (std::exchange(m_hasOutput, false)) {
            m_unmarked = m_latest;
            m_nextStep = 0;
        }
    }
}

} // namespace sightglass
