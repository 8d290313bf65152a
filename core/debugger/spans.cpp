#include "core/debugger/spans.h"

#include "core/events/extension_events.h"
#include "core/events/model_events.h"
#include "core/events/observed_events.h"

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
        beginRun(position);
    }
    m_position = m_run.last = position;
    if (m_run.name != run.id)
        m_run.name = run.id;
    recordItem(event);
    m_hasPaused = run.outcome == Outcome::Interrupt;
    if (run.outcome != Outcome::Running)
        endRun(run.brokeOff());
}

void SpanRecorder::beginRun(Position position)
{
    m_run = {.index = m_count++, .first = position, .since = position};
    m_stepOfMessage.clear();
    // A tool that pauses may seem to have answered.
    std::erase_if(m_calls, [this](const auto &each) { return each.second.isAnswered && !m_hasPaused; });
    for (auto &[id, call] : m_calls)
        call.answered.reset();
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
        return beginStep(event);
    case EventType::StepFinished:
        return end({Step, owner, event["stepName"].string()},
                   extension::hasMark(event["metadata"], extension::Mark::Failed));
    case EventType::SubagentStarted:
        begin({Subagent, {}, owner}, event["name"].string(),
              scopeOf(event["parentSubagentRunId"].string()).span);
        return;
    case EventType::SubagentFinished:
    case EventType::SubagentError:
        return end({Subagent, {}, owner}, event.type == EventType::SubagentError);
    case EventType::TextMessageStart:
        begin({Message, {}, event.messageId()}, {}, parentOf(event, event.messageId()));
        return;
    case EventType::TextMessageContent:
        return countDelta({Message, {}, event.messageId()});
    case EventType::TextMessageEnd:
        return end({Message, {}, event.messageId()});
    case EventType::ReasoningMessageStart:
        begin({Reasoning, {}, event.messageId()}, {}, scopeOf(owner).span);
        return;
    case EventType::ReasoningMessageContent:
        return countDelta({Reasoning, {}, event.messageId()});
    case EventType::ReasoningMessageEnd:
        return end({Reasoning, {}, event.messageId()});
    case EventType::ToolCallStart:
        m_calls[event.toolCallId()] = {event["toolCallName"].string()};
        begin({Tool, {}, event.toolCallId()}, event["toolCallName"].string(),
              parentOf(event, event["parentMessageId"].string()));
        return;
    case EventType::ToolCallArgs:
        return countDelta({Tool, {}, event.toolCallId()});
    case EventType::ToolCallEnd:
        touch({Tool, {}, event.toolCallId()});
        return;
    case EventType::ToolCallResult:
        return takeResult(event.toolCallId(), event.json, owner);
    case EventType::RunRequested:
    case EventType::MessagesSnapshot:
        return takeMessages(event["messages"], event.type == EventType::MessagesSnapshot);
    case EventType::Custom:
        return recordCustom(event);
    default:
        return;
    }
}

void SpanRecorder::recordCustom(const Event &event)
{
    if (const auto call = extension::read<extension::Call>(event); call && call->failed)
        setFailed(call->toolCallId, true);
    if (const auto call = extension::read<extension::ModelCall>(event); call && !call->step.empty()) {
        m_stepOfMessage[call->id] = call->step;
        for (const Json &id : call->output.items())
            m_stepOfMessage[id.string()] = call->step;
    }
}

/// A step of a subgraph is named "outer/inner".
void SpanRecorder::beginStep(const Event &event)
{
    const std::string &name = event["stepName"].string();
    const size_t slash = name.rfind('/');
    const auto outer = slash == std::string::npos
                         ? m_open.end()
                         : m_open.find({Span::Kind::Step, event.owner(), name.substr(0, slash)});
    begin({Span::Kind::Step, event.owner(), name}, name,
          outer == m_open.end() ? laneOf(event.owner()).index : outer->second.index);
}

