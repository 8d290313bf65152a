#include "core/protocols/agui/replies.h"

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
    link.response.take(entry);
    if (const auto *end = std::get_if<Entry::End>(&entry.content)) {
        link.settled.delivery = link.response.isSuccess() ? DeliveryState::Delivered : DeliveryState::Failed;
        if (!link.response.isSuccess())
            link.settled.reason = link.response.whyItFailed(*end);
        // The run may have ended by now.
        m_checker.amend(extension::eventOf(link.settled));
        m_links.erase(found);
    }
    return true;
}

} // namespace sightglass::agui
