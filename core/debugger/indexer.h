#pragma once

#include "core/debugger/timeline.h"
#include "core/replay/replay.h"

namespace sightglass {

/// Replays a journal once more, and records all that a Timeline holds. Only the debugger pays for that.
class Indexer : private ReplayObserver
{
public:
    /// `journal` may grow between calls.
    Indexer(std::string_view protocol, SharedJournal journal);

    /// False at the end so far.
    Result<bool> readEntry();
    /// The journal is over.
    void finish();
    /// What was read since the last call.
    TimelineBatch take();

private:
    void frameEntered(std::string_view bytes, const Json &event) override;
    void frameLeft() override;
    void problemReported(size_t index, const CheckRule &rule) override;
    void eventReduced(const Event &event, const Run &run, const Json &state, bool changedBranch) override;

    void advanceClock(const Event &event, bool beginsRun);
    void followObservedClock(const Event &event, const Run &run, bool beginsRun);
    void add(EventRecord record, const WireRecorder::Source &source, std::string_view json);
    RowId recordRows(Position position, const Event &event, bool changedBranch);
    void addSearchText(const Json &value);
    void markProblems();

    SharedJournal m_journal;
    std::unique_ptr<EntryCursor> m_cursor;
    Replay m_replay;
    double m_entryAt = 0;
    Position m_position = 0;
    size_t m_runNumber = 0;
    bool m_runIsStamped = false;
    double m_lastAt = 0;
    double m_time = 0;

    std::optional<WireRecorder::Source> m_frame;
    std::string_view m_frameData;
    Json m_frameEvent; ///< If it can be read back from the frame. An edit would end the sharing of it.
    EventRecord m_last;
    PagedText m_searchText;
    std::string m_newText; ///< Follows that, from the next take() on.
    std::vector<ProblemMark> m_unplacedMarks;

    TimelineBatch m_batch;
    Packer m_eventJson;
    RowRecorder m_rows;
    StateRecorder m_states;
    SpanRecorder m_spans;
    ModelCallRecorder m_modelCalls{m_spans};
    WireRecorder m_wire;
    MessageRecorder m_messages;
};

} // namespace sightglass
