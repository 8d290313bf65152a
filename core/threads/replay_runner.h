#pragma once

#include "core/threads/replay_worker.h"

#include <QDeadlineTimer>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <atomic>

namespace sightglass {

/// Runs one replay on a serial worker queue, and reports at most once a frame. With nothing to do it
/// has no timer running, and soon no thread. All its functions and signals belong to the GUI thread.
class ReplayRunner : public QObject
{
    Q_OBJECT

public:
    static constexpr std::chrono::milliseconds frame{16};

    ReplayRunner();
    /// Gives up loading, but waits for the entries and the saves that are queued.
    ~ReplayRunner() override;

    /// A runner either starts or restores, and is then pushed entries; or it loads a file.
    void start(const std::string &protocol, bool isStrict);
    void restore(StoredJournal journal);
    void push(const Entry &entry);
    void load(const QString &path);
    void showAttempt(RowId row, size_t number);
    void save(const QString &path);
    /// `text` is called on the worker.
    void saveText(const QString &path, std::function<std::string()> text);
    ThreadJournal &journal() { return *m_journal; }
    void readJournal(JournalJob job);
    /// Waits for the worker, which must be given nothing more.
    Replay &finishedReplay();

    /// Whether the last report covered all that there is, but for edits of surfaces.
    bool isSettled() const;
    /// Whether its file is still being written, and its new entries are read as they come.
    bool isFollowing() const { return m_followTimer.isActive(); }
    /// Whether so much is unreported that the source should wait, or Stop would be slow to show.
    bool isBehind() const;
    /// How many entries have been pushed, and how many of them the last report covered.
    size_t pushedCount() const { return m_pushed.entries; }
    size_t reportedCount() const { return m_reported.entries; }

signals:
    void reported(const sightglass::Report &report);
    void saved(const QString &path);
    void failed(const QString &message);

private:
    struct Position {
        size_t entries = 0;
        size_t bytes = 0;
        size_t switches = 0; ///< Between branches.
    };

    void scheduleReport();
    void requestReport();
    void deliver(const Report &report, Position position);
    void watch(const QString &path);

    // These run on the worker.
    void feed();
    void readOn();
    void reportWarnings(const std::vector<std::string> &warnings);
    void saveOnceRestored(const QString &path);
    void reportSave(const QString &path, const Result<> &result);
    void toGuiThread(std::function<void()> action);
    void fail(const std::string &message);

    Position m_pushed;
    Position m_reported;
    size_t m_entriesToSettle = 0;
    bool m_isLoading = false;
    bool m_reportIsComing = false;
    QDeadlineTimer m_nextFrame;
    QTimer m_frameTimer;
    QTimer m_followTimer; ///< A writer that dies changes nothing that could be watched.

    std::atomic<bool> m_isClosing = false;
    const std::shared_ptr<ThreadJournal> m_journal = std::make_shared<ThreadJournal>();
    ReplayWorker m_worker{m_journal}; ///< Touched only by jobs of the queue.
    QThreadPool m_queue; ///< With a single thread, so jobs run in order.
};

} // namespace sightglass
