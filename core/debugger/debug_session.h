#pragma once

#include "core/debugger/timeline.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace sightglass {

class ThreadSession;

/// A thread's timeline, kept up with its journal, and the one cursor into it.
class DebugSession : public QObject
{
    Q_OBJECT

public:
    /// `thread` must outlive it.
    explicit DebugSession(ThreadSession &thread, QObject *parent = nullptr);

    ThreadSession &debugged() const { return m_thread; }
    const Timeline &timeline() const { return m_timeline; }
    /// Whether the timeline holds all that the journal did a moment ago.
    bool hasCaughtUp() const { return m_hasCaughtUp; }

    Position cursor() const { return m_cursor; }
    /// Whether the cursor is at the end, and goes on with it.
    bool isFollowing() const { return m_isFollowing; }
    /// Stays there, whatever is recorded later. Stops playing.
    void seek(qint64 position);
    void follow();

    bool isPlaying() const { return m_player.isActive(); }
    /// At the recorded speed; at the end, from the start of the last run.
    void setPlaying(bool playing);

signals:
    void grew();
    /// The cursor, or whether it follows or plays, has changed.
    void moved();

private:
    struct Reader;

    void read();
    /// `batch` may be null.
    void absorb(TimelineBatch *batch, bool hasCaughtUp);
    void play();

    ThreadSession &m_thread;
    Timeline m_timeline;
    std::shared_ptr<Reader> m_reader; ///< Touched only on the thread's worker.
    bool m_isReading = false;
    bool m_hasNews = false;
    bool m_hasCaughtUp = false;
    Position m_cursor = 0;
    bool m_isFollowing = true;
    QTimer m_player;
    QElapsedTimer m_playedFor;
    double m_playedFrom = 0;
};

} // namespace sightglass
