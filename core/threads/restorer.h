#pragma once

#include "core/store/thread_journal.h"
#include "core/threads/report.h"

#include <QDeadlineTimer>

#include <set>

namespace sightglass {

class Replay;

struct StoredJournal {
    std::string protocol; ///< One that isKnownProtocol() accepts.
    Result<QList<JournalChunk>> chunks;
    std::string shownRun; ///< Empty for the newest.
};

/// Replays a stored journal, and ends what was still going on when the application last stopped.
class Restorer
{
public:
    Restorer(Replay &replay, ThreadJournal &journal, StoredJournal stored);

    /// Gives nothing if `deadline` passed before the end.
    std::optional<Restoration> feed(const QDeadlineTimer &deadline);

private:
    void push(const Entry &entry);
    void close(int64_t link, decltype(Entry::content) content);

    Replay &m_replay;
    ThreadJournal &m_journal;
    JournalReader m_reader;
    std::string m_shownRun;
    std::set<int64_t> m_openLinks;
    double m_lastTime = 0;
    Restoration m_result;
};

} // namespace sightglass
