#pragma once

#include "core/protocols/acp/requests.h"
#include "core/protocols/acp/updates.h"

#include <deque>

namespace sightglass::acp {

/// Follows what a client and an agent say to each other, and decides where each turn begins and ends. The
/// client is ours, which notes its intents and says why it gives up, or else an editor.
class Dialogue
{
public:
    explicit Dialogue(Checker &checker);

    void takeIntent(const Json &intent);
    void take(Said said);
    void notice(std::string text) { m_turns.notice(std::move(text)); }
    /// Ends the open turn. If there is none, `why` is told as a notice, unless the user has caused it.
    void giveUp(const ResponseEnd &why);
    /// Nothing more will come of this program. With `isFailure`, that is told even between turns.
    void end(const ResponseEnd &why, bool isFailure);
    const SessionSettings &settings() const { return m_settings; }

private:
    enum class Intent { None, Prompt, Load };
    enum class Replaying { No, Shown, Hidden };

    /// The turn that is open.
    struct Turn {
        Intent intent = Intent::None;
        Json promptId; ///< While the prompt waits for its response.
        std::string promptText;
        bool isCancelled = false;
        Json unanswered; ///< The interrupts that a client with nobody to ask has stopped at.
    };

    /// A user's message that is replayed in pieces.
    struct UsersChunks {
        std::string agentsId;
        std::vector<Json> blocks;
        std::vector<std::string> notes;
    };

    bool isOccupied() const { return m_turns.isOpen() || m_isLoading; }
    void dispatch(const Said &said);
    void takeDeferred();
    void takeFromClient(const Message &message);
    void takeFromAgent(const Message &message);
    void takeResponse(const Said &said);
    void takeFailure(const Said &said);
    void takeUpdate(const Json &params);
    void takeUsersChunk(const Json &update);
    void showUsersChunks();
    void enterSession(const std::string &id);
    void beginPrompt(const Message &request);
    void endPrompt(const Message &response);
    void beginLoad(const Message &request);
    void endLoad(const Message &request);
    void startTurn(const Json &message = {});
    void settleTurn(Closing closing);
    void finishTurn(const Json &outcome = {}, const Json &usage = {});
    void abortTurn(const ResponseEnd &why);

    Turns m_turns;
    Calls m_calls{m_turns};
    Questions m_questions{m_turns, m_calls};
    SessionSettings m_settings;
    Updates m_updates{m_turns, m_calls, m_questions, m_settings};

    bool m_isOurs = false;
    bool m_hasSeenPrompt = false;
    Json m_agent; ///< The result of `initialize`.
    Json m_clientCapabilities;
    std::string m_sessionId;
    StringMap<std::string> m_folders; ///< Of each session that was opened.
    StringSet m_shownSessions;
    Turn m_turn;
    bool m_isLoading = false;
    Replaying m_replaying = Replaying::No;
    UsersChunks m_usersChunks;
    // An editor's sessions work side by side, and a thread has one run at a time, so the others wait.
    StringMap<std::vector<Said>> m_deferred;
    std::deque<std::string> m_deferredSessions;
};

} // namespace sightglass::acp
