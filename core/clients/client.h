#pragma once

#include "core/clients/connection.h"
#include "core/clients/user_message.h"
#include "core/links/links.h"
#include "core/transcript/summary.h"

#include <QObject>

namespace sightglass {

struct Secret;
namespace a2ui {
struct Action;
}

/// What decides how closely an attached client looks at its source.
struct PollingHint {
    bool isOnScreen = false;
    bool agentIsAtWork = false;
    bool operator==(const PollingHint &) const = default;
};

/// Turns one thread's commands into one protocol's requests. A client never edits the conversation:
/// it reads the history that it is given, and reports all that it sends and receives as entries.
///
/// A command that is refused sends nothing, and one that a protocol does not override is refused.
/// None but reply() and choose() may be given while the client is busy.
class Client : public QObject
{
    Q_OBJECT

public:
    Client();

    /// Takes effect from the next request.
    void setConnection(const Connection &connection);
    /// Holds back incoming data, and all that is to be sent, while whoever takes the entries is behind.
    void setBlocked(bool blocked) { m_links.setBlocked(blocked); }
    /// While the agent waits for a reply(), its silence is no stall.
    void setAwaitingReply(bool isAwaiting) { m_links.setAwaitingReply(isAwaiting); }
    /// For when nobody is there to stop a run: only what the agent says then holds off the idle timeout.
    void ignoreKeepAlives() { m_links.ignoreKeepAlives(); }
    /// Each HTTP request passes through it before it is opened. May be null.
    void setRequestFilter(void (*filter)(HttpRequest &)) { m_requestFilter = filter; }
    // For a journal that an earlier client began.
    void restoreSecrets(const std::vector<Secret> &secrets);
    void recallSecrets(const History &history);
    void continueAfterLink(int64_t link) { m_links.continueAfter(link); }
    /// Must precede answer(), so that no entry holds a credential that was given in an answer.
    void noteSecretsIn(const History &history, const std::vector<Answer> &answers);
    /// The same before send().
    void noteSecretsIn(const UserMessage &message);
    /// Fails if `json`, taken from the journal, stands for a secret that can no longer be sent.
    Result<> checkSecretsIn(const Json &json) const;

    virtual Result<> send(const History &history, const UserMessage &message) = 0;
    /// Tells the agent that a button of a surface was pressed.
    virtual Result<> act(const History &history, const a2ui::Action &action);
    /// `answers` must cover every question that is waiting, and no other.
    virtual Result<> answer(const History &history, const std::vector<Answer> &answers);
    /// Answers one question of a run that is still going. It is given while the client is busy.
    virtual Result<> reply(const Question &question, const Answer &answer);
    /// Goes on where the last run stopped if the agent can, and otherwise sends its request again.
    virtual Result<> retry(const History &history);
    /// Makes another attempt at a turn. `message` is the turn's own, or a new one that takes its place.
    virtual Result<> restart(const History &history, const TurnStart &turn, const Json &message);
    /// Makes another attempt at a turn from a checkpoint inside it.
    virtual Result<> fork(const History &history, const TurnStart &turn, const std::string &checkpoint);
    /// Reads a thread that the server keeps. A journal that has some of it already is brought up to date.
    virtual Result<> load(const History &history, const std::string &threadId);
    /// For Capability::Wakes: starts the agent and its session, unless they are there. It begins no run and
    /// does not make the client busy, so any command may follow at once.
    virtual void wake(const History &) {}
    /// Picks a choice of an extension::Setting, waking the agent if need be. It may be given at any time, and
    /// does not make the client busy.
    virtual Result<> choose(const History &history, const std::string &setting, const std::string &choice);
    /// For Capability::LastingLink: reports what the source does from now until stop(), and mends a link
    /// that breaks. `bookmark` is the journal's so far. Attaching again starts with new links.
    virtual void attach(const Json & /*bookmark*/) {}
    virtual void setPollingHint(const PollingHint &) {}
    virtual void stop() = 0;
    /// For Capability::UnaskedRuns, where stop() only stops watching: whether interrupt() does anything.
    virtual bool canInterrupt() const { return false; }
    /// Tells the agent to break off its work.
    virtual void interrupt() {}
    /// It has lost a link that it needs, and is trying to get it back.
    bool isReconnecting() const { return m_isReconnecting; }
    /// From when a command returns accepted until finished().
    virtual bool isBusy() const = 0;

signals:
    void entryMade(const sightglass::Entry &entry);
    /// Follows the last entry that belongs to a command.
    void finished();
    void reconnectingChanged();
    /// The user has typed a secret, and the journal will hold only its stand-in.
    void secretEntered(const sightglass::Secret &secret);

protected:
    /// Sends the payload as the user's message, unless the protocol has the action's route.
    virtual Result<> sendAction(const History &history, const a2ui::Action &action);
    /// With the environment's values in its JSON.
    const Connection &connection() const { return m_connection; }
    /// Opens a new link with the connection's idle timeout, and with its headers in place of those of
    /// `request` that have the same names. The link deletes itself some time after its end.
    /// `parentRun` is for the request's entry.
    HttpLink *open(HttpRequest request, const std::optional<std::string> &parentRun = {});
    /// Each entry of a link passes through this.
    virtual void report(const Entry &entry) { emit entryMade(entry); }
    /// Reports an entry that belongs to no link.
    void note(Entry::Content content);
    void setReconnecting(bool isReconnecting);
    Links &links() { return m_links; }
    /// Nobody is there to answer a question or to stop a run.
    bool isUnattended() const { return m_links.ignoresKeepAlives(); }

private:
    void enter(std::vector<Secret> secrets);

    Connection m_connection;
    Links m_links;
    void (*m_requestFilter)(HttpRequest &) = nullptr;
    bool m_isReconnecting = false;
};

/// `request` with the connection's idle timeout, headers and secrets.
HttpRequest requestOver(const Connection &connection, HttpRequest request);
/// The command that the connection must have, with its idle timeout and the environment's values.
ProcessRequest processRequestOf(const Connection &connection);

} // namespace sightglass
