#pragma once

#include "core/desk/pause.h"

#include <QObject>
#include <QTimer>

#include <map>

namespace sightglass {

class Store;

/// Every pause, stored as it changes, together with the log's entries for its answers.
class PauseQueue : public QObject
{
    Q_OBJECT

public:
    explicit PauseQueue(Store &store);

    /// Takes what was stored. An answer that was on its way then is marked, and is not sent.
    void restore(std::vector<Pause> pauses, int64_t lastDecision);

    /// In the order of their arrival.
    const std::map<PauseId, Pause> &all() const { return m_pauses; }
    // These give null if there is none. The pointer lasts until that pause is removed.
    const Pause *find(PauseId id) const;
    const Pause *ofThread(ThreadKey key) const;
    const Pause *ofServerThread(const std::string &address, const std::string &threadId) const;
    int64_t decisionCount() const { return m_lastDecision; }

    /// Why no decision can be saved at present.
    Result<> checkWritable() const;
    /// Gives a new pause its id, and its new decisions theirs.
    PauseId put(Pause pause);
    /// Calls `done` once the pause as it stands would outlast a power cut.
    void flush(PauseId id, QObject *context, std::function<void(Result<>)> done);
    void overrule(PauseId id, const Denial &denial);
    /// Stores it with the pause, and announces no change.
    void keepDraft(PauseId id, Draft draft);
    void remove(PauseId id);
    /// Removes it, and logs that it went away unanswered.
    void withdraw(PauseId id, const std::string &why);

signals:
    void restored();
    /// It has been added, changed or removed, or one of its requests has expired.
    void changed(sightglass::PauseId id);
    void decisionChanged(const sightglass::Decision &decision);

private:
    void index(const Pause &pause);
    void unindex(const Pause &pause);
    void announceExpiries();
    void watchDeadlines(double now);

    Store &m_store;
    std::map<PauseId, Pause> m_pauses;
    std::map<ThreadKey, PauseId> m_byThread;
    std::map<std::pair<std::string, std::string>, PauseId> m_byServerThread;
    std::multimap<double, PauseId> m_deadlines;
    QTimer m_deadlineTimer;
    PauseId m_lastPause = 0;
    int64_t m_lastDecision = 0;
};

} // namespace sightglass
