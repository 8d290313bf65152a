#include "core/debugger/spans.h"

#include <array>
#include <utility>

namespace sightglass {

std::string_view nameOf(Span::Kind kind)
{
    constexpr auto names =
        std::to_array<std::string_view>({"Run", "Step", "Subagent", "Reasoning", "Message", "Tool"});
    return names.at(size_t(kind));
}

void SpanRecorder::record(Position position, const Event &event, const Run &run)
{
    if (const size_t previous = std::exchange(m_runNumber, run.number); previous != run.number) {
        if (previous > 0) {
            endRun(m_run.hasFailed);
            m_ended.push_back(m_run);
        }
        m_run = {.index = m_count++, .first = position};
    }
    m_position = m_run.last = position;
    if (m_run.name != run.id)
        m_run.name = run.id;
    recordItem(event);
    if (run.outcome != Outcome::Running)
        endRun(run.brokeOff());
}

void SpanRecorder::recordItem(const Event &event)
{
    using enum Span::Kind;
    const std::string &owner = event.owner();
    const auto countDelta = [this](const Key &key) {
        if (Span *span = touch(key))
            ++span->deltaCount;
    };
    switch (event.type) {
    case EventType::StepStarted:
        return begin({Step, owner, event["stepName"].string()}, event["stepName"].string(), laneOf(owner));
    case EventType::StepFinished:
        return end({Step, owner, event["stepName"].string()});
    case EventType::SubagentStarted:
        return begin({Subagent, {}, owner}, event["name"].string(),
                     scopeOf(event["parentSubagentRunId"].string()));
    case EventType::SubagentFinished:
    case EventType::SubagentError:
        return end({Subagent, {}, owner}, event.type == EventType::SubagentError);
    case EventType::TextMessageStart:
        return begin({Message, {}, event.messageId()}, {}, scopeOf(owner));
    case EventType::TextMessageContent:
        return countDelta({Message, {}, event.messageId()});
    case EventType::TextMessageEnd:
        return end({Message, {}, event.messageId()});
    case EventType::ReasoningMessageStart:
        return begin({Reasoning, {}, event.messageId()}, {}, scopeOf(owner));
    case EventType::ReasoningMessageContent:
        return countDelta({Reasoning, {}, event.messageId()});
    case EventType::ReasoningMessageEnd:
        return end({Reasoning, {}, event.messageId()});
    case EventType::ToolCallStart:
        return begin({Tool, {}, event.toolCallId()}, event["toolCallName"].string(), scopeOf(owner));
    case EventType::ToolCallArgs:
        return countDelta({Tool, {}, event.toolCallId()});
    case EventType::ToolCallEnd:
        touch({Tool, {}, event.toolCallId()});
        return;
    case EventType::ToolCallResult:
        if (Span *span = touch({Tool, {}, event.toolCallId()}))
            span->resultSize = uint32_t(event["content"].toText().size());
        return end({Tool, {}, event.toolCallId()});
    default:
        return;
    }
}

std::vector<Span> SpanRecorder::take()
{
    std::vector<Span> spans = std::exchange(m_ended, {});
    if (m_runNumber > 0)
        spans.push_back(m_run);
    for (const auto &[key, span] : m_open)
        spans.push_back(span);
    return spans;
}

void SpanRecorder::begin(const Key &key, std::string name, uint32_t parent)
{
    if (!m_open.contains(key))
        m_open[key] = {.index = m_count++,
                       .parent = parent,
                       .first = m_position,
                       .last = m_position,
                       .kind = std::get<Span::Kind>(key),
                       .name = std::move(name)};
}

Span *SpanRecorder::touch(const Key &key)
{
    const auto found = m_open.find(key);
    if (found == m_open.end())
        return nullptr;
    found->second.last = m_position;
    return &found->second;
}

void SpanRecorder::end(const Key &key, bool hasFailed)
{
    if (Span *span = touch(key)) {
        span->isOpen = false;
        span->hasFailed = hasFailed;
        m_ended.push_back(std::move(*span));
        m_open.erase(key);
    }
}

void SpanRecorder::endRun(bool hasFailed)
{
    m_run.isOpen = false;
    m_run.hasFailed = hasFailed;
    for (auto &[key, span] : std::exchange(m_open, {})) {
        // A call that is left without a result did no work after its arguments.
        if (span.kind != Span::Kind::Tool)
            span.last = m_position;
        span.isOpen = false;
        span.hasFailed = hasFailed;
        m_ended.push_back(std::move(span));
    }
}

uint32_t SpanRecorder::laneOf(const std::string &owner) const
{
    const auto found = m_open.find({Span::Kind::Subagent, {}, owner});
    return found == m_open.end() ? m_run.index : found->second.index;
}

/// The owner's latest step that is still open, or else its lane.
uint32_t SpanRecorder::scopeOf(const std::string &owner) const
{
    uint32_t scope = laneOf(owner);
    for (auto step = m_open.lower_bound({Span::Kind::Step, owner, {}});
         step != m_open.end() && step->second.kind == Span::Kind::Step && std::get<1>(step->first) == owner;
         ++step)
        scope = std::max(scope, step->second.index);
    return scope;
}

} // namespace sightglass
