#include "core/debugger/timeline.h"

#include <algorithm>
#include <bit>

namespace sightglass {
namespace {

/// Each of `items` takes the place that it names.
void place(auto &all, auto &items)
{
    for (auto &item : items) {
        const size_t index = item.index;
        if (index >= all.size())
            all.resize(index + 1);
        all[index] = std::move(item);
    }
}

void extend(auto &all, const auto &more)
{
    all.insert(all.end(), more.begin(), more.end());
}

} // namespace

void Timeline::append(TimelineBatch batch)
{
    m_events.append(batch.events);
    m_eventJson.append(std::move(batch.eventJson));
    m_frames.append(std::move(batch.wire.frames));
    m_searchText = std::move(batch.searchText);
    m_rows.append(std::move(batch.rows));
    m_states.append(std::move(batch.states));
    place(m_spans, batch.spans);
    place(m_modelCalls, batch.modelCalls);
    place(m_exchanges, batch.wire.exchanges);
    place(m_messages, batch.messages.messages);
    m_messageTexts.append(std::move(batch.messages.texts));
    extend(m_problemMarks, batch.problemMarks);
    for (const ProblemMark &mark : batch.problemMarks)
        m_events.recent(mark.position - 1).hasProblem |= mark.rule->level != Level::Lint;
    extend(m_checkpoints, batch.checkpoints);
    extend(m_runStarts, batch.runStarts);
    m_runs = std::move(batch.runs);
    m_problems = std::move(batch.problems);
}

Json Timeline::jsonOf(Position number) const
{
    const std::string_view own = m_eventJson.item(number - 1);
    return Json::parseOrAbsent(own.empty() ? objectIn(m_frames.item(event(number).frame)) : own);
}

std::string Timeline::frameOf(Position number) const
{
    const uint32_t frame = event(number).frame;
    return frame == EventRecord::noFrame ? std::string() : std::string(m_frames.item(frame));
}

RowId Timeline::rowOf(Position number) const
{
    constexpr Position reach = 256;
    const EventRecord &own = event(number);
    if (own.row != 0 || own.subject == 0)
        return own.row;
    for (Position distance = 1; distance < reach; ++distance) {
        for (const Position other : {number + distance, number - distance}) {
            if (other >= 1 && other <= end() && event(other).subject == own.subject && event(other).row != 0)
                return event(other).row;
        }
    }
    return 0;
}

double Timeline::placeOf(Position position) const
{
    return hasTimes() && position > 0 ? event(position).time : position;
}

Position Timeline::positionAt(double place) const
{
    if (!hasTimes())
        return Position(std::clamp<double>(place, 0, end()));
    Position reached = 0;
    for (Position step = std::bit_floor(end()); step > 0; step /= 2) {
        if (step <= end() - reached && event(reached + step).time <= place)
            reached += step;
    }
    return reached;
}

std::span<const ProblemMark> Timeline::problemMarksAt(Position position) const
{
    return std::ranges::equal_range(m_problemMarks, position, {}, &ProblemMark::position);
}

Entry::Request Timeline::requestOf(const Exchange &exchange) const
{
    Entry::Request request = exchange.request;
    if (exchange.requestBody != EventRecord::noFrame)
        request.body = m_frames.item(exchange.requestBody);
    return request;
}

const Run *Timeline::runAt(Position position) const
{
    const auto count = std::ranges::upper_bound(m_runStarts, position) - m_runStarts.begin();
    return count > 0 ? &m_runs[count - 1] : nullptr;
}

Position Timeline::lastOf(const Run &run) const
{
    return run.number < m_runStarts.size() ? m_runStarts[run.number] - 1 : end();
}

std::string_view objectIn(std::string_view frame)
{
    frame = frame.substr(0, frame.rfind('}') + 1);
    return frame.substr(std::min(frame.find('{'), frame.size()));
}

} // namespace sightglass
