#include "core/protocols/agui/replies.h"

#include "core/transformers/refusal.h"

namespace sightglass::agui {

bool Replies::take(const Entry &entry)
{
    if (const auto *request = std::get_if<Entry::Request>(&entry.content)) {
        const std::string_view path = std::string_view(request->url).substr(0, request->url.find('?'));
        const Json body =
            path.ends_with(replyRoute) ? Json::parseOrAbsent(request->body.value_or("")) : Json();
        if (!body["questionId"].isString() || !m_checker.hasStarted())
            return false;
        m_links[entry.link] = {{body["questionId"].string(), body["answer"], DeliveryState::Sending}};
        m_checker.amend(extension::eventOf(m_links[entry.link].settled));
    }
    const auto found = m_links.find(entry.link);
    if (found == m_links.end())
        return false;
    Link &link = found->second;
    if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
        link.status = response->status;
    } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
        link.body += data->bytes.substr(0, longestRefusalBody - link.body.size());
    } else if (const auto *end = std::get_if<Entry::End>(&entry.content)) {
        const bool isTaken = link.status / 100 == 2;
        link.settled.delivery = isTaken ? DeliveryState::Delivered : DeliveryState::Failed;
        if (!isTaken)
            link.settled.reason =
                link.status == 0 ? end->reason : describeRefusal(link.status, link.body).message;
        // The run may have ended by now.
        m_checker.amend(extension::eventOf(link.settled));
        m_links.erase(found);
    }
    return true;
}

} // namespace sightglass::agui
