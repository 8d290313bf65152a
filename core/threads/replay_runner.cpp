#include "core/threads/replay_runner.h"

#include "core/platform/memory.h"

#include <QFileInfo>
#include <QFileSystemWatcher>

namespace sightglass {
namespace {

constexpr size_t maxUnreportedBytes = 4 * 1024 * 1024;
constexpr std::chrono::milliseconds followingInterval{100};
/// Long enough for an editor to finish saving.
constexpr std::chrono::milliseconds settlingTime{200};

std::string summaryOf(const std::vector<std::string> &warnings)
{
    const size_t more = warnings.size() - 1;
    return warnings.front() + (more > 0 ? " (And " + std::to_string(more) + " more.)" : "");
}

} // namespace

ReplayRunner::ReplayRunner()
{
    m_queue.setMaxThreadCount(1);
    m_frameTimer.setSingleShot(true);
    m_frameTimer.setTimerType(Qt::PreciseTimer);
    connect(&m_frameTimer, &QTimer::timeout, this, &ReplayRunner::requestReport);
    m_followTimer.setInterval(followingInterval);
    connect(&m_followTimer, &QTimer::timeout, this, [this] { m_queue.start([this] { readOn(); }); });
}

ReplayRunner::~ReplayRunner()
{
    m_isClosing = true;
    m_queue.waitForDone();
    returnFreeMemorySoon();
}

void ReplayRunner::start(const std::string &protocol, bool isStrict)
{
    m_queue.start([this, protocol, isStrict] { m_worker.start(protocol, isStrict); });
}

void ReplayRunner::restore(StoredJournal journal)
{
    m_isLoading = true;
    m_queue.start([this, owned = std::move(journal)]() mutable {
        m_worker.restore(std::move(owned));
        feed();
    });
    scheduleReport();
}

void ReplayRunner::push(const Entry &entry)
{
    ++m_pushed.entries;
    if (!std::holds_alternative<Entry::Edit>(entry.content))
        m_entriesToSettle = m_pushed.entries;
    if (const auto *data = std::get_if<Entry::Data>(&entry.content))
        m_pushed.bytes += data->bytes.size();
    m_queue.start([this, held = m_journal->append(entry)] { m_worker.push(*held); });
    scheduleReport();
}

void ReplayRunner::load(const QString &path)
{
    m_isLoading = true;
    // Made absolute, a file called "-" is not taken for standard input.
    m_queue.start([this, absolute = QFileInfo(path).absoluteFilePath()] {
        if (const Result<> opened = m_worker.open(absolute); !opened)
            return fail(opened.error().message);
        toGuiThread([this, file = m_worker.filePath()] { watch(file); });
        feed();
    });
    scheduleReport();
}

void ReplayRunner::showAttempt(RowId row, size_t number)
{
    ++m_pushed.switches;
    m_queue.start([this, row, number] {
        if (const Result<> shown = m_worker.showAttempt(row, number); !shown)
            fail(shown.error().message);
    });
    scheduleReport();
}

void ReplayRunner::save(const QString &path)
{
    m_queue.start([this, path] { saveOnceRestored(path); });
}

void ReplayRunner::saveText(const QString &path, std::function<std::string()> text)
{
    m_queue.start([this, path, text = std::move(text)] { reportSave(path, saveFile(path, text())); });
}

void ReplayRunner::readJournal(JournalJob job)
{
    m_queue.start([this, job = std::move(job)] { toGuiThread(job(m_worker.journal())); });
}

Replay &ReplayRunner::finishedReplay()
{
    m_queue.waitForDone();
    return m_worker.replay();
}

bool ReplayRunner::isSettled() const
{
    return !m_isLoading && m_reported.entries >= m_entriesToSettle
        && m_reported.switches == m_pushed.switches;
}

bool ReplayRunner::isBehind() const
{
    return m_pushed.bytes - m_reported.bytes > maxUnreportedBytes;
}

// Only one report is on its way at a time, so a busy GUI thread gets fewer and larger ones.
void ReplayRunner::scheduleReport()
{
    if (m_reportIsComing || (isSettled() && m_reported.entries == m_pushed.entries))
        return;
    m_reportIsComing = true;
    m_frameTimer.start(int(m_nextFrame.remainingTime()));
}

void ReplayRunner::requestReport()
{
    m_queue.start([this, position = m_pushed] {
        Report taken = m_worker.takeReport();
        const std::vector<std::string> warnings = m_worker.takeWarnings();
        // First, since the last report of a file may have all of its rows.
        if (m_worker.dropSpentReplay())
            returnFreeMemory();
        toGuiThread([this, position, report = std::move(taken)] { deliver(report, position); });
        reportWarnings(warnings);
    });
}

void ReplayRunner::deliver(const Report &report, Position position)
{
    m_reported = position;
    m_isLoading = report.isLoading;
    m_reportIsComing = false;
    m_nextFrame.setRemainingTime(frame, Qt::PreciseTimer);
    if (report.isFollowing != m_followTimer.isActive())
        report.isFollowing ? m_followTimer.start() : m_followTimer.stop();
    scheduleReport();
    emit reported(report);
    if (report.restoration)
        returnFreeMemorySoon();
}

void ReplayRunner::watch(const QString &path)
{
    auto *timer = new QTimer(this);
    timer->setSingleShot(true);
    timer->setInterval(settlingTime);
    connect(new QFileSystemWatcher({path}, this), &QFileSystemWatcher::fileChanged, timer,
            qOverload<>(&QTimer::start));
    connect(timer, &QTimer::timeout, this, [this] {
        m_queue.start([this] {
            if (const Result<> same = m_worker.checkFile(); !same)
                fail(same.error().message);
        });
    });
}

// The rest goes to the back of the queue, which lets reports through.
void ReplayRunner::feed()
{
    if (!m_isClosing && m_worker.feed())
        m_queue.start([this] { feed(); });
    else
        reportWarnings(m_worker.takeWarnings());
}

void ReplayRunner::reportWarnings(const std::vector<std::string> &warnings)
{
    if (!warnings.empty())
        fail(summaryOf(warnings));
}

void ReplayRunner::readOn()
{
    if (!m_worker.readOn())
        return;
    feed();
    toGuiThread([this] {
        m_isLoading = true;
        scheduleReport();
    });
}

void ReplayRunner::saveOnceRestored(const QString &path)
{
    while (m_worker.isRestoring())
        m_worker.feed();
    reportSave(path, m_worker.save(path));
}

void ReplayRunner::reportSave(const QString &path, const Result<> &result)
{
    if (result)
        toGuiThread([this, path] { emit saved(path); });
    else
        fail(result.error().message);
}

void ReplayRunner::toGuiThread(std::function<void()> action)
{
    QMetaObject::invokeMethod(this, std::move(action), Qt::QueuedConnection);
}

void ReplayRunner::fail(const std::string &message)
{
    toGuiThread([this, text = QString::fromStdString(message)] { emit failed(text); });
}

} // namespace sightglass
