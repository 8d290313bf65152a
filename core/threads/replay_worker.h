#pragma once

#include "core/replay/replay.h"
#include "core/threads/journal_view.h"
#include "core/threads/restorer.h"

#include <QString>

class QIODevice;

namespace sightglass {

/// The part of a pipeline that runs on its worker: the replay, and the files that it comes from and
/// goes to.
class ReplayWorker
{
public:
    void start(std::string protocol, bool isStrict = false);
    void push(Entry entry);
    Result<> showAttempt(RowId row, size_t number);

    /// Reads the newest conversation in a file, whose entries feed() then replays.
    Result<> open(const QString &path);
    /// What in the file could not be read, once all the rest has been replayed.
    std::vector<std::string> takeWarnings();
    /// The same for a stored journal, which can be continued afterwards.
    void restore(StoredJournal journal);
    /// Replays a few milliseconds' worth. Returns whether any is left.
    bool feed();
    /// For a file that is still being written: looks for more. Returns whether feed() has work.
    bool readOn();
    bool isRestoring() const { return m_restorer.has_value(); }

    Replay &replay() { return *m_replay; }
    JournalView journal() const;
    Report takeReport();
    Result<> save(const QString &path) const;

private:
    bool isFollowing() const { return m_isFollowing && m_parts.hasMore(); }
    void readNextPart();
    Entry takeFileEntry();
    std::vector<ActivityChange> takeActivity(bool onlyLasting);

    std::string m_protocol;
    std::optional<Replay> m_replay;
    RecordingFile m_parts;
    std::optional<Recording> m_file; ///< With the entries of the current part.
    std::optional<Restorer> m_restorer;
    std::optional<Restoration> m_restoration;
    double m_shareBeforePart = 0;
    size_t m_conversationCount = 0; ///< Until it has been reported.
    size_t m_reportedActivity = 0;
    size_t m_nextEntry = 0;
    size_t m_nextByte = 0; ///< Within that entry.
    bool m_isLoading = false;
    bool m_isFollowing = false; ///< The end of a growing file has been reached once.
};

/// Replaces the file only once `write` has given it all of its content.
Result<> saveFile(const QString &path, const std::function<void(QIODevice &)> &write);

} // namespace sightglass
