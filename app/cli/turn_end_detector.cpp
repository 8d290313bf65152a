#include "app/cli/turn_end_detector.h"

#include <ranges>

namespace sightglass {
namespace {

/// Some agents never say that their turn is over, and look idle for a moment in the middle of one.
constexpr std::chrono::seconds longestBreath{3};

} // namespace

TurnEndDetector::TurnEndDetector(const ThreadSession &thread, std::chrono::milliseconds patience,
                                 QObject *parent)
    : QObject(parent)
    , m_thread(thread)
{
    m_silence.setInterval(patience);
    m_idleness.setInterval(longestBreath);
    for (QTimer *timer : {&m_silence, &m_idleness})
        connect(timer, &QTimer::timeout, this, &TurnEndDetector::ended);
    connect(&thread, &ThreadSession::entryMade, this, &TurnEndDetector::noteEntry);
    connect(&thread, &ThreadSession::statusChanged, this, &TurnEndDetector::look);
    connect(&thread, &ThreadSession::agentActivityChanged, this,
            [this](const QString &, bool active) { m_hasGoneIdle = m_entriesBeforeMessage && !active; });
}

bool TurnEndDetector::beginNextTurn()
{
    const Summary &summary = m_thread.summary();
    const Row *message = ownMessage();
    if (summary.link.state != LinkState::Live || !message || message->progress == Progress::Failed
        || (summary.isRunning() && !m_hasGoneIdle))
        return false;
    m_entriesBeforeMessage = m_entryCount;
    m_hasGoneIdle = false;
    m_idleness.stop();
    return true;
}

void TurnEndDetector::noteEntry(const Entry &entry)
{
    ++m_entryCount;
    const auto *data = std::get_if<Entry::Data>(&entry.content);
    if (data && !m_keepAlives[entry.link].saysSomething(data->bytes))
        return;
    if (m_silence.interval() > 0)
        m_silence.start();
    m_idleness.stop();
}

void TurnEndDetector::look()
{
    const Summary &summary = m_thread.summary();
    if (summary.link.state == LinkState::Lost)
        return emit ended();
    if (!m_entriesBeforeMessage && summary.link.state == LinkState::Live) {
        m_entriesBeforeMessage = m_entryCount;
        emit becameLive();
    }
    const Row *message = ownMessage();
    if (message && (message->progress == Progress::Failed || !summary.isRunning()))
        emit ended();
    else if (message && m_hasGoneIdle && summary.recipients.size() < 2 && !m_idleness.isActive())
        m_idleness.start();
}

/// Null until the source has shown it or refused it.
const Row *TurnEndDetector::ownMessage() const
{
    for (const Row &row : m_thread.rows() | std::views::reverse) {
        if (!m_entriesBeforeMessage || row.entry <= *m_entriesBeforeMessage)
            break;
        if (row.speaker == Speaker::User && row.author.empty()
            && (!row.messageId.empty() || row.progress == Progress::Failed))
            return &row;
    }
    return nullptr;
}

} // namespace sightglass
