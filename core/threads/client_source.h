#pragma once

#include "core/clients/client.h"
#include "core/threads/entry_source.h"
#include "core/threads/protocol_guess.h"

namespace sightglass {

class AnswerLedger;

/// The entries of a thread's own client, which is made when it is first needed, and all that blocks it.
class ClientSource : public EntrySource
{
    Q_OBJECT

public:
    enum Blocker {
        Store = 1, ///< A request is not on the disk yet.
        Ledger = 2, ///< Nor is a decision.
        Backlog = 4, ///< The replay is behind.
    };

    /// Both must outlive it, and may change. With nobody there to stop a run, keep-alives do not hold it
    /// open.
    ClientSource(const Connection &connection, const JournalEnd &journal, bool isUnattended);

    /// Gives the client the connection as it is now. For a journal that is still empty it is a new client,
    /// since the protocol may have changed.
    Result<> prepare();
    /// Null until prepared.
    Client *client() const { return m_client.get(); }

    void setBlocked(Blocker blocker, bool isOn);
    void setOnScreen(bool isOnScreen);
    void setAgentAtWork(bool isAtWork);
    /// Gives `command`, whose bytes leave once the ledger has its `answers` on the disk.
    Result<> sendOnceRecorded(AnswerLedger *ledger, const std::vector<Answer> &answers,
                              const std::function<Result<>()> &command);

    /// Attaches, or attaches again, if the protocol has a lasting link.
    void begin() override;
    void stop() override;
    bool isBusy(const Summary &summary) const override;
    bool isRunning(const Summary &summary) const override;
    ThreadStatus statusOf(const Summary &summary, bool isRunning) const override;

signals:
    void commandFinished();
    void reconnectingChanged();
    /// The connection's was a guess. Whoever owns the connection must have it name this one on returning.
    void protocolFound(const QString &protocol);
    void secretEntered(const sightglass::Secret &secret);
    void attachingFailed(const std::string &reason);

private:
    Result<> makeClient();
    void take(const Entry &entry);
    void sendAgain(const Json &input);
    void setPollingHint(const PollingHint &hint);

    const Connection &m_connection;
    const JournalEnd &m_journal;
    bool m_isUnattended;
    std::unique_ptr<Client> m_client;
    std::string m_clientProtocol; ///< As its journals name it.
    std::optional<ProtocolGuess> m_guess;
    QFlags<Blocker> m_blockers;
    PollingHint m_pollingHint;
    bool m_hasAttached = false; ///< From then on the client knows better than the journal's bookmark.
};

} // namespace sightglass
