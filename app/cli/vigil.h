#pragma once

#include "core/replay/replay.h"

#include <QTimer>

namespace sightglass {

/// Tells when to speak to an agent that is watched, and when it has done with what was said. No request of
/// ours lasts as long as its work.
class Vigil : public QObject
{
    Q_OBJECT

public:
    /// `patience` is how long the source may stay silent; zero is for ever.
    Vigil(Replay &replay, std::chrono::milliseconds patience, QObject *parent);

    /// The replay has had another entry.
    void look();

signals:
    void becameLive();
    /// The replay has been finished.
    void ended();

private:
    const Row *ownMessage() const;
    void end();

    Replay &m_replay;
    std::vector<Row> m_rows;
    QTimer m_silence;
    QTimer m_idleness;
    std::optional<size_t> m_entriesBeforeMessage;
    size_t m_changesBeforeMessage = 0;
    bool m_hasEnded = false;
};

} // namespace sightglass
