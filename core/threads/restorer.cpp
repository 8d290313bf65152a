#include "core/threads/restorer.h"

#include "core/events/rules.h"
#include "core/format_message.h"
#include "core/replay/replay.h"

namespace sightglass {

Restorer::Restorer(Replay &replay, ThreadJournal &journal, StoredJournal stored)
    : m_replay(replay)
    , m_journal(journal)
    , m_reader(stored.chunks ? std::move(*stored.chunks) : QList<JournalChunk>())
    , m_shownRun(std::move(stored.shownRun))
{
    if (!stored.chunks)
        m_result.outcome = stored.chunks.error();
}

std::optional<Restoration> Restorer::feed(const QDeadlineTimer &deadline)
{
    while (!m_reader.atEnd()) {
        const Result<std::vector<Entry>> entries = m_reader.next();
        if (!entries) {
            m_result.outcome = entries.error();
            break;
        }
        m_journal.addRestored(entries->size());
        for (const Entry &entry : *entries)
            push(entry);
        if (deadline.hasExpired())
            return std::nullopt;
    }

    const std::string reason = formatMessage(QObject::tr("Sightglass was closed before the run had ended."));
    // A watched agent loses nothing by that. For any other, a lost link alone could read as a request that
    // never left, or as a run that goes on without it.
    const Entry::End end = m_replay.isObserved() ? Entry::End{Entry::End::How::Closed}
                                                 : Entry::End{Entry::End::How::Lost, reason};
    if (m_replay.summary().isRunning() && !m_replay.isObserved())
        close(m_result.lastLink + 1, Entry::GaveUp{reason, std::string(rules::streamTruncated.id)});
    for (const int64_t link : std::exchange(m_openLinks, {}))
        close(link, end);
    if (!m_shownRun.empty())
        std::ignore = m_replay.showRun(m_shownRun);
    m_result.bookmark = m_replay.bookmark();
    return std::move(m_result);
}

void Restorer::push(const Entry &entry)
{
    if (std::holds_alternative<Entry::Request>(entry.content))
        m_openLinks.insert(entry.link);
    else if (std::holds_alternative<Entry::End>(entry.content))
        m_openLinks.erase(entry.link);
    m_result.lastLink = std::max(m_result.lastLink, entry.link);
    m_lastTime = entry.at;
    m_replay.push(entry);
}

void Restorer::close(int64_t link, decltype(Entry::content) content)
{
    Entry entry{m_lastTime, link, std::move(content)};
    // Nothing is added to a journal whose end cannot be read.
    if (m_result.outcome)
        m_result.closingEntries.push_back(entry);
    push(*m_journal.append(std::move(entry)));
}

} // namespace sightglass
