#include "core/debugger/model_call_recorder.h"

#include "core/events/question_events.h"
#include "core/protocols/model_call.h"

#include <algorithm>
#include <utility>

namespace sightglass {

void ModelCallRecorder::record(Position position, const Event &event, const Run &run)
{
    m_position = position;
    if (run.number == 0)
        return;
    if (std::exchange(m_runNumber, run.number) != run.number)
        beginRun(run);
    switch (event.type) {
    case EventType::RunStarted:
    case EventType::MessagesSnapshot:
        m_lastSnapshot = position;
        return;
    case EventType::TextMessageStart:
    case EventType::ReasoningMessageStart:
    case EventType::ToolCallStart:
        return beginPart(event, run);
    case EventType::TextMessageContent:
    case EventType::ReasoningMessageContent:
        return continuePart(event.messageId());
    case EventType::ToolCallArgs:
        return continuePart(event.toolCallId());
    case EventType::TextMessageEnd:
    case EventType::ReasoningMessageEnd:
        return endPart(event.messageId(), event.repaired);
    case EventType::ToolCallEnd:
        return endPart(event.toolCallId(), event.repaired);
    case EventType::ToolCallResult:
        return takeResult(event.toolCallId());
    case EventType::StepStarted:
    case EventType::StepFinished:
        if (Call *latest = latestOf(event.owner()); latest && latest->lane.second.empty())
            latest->takesMore = false;
        return;
    case EventType::RunFinished:
    case EventType::RunError:
    case EventType::RunAborted:
        return endRun(run);
    default:
        if (const std::optional<extension::ModelCall> report = modelCallIn(event))
            takeReport(*report, event.owner());
        else if (extension::is<extension::QuestionSettled>(event))
            m_awaited[{}] = position;
    }
}

std::vector<ModelCallRecord> ModelCallRecorder::take()
{
    std::vector<ModelCallRecord> records = std::exchange(m_ended, {});
    for (Call *call : std::exchange(m_changed, {})) {
        call->hasChanged = false;
        records.push_back(call->record);
    }
    return records;
}

void ModelCallRecorder::beginRun(const Run &run)
{
    m_ended = take();
    m_calls.clear();
    m_byId.clear();
    m_latest.clear();
    m_awaited = {{Lane(), m_position}};
    const uint32_t inherited = m_lastOfRun[run.parentNumber];
    m_lastOfRun.resize(run.number + 1, inherited);
}

void ModelCallRecorder::endRun(const Run &run)
{
    const bool hasOneModel = run.models.size() == 1 && std::ranges::none_of(m_calls, [](const Call &call) {
                                 return call.record.usage->hasTokens();
                             });
    for (Call &call : m_calls) {
        ModelCallRecord &record = call.record;
        const bool hasReturned = record.output > 0 || record.usage->hasTokens();
        const bool hasFailed = run.brokeOff() && !hasReturned && (call.openParts > 0 || record.parts.empty());
        if (std::exchange(record.hasFailed, hasFailed) != hasFailed || hasOneModel)
            edit(record.index);
        // What is said of the whole run may leave no doubt about a call.
        if (hasOneModel && record.model.empty())
            record.model = run.models.begin()->first;
        if (hasOneModel && m_calls.size() == 1)
            record.usage = run.usage;
    }
}

void ModelCallRecorder::takeReport(const extension::ModelCall &report, const std::string &owner)
{
    Call *call = callFor(report, owner);
    const bool isResult = report.usage.exists() || report.output.at(0).isObject();
    if (!call) {
        call = &begin({owner, report.step});
        call->wasAnnounced = !report.output.at(0).isObject();
    }
    ModelCallRecord &record = call->record;
    const uint32_t index = record.index;
    m_byId[report.id] = index;
    if (call->wasAnnounced && record.output == 0) {
        call->takesMore = true;
        m_latest[owner] = index;
    }
    record.isReported = true;
    if (const std::string &model = report.model.empty() ? report.usage["model"].string() : report.model;
        !model.empty())
        record.model = model;
    if (report.usage.isObject())
        record.usage = Usage::of(report.usage);
    for (const auto &[key, time] : report.times.members())
        record.times.set(key, time);
    if (report.input.isArray())
        record.input = m_position;
    for (const Json &each : report.output.items()) {
        m_byId.try_emplace(each.isObject() ? each["id"].string() : each.string(), index);
        for (const Json &tool : each["toolCalls"].items())
            m_byId.try_emplace(tool["id"].string(), index);
    }
    if (report.output.at(0).isObject())
        record.output = m_position;
    // Other reports of a result may come long after it.
    if (isResult && (record.parts.empty() || (record.input == record.first && record.output == m_position)))
        m_awaited[call->lane] = record.last = m_position;
}

ModelCallRecorder::Call *ModelCallRecorder::callFor(const extension::ModelCall &report,
                                                    const std::string &owner)
{
    if (Call *known = find(report.id))
        return known;
    for (const Json &each : report.output.items()) {
        if (Call *known = find(each.isObject() ? each["id"].string() : each.string());
            known && !known->record.isReported)
            return known;
    }
    // Counts that name no output are for the output that has just come.
    Call *latest = latestOf(owner);
    const bool follows = report.usage.exists() && !report.output.exists() && !report.input.exists();
    return follows && latest && !latest->record.isReported ? latest : nullptr;
}

void ModelCallRecorder::beginPart(const Event &event, const Run &run)
{
    const bool isTool = event.type == EventType::ToolCallStart;
    const bool isText = event.type == EventType::TextMessageStart;
    Call *latest = latestOf(event.owner());
    if (isText && event["role"].exists() && !event["role"].is("assistant")) {
        if (latest)
            latest->takesMore = false;
        return;
    }
    const std::string &id = isTool ? event.toolCallId() : event.messageId();
    const std::string &parent = event["parentMessageId"].string();
    const bool joins =
        latest && latest->takesMore && (latest->wasAnnounced || isTool || !latest->hasAnswered);
    // Some agents give all the output of a run one message id, so an id counts only until a result has come.
    Call *call = find(isTool && !parent.empty() ? parent : id);
    if (call && !call->takesMore && !call->wasAnnounced && call->record.output == 0)
        call = nullptr;
    if (!call && joins)
        call = latest;
    // An approved call may be streamed again, and what watched agents say to each other is no model's output.
    const bool isRepeat = isTool && !m_unanswered.insert(id).second;
    if (!call && (isRepeat || run.isObserved))
        return;
    if (!call)
        call = &begin({event.owner(), {}});

    const uint32_t index = call->record.index;
    m_byId[id] = index;
    if (!parent.empty())
        m_byId[parent] = index;
    call->record.parts.push_back(m_position);
    call->hasAnswered |= isText || isTool;
    ++call->openParts;
    if (isTool)
        continuePart(id);
}

void ModelCallRecorder::continuePart(const std::string &id)
{
    Call *call = find(id);
    if (!call || (call->record.output > 0 && call->record.input > 0))
        return;
    if (call->record.firstToken == 0)
        call->record.firstToken = m_position;
    m_awaited[call->lane] = call->record.last = m_position;
}

void ModelCallRecorder::endPart(const std::string &id, bool brokeOff)
{
    // A text that is no call's is someone's who was waited for.
    if (Call *call = find(id); !call)
        m_awaited[{}] = m_position;
    else if (!brokeOff)
        --call->openParts;
}

void ModelCallRecorder::takeResult(const std::string &callId)
{
    m_unanswered.erase(callId);
    Call *call = find(callId);
    m_awaited[call ? call->lane : Lane()] = m_position;
    if (Call *ended = call ? call : latestOf({}))
        ended->takesMore = false;
}

ModelCallRecorder::Call &ModelCallRecorder::begin(Lane lane)
{
    const SpanRecorder::Scope scope = m_spans.scopeOf(lane.first, lane.second);
    const Position awaited = std::max(m_awaited[lane], m_awaited[{}]);
    m_latest[lane.first] = m_count;
    // What steps beside its own have said meanwhile was not there to be seen.
    const Position history =
        lane.second.empty() ? m_position - 1 : std::max({awaited, scope.first, m_lastSnapshot});
    m_calls.push_back({.record = {.index = m_count,
                                  .previous = std::exchange(m_lastOfRun.back(), m_count),
                                  .span = scope.span,
                                  .awaited = awaited,
                                  .history = history,
                                  .first = m_position,
                                  .last = m_position},
                       .lane = std::move(lane)});
    return edit(m_count++);
}

ModelCallRecorder::Call *ModelCallRecorder::find(std::string_view id)
{
    const uint32_t *index = lookUp(m_byId, id);
    return index ? &edit(*index) : nullptr;
}

ModelCallRecorder::Call *ModelCallRecorder::latestOf(const std::string &owner)
{
    const uint32_t *index = lookUp(m_latest, owner);
    return index ? &edit(*index) : nullptr;
}

ModelCallRecorder::Call &ModelCallRecorder::edit(uint32_t index)
{
    Call &call = m_calls[index - m_calls.front().record.index];
    if (!std::exchange(call.hasChanged, true))
        m_changed.push_back(&call);
    return call;
}

} // namespace sightglass
