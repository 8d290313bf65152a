#include "core/threads/client_slot.h"

#include "core/protocols/registry.h"
#include "core/threads/answer_ledger.h"
#include "core/threads/report.h"

namespace sightglass {

Result<> ClientSlot::prepare(const Connection &connection, bool journalIsEmpty)
{
    if (m_client && !journalIsEmpty) {
        m_client->setConnection(connection);
        return {};
    }
    Result<std::unique_ptr<Client>> client = createClient(connection);
    if (!client)
        return client.error();
    m_client = std::move(*client);
    connect(m_client.get(), &Client::entryMade, this, &ClientSlot::entryMade);
    connect(m_client.get(), &Client::finished, this, &ClientSlot::finished);
    connect(m_client.get(), &Client::secretEntered, this, &ClientSlot::secretEntered);
    m_client->restoreSecrets(m_restoredSecrets);
    m_client->continueAfterLink(m_lastRestoredLink);
    m_client->setPollingHint(m_pollingHint);
    return {};
}

void ClientSlot::continueAfter(const Restoration &restoration)
{
    m_lastRestoredLink = restoration.lastLink;
    m_bookmark = restoration.bookmark;
}

void ClientSlot::setHold(Hold hold, bool isOn)
{
    m_holds.setFlag(hold, isOn);
    if (m_client)
        m_client->setBlocked(m_holds.toInt() != 0);
}

void ClientSlot::attach()
{
    m_client->attach(std::exchange(m_bookmark, {}));
}

void ClientSlot::setOnScreen(bool isOnScreen)
{
    setPollingHint({isOnScreen, m_pollingHint.agentIsAtWork});
}

void ClientSlot::setAgentAtWork(bool isAtWork)
{
    setPollingHint({m_pollingHint.isOnScreen, isAtWork});
}

void ClientSlot::stop()
{
    if (m_client)
        m_client->stop();
}

Result<> ClientSlot::sendOnceRecorded(AnswerLedger *ledger, const std::vector<Answer> &answers,
                                      const std::function<Result<>()> &command)
{
    if (!ledger)
        return command();
    const auto release = [this](bool mayLeave) {
        if (!mayLeave)
            stop();
        setHold(Ledger, false);
    };
    setHold(Ledger, true);
    const Result<> admitted = ledger->admit(answers);
    const Result<> given = admitted ? command() : admitted;
    given ? ledger->record(release) : release(false);
    return given;
}

void ClientSlot::setPollingHint(const PollingHint &hint)
{
    if (std::exchange(m_pollingHint, hint) != hint && m_client)
        m_client->setPollingHint(hint);
}

} // namespace sightglass
