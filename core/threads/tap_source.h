#pragma once

#include "core/threads/entry_source.h"

#include <map>

namespace sightglass {

/// The entries of another app's conversation, as a tap sees them pass.
class TapSource : public EntrySource
{
public:
    /// `journal` must outlive it.
    explicit TapSource(const JournalEnd &journal)
        : m_journal(journal)
    {
    }

    void append(const std::string &protocol, Entry entry);

    void begin() override;
    /// Takes no more of the links that are open.
    void stop() override { m_openLinks.clear(); }
    bool isBusy(const Summary &) const override { return !m_openLinks.empty(); }
    bool isRunning(const Summary &summary) const override;

private:
    const JournalEnd &m_journal;
    /// A tap numbers its links across conversations, and from 1 each time it starts. These are the numbers
    /// that they have in this journal.
    std::map<int64_t, int64_t> m_openLinks;
    std::vector<Entry> m_early; ///< They came while the journal was being restored.
};

} // namespace sightglass
