#include "core/transcript/checkpoint_rows.h"

#include "core/events/own_events.h"

#include <utility>

namespace sightglass {

void CheckpointRows::apply(const Event &event)
{
    switch (event.type) {
    case EventType::RunStarted:
        m_hasOutput = m_awaitsStep = false;
        return;
    case EventType::TextMessageStart:
    case EventType::ToolCallStart:
    case EventType::ToolCallResult:
        m_hasOutput = true;
        return;
    case EventType::StepStarted:
        if (std::exchange(m_awaitsStep, false))
            m_writer.begin({.kind = CheckpointRow{m_latest}, .text = event["stepName"].string()});
        return;
    default:
        if (own::is(event, own::checkpoint) && !event["value"]["id"].is(m_latest)) {
            m_latest = event["value"]["id"].string();
            m_awaitsStep = std::exchange(m_hasOutput, false);
        }
    }
}

} // namespace sightglass
