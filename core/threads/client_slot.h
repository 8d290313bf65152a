#pragma once

#include "core/clients/client.h"
#include "core/links/credentials.h"

namespace sightglass {

class AnswerLedger;
struct Restoration;

/// A thread's client, which is made when it is first needed, and all that holds it back.
class ClientSlot : public QObject
{
    Q_OBJECT

public:
    enum Hold {
        Store = 1, ///< A request is not on the disk yet.
        Ledger = 2, ///< Nor is a decision.
        Backlog = 4, ///< The replay is behind.
    };

    /// Gives the client this connection. For a journal that is still empty it is a new client, since the
    /// protocol may have changed.
    Result<> prepare(const Connection &connection, bool journalIsEmpty);
    void continueAfter(const Restoration &restoration);
    /// Those that were entered in the stored journal.
    void restoreSecrets(std::vector<Secret> secrets) { m_restoredSecrets = std::move(secrets); }
    /// Null until prepared.
    Client *operator->() const { return m_client.get(); }
    explicit operator bool() const { return m_client != nullptr; }

    void setHold(Hold hold, bool isOn);
    void attach();
    void setOnScreen(bool isOnScreen);
    void setAgentAtWork(bool isAtWork);
    void stop();
    /// Gives `command`, whose requests leave once the ledger has its `answers` on the disk.
    Result<> sendOnceRecorded(AnswerLedger *ledger, const std::vector<Answer> &answers,
                              const std::function<Result<>()> &command);

signals:
    void entryMade(const sightglass::Entry &entry);
    void finished();
    void secretEntered(const sightglass::Secret &secret);

private:
    void setPollingHint(const PollingHint &hint);

    std::unique_ptr<Client> m_client;
    QFlags<Hold> m_holds;
    PollingHint m_pollingHint;
    int64_t m_lastRestoredLink = 0;
    std::vector<Secret> m_restoredSecrets;
    Json m_bookmark; ///< Of the stored journal, until the client has taken it over.
};

} // namespace sightglass
