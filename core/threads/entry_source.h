#pragma once

#include "core/journal/entry.h"
#include "core/links/credentials.h"
#include "core/store/thread_record.h"

#include <QObject>

namespace sightglass {

struct Summary;

/// What a source must know of a journal in order to add to it.
struct JournalEnd {
    std::string protocol; ///< Empty until the first entry.
    int64_t lastLink = 0;
    Json bookmark; ///< See Client::attach().
    std::vector<Secret> secrets; ///< Those that were entered in the stored journal.
    Result<> soundness; ///< Nothing is added to a journal whose end cannot be read.
    bool isRestoring = false;
};

/// Where a thread's new entries come from. This one has none, as for a file.
class EntrySource : public QObject
{
    Q_OBJECT

public:
    /// The journal is new, or has been restored.
    virtual void begin() {}
    virtual void stop() {}
    /// Whether a command has to wait for entries that are still coming.
    virtual bool isBusy(const Summary &) const { return false; }
    virtual bool isRunning(const Summary &) const { return false; }
    /// For a thread that is not loading. Its questions are not ours to answer.
    virtual ThreadStatus statusOf(const Summary &summary, bool isRunning) const;

signals:
    /// Precedes the first entry of an empty journal.
    void protocolChosen(const std::string &protocol);
    void entryMade(const sightglass::Entry &entry);
};

} // namespace sightglass
