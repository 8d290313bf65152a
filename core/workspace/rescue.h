#pragma once

#include "core/result.h"
#include "core/store/thread_record.h"

#include <QList>

#include <functional>

namespace sightglass {

class Workspace;

/// Writes each thread into `folder` as a recording, with what its store has yet to save. No file is replaced.
void rescueThreads(Workspace &workspace, QList<ThreadKey> threads, const QString &folder,
                   const std::function<void(const Result<> &)> &done);

/// A name for a file, without a suffix, from the title of a thread.
QString fileNameFor(const QString &title);

} // namespace sightglass
