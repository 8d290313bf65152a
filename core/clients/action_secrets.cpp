#include "core/clients/action_secrets.h"

#include "core/events/message.h"
#include "core/json/replace.h"
#include "core/net/masking.h"
#include "core/surfaces/action.h"

namespace sightglass {
namespace {

std::string withoutEnds(const Json &json)
{
    const std::string text = json.serialize();
    return text.substr(1, text.size() - 2);
}

/// JSON travels as it is, or as the text of a message.
void addBothForms(std::vector<Concealment> &list, const Json &real, const Json &masked)
{
    const Concealment plain{withoutEnds(real), withoutEnds(masked)};
    list.push_back({withoutEnds(plain.secret), withoutEnds(plain.standIn)});
    list.push_back(plain);
}

void addMembers(std::vector<Concealment> &list, const Json &real, const Json &masked)
{
    for (const auto &[key, value] : real.members()) {
        const Json standIn = masked[key].exists() ? masked[key] : nullptr;
        if (value.isObject() && standIn.isObject())
            addMembers(list, value, standIn);
        else if (value != standIn)
            addBothForms(list, Json::object({{key, value}}), Json::object({{key, standIn}}));
    }
}

} // namespace

void ActionSecrets::keep(const a2ui::Action &action)
{
    if (action.payload == action.maskedPayload)
        return;
    addBothForms(m_actions, action.payload, action.maskedPayload);
    addMembers(m_members, action.payload, action.maskedPayload);
}

void ActionSecrets::revealIn(HttpRequest &request) const
{
    request.concealed = m_members;
    for (auto each = m_actions.rbegin(); each != m_actions.rend() && request.body; ++each)
        replaceAll(*request.body, each->standIn, each->secret);
}

void ActionSecrets::recall(const Json &messages)
{
    const std::string masked = Json(maskedValue).serialize();
    m_leadIns.clear();
    for (const Json &message : messages.items()) {
        const std::string text = message["role"].is("user") ? textOf(message["content"]) : std::string();
        if (text.find(masked) == std::string::npos || !a2ui::eventIn(Json::parseOrAbsent(text)).exists())
            continue;
        for (size_t at = text.find(masked); at != std::string::npos; at = text.find(masked, at + 1))
            m_leadIns.push_back(withoutEnds(text.substr(0, at + 1)));
    }
}

Echoes ActionSecrets::echoes() const
{
    return {m_members, m_leadIns};
}

} // namespace sightglass
