#include "core/links/journal_masker.h"

#include <algorithm>

namespace sightglass {

void JournalMasker::learn(const Json &sent, Secrecy secrecy, const PagedText &saidByAgent)
{
    for (Secret &secret : credentialsIn(sent, secrecy)) {
        const std::string value = secret.value.serialize();
        if (!m_considered.insert(secret.name + value).second || m_secrets->hides(secret)
            || saidByAgent.read().find(value) != std::string::npos)
            continue;
        secret.standIn = randomStandIn();
        if (m_secrets->add(secret))
            m_learned.push_back(std::move(secret));
    }
}

std::vector<Entry> JournalMasker::take(const Entry &entry)
{
    m_lastTime = entry.at;
    const auto *request = std::get_if<Entry::Request>(&entry.content);
    if (request && request->method == watchMethod)
        m_watchedFiles.insert(entry.link);
    // Nothing is sent to a file, and its reader goes by its headers and its length.
    if (m_watchedFiles.contains(entry.link))
        return {entry};

    if (request && request->body)
        learn(Json::parseOrAbsent(*request->body), Secrecy::ByName, m_received);
    else if (const auto *intent = std::get_if<Entry::Intent>(&entry.content))
        learn(intent->input, Secrecy::ByName, m_received);
    else if (const auto *data = std::get_if<Entry::Data>(&entry.content))
        m_received.append(data->bytes);
    return m_links.try_emplace(entry.link, m_secrets).first->second.take(entry);
}

std::vector<Entry> JournalMasker::finish()
{
    std::vector<Entry> entries;
    for (auto &[link, masker] : m_links) {
        if (std::optional<Entry::Data> rest = masker.finish())
            entries.push_back({m_lastTime, link, std::move(*rest)});
    }
    return entries;
}

Result<> forEachWithoutCredentials(const JournalSource &journal,
                                   const std::function<void(const Entry &)> &visit)
{
    JournalMasker masker;
    const Result<> read = journal.forEach(
        [&](const Entry &entry) { std::ranges::for_each(masker.take(entry), std::ref(visit)); });
    std::ranges::for_each(masker.finish(), std::ref(visit));
    return read;
}

} // namespace sightglass
