#include "core/reducers/preview.h"

#include "core/events/observed_events.h"
#include "core/json/text.h"
#include "core/reducers/message_list.h"

#include <ranges>

namespace sightglass {
namespace {

/// Empty if the agent has said nothing.
std::string_view lastReplyIn(const MessageList &messages)
{
    for (const MessageList::Held &held : messages.all() | std::views::reverse) {
        if (held.role().is("assistant") && !afterWhitespace(held.json()["content"].string()).empty())
            return held.json()["content"].string();
    }
    return {};
}

} // namespace

void Preview::apply(const Event &event)
{
    auto preview = extension::read<extension::Preview>(event);
    if (preview && preview->text)
        m_text = std::move(*preview->text);
    else if (preview)
        m_isAhead = preview->isAhead.value_or(false);
}

std::string_view Preview::shownText(const MessageList &messages, bool agentIsIdle) const
{
    if (m_text.empty() || m_isAhead || agentIsIdle)
        return {};
    const std::string_view reply = lastReplyIn(messages);
    return reply.empty() || addsTo(m_text, reply) ? m_text : std::string_view();
}

bool addsTo(std::string_view preview, std::string_view finalized)
{
    for (preview = afterWhitespace(preview); !preview.empty(); preview = afterWhitespace(preview.substr(1))) {
        finalized = afterWhitespace(finalized);
        if (!finalized.starts_with(preview.front()))
            return true;
        finalized.remove_prefix(1);
    }
    return false;
}

} // namespace sightglass
