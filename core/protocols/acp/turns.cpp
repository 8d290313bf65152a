#include "core/protocols/acp/turns.h"

#include "core/events/observed_events.h"

#include <utility>

namespace sightglass::acp {

Turns::Turns(Checker &checker)
    : m_output(checker)
{
    m_output.setAmending(true);
}

Json Turns::userMessageOf(Json content)
{
    return Json::object({{"id", newId("prompt")}, {"role", "user"}, {"content", std::move(content)}});
}

void Turns::request(const std::string &sessionId, const Json &message, bool loads)
{
    endText();
    m_phase = Phase::Requested;
    m_message = message;
    ++m_runCount;
    m_output.checker().beginResponse(Event::make(
        EventType::RunRequested, {{"threadId", sessionId},
                                  {"runId", runId()},
                                  {"newMessages", message.exists() ? Json::array({message}) : Json::array()},
                                  {"loads", loads ? Json(true) : Json()}}));
}

void Turns::start(const std::string &sessionId, const Json &message)
{
    if (m_phase == Phase::Idle)
        request(sessionId, message);
    if (m_phase == Phase::Started)
        return;
    endText();
    m_phase = Phase::Started;
    m_output.setAmending(false);
    if (message.exists())
        m_message = message;
    const Json input =
        Json::object({{"threadId", sessionId}, {"runId", runId()}, {"messages", Json::array({m_message})}});
    m_output.send(EventType::RunStarted, {{"threadId", sessionId},
                                          {"runId", runId()},
                                          {"protocolVersion", "1.0"},
                                          {"input", m_message.exists() ? input : Json()}});
    if (const std::string before = std::exchange(m_sessionId, sessionId);
        !before.empty() && before != sessionId)
        notice("This turn is in another of the agent's sessions than the one above.");
}

void Turns::finish(const Json &outcome, const Json &usage)
{
    endText(outcome["type"].is("cancelled") ? Closing::BrokenOff : Closing::Finished);
    m_output.send(EventType::RunFinished,
                  {{"threadId", m_sessionId}, {"runId", runId()}, {"outcome", outcome}, {"usage", usage}});
    close({});
}

void Turns::fail(const std::string &message, const std::string &code)
{
    endText(Closing::BrokenOff);
    m_output.send(EventType::RunError, {{"message", message}, {"code", Json::unlessEmpty(code)}});
    close({});
}

void Turns::abort(ResponseEnd end)
{
    endText(Closing::BrokenOff);
    if (m_phase == Phase::Requested && end.how != ending::stopped)
        end.how = ending::refused;
    close(end);
}

void Turns::close(const ResponseEnd &end)
{
    m_phase = Phase::Idle;
    m_output.setAmending(true);
    m_output.checker().endResponse(end);
}

void Turns::speak(Voice voice, const std::string &agentsId, const std::string &text)
{
    if (text.empty())
        return;
    const bool isThought = voice == Voice::Thought;
    if (!m_text || m_text->voice != voice || m_text->agentsId != agentsId) {
        endText();
        m_text = {voice, agentsId, newId("message")};
        m_output.send(isThought ? EventType::ReasoningMessageStart : EventType::TextMessageStart,
                      {{"messageId", m_text->id},
                       {"role", isThought              ? "reasoning"
                                : voice == Voice::User ? "user"
                                                       : "assistant"}});
    }
    m_output.send(isThought ? EventType::ReasoningMessageContent : EventType::TextMessageContent,
                  {{"messageId", m_text->id}, {"delta", text}});
}

void Turns::endText(Closing closing)
{
    if (const std::optional<Text> text = std::exchange(m_text, std::nullopt)) {
        m_output.send(text->voice == Voice::Thought ? EventType::ReasoningMessageEnd
                                                    : EventType::TextMessageEnd,
                      {{"messageId", text->id}}, closing);
    }
}

std::string Turns::parentOfCall()
{
    std::string id = m_text && m_text->voice == Voice::Agent ? m_text->id : newId("message");
    endText();
    return id;
}

void Turns::notice(std::string text)
{
    m_output.say(extension::Notice{std::move(text)});
}

} // namespace sightglass::acp