/// `result` is an event or a message.
void SpanRecorder::takeResult(const std::string &callId, const Json &result, const std::string &owner)
{
    const Key key{Span::Kind::Tool, {}, callId};
    Call &call = m_calls[callId];
    const bool hasFailed =
        result["error"].exists() || extension::hasMark(result["metadata"], extension::Mark::Failed);
    if (!m_open.contains(key)) {
        if (call.answered)
            return setFailed(callId, hasFailed);
        const Scope scope = scopeOf(owner);
        begin(key, call.name, scope.span).since = scope.first;
    }
    const Json &content = result["content"];
    touch(key)->resultSize = uint32_t(content.isString() ? content.string().size() : content.toText().size());
    end(key, hasFailed);
    call.isAnswered = true;
    call.answered = m_ended.back();
}

// Some agents tell of a result, or that it is a failure, in a snapshot alone.
void SpanRecorder::takeMessages(const Json &messages, bool hasResults)
{
    const auto all = messages.items();
    StringSet answered;
    for (auto message = all.rbegin(); message != all.rend() && !(*message)["role"].is("user"); ++message) {
        for (const Json &call : (*message)["toolCalls"].items()) {
            if (!answered.contains(call["id"].string()))
                m_calls.try_emplace(call["id"].string(), Call{call["function"]["name"].string()});
        }
        // Some models use an id again, and a result in front of the last such call is not its own.
        for (const Json &call : (*message)["toolCalls"].items())
            answered.insert(call["id"].string());
        const std::string &callId = (*message)["toolCallId"].string();
        Call *call = answered.insert(callId).second ? lookUp(m_calls, callId) : nullptr;
        if (call && !hasResults)
            call->isAnswered = true;
        else if (call && !call->isAnswered && m_run.isOpen)
            takeResult(callId, *message, {});
        else if (call && (*message)["error"].exists())
            setFailed(callId, true);
    }
}

void SpanRecorder::setFailed(const std::string &callId, bool hasFailed)
{
    Call *call = lookUp(m_calls, callId);
    if (call && call->answered && std::exchange(call->answered->hasFailed, hasFailed) != hasFailed)
        m_ended.push_back(*call->answered);
}

uint32_t SpanRecorder::parentOf(const Event &event, std::string_view messageId) const
{
    const std::string *step = lookUp(m_stepOfMessage, messageId);
    return scopeOf(event.owner(), step ? *step : std::string_view()).span;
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

Span &SpanRecorder::begin(const Key &key, std::string name, uint32_t parent)
{
    const auto [span, isNew] = m_open.try_emplace(key);
    if (isNew)
        span->second = {.index = m_count++,
                        .parent = parent,
                        .first = m_position,
                        .last = m_position,
                        .since = m_position,
                        .subject = subjectOf(std::get<2>(key)),
                        .kind = std::get<Span::Kind>(key),
                        .name = std::move(name)};
    return span->second;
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

const Span &SpanRecorder::laneOf(const std::string &owner) const
{
    const auto found = m_open.find({Span::Kind::Subagent, {}, owner});
    return found == m_open.end() ? m_run : found->second;
}

SpanRecorder::Scope SpanRecorder::scopeOf(const std::string &owner, std::string_view step) const
{
    const Span *scope = nullptr;
    for (auto open = m_open.lower_bound({Span::Kind::Step, owner, {}});
         open != m_open.end() && open->second.kind == Span::Kind::Step && std::get<1>(open->first) == owner;
         ++open) {
        const std::string &name = open->second.name;
        const bool matches =
            step.empty()
            || (name.starts_with(step) && (name.size() == step.size() || name[step.size()] == '/'));
        if (matches && (!scope || open->second.index > scope->index))
            scope = &open->second;
    }
    if (!scope && !step.empty())
        return scopeOf(owner);
    const Span &span = scope ? *scope : laneOf(owner);
    return {span.index, span.first};
}

} // namespace sightglass
