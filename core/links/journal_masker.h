#pragma once

#include "core/journal/journal_source.h"
#include "core/links/masking.h"
#include "core/text/paged_text.h"

#include <map>
#include <set>

namespace sightglass {

/// Passes a journal that may hold credentials, from a store of version 1 or another program, through a Masker
/// for each link. Nobody says what its secrets were, so they are recognised in what was sent.
class JournalMasker
{
public:
    KnownSecrets &secrets() { return *m_secrets; }
    /// Those that have been recognised, each with a stand-in.
    const std::vector<Secret> &learned() const { return m_learned; }
    /// What the agent said first is its own data, and no secret of ours.
    void learn(const Json &sent, Secrecy secrecy, const PagedText &saidByAgent);

    std::vector<Entry> take(const Entry &entry);
    /// What is left of the links that have no end.
    std::vector<Entry> finish();

private:
    std::shared_ptr<KnownSecrets> m_secrets = std::make_shared<KnownSecrets>();
    std::vector<Secret> m_learned;
    std::set<std::string> m_considered; ///< Every request repeats the history.
    PagedText m_received;
    std::map<int64_t, Masker> m_links;
    std::set<int64_t> m_watchedFiles;
    double m_lastTime = 0;
};

Result<> forEachWithoutCredentials(const JournalSource &journal,
                                   const std::function<void(const Entry &)> &visit);

} // namespace sightglass
