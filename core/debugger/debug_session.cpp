#include "core/debugger/debug_session.h"

#include "core/debugger/indexer.h"
#include "core/platform/memory.h"
#include "core/threads/thread_session.h"

#include <QDeadlineTimer>
#include <QPointer>

#include <atomic>

namespace sightglass {
namespace {

// Each batch repaints every pane, and passes over all the spans and rows so far. So they come ever more
// seldom.
constexpr std::chrono::milliseconds firstBatchTime{30};
constexpr std::chrono::milliseconds shortBatchTime{200};
constexpr int loadTimePerBatchTime = 100;
/// Past this the index waits for the thread to load, so that their two conversations are not held at once.
constexpr Position mostIndexedWhileLoading = 1'000'000;
constexpr std::chrono::milliseconds frameTime{16};
constexpr double untimedEventsPerSecond = 20;

} // namespace

struct DebugSession::Progress {
    std::optional<TimelineBatch> batch;
    bool isAtEnd = false;
    Result<> outcome;
};

struct DebugSession::Reader {
    Progress read(const JournalView &journal)
    {
        if (!journal.journal || isFinished)
            return {.isAtEnd = true};
        if (!indexer)
            indexer.emplace(journal.protocol, journal.journal);
        const auto time =
            spent.count() > 0 ? std::max(shortBatchTime, spent / loadTimePerBatchTime) : firstBatchTime;
        const Result<bool> hasMore = readFor(time);
        if (hasMore && *hasMore) {
            spent += time;
            return {indexer->take()};
        }
        isFinished = journal.isComplete || !hasMore;
        // A run that could not be read to its end was not cut short.
        if (isFinished && hasMore)
            indexer->finish();
        Progress progress{indexer->take(), true, hasMore ? Result<>() : hasMore.error()};
        if (isFinished)
            indexer.reset();
        return progress;
    }

    Result<bool> readFor(std::chrono::milliseconds time)
    {
        for (const QDeadlineTimer deadline(time, Qt::CoarseTimer); !isClosing && !deadline.hasExpired();) {
            if (Result<bool> hasRead = indexer->readEntry(); !hasRead || !*hasRead)
                return hasRead;
        }
        return true;
    }

    std::optional<Indexer> indexer;
    std::chrono::milliseconds spent{0};
    bool isFinished = false;
    std::atomic<bool> isClosing = false;
};

DebugSession::DebugSession(ThreadSession &thread, QObject *parent)
    : QObject(parent)
    , m_thread(thread)
    , m_reader(std::make_shared<Reader>())
{
    m_worker.setMaxThreadCount(1);
    m_player.setInterval(frameTime);
    connect(&m_player, &QTimer::timeout, this, &DebugSession::play);
    connect(&thread, &ThreadSession::statusChanged, this, &DebugSession::read);
    read();
}

DebugSession::~DebugSession()
{
    m_reader->isClosing = true;
    m_worker.waitForDone();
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

void DebugSession::read()
{
    if (m_thread.state() == ThreadSession::State::Loading && m_timeline.end() >= mostIndexedWhileLoading)
        return;
    m_hasNews = m_isReading;
    if (std::exchange(m_isReading, true))
        return;
    m_thread.readJournal([self = QPointer(this), reader = m_reader](const JournalView &journal) {
        // The worker of a file that has loaded is idle, and only it can use again the memory of its replay:
        // the allocator keeps a heap for each thread.
        const bool isIdle = journal.isComplete && !journal.isLoading;
        const auto progress = isIdle ? std::make_shared<Progress>(reader->read(journal)) : nullptr;
        return [self, progress, journal] {
            if (self)
                progress ? self->absorb(*progress, journal) : self->index(journal);
        };
    });
}

void DebugSession::index(const JournalView &journal)
{
    m_worker.start([this, journal] {
        const auto progress = std::make_shared<Progress>(m_reader->read(journal));
        QMetaObject::invokeMethod(
            this, [this, progress, journal] { absorb(*progress, journal); }, Qt::QueuedConnection);
    });
}

void DebugSession::absorb(Progress &progress, const JournalView &journal)
{
    m_hasCaughtUp =
        progress.isAtEnd && !journal.isLoading && m_thread.state() != ThreadSession::State::Restoring;
    m_isReading = !progress.isAtEnd && m_thread.state() == ThreadSession::State::Loading
               && m_timeline.end() < mostIndexedWhileLoading;
    if (m_isReading)
        index(journal);
    else if (m_hasNews || !progress.isAtEnd)
        read();
    if (!progress.outcome)
        emit failed(QString::fromStdString(progress.outcome.error().message));
    if (m_hasCaughtUp && journal.isComplete)
        returnFreeMemorySoon();
    if (progress.batch)
        m_timeline.append(std::move(*progress.batch));
    else if (!m_hasCaughtUp)
        return;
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
