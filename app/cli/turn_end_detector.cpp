#include "app/cli/turn_end_detector.h"

#include <ranges>

namespace sightglass {
namespace {

/// Some agents never say that their turn is over, and look idle for a moment in the middle of one.
constexpr std::chrono::seconds longestBreath{3};

} // namespace

TurnEndDetector::TurnEndDetector(Replay &replay, std::chrono::milliseconds patience, QObject *parent)
    : QObject(parent)
    , m_replay(replay)
{
    m_silence.setInterval(patience);
    m_idleness.setInterval(longestBreath);
    for (QTimer *timer : {&m_silence, &m_idleness})
        connect(timer, &QTimer::timeout, this, &TurnEndDetector::end);
}

void TurnEndDetector::look(const Entry &entry)
{
    const auto *data = std::get_if<Entry::Data>(&entry.content);
    if (data && !m_keepAlives[entry.link].saysSomething(data->bytes))
        return;
    if (m_silence.interval() > 0)
        m_silence.start();
    const Summary summary = m_replay.summary();
    if (summary.link.state == LinkStatus::State::Lost)
        return end();
    if (!m_entriesBeforeMessage && summary.link.state == LinkStatus::State::Live) {
        m_entriesBeforeMessage = m_replay.journal().size();
        m_changesBeforeMessage = m_replay.activityChanges().size();
        emit becameLive();
    }

    m_replay.takeChanges().applyTo(m_rows);
    const Row *message = ownMessage();
    if (!message)
        return;
    const std::vector<ActivityChange> &changes = m_replay.activityChanges();
    if (message->progress == Progress::Failed || !summary.isRunning())
        end();
    else if (changes.size() > m_changesBeforeMessage && !changes.back().active
             && summary.recipients.size() < 2)
        m_idleness.start();
    else
        m_idleness.stop();
}

/// Null until the source has shown it or refused it.
const Row *TurnEndDetector::ownMessage() const
{
    for (const Row &row : m_rows | std::views::reverse) {
        if (!m_entriesBeforeMessage || row.entry <= *m_entriesBeforeMessage)
            break;
        if (row.speaker == Speaker::User && row.author.empty()
            && (!row.messageId.empty() || row.progress == Progress::Failed))
            return &row;
    }
    return nullptr;
}

void TurnEndDetector::end()
{
    if (std::exchange(m_hasEnded, true))
        return;
    m_replay.finish();
    emit ended();
}

} // namespace sightglass
