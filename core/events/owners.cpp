#include "core/events/owners.h"

#include "core/events/rules.h"
#include "core/json/text.h"

namespace sightglass {
namespace {

std::string describe(const std::string &owner)
{
    return owner.empty() ? "the parent agent" : "subagent " + inQuotes(owner);
}

} // namespace

void Owners::check(Event &event)
{
    const bool tagged = !event.owner().empty();
    if (tagged)
        readHistory();

    switch (event.type) {
    case EventType::RunStarted:
        m_unreadHistory = event["input"]["messages"];
        return;
    case EventType::MessagesSnapshot:
        m_unreadHistory = event["messages"];
        return;
    case EventType::TextMessageStart:
    case EventType::ReasoningMessageStart:
        return claim(m_messages, event.messageId(), event);
    case EventType::ReasoningStart:
        return claim(m_spans, event.messageId(), event);
    case EventType::ToolCallStart:
        return checkCallStart(event);
    case EventType::ToolCallResult:
        m_messages.try_emplace(event.messageId(), named(event.owner()));
        return;
    case EventType::ActivitySnapshot:
        return checkActivitySnapshot(event);
    default:
        break;
    }
    if (!tagged)
        return;
    if (event.type == EventType::ReasoningEncryptedValue)
        compare(event["subtype"].is("message") ? m_messages : m_calls, event["entityId"].string(), event);
    else if (event["toolCallId"].exists())
        compare(m_calls, event.toolCallId(), event);
    else if (event["messageId"].exists())
        compare(event.type == EventType::ReasoningEnd ? m_spans : m_messages, event.messageId(), event);
}

void Owners::fit(Event &event)
{
    m_isFitting = true;
    check(event);
    m_isFitting = false;
}

void Owners::forgetCall(const std::string &id)
{
    readHistory();
    m_calls.erase(id);
}

void Owners::clear()
{
    m_messages.clear();
    m_spans.clear();
    m_calls.clear();
    m_names.clear();
    m_unreadHistory = {};
}

void Owners::checkCallStart(Event &event)
{
    const std::string id = event.toolCallId();
    const std::string parent = event["parentMessageId"].string();
    if (event["parentMessageId"].exists() && !m_messages.contains(parent))
        readHistory();
    const auto *parentOwner = event["parentMessageId"].exists() ? lookUp(m_messages, parent) : nullptr;
    if (parentOwner) {
        compare(m_messages, parent, event);
        m_calls.try_emplace(id, *parentOwner);
    }
    claim(m_calls, id, event);
}

void Owners::checkActivitySnapshot(const Event &event)
{
    const auto [owner, isNew] = m_messages.try_emplace(event.messageId(), named(event.owner()));
    if (event["replace"] != Json(false))
        owner->second = named(event.owner());
    else if (!event.owner().empty() && *owner->second != event.owner())
        m_problems.report(rules::activityOwnerMismatch, "Activity " + inQuotes(event.messageId())
                                                            + " belongs to " + describe(*owner->second)
                                                            + ".");
}

void Owners::claim(OwnerMap &owners, const std::string &id, Event &event)
{
    if (!owners.try_emplace(id, named(event.owner())).second)
        compare(owners, id, event);
}

void Owners::compare(const OwnerMap &owners, const std::string &id, Event &event)
{
    const auto found = owners.find(id);
    const std::string *owner = found == owners.end() ? nullptr : found->second;
    if (!owner || event.owner().empty() || event.owner() == *owner)
        return;
    if (!m_isFitting)
        m_problems.report(rules::ownerMismatch, std::string(nameOf(event.type)) + " is tagged with "
                                                    + describe(event.owner()) + ", but " + inQuotes(id)
                                                    + " belongs to " + describe(*owner) + ".");
    event.json.set("subagentRunId", Json::unlessEmpty(*owner));
}

void Owners::readHistory()
{
    for (const Json &message : m_unreadHistory.items()) {
        const std::string *owner = named(message["subagentRunId"].string());
        m_messages[message["id"].string()] = owner;
        for (const Json &call : message["toolCalls"].items())
            m_calls[call["id"].string()] = owner;
    }
    m_unreadHistory = {};
}

} // namespace sightglass
