#pragma once

#include "core/replay/replay.h"
#include "core/workspace/report.h"

#include <QString>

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
    /// Replays a few milliseconds' worth of the file. Returns whether any of it is left.
    bool feed();

    Report takeReport();
    Result<> save(const QString &path) const;

private:
    Entry takeFileEntry();

    std::string m_protocol;
    std::optional<Replay> m_replay;
    std::optional<Recording> m_file;
    size_t m_nextEntry = 0;
    size_t m_nextByte = 0; ///< Within that entry.
    bool m_isLoading = false;
};

} // namespace sightglass
