#pragma once

#include "core/links/keep_alive_filter.h"
#include "core/replay/replay.h"

#include <QTimer>

#include <map>

namespace sightglass {

/// Tells when to speak to an agent that is watched, and when it has done with what was said. No request of
/// ours lasts as long as its work.
class TurnEndDetector : public QObject
{
    Q_OBJECT

public:
    /// `patience` is how long the source may stay silent; zero is for ever.
    TurnEndDetector(Replay &replay, std::chrono::milliseconds patience, QObject *parent);

    /// The replay has had this entry.
    void look(const Entry &entry);

signals:
    void becameLive();
    /// The replay has been finished.
    void ended();

private:
    const Row *ownMessage() const;
    void end();

    Replay &m_replay;
    std::vector<Row> m_rows;
    std::map<int64_t, KeepAliveFilter> m_keepAlives; ///< By link.
    QTimer m_silence;
    QTimer m_idleness;
    std::optional<size_t> m_entriesBeforeMessage;
    size_t m_changesBeforeMessage = 0;
    bool m_hasEnded = false;
};

} // namespace sightglass
