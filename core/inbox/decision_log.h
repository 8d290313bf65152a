#pragma once

#include "core/inbox/tables.h"

class QObject;

// The log is only ever read a page at a time, on the store's thread. Answers arrive as the store's do.
namespace sightglass {

class Store;

enum class LogFormat { JsonLines, Csv };

inline constexpr size_t decisionsPerPage = 100;

/// Newest first, from the one below `before`.
void readLogPage(Store &store, const LogFilter &filter, int64_t before, QObject *context,
                 const std::function<void(Result<std::vector<Decision>>)> &take);

/// Gives the number of entries that it has written.
void exportLog(Store &store, const LogFilter &filter, const QString &path, LogFormat format, QObject *context,
               const std::function<void(Result<qint64>)> &done);

} // namespace sightglass
