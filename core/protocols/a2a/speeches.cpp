#include "core/protocols/a2a/speeches.h"

#include "core/json/text.h"

namespace sightglass::a2a {

Speeches::Id Speeches::add(Voice voice, std::string author)
{
    m_all.push_back({voice, std::move(author)});
    return m_all.size() - 1;
}

void Speeches::append(Id id, std::string_view delta)
{
    if (delta.empty())
        return;
    if (m_openThought && m_openThought != id)
        close(*m_openThought);
    if (m_open.insert(id).second)
        open(id);
    appendText(m_all[id].text, delta);
    m_output.send(voiceOf(id) == Voice::Text ? EventType::TextMessageContent
                                             : EventType::ReasoningMessageContent,
                  {{"messageId", messageIdOf(id)}, {"delta", delta}});
}

void Speeches::replace(Id id, const std::string &text)
{
    if (text.starts_with(textOf(id)))
        return append(id, std::string_view(text).substr(textOf(id).size()));
    close(id);
    m_all[id].text = text;
    m_output.say(extension::Rewrite{messageIdOf(id), text});
}

void Speeches::demote(Id id)
{
    close(id);
    if (voiceOf(id) == Voice::Text && !textOf(id).empty())
        m_output.say(extension::TextStanding{messageIdOf(id), Standing::Intermediate});
}

void Speeches::close(Id id, Closing closing)
{
    if (m_open.erase(id) == 0)
        return;
    const std::vector<Json::Member> members = {{"messageId", messageIdOf(id)}};
    if (voiceOf(id) == Voice::Text)
        return m_output.send(EventType::TextMessageEnd, members, closing);
    m_openThought.reset();
    m_output.send(EventType::ReasoningMessageEnd, members, closing);
    m_output.send(EventType::ReasoningEnd, members, closing);
}

void Speeches::closeAll(Closing closing)
{
    while (!m_open.empty())
        close(*m_open.begin(), closing);
}

void Speeches::open(Id id)
{
    const std::string messageId = messageIdOf(id);
    if (voiceOf(id) == Voice::Text)
        return m_output.send(
            EventType::TextMessageStart,
            {{"messageId", messageId}, {"role", "assistant"}, {"name", Json::unlessEmpty(m_all[id].author)}});
    m_openThought = id;
    m_output.send(EventType::ReasoningStart, {{"messageId", messageId}});
    m_output.send(EventType::ReasoningMessageStart, {{"messageId", messageId}, {"role", "reasoning"}});
}

} // namespace sightglass::a2a
