#include "core/debugger/call_details.h"

#include "core/events/message.h"
#include "core/protocols/model_call.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace sightglass {
namespace {

extension::ModelCall reportAt(const Timeline &timeline, Position number)
{
    return modelCallIn({timeline.event(number).type, timeline.jsonOf(number)})
        .value_or(extension::ModelCall());
}

/// Ids are left out, since a framework gives its prompt new ones for each call.
size_t hashOfContent(const Json &message)
{
    const Json &content = message["content"];
    Json said = Json::array({message["role"].string(), content.isArray() ? content : Json(textOf(content))});
    for (const Json &call : message["toolCalls"].items()) {
        const std::string &arguments = call["function"]["arguments"].string();
        const Json parsed = Json::parseOrAbsent(arguments);
        said.append(Json::array({call["function"]["name"].string(), parsed.exists() ? parsed : arguments}));
    }
    return std::hash<std::string>()(said.serialize());
}

/// The row of the message or call that begins at `first`, as it is at `when`. An event may be most about
/// another row, such as that of the step which it opens.
std::optional<Row> rowBegunAt(const Timeline &timeline, Position first, Position when)
{
    constexpr Position reach = 256;
    const uint32_t subject = timeline.event(first).subject;
    RowId tried = 0;
    for (Position number = first; number <= when && number - first < reach; ++number) {
        const EventRecord event = timeline.event(number);
        if (event.subject != subject || event.row == 0 || std::exchange(tried, event.row) == event.row)
            continue;
        // A snapshot may give a message another id, so a text is known by its kind.
        const bool isTool = event.family() == Family::Tools;
        std::optional<Row> row = timeline.rows().rowAt(event.row, when);
        if (row
            && (isTool ? row->as<ToolRow>() && subjectOf(row->as<ToolRow>()->callId) == subject
                       : row->as<TextRow>() || row->as<ReasoningRow>()))
            return row;
    }
    return std::nullopt;
}

std::optional<double> elapsed(const Json &times, std::string_view key)
{
    const std::optional<double> start = times["startedAt"].toDouble();
    const std::optional<double> moment = times[key].toDouble();
    return start && moment >= start ? std::optional(*moment - *start) : std::nullopt;
}

} // namespace

const ModelCallRecord *modelCallAt(const Timeline &timeline, Position position)
{
    const auto later = std::ranges::upper_bound(timeline.modelCalls(), position, {}, &ModelCallRecord::first);
    return later == timeline.modelCalls().begin() ? nullptr : &*std::prev(later);
}

CallTimes timesOf(const Timeline &timeline, const ModelCallRecord &call)
{
    if (call.times["startedAt"].isNumber())
        return {elapsed(call.times, "firstTokenAt"), elapsed(call.times, "endedAt")};
    // What a server has saved is stamped with the end of its step.
    if (!timeline.hasTimes() || timeline.event(call.first).isRebuilt)
        return {};
    CallTimes times{.isEstimate = call.input != call.first};
    double start = timeline.placeOf(times.isEstimate ? call.awaited : call.first);
    // Some steps are heard of only with their first output.
    if (const double step = timeline.placeOf(timeline.spans()[call.span].first);
        step < timeline.placeOf(call.first))
        start = std::max(start, step);
    const double end = timeline.placeOf(call.last);
    if (end > start)
        times.duration = end - start;
    // What came in one read with the start or the end has no time of its own.
    const double firstToken = timeline.placeOf(call.firstToken);
    if (firstToken > start && firstToken < end && !timeline.runAt(call.first)->isObserved)
        times.toFirstToken = firstToken - start;
    return times;
}

