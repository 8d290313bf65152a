#pragma once

#include "core/protocols/mngr/event_translator.h"

#include <map>

namespace sightglass::mngr {

/// What either route shows of one agent or subagent: its transcript, its preview and whether it is at work.
class AgentView
{
public:
    explicit AgentView(ObservedStream &out)
        : m_out(out)
    {
    }

    /// A journal is about the first that it names. Returns whether this is the one.
    bool isAbout(const std::string &agent, const std::string &subagent);
    const std::string &agent() const { return m_agent; }
    bool isOfSubagent() const { return m_isOfSubagent; }

    bool knows(const Event &event) const { return m_known.contains(event.id); }
    /// One that is known only adds the links to its subagents. Returns whether it was new.
    bool append(const Event &event);
    /// Forgets the transcript, to be given another stretch of it.
    void startOver();
    void linkSubagent(const std::string &callId, const std::string &session);
    EventTranslator &translator() { return m_translator; }

    void setPreview(const std::string &text);
    /// Clears the preview if `event`, which is new, takes its place or begins a turn.
    void outdatePreview(const Event &event);
    /// Nothing if it is not known.
    void setAtWork(std::optional<bool> isAtWork, std::string_view reason);
    void setCondition(const std::string &condition);

    // A message of ours, by its link. It has no id until it turns up in the transcript.
    void send(int64_t link, const std::string &text);
    void accept(int64_t link);
    void refuse(int64_t link, const ResponseEnd &why);

    /// The server has restarted the agent, which leaves no word of it in the transcript.
    void interrupt();
    void finish();

private:
    struct Sending {
        std::string text;
        bool isAccepted = false;
    };

    void showSending(int64_t link, const Sending &sending);
    void settleSendings(const Event &message);
    void settle(int64_t link, extension::OutgoingState state);

    ObservedStream &m_out;
    EventTranslator m_translator{m_out};
    std::optional<std::string> m_subject;
    std::string m_agent;
    bool m_isOfSubagent = false;
    StringSet m_known;
    StringMap<std::string> m_subagents; ///< Sessions by call, for calls that have not been seen yet.
    std::map<int64_t, Sending> m_sendings;
    std::string m_preview;
    std::string m_condition;
    std::optional<bool> m_isAtWork;
};

} // namespace sightglass::mngr
