#include "core/threads/replay_worker.h"

#include "core/format_message.h"
#include "core/links/journal_masker.h"
#include "core/replay/last_rows.h"

#include <QDeadlineTimer>
#include <QSaveFile>

#include <algorithm>
#include <set>
#include <utility>

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds feedingTime{4};
/// A smaller one has loaded before anyone could read its end.
constexpr uint64_t smallestSlowFile = uint64_t{4} << 20;

} // namespace

ReplayWorker::ReplayWorker(std::shared_ptr<ThreadJournal> journal)
    : m_journal(std::move(journal))
{
}

void ReplayWorker::start(std::string protocol, bool isStrict)
{
    m_protocol = std::move(protocol);
    m_replay.emplace(m_protocol, ReplayOptions{.strict = isStrict,
                                               .journal = m_file ? m_file->journal : m_journal,
                                               .defersBranches = true});
}

void ReplayWorker::push(const Entry &entry)
{
    m_replay->push(entry);
}

Result<> ReplayWorker::showAttempt(RowId row, size_t number)
{
    if (m_lastSummary)
        return number == 0 ? Result<>() : Error{"There is no such attempt."};
    return m_replay ? m_replay->showAttempt(row, number)
                    : Error{formatMessage(QObject::tr("The thread is empty."))};
}

Result<> ReplayWorker::open(const QString &path)
{
    Result<std::vector<Recording>> all = readConversations(path.toStdString());
    const Result<std::string> protocol = all ? protocolOf(all->back()) : all.error();
    if (!protocol)
        return protocol.error();
    m_conversationCount = all->size();
    m_file = std::move(all->back());
    m_cursor = m_file->journal->read();
    m_isLoading = true;
    start(*protocol);
    if (m_file->file && m_file->file->size() >= smallestSlowFile)
        m_lastRows = lastRowsOf(*m_file, *protocol);
    return {};
}

std::vector<std::string> ReplayWorker::takeWarnings()
{
    if (m_isLoading)
        return {};
    if (m_replay)
        noteFailure(m_replay->soundness());
    std::vector<std::string> warnings = m_file ? m_file->journal->warnings() : std::vector<std::string>();
    warnings.erase(warnings.begin(),
                   warnings.begin() + std::ptrdiff_t(std::exchange(m_reportedWarnings, warnings.size())));
    if (const std::optional<Error> failure = std::exchange(m_failure, {}))
        warnings.insert(warnings.begin(), failure->message);
    return warnings;
}

QString ReplayWorker::filePath() const
{
    return QString::fromStdString(m_file->file->path());
}

Result<> ReplayWorker::checkFile()
{
    // Whatever befalls a file that is being followed is found by readOn().
    if (m_hasFailed || mayGrow())
        return {};
    const Result<> named = m_file->file->checkName();
    const std::string news = named ? "" : named.error().message;
    return std::exchange(m_fileNews, news) == news ? Result<>() : named;
}

void ReplayWorker::noteFailure(const Result<> &result)
{
    if (!result && !std::exchange(m_hasFailed, true))
        m_failure = result.error();
}

void ReplayWorker::restore(StoredJournal journal)
{
    start(journal.protocol);
    m_restorer.emplace(*m_replay, *m_journal, std::move(journal));
}

bool ReplayWorker::feed()
{
    const QDeadlineTimer deadline(feedingTime);
    if (m_restorer) {
        m_restoration = m_restorer->feed(deadline);
        if (m_restoration)
            m_restorer.reset();
        return isRestoring();
    }
    return m_isLoading && feedFile(deadline);
}

bool ReplayWorker::feedFile(const QDeadlineTimer &deadline)
{
    do {
        const Result<const Entry *> entry = m_cursor->next();
        if (!entry || !*entry) {
            noteFailure(entry ? Result<>() : entry.error());
            m_isLoading = false;
            m_isFollowing = mayGrow();
            if (!m_isFollowing)
                endFile();
            return false;
        }
        push(**entry);
    } while (!deadline.hasExpired());
    return true;
}

bool ReplayWorker::mayGrow() const
{
    return !m_hasFailed && m_file->canGrow && m_file->file->isGrowing();
}

void ReplayWorker::endFile()
{
    m_cursor.reset();
    m_replay->finish();
}

bool ReplayWorker::readOn()
{
    if (m_isLoading || !isFollowing())
        return false;
    InputFile &file = *m_file->file;
    const uint64_t sizeBefore = file.size();
    noteFailure(file.refresh());
    m_isLoading = file.size() > sizeBefore || !file.isGrowing();
    return m_isLoading;
}

