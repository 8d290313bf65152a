#pragma once

#include "core/protocols/acp/questions.h"
#include "core/protocols/acp/session_settings.h"

namespace sightglass::acp {

/// Whether a `session/update` is part of the conversation, as opposed to news of its session.
bool isSpeechOrWork(const Json &update);

/// Turns each kind of `session/update` into events.
class Updates
{
public:
    Updates(Turns &turns, Calls &calls, Questions &questions, SessionSettings &settings)
        : m_turns(turns)
        , m_calls(calls)
        , m_questions(questions)
        , m_settings(settings)
    {
    }

    void take(const Json &update);
    /// Gemini CLI tells of a new mode as if its model had said so. Returns whether `update` is that.
    bool takeModeNote(const Json &update);

private:
    void takeChunk(Turns::Voice voice, const Json &update);
    void takeCall(const Json &update, Calls::Source source);
    void takeMode(const std::string &id);
    void reportInvalid(const Json &update, std::string_view lacking);

    Turns &m_turns;
    Calls &m_calls;
    Questions &m_questions;
    SessionSettings &m_settings;
};

} // namespace sightglass::acp
