#pragma once

#include "core/journal/journal_source.h"
#include "core/protocols/protocol.h"
#include "core/reducers/runs.h"
#include "core/transformers/retry_after.h"

namespace sightglass {

/// The half of the pipeline that belongs to the journal and not to a branch: entries go in, and
/// checked events come out, each with its run. What a watched source says before its first run has a run
/// numbered 0.
class EventSource : private ProblemLog::Observer
{
public:
    using Handler = std::function<void(const Event &, const Run &)>;

    EventSource(const Protocol &protocol, ProblemLog::Mode mode, Handler handle);

    void push(const Entry &entry);
    void finish() { m_transformer->finish(); }
    /// Pushes every entry, and finishes.
    Result<> playAll(const JournalSource &journal);
    Json bookmark() const { return m_transformer->bookmark(); }

    Json nativeHistory(const Run &run) const { return m_transformer->nativeHistory(run.key); }
    /// The one that reads the journal now.
    const Protocol &protocol() const { return *m_protocol; }

    const Runs &runs() const { return m_runs; }
    ProblemLog &problems() { return m_problems; }
    const ProblemLog &problems() const { return m_problems; }
    void setObserver(ProblemLog::Observer *observer) { m_observer = observer; }
    /// As the debugger lists them: a frame that gave no event counts as one.
    size_t eventCount() const { return m_eventCount; }

private:
    void frameEntered(std::string_view bytes, const Json &event) override;
    void frameLeft() override;
    void problemReported(size_t index, const CheckRule &rule) override;

    bool awaitsRun() const;
    void deliver(Event &&event);
    double timeOf(const Event &event);
    void addRetryAfter(Event &event) const;

    const Protocol *m_protocol;
    Handler m_handle;
    ProblemLog::Observer *m_observer = nullptr;
    ProblemLog m_problems;
    Checker m_checker;
    std::unique_ptr<Transformer> m_transformer;
    Runs m_runs;
    // The last of each, for a handover.
    Entry::Request m_request;
    Entry::Response m_response;
    std::optional<RetryAfter> m_retryAfter; ///< Of the last refusal.
    bool m_isObserved;
    size_t m_entryCount = 0;
    size_t m_eventCount = 0;
    size_t m_eventsBeforeFrame = 0;
    double m_at = 0;
    bool m_journalHasTimes = false;
    std::optional<double> m_rebuiltAt; ///< The last stamp, while the newest run is a rebuilt one.
};

} // namespace sightglass
