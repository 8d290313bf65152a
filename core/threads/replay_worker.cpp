#include "core/threads/replay_worker.h"

#include "core/format_message.h"
#include "core/links/journal_masker.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QSaveFile>

#include <cmath>
#include <utility>

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds feedingTime{4};
constexpr size_t maxFedBytes = 1024 * 1024;

} // namespace

void ReplayWorker::start(std::string protocol, bool isStrict)
{
    m_protocol = std::move(protocol);
    m_replay.emplace(m_protocol, ReplayOptions{.strict = isStrict, .defersBranches = true});
}

void ReplayWorker::push(Entry entry)
{
    m_replay->push(std::move(entry));
}

Result<> ReplayWorker::showAttempt(RowId row, size_t number)
{
    return m_replay ? m_replay->showAttempt(row, number)
                    : Error{formatMessage(QObject::tr("The thread is empty."))};
}

Result<> ReplayWorker::open(const QString &path)
{
    const std::string name = QFile::encodeName(path).toStdString();
    std::optional<Recording> recording = m_parts.open(name);
    if (!recording) {
        Result<std::vector<Recording>> all = readConversations(name);
        if (!all)
            return all.error();
        m_conversationCount = all->size();
        recording = std::move(all->back());
    }
    const Result<std::string> protocol = protocolOf(*recording);
    if (!protocol)
        return protocol.error();
    start(*protocol);
    m_file = std::move(*recording);
    m_isLoading = true;
    return {};
}

std::vector<std::string> ReplayWorker::takeWarnings()
{
    return m_file && !m_isLoading ? std::exchange(m_file->warnings, {}) : std::vector<std::string>();
}

void ReplayWorker::restore(StoredJournal journal)
{
    start(journal.protocol);
    m_restorer.emplace(*m_replay, std::move(journal));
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
    if (!m_isLoading)
        return false;
    while (m_nextEntry < m_file->entries.size()) {
        push(takeFileEntry());
        if (deadline.hasExpired())
            return true;
    }
    if (m_parts.hasMore()) {
        readNextPart();
        m_isLoading = !m_parts.isWaiting();
        m_isFollowing |= m_parts.isWaiting();
        return m_isLoading;
    }
    m_replay->finish();
    m_file->entries = {};
    m_isLoading = false;
    return false;
}

bool ReplayWorker::readOn()
{
    if (m_isLoading || !isFollowing())
        return false;
    readNextPart();
    m_isLoading = !m_parts.isWaiting();
    return m_isLoading;
}

void ReplayWorker::readNextPart()
{
    m_shareBeforePart = m_parts.readShare();
    Recording part = m_parts.nextPart();
    m_file->entries = std::move(part.entries);
    m_file->warnings.insert(m_file->warnings.end(), part.warnings.begin(), part.warnings.end());
    m_nextEntry = 0;
}

// A capture is a single entry however large, and would show nothing until all of it was replayed.
Entry ReplayWorker::takeFileEntry()
{
    Entry &entry = m_file->entries[m_nextEntry];
    if (auto *data = std::get_if<Entry::Data>(&entry.content)) {
        if (data->bytes.size() - m_nextByte > maxFedBytes) {
            m_nextByte += maxFedBytes;
            return {entry.at, entry.link,
                    Entry::Data{data->bytes.substr(m_nextByte - maxFedBytes, maxFedBytes)}};
        }
        if (m_nextByte > 0)
            *data = Entry::Data{data->bytes.substr(std::exchange(m_nextByte, 0))};
    }
    ++m_nextEntry;
    return std::move(entry);
}

JournalView ReplayWorker::journal() const
{
    // Until its first entry, a replay may be replaced by one for another protocol.
    const bool hasJournal = m_replay && !m_replay->journal().empty();
    return {m_protocol, hasJournal ? &m_replay->journal() : nullptr, m_isLoading || isRestoring(),
            m_file && !m_isLoading && !isFollowing()};
}

Report ReplayWorker::takeReport()
{
    if (!m_replay)
        return {};
    if (m_restorer)
        return {.isLoading = true};
    if (!m_isLoading)
        m_replay->catchUp();
    Report report{
        .changes = m_replay->takeChanges(), .summary = m_replay->summary(), .isLoading = m_isLoading};
    report.restoration = std::exchange(m_restoration, {});
    report.loadedShare = m_shareBeforePart;
    if (m_isLoading && !m_file->entries.empty())
        report.loadedShare = std::lerp(m_shareBeforePart, m_parts.readShare(),
                                       double(m_nextEntry) / double(m_file->entries.size()));
    if (m_file) {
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

std::vector<ActivityChange> ReplayWorker::takeActivity(bool onlyLasting)
{
    const std::span all(m_replay->activityChanges());
    std::vector<ActivityChange> taken;
    for (const ActivityChange &change : all.subspan(std::exchange(m_reportedActivity, all.size()))) {
        if (onlyLasting && !change.active)
            std::erase_if(taken, [&](const ActivityChange &each) { return each.name == change.name; });
        else
            taken.push_back(change);
    }
    return taken;
}

Result<> ReplayWorker::save(const QString &path) const
{
    if (!m_replay)
        return Error{formatMessage(QObject::tr("There is nothing to save yet."))};
    if (m_isLoading)
        return Error{formatMessage(QObject::tr("The file is still loading, so a copy would lack its end."))};
    return saveFile(path, [this](QIODevice &file) {
        const auto write = [&](const std::string &line) { file.write(line.data(), qint64(line.size())); };
        write(recordingHeaderLine(m_protocol, m_file ? m_file->title : ""));
        // A file may be from a version that masked less.
        const std::vector<Entry> copy =
            m_file ? withoutCredentials(m_replay->journal()) : std::vector<Entry>();
        for (const Entry &entry : m_file ? copy : m_replay->journal())
            write(recordingLine(entry));
    });
}

Result<> saveFile(const QString &path, const std::function<void(QIODevice &)> &write)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        file.setPermissions(QFileDevice::ReadOwner | QFileDevice::WriteOwner);
        write(file);
        if (file.commit())
            return {};
    }
    return Error{formatMessage(QObject::tr("%1 could not be saved: %2."), path, file.errorString())};
}

} // namespace sightglass
