#pragma once

#include "core/replay/replay.h"
#include "core/workspace/journal_view.h"
#include "core/workspace/restorer.h"

#include <QString>

class QIODevice;

namespace sightglass {

/// The part of a pipeline that runs on its worker: the replay, and the files that it comes from and
/// goes to.
class ReplayWorker
{
public:
    void start(std::string protocol);
    void push(Entry entry);
    Result<> showAttempt(RowId row, size_t number);

    /// Reads a file, whose entries feed() then replays. Returns what in it could not be read.
    Result<std::vector<std::string>> open(const QString &path);
    /// The same for a stored journal, which can be continued afterwards.
    void restore(StoredJournal journal);
    /// Replays a few milliseconds' worth. Returns whether any is left.
    bool feed();
    bool isRestoring() const { return m_restorer.has_value(); }

    JournalView journal() const;
    Report takeReport();
    Result<> save(const QString &path) const;

private:
    Entry takeFileEntry();

    std::string m_protocol;
    std::optional<Replay> m_replay;
    std::optional<Recording> m_file;
    std::optional<Restorer> m_restorer;
    std::optional<Restoration> m_restoration;
    size_t m_nextEntry = 0;
    size_t m_nextByte = 0; ///< Within that entry.
    bool m_isLoading = false;
};

/// Replaces the file only once `write` has given it all of its content.
Result<> saveFile(const QString &path, const std::function<void(QIODevice &)> &write);

} // namespace sightglass
