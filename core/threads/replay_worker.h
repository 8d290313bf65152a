#pragma once

#include "core/replay/replay.h"
#include "core/threads/journal_view.h"
#include "core/threads/restorer.h"

#include <QString>

namespace sightglass {

/// The part of a pipeline that runs on its worker: the replay, and the files that it comes from and
/// goes to.
class ReplayWorker
{
public:
    /// `journal` has the entries that are pushed, unless a file is opened.
    explicit ReplayWorker(std::shared_ptr<ThreadJournal> journal);

    void start(std::string protocol, bool isStrict = false);
    void push(const Entry &entry);
    Result<> showAttempt(RowId row, size_t number);

    /// Reads the newest conversation in a file, whose entries feed() then replays.
    Result<> open(const QString &path);
    /// What could not be read, once all the rest has been replayed. Each comes once.
    std::vector<std::string> takeWarnings();
    QString filePath() const;
    /// Says what has become of the file since it was opened, unless that has been said.
    Result<> checkFile();
    /// As open(), for a stored journal, which can be continued afterwards.
    void restore(StoredJournal journal);
    /// Replays a few milliseconds' worth. Returns whether any is left.
    bool feed();
    /// For a file that is still being written: looks for more. Returns whether feed() has work.
    bool readOn();
    bool isRestoring() const { return m_restorer.has_value(); }

    Replay &replay() { return *m_replay; }
    JournalView journal() const;
    Report takeReport();
    /// After a report. A file that is over, and has no other branch to show, needs only its rows. Returns
    /// whether that has freed any memory.
    bool dropSpentReplay();
    Result<> save(const QString &path) const;

private:
    bool isFollowing() const { return m_isFollowing && m_cursor; }
    bool mayGrow() const;
    bool feedFile(const QDeadlineTimer &deadline);
    void endFile();
    void noteFailure(const Result<> &result);
    ChangeSet takeChanges();
    std::vector<ActivityChange> takeActivity(bool onlyLasting);

    std::shared_ptr<ThreadJournal> m_journal;
    std::string m_protocol;
    std::optional<Replay> m_replay;
    std::optional<Summary> m_lastSummary; ///< In place of a replay that has been dropped.
    std::optional<Recording> m_file;
    std::unique_ptr<EntryCursor> m_cursor; ///< Into the file, until that is over.
    std::vector<Row> m_lastRows; ///< Of a long file. They stand in for all of its rows while it loads.
    size_t m_lastRowsShown = 0;
    Json m_reportedState; ///< Of a file.
    std::optional<Error> m_failure; ///< Until it has been reported.
    std::string m_fileNews;
    std::optional<Restorer> m_restorer;
    std::optional<Restoration> m_restoration;
    size_t m_conversationCount = 0; ///< Until it has been reported.
    size_t m_reportedActivity = 0;
    size_t m_reportedWarnings = 0;
    bool m_hasFailed = false;
    bool m_isLoading = false;
    bool m_isFollowing = false; ///< The end of a growing file has been reached once.
};

using ByteSink = std::function<void(std::string_view)>;
/// Replaces the file only once `write` has given it all of its content, and has succeeded.
Result<> saveFile(const QString &path, const std::function<Result<>(const ByteSink &)> &write);
Result<> saveFile(const QString &path, std::string_view bytes);

} // namespace sightglass
