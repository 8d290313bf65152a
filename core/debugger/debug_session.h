#pragma once

#include "core/debugger/timeline.h"

#include <QElapsedTimer>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

namespace sightglass {

class ThreadSession;
struct JournalView;

/// A thread's timeline, kept up with its journal, and the one cursor into it. The journal is indexed on a
/// worker of its own, for as long as the thread's may be busy.
class DebugSession : public QObject
{
    Q_OBJECT

public:
    /// `thread` must outlive it.
    explicit DebugSession(ThreadSession &thread, QObject *parent = nullptr);
    ~DebugSession() override;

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
    /// The rest of the journal cannot be read.
    void failed(const QString &message);

private:
    struct Reader;
    struct Progress;

    void read();
    void index(const JournalView &journal);
    void absorb(Progress &progress, const JournalView &journal);
    void play();

    ThreadSession &m_thread;
    Timeline m_timeline;
    std::shared_ptr<Reader> m_reader; ///< One job at a time has it, on either worker.
    bool m_isReading = false;
    bool m_hasNews = false;
    bool m_hasCaughtUp = false;
    Position m_cursor = 0;
    bool m_isFollowing = true;
    QTimer m_player;
    QElapsedTimer m_playedFor;
    double m_playedFrom = 0;
    QThreadPool m_worker;
};

} // namespace sightglass
