#include "core/debugger/debug_session.h"

#include "core/debugger/indexer.h"
#include "core/threads/thread_session.h"

#include <QDeadlineTimer>
#include <QPointer>

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds readingTime{40};
constexpr std::chrono::milliseconds batchInterval{150};
constexpr std::chrono::milliseconds frameTime{16};
constexpr double untimedEventsPerSecond = 20;

} // namespace

struct DebugSession::Reader {
    /// Returns whether it has caught up.
    bool read(const JournalView &journal)
    {
        if (!journal.journal)
            return !journal.isLoading;
        if (!indexer)
            indexer.emplace(journal.protocol, journal.journal);
        for (const QDeadlineTimer deadline(readingTime); !isFinished;) {
            if (deadline.hasExpired())
                return false;
            const Result<bool> hasRead = indexer->readEntry();
            if (hasRead && *hasRead)
                continue;
            isFinished = journal.isComplete || !hasRead;
            if (isFinished)
                indexer->finish();
            break;
        }
        return !journal.isLoading;
    }

    /// Each batch repaints every pane, so during a long load most calls give none.
    std::shared_ptr<TimelineBatch> take(bool hasCaughtUp)
    {
        if (!hasCaughtUp && !(indexer && nextBatch.hasExpired()))
            return nullptr;
        nextBatch.setRemainingTime(batchInterval);
        return std::make_shared<TimelineBatch>(indexer ? indexer->take() : TimelineBatch());
    }

    std::optional<Indexer> indexer;
    QDeadlineTimer nextBatch;
    bool isFinished = false;
};

DebugSession::DebugSession(ThreadSession &thread, QObject *parent)
    : QObject(parent)
    , m_thread(thread)
    , m_reader(std::make_shared<Reader>())
{
    m_player.setInterval(frameTime);
    connect(&m_player, &QTimer::timeout, this, &DebugSession::play);
    connect(&thread, &ThreadSession::statusChanged, this, &DebugSession::read);
    read();
}

void DebugSession::seek(qint64 position)
{
    m_player.stop();
    m_isFollowing = false;
    m_cursor = Position(std::clamp<qint64>(position, 0, m_timeline.end()));
    emit moved();
}

void DebugSession::follow()
{
    m_player.stop();
    m_isFollowing = true;
    m_cursor = m_timeline.end();
    emit moved();
}

void DebugSession::setPlaying(bool playing)
{
    const Run *run = m_timeline.runAt(m_cursor);
    seek(playing && run && m_cursor == m_timeline.end() ? m_timeline.firstOf(*run) : m_cursor);
    if (!playing)
        return;
    m_playedFrom = m_timeline.placeOf(m_cursor);
    m_playedFor.start();
    m_player.start();
    emit moved();
}

// One job at a time, so that the thread's own work never waits long.
void DebugSession::read()
{
    m_hasNews = m_isReading;
    if (std::exchange(m_isReading, true))
        return;
    m_thread.readJournal([self = QPointer(this), reader = m_reader](const JournalView &journal) {
        const bool hasCaughtUp = reader->read(journal);
        auto batch = reader->take(hasCaughtUp);
        return [self, batch, hasCaughtUp] {
            if (self)
                self->absorb(batch.get(), hasCaughtUp);
        };
    });
}

void DebugSession::absorb(TimelineBatch *batch, bool hasCaughtUp)
{
    m_isReading = false;
    m_hasCaughtUp = hasCaughtUp && m_thread.state() != ThreadSession::State::Restoring;
    if (m_hasNews || !hasCaughtUp)
        read();
    if (!batch)
        return;
    m_timeline.append(std::move(*batch));
    const bool moves = m_isFollowing && m_cursor != m_timeline.end();
    if (moves)
        m_cursor = m_timeline.end();
    emit grew();
    if (moves)
        emit moved();
}

void DebugSession::play()
{
    const double speed = m_timeline.hasTimes() ? 1 : untimedEventsPerSecond / 1000;
    const Position reached = m_timeline.positionAt(m_playedFrom + speed * double(m_playedFor.elapsed()));
    if (reached == m_timeline.end())
        follow();
    else if (std::exchange(m_cursor, reached) != reached)
        emit moved();
}

} // namespace sightglass
