#pragma once

#include "core/debugger/event_table.h"
#include "core/debugger/message_recorder.h"
#include "core/debugger/model_call_recorder.h"
#include "core/debugger/row_history.h"
#include "core/debugger/spans.h"
#include "core/debugger/state_history.h"
#include "core/debugger/wire_recorder.h"
#include "core/events/problem.h"

namespace sightglass {

/// One occurrence of a problem.
struct ProblemMark {
    Position position = 0;
    uint32_t problem = 0; ///< Its index among the timeline's problems.
    const CheckRule *rule = nullptr;
};

struct CheckpointMark {
    Position position = 0;
    std::string id;
};

/// What a stretch of the journal adds to a timeline. It is made on a worker, and shares only what never
/// changes.
struct TimelineBatch {
    std::vector<EventRecord> events;
    std::vector<PackedBlock> eventJson;
    PagedText searchText; ///< All of it.
    RowBatch rows;
    StateBatch states;
    WireBatch wire;
    MessageBatch messages;
    std::vector<Span> spans;
    std::vector<ModelCallRecord> modelCalls;
    std::vector<ProblemMark> problemMarks;
    std::vector<CheckpointMark> checkpoints;
    std::vector<Position> runStarts;
    std::vector<Run> runs; ///< All of them, as are the problems.
    std::vector<Problem> problems;
};

/// Everything that happened in a journal, on every branch, by position. It only grows.
class Timeline
{
public:
    void append(TimelineBatch batch);

    /// The last position, which is the number of events.
    Position end() const { return Position(m_events.size()); }
    /// Events are numbered from 1.
    EventRecord event(Position number) const { return m_events[number - 1]; }
    /// Absent for a frame that is not JSON.
    Json jsonOf(Position number) const;
    /// The bytes that it came from; empty if it came from none.
    std::string frameOf(Position number) const;
    /// The row that it fed, or that the message or call which it belongs to did; 0 if none.
    RowId rowOf(Position number) const;
    const PagedText &searchText() const { return m_searchText; }

    bool hasTimes() const { return end() > 0 && event(end()).time > 0; }
    /// Where a position lies on the axis: its time, or without times the position itself.
    double placeOf(Position position) const;
    /// The last position that lies at or before `place`.
    Position positionAt(double place) const;

    const RowHistory &rows() const { return m_rows; }
    const StateHistory &states() const { return m_states; }
    const std::deque<Span> &spans() const { return m_spans; }
    const std::deque<ModelCallRecord> &modelCalls() const { return m_modelCalls; }
    const std::vector<Problem> &problems() const { return m_problems; }
    const std::vector<ProblemMark> &problemMarks() const { return m_problemMarks; }
    std::span<const ProblemMark> problemMarksAt(Position position) const;
    const std::vector<CheckpointMark> &checkpoints() const { return m_checkpoints; }
    const std::vector<Exchange> &exchanges() const { return m_exchanges; }
    /// With its body.
    Entry::Request requestOf(const Exchange &exchange) const;
    /// Empty unless the agent is a program.
    const std::deque<WireMessage> &messages() const { return m_messages; }
    std::string textOf(const WireMessage &message) const
    {
        return std::string(m_messageTexts.item(message.index));
    }

    const std::vector<Run> &runs() const { return m_runs; }
    /// Null before the first event.
    const Run *runAt(Position position) const;
    Position firstOf(const Run &run) const { return m_runStarts[run.number - 1]; }
    Position lastOf(const Run &run) const;

private:
    EventTable m_events;
    PackedLog m_eventJson;
    PackedLog m_frames;
    PagedText m_searchText;
    RowHistory m_rows;
    StateHistory m_states;
    std::deque<Span> m_spans;
    std::deque<ModelCallRecord> m_modelCalls;
    std::vector<Exchange> m_exchanges;
    std::deque<WireMessage> m_messages;
    PackedLog m_messageTexts;
    std::vector<ProblemMark> m_problemMarks;
    std::vector<CheckpointMark> m_checkpoints;
    std::vector<Position> m_runStarts;
    std::vector<Run> m_runs;
    std::vector<Problem> m_problems;
};

/// What lies between a frame's first and last brace.
std::string_view objectIn(std::string_view frame);

} // namespace sightglass
