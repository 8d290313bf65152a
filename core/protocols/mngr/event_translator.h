#pragma once

#include "core/events/usage_tally.h"
#include "core/protocols/mngr/event.h"
#include "core/protocols/mngr/tickets.h"
#include "core/transformers/observed_stream.h"

#include <deque>

namespace sightglass::mngr {

/// Translates a transcript, from its start, into runs. A run ends where the agent says that its turn does.
class EventTranslator
{
public:
    explicit EventTranslator(ObservedStream &out)
        : m_out(&out)
    {
    }

    void translate(const Event &event);
    /// `agent` is the Connection::agent that shows its work.
    void linkSubagent(const std::string &callId, const std::string &agent);
    /// Ends the run, unless the agent owes something.
    void rest();
    /// Ends the run, whatever the agent owes.
    void breakOff();
    /// What is translated next goes on from that run, and not from the last; 0 is the start.
    void branchFrom(size_t run);

    /// By the transcript alone: a call has no result, or the last word is not the agent's.
    bool isAtWork() const { return !m_openCalls.empty() || m_owes != Event::Awaits::Nothing; }
    bool hasBegun() const { return m_out->runCount() > 0; }
    int64_t lastTime() const { return m_lastTime; }

private:
    struct OpenCall {
        std::string command;
        bool isHidden = false;
        size_t message = 0; ///< Where its message stands, or would stand, among those shown in this turn.
        size_t nextMessage = 0;
    };
    struct Skill {
        std::string callId;
        std::string resultId;
        std::string output;
    };

    void endTurn();
    void showNote(const std::string &text);
    void showMedia(const Event &event);
    void showUser(const Event &message);
    void showAssistant(const Event &message);
    void showThinking(const Event &message);
    void showCall(const Event::Call &call, const std::string &messageId);
    void showResult(const Event &result);
    void showSteps(const Event &result, const OpenCall &call);
    void expandSkill(const std::string &text);
    void sendResult(const std::string &id, const std::string &callId, const std::string &output);
    void count(const Event &message);
    Json takeUsage() { return m_usage.take(); }

    ObservedStream *m_out;
    Tickets m_tickets;
    StringMap<OpenCall> m_openCalls;
    StringSet m_subagentCalls;
    std::deque<Skill> m_unexpandedSkills;
    std::vector<std::string> m_shownInTurn; ///< The ids of the agent's messages that have rows.
    UsageTally m_usage;
    extension::ModelCall m_lastModelCall;
    int64_t m_lastTime = 0;
    Event::Awaits m_owes = Event::Awaits::Nothing;
    bool m_isBranchEmpty = false; ///< A branch has been begun, and has no message yet.
};

} // namespace sightglass::mngr
