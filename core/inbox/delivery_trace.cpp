#include "core/inbox/delivery_trace.h"

#include <algorithm>

namespace sightglass {

DeliveryTrace::DeliveryTrace(const std::vector<Answer> &answers)
{
    for (const Answer &answer : answers)
        m_ids.push_back(Json(answer.questionId).serialize());
}

void DeliveryTrace::take(const Entry &entry)
{
    if (const auto *request = std::get_if<Entry::Request>(&entry.content); request && request->body)
        notePost(entry.link, *request->body);
    else if (const auto *sent = std::get_if<Entry::Sent>(&entry.content))
        notePost(entry.link, sent->text);
    const auto post = m_posts.find(entry.link);
    if (post == m_posts.end())
        return;
    // A server error may come after the work is done, and a proxy's timeout says nothing either way.
    constexpr int requestTimeout = 408;
    const auto *response = std::get_if<Entry::Response>(&entry.content);
    const auto *end = std::get_if<Entry::End>(&entry.content);
    if ((response && response->status / 100 == 4 && response->status != requestTimeout)
        || (end && end->cause == Entry::End::Cause::NeverConnected))
        post->second.mayHaveArrived = false;
}

void DeliveryTrace::notePost(int64_t link, const std::string &body)
{
    m_posts[link].namesAnAnswer |=
        std::ranges::any_of(m_ids, [&](const std::string &id) { return body.find(id) != std::string::npos; });
}

// Some protocols post more than the answers, and some agents give their questions no ids to know them by.
bool DeliveryTrace::mayHaveArrived() const
{
    const bool areNamed =
        std::ranges::any_of(m_posts, [](const auto &post) { return post.second.namesAnAnswer; });
    return std::ranges::any_of(m_posts, [&](const auto &post) {
        return post.second.mayHaveArrived && (post.second.namesAnAnswer || !areNamed);
    });
}

} // namespace sightglass
