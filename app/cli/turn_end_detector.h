#pragma once

#include "core/links/keep_alive_filter.h"
#include "core/threads/thread_session.h"

#include <QTimer>

#include <map>

namespace sightglass {

/// Detects when a watched agent can take a message, and when its turn for that message is over. No request of
/// ours lasts as long as its work.
class TurnEndDetector : public QObject
{
    Q_OBJECT

public:
    /// `patience` is how long the source may stay silent; zero is for ever.
    TurnEndDetector(const ThreadSession &thread, std::chrono::milliseconds patience, QObject *parent);

    /// For after ended(). False if the turn ended in silence or a failure, so that no message should follow.
    bool beginNextTurn();

signals:
    void becameLive();
    void ended();

private:
    void noteEntry(const Entry &entry);
    void look();
    const Row *ownMessage() const;

    const ThreadSession &m_thread;
    std::map<int64_t, KeepAliveFilter> m_keepAlives; ///< By link.
    QTimer m_silence;
    QTimer m_idleness;
    std::optional<size_t> m_entriesBeforeMessage;
    size_t m_entryCount = 0;
    bool m_hasGoneIdle = false; ///< Since the message.
};

} // namespace sightglass
