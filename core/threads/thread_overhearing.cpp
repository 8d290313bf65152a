// The members of ThreadSession that take a conversation from a tap.
#include "core/threads/replay_runner.h"
#include "core/threads/thread_session.h"

namespace sightglass {

void ThreadSession::appendTapEntry(const std::string &protocol, const Entry &entry)
{
    if (m_isRestoring)
        return m_overheardEarly.push_back(entry);
    // Nothing is added to a journal whose end cannot be read.
    const std::optional<Entry> own = m_soundness ? m_tapLinkIds.renumbered(entry) : std::nullopt;
    if (!own)
        return;
    if (!m_hasJournal) {
        m_summary.protocol = protocol;
        m_runner->start(protocol);
    }
    record(*own);
}

void ThreadSession::overhearAfter(int64_t lastLink)
{
    m_tapLinkIds.continueAfter(lastLink);
    for (const Entry &entry : std::exchange(m_overheardEarly, {}))
        appendTapEntry(m_summary.protocol, entry);
}

} // namespace sightglass