std::vector<Json> outputOf(const Timeline &timeline, const ModelCallRecord &call)
{
    if (call.output > 0) {
        const Json reported = reportAt(timeline, call.output).output;
        return {reported.items().begin(), reported.items().end()};
    }
    std::vector<Json> messages;
    std::vector<RowId> seen;
    const Position end = timeline.lastOf(*timeline.runAt(call.first));
    for (const Position part : call.parts) {
        const std::optional<Row> row = rowBegunAt(timeline, part, end);
        if (!row || std::ranges::count(seen, row->id) > 0)
            continue;
        seen.push_back(row->id);
        if (const auto *tool = row->as<ToolRow>()) {
            const Json function = Json::object({{"name", tool->name}, {"arguments", row->text.read()}});
            messages.push_back(
                Json::object({{"role", "assistant"},
                              {"toolCalls", Json::array({Json::object({{"function", function}})})}}));
        } else if (row->as<TextRow>() || row->as<ReasoningRow>()) {
            messages.push_back(Json::object(
                {{"role", row->as<TextRow>() ? "assistant" : "reasoning"}, {"content", row->text.read()}}));
        }
    }
    return messages;
}

std::string wordsOfMessage(const Json &message)
{
    std::string words = textOf(message["content"]);
    const auto addLine = [&](const std::string &line) {
        words.append(words.empty() ? "" : "\n").append(line);
    };
    for (const Json &part : message["content"].items()) {
        if (!part["type"].is("text"))
            addLine('[' + part["type"].string() + ']');
    }
    for (const Json &call : message["toolCalls"].items())
        addLine(call["function"]["name"].string() + ' ' + call["function"]["arguments"].string());
    return words;
}

std::optional<CallInput> CallInputs::of(const ModelCallRecord &call, QDeadlineTimer deadline)
{
    const ModelCallRecord *previous =
        call.previous == ModelCallRecord::none ? nullptr : &m_timeline.modelCalls()[call.previous];
    if (previous && m_keptFor != std::pair(previous->index, previous->input)) {
        std::optional<std::vector<Json>> earlier = messagesOf(*previous, deadline);
        if (!earlier)
            return std::nullopt;
        m_kept = std::move(*earlier);
        m_keptFor = {previous->index, previous->input};
    }
    std::optional<std::vector<Json>> messages = messagesOf(call, deadline);
    if (!messages)
        return std::nullopt;

    CallInput input{
        .messages = *messages, .droppedCount = previous ? m_kept.size() : 0, .isReported = call.input > 0};
    std::unordered_map<size_t, size_t> before;
    for (const Json &message : std::span(m_kept).first(input.droppedCount))
        ++before[hashOfContent(message)];
    for (const Json &message : input.messages) {
        size_t &count = before[hashOfContent(message)];
        input.isNew.push_back(count == 0);
        if (count > 0) {
            --count;
            --input.droppedCount;
        }
    }
    m_kept = std::move(*messages);
    m_keptFor = {call.index, call.input};
    return input;
}

std::optional<std::vector<Json>> CallInputs::messagesOf(const ModelCallRecord &call, QDeadlineTimer deadline)
{
    const bool isReported = call.input > 0;
    const std::optional<Json> all =
        isReported ? reportAt(m_timeline, call.input).input : m_past.at(call.history, deadline);
    if (!all)
        return std::nullopt;
    std::vector<Json> messages;
    // Whether thoughts go back to the model is up to its provider.
    std::ranges::copy_if(all->items(), std::back_inserter(messages), [&](const Json &message) {
        return isReported || (!message["role"].is("activity") && !message["role"].is("reasoning"));
    });
    return messages;
}

std::optional<Row> rowOfTool(const Timeline &timeline, const Span &span)
{
    constexpr size_t reach = 200;
    const auto isOwn = [&](const Row &row) {
        return row.as<ToolRow>() && subjectOf(row.as<ToolRow>()->callId) == span.subject;
    };
    const Position endOfRun = timeline.lastOf(*timeline.runAt(span.first));
    std::optional<Row> row = rowBegunAt(timeline, span.first, endOfRun);
    // A snapshot, with which such a span may begin, is about many rows.
    if (!row || !isOwn(*row)) {
        const std::vector<Row> rows = timeline.rows().rowsAt(endOfRun, reach).rows;
        const auto found = std::find_if(rows.rbegin(), rows.rend(), isOwn);
        if (found == rows.rend())
            return std::nullopt;
        row = *found;
    }
    return row->as<ToolRow>()->result ? row : timeline.rows().rowAt(row->id, timeline.end());
}

} // namespace sightglass
