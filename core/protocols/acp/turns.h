#pragma once

#include "core/transformers/output.h"

namespace sightglass::acp {

/// Each turn as a run, and the text in it. What is sent while no run has started amends the last one.
class Turns
{
public:
    enum class Voice { Agent, Thought, User };

    explicit Turns(Checker &checker);

    Output &output() { return m_output; }
    ProblemLog &problems() { return m_output.checker().problems(); }
    bool isOpen() const { return m_phase != Phase::Idle; }
    bool hasStarted() const { return m_phase == Phase::Started; }
    bool hasAny() const { return m_runCount > 0; }
    /// Counts from 1.
    size_t number() const { return m_runCount; }
    /// Unique in the journal.
    std::string newId(std::string_view kind) { return std::string(kind) + '-' + std::to_string(++m_idCount); }
    Json userMessageOf(Json content);

    /// `message` may be absent. With `loads`, the run is to show a session that the agent has kept.
    void request(const std::string &sessionId, const Json &message, bool loads = false);
    /// `message` is for a run that was requested without one.
    void start(const std::string &sessionId, const Json &message = {});
    void finish(const Json &outcome = {}, const Json &usage = {});
    void fail(const std::string &message, const std::string &code);
    /// One that has not started counts as refused, unless it was stopped.
    void abort(ResponseEnd end);

    /// Text goes on in one message until the voice or the agent's id for it changes.
    void speak(Voice voice, const std::string &agentsId, const std::string &text);
    void endText(Closing closing = Closing::Finished);
    /// Ends the text, and returns the message that a call belongs to.
    std::string parentOfCall();
    void notice(std::string text);

private:
    struct Text {
        Voice voice = Voice::Agent;
        std::string agentsId;
        std::string id;
    };

    std::string runId() const { return "run-" + std::to_string(m_runCount); }
    void close(const ResponseEnd &end);

    Output m_output;
    enum class Phase { Idle, Requested, Started } m_phase = Phase::Idle;
    std::string m_sessionId; ///< Of the last run that has started.
    Json m_message;
    std::optional<Text> m_text;
    size_t m_runCount = 0;
    size_t m_idCount = 0;
};

} // namespace sightglass::acp
