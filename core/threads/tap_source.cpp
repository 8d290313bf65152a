#include "core/threads/tap_source.h"

#include "core/transcript/summary.h"

namespace sightglass {

void TapSource::append(const std::string &protocol, Entry entry)
{
    if (m_journal.isRestoring)
        return m_early.push_back(std::move(entry));
    if (m_journal.soundness && std::holds_alternative<Entry::Request>(entry.content))
        m_openLinks[entry.link] = m_journal.lastLink + 1;
    const auto open = m_openLinks.find(entry.link);
    if (open == m_openLinks.end())
        return;
    entry.link = open->second;
    if (std::holds_alternative<Entry::End>(entry.content))
        m_openLinks.erase(open);
    if (m_journal.protocol.empty())
        emit protocolChosen(protocol);
    emit entryMade(entry);
}

void TapSource::begin()
{
    for (Entry &entry : std::exchange(m_early, {}))
        append(m_journal.protocol, std::move(entry));
}

bool TapSource::isRunning(const Summary &summary) const
{
    return isBusy(summary) && summary.isRunning();
}

} // namespace sightglass