JournalView ReplayWorker::journal() const
{
    if (m_file)
        return {m_protocol, m_file->journal, m_isLoading, !mayGrow(),
                m_replay ? m_replay->journal() : m_file->journal};
    // Until its first entry, a replay may be replaced by one for another protocol.
    const bool hasJournal = m_replay && m_replay->entryCount() > 0 && !isRestoring();
    if (!hasJournal)
        return {.protocol = m_protocol, .isLoading = isRestoring()};
    return {m_protocol, m_journal, false, false, m_replay->journal()};
}

Report ReplayWorker::takeReport()
{
    if (m_lastSummary)
        return {.summary = *m_lastSummary, .loadedShare = 1};
    if (!m_replay)
        return {};
    if (m_restorer)
        return {.isLoading = true};
    if (!m_isLoading)
        m_replay->catchUp();
    Report report{.changes = takeChanges(), .summary = m_replay->summary(), .isLoading = m_isLoading};
    report.restoration = std::exchange(m_restoration, {});
    if (m_file) {
        // The next patch copies a state that a report shares, so a large one waits until all has loaded.
        constexpr size_t largestReportedEarly = 256 << 10;
        if (m_isLoading && !m_isFollowing && report.summary.state.weight() > largestReportedEarly)
            report.summary.state = m_reportedState;
        m_reportedState = report.summary.state;
        report.loadedShare = m_cursor ? m_cursor->readShare() : 1;
        report.isFollowing = isFollowing();
        report.fileTitle = m_file->title;
        report.conversationCount = std::exchange(m_conversationCount, 0);
        return report;
    }
    report.activity = takeActivity(report.restoration.has_value());
    if (!report.summary.isRunning() && !m_replay->isObserved())
        report.history = m_replay->history();
    return report;
}

bool ReplayWorker::dropSpentReplay()
{
    const auto branches = [](const Run &run) { return run.parentNumber + 1 != run.number; };
    if (!m_file || m_cursor || !m_replay || std::ranges::any_of(m_replay->runs(), branches))
        return false;
    m_lastSummary = m_replay->summary();
    m_replay.reset();
    return true;
}

ChangeSet ReplayWorker::takeChanges()
{
    std::vector<Row> lastRows = std::exchange(m_lastRows, {});
    if (m_isLoading && !lastRows.empty()) {
        m_lastRowsShown = lastRows.size();
        return {.insertions = {{0, std::move(lastRows)}}};
    }
    if (m_isLoading && m_lastRowsShown > 0)
        return {};
    ChangeSet changes = m_replay->takeChanges();
    if (m_lastRowsShown > 0)
        changes.removals.push_back({0, std::exchange(m_lastRowsShown, 0)});
    return changes;
}

std::vector<ActivityChange> ReplayWorker::takeActivity(bool onlyLasting)
{
    const std::span all(m_replay->activityChanges());
    const std::span fresh = all.subspan(std::exchange(m_reportedActivity, all.size()));
    std::vector<ActivityChange> taken;
    std::set<std::string_view> changedLater;
    std::copy_if(fresh.rbegin(), fresh.rend(), std::back_inserter(taken), [&](const ActivityChange &change) {
        return !onlyLasting || (changedLater.insert(change.name).second && change.active);
    });
    std::ranges::reverse(taken);
    return taken;
}

Result<> ReplayWorker::save(const QString &path) const
{
    if (!m_replay && !m_file)
        return Error{formatMessage(QObject::tr("There is nothing to save yet."))};
    if (m_isLoading)
        return Error{formatMessage(QObject::tr("The file is still loading, so a copy would lack its end."))};
    return saveFile(path, [this](const ByteSink &write) {
        write(recordingHeaderLine(m_protocol, m_file ? m_file->title : ""));
        const auto writeEntry = [&](const Entry &entry) { write(recordingLine(entry)); };
        // A file may be from a version that masked less.
        return m_file ? forEachWithoutCredentials(*m_file->journal, writeEntry)
                      : m_replay->journal()->forEach(writeEntry);
    });
}

Result<> saveFile(const QString &path, const std::function<Result<>(const ByteSink &)> &write)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        file.setPermissions(QFileDevice::ReadOwner | QFileDevice::WriteOwner);
        const Result<> written =
            write([&](std::string_view bytes) { file.write(bytes.data(), qint64(bytes.size())); });
        if (!written || file.commit())
            return written;
    }
    return Error{formatMessage(QObject::tr("%1 could not be saved: %2."), path, file.errorString())};
}

Result<> saveFile(const QString &path, std::string_view bytes)
{
    return saveFile(path, [&](const ByteSink &write) {
        write(bytes);
        return Result<>();
    });
}

} // namespace sightglass
