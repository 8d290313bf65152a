// The members of Thread that take a conversation from a tap.
#include "core/workspace/pipeline.h"
#include "core/workspace/thread.h"

namespace sightglass {

void Thread::overhear(const std::string &protocol, const Entry &entry)
{
    if (m_isRestoring)
        return m_overheardEarly.push_back(entry);
    // Nothing is added to a journal whose end cannot be read.
    const std::optional<Entry> own = m_soundness ? m_overheardLinks.renumbered(entry) : std::nullopt;
    if (!own)
        return;
    if (!m_hasJournal) {
        m_summary.protocol = protocol;
        m_pipeline->start(protocol);
    }
    record(*own);
}

void Thread::overhearAfter(int64_t lastLink)
{
    m_overheardLinks.continueAfter(lastLink);
    for (const Entry &entry : std::exchange(m_overheardEarly, {}))
        overhear(m_summary.protocol, entry);
}

} // namespace sightglass
