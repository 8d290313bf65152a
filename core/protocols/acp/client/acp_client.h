#pragma once

#include "core/clients/client.h"
#include "core/protocols/acp/client/agent_process.h"
#include "core/protocols/acp/session_settings.h"

#include <set>

namespace sightglass {

/// Keeps one program and one session for its thread, and starts them again when a command finds them gone.
class AcpClient : public Client
{
    Q_OBJECT

public:
    AcpClient();

    Result<> send(const History &history, const UserMessage &message) override;
    Result<> reply(const Question &question, const Answer &answer) override;
    Result<> retry(const History &history) override;
    Result<> load(const History &history, const std::string &threadId) override;
    void wake(const History &history) override;
    Result<> choose(const History &history, const std::string &setting, const std::string &choice) override;
    void stop() override;
    bool isBusy() const override { return m_message.exists() || m_loads; }

private:
    /// What the next step waits for.
    enum class Awaiting { Nothing, Session, SignInChoice, SignIn, Prompt, Cancel };

    struct Permission {
        Json requestId;
        std::string callId;
        bool hasLapsed = false;
    };

    /// All that ends with the program.
    struct Live {
        acp::AgentProcess *process = nullptr;
        std::optional<Command> command; ///< That it was started by.
        Awaiting awaiting = Awaiting::Nothing;
        std::string sessionId;
        acp::SessionSettings settings;
        int openChoices = 0;
        std::map<std::string, Permission> permissions; ///< By the ids of their questions.
        std::set<std::string> runningCalls;
        Entry::GaveUp signInRefusal; ///< For when nobody chooses a way.
        std::function<void()> heldReply;
    };

    void aimAt(const std::string &sessionId);
    Result<> say(const History &history, const Json &message);
    void advance();
    void startAgent();
    void openSession();
    void takeSession(const std::string &wanted, const acp::Message &response);
    void loseSession(const std::string &id, Entry::GaveUp why);
    bool offerSignIn(const acp::Message &response);
    void signIn(const Json &methodId);
    void sendChoices();
    void sendPrompt();
    void hear(const acp::Message &message);
    void hearUpdate(const Json &update);
    void permit(const std::string &questionId, const Json &optionId);
    void cancelPermissions();
    void sendHeldReply();
    void updatePatience();
    void giveUp(Entry::GaveUp why);
    void endAgent(Entry::GaveUp why);
    void finish();

    Live m_live;
    std::string m_wantedSession; ///< Empty for a new one.
    std::string m_lostSession; ///< The agent could not reopen it, and the user has been told.
    Json m_message; ///< Of the turn, until that has ended.
    bool m_loads = false;
    std::vector<std::pair<std::string, std::string>> m_choices; ///< They wait for the session.
    Json m_shownSettings; ///< What the pickers showed when the last command was given.
    std::optional<Command> m_failedCommand; ///< Only a message tries it again.
    QTimer m_cancelTimer;
};

} // namespace sightglass
