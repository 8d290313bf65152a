#include "core/threads/client_source.h"

#include "core/approvals/breakpoint.h"
#include "core/clients/secrets.h"
#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/protocols/registry.h"
#include "core/threads/answer_ledger.h"

namespace sightglass {

ClientSource::ClientSource(const Connection &connection, const JournalEnd &journal, bool isUnattended)
    : m_connection(connection)
    , m_journal(journal)
    , m_isUnattended(isUnattended)
{
}

Result<> ClientSource::prepare()
{
    if (const Result<> usable = m_journal.soundness ? checkCredentials(m_connection) : m_journal.soundness;
        !usable)
        return usable;
    const bool isEmpty = m_journal.protocol.empty();
    if (!isEmpty && journalProtocolOf(m_connection) != m_journal.protocol)
        return Error{formatMessage(QObject::tr("A thread cannot change its protocol. Start a new thread."))};
    if (m_client && !isEmpty && m_clientProtocol == m_journal.protocol)
        m_client->setConnection(m_connection);
    else if (const Result<> made = makeClient(); !made)
        return made;
    m_guess = m_connection.isProtocolGuessed ? std::make_optional<ProtocolGuess>() : std::nullopt;
    m_client->setRequestFilter(m_guess ? ProtocolGuess::widen : nullptr);
    if (isEmpty)
        emit protocolChosen(m_clientProtocol);
    return {};
}

Result<> ClientSource::makeClient()
{
    Result<std::unique_ptr<Client>> client = createClient(m_connection);
    if (!client)
        return client.error();
    m_client = std::move(*client);
    m_clientProtocol = journalProtocolOf(m_connection);
    connect(m_client.get(), &Client::entryMade, this, &ClientSource::take);
    connect(m_client.get(), &Client::finished, this, &ClientSource::commandFinished);
    connect(m_client.get(), &Client::reconnectingChanged, this, &ClientSource::reconnectingChanged);
    connect(m_client.get(), &Client::secretEntered, this, &ClientSource::secretEntered);
    m_client->restoreSecrets(m_journal.secrets);
    m_client->continueAfterLink(m_journal.lastLink);
    m_client->setPollingHint(m_pollingHint);
    // A lasting link is meant to stay open through any silence.
    if (m_isUnattended && !hasCapability(m_connection, Capability::LastingLink))
        m_client->ignoreKeepAlives();
    m_client->setBlocked(m_blockers.toInt() != 0);
    return {};
}

void ClientSource::take(const Entry &entry)
{
    if (!m_guess)
        return emit entryMade(entry);
    const std::vector<Entry> passed = m_guess->take(entry);
    const Protocol *found = m_guess->found();
    const Json refused = m_guess->refusedInput();
    if (found)
        m_guess.reset();
    for (const Entry &each : passed)
        emit entryMade(each);
    if (found)
        emit protocolFound(QString::fromUtf8(found->id));
    if (refused.exists())
        sendAgain(refused);
}

void ClientSource::sendAgain(const Json &input)
{
    // This is called from one of its signals.
    m_client->disconnect(this);
    m_client.release()->deleteLater();
    const History history{.threadId = input["threadId"].string(), .messages = input["messages"]};
    const Result<> made = makeClient();
    if (const Result<> sent = made ? m_client->retry(history) : made; !sent) {
        emit entryMade({currentTime(), 0, Entry::GaveUp{sent.error().message}});
        emit commandFinished();
    }
}

void ClientSource::setBlocked(Blocker blocker, bool isOn)
{
    m_blockers.setFlag(blocker, isOn);
    if (m_client)
        m_client->setBlocked(m_blockers.toInt() != 0);
}

void ClientSource::setOnScreen(bool isOnScreen)
{
    setPollingHint({isOnScreen, m_pollingHint.agentIsAtWork});
}

void ClientSource::setAgentAtWork(bool isAtWork)
{
    setPollingHint({m_pollingHint.isOnScreen, isAtWork});
}

Result<> ClientSource::sendOnceRecorded(AnswerLedger *ledger, const std::vector<Answer> &answers,
                                        const std::function<Result<>()> &command)
{
    if (!ledger)
        return command();
    setBlocked(Ledger, true);
    const Result<> admitted = ledger->admit(answers);
    Result<> given = admitted ? command() : admitted;
    if (!given) {
        setBlocked(Ledger, false);
        return given;
    }
    ledger->record([this](bool isSaved) {
        if (!isSaved)
            stop();
        setBlocked(Ledger, false);
    });
    return {};
}

void ClientSource::begin()
{
    if (!hasCapability(m_connection, Capability::LastingLink))
        return;
    if (const Result<> ready = prepare(); ready)
        m_client->attach(std::exchange(m_hasAttached, true) ? Json() : m_journal.bookmark);
    else
        emit attachingFailed(ready.error().message);
}

void ClientSource::stop()
{
    if (m_client)
        m_client->stop();
}

bool ClientSource::isBusy(const Summary &summary) const
{
    return m_client && (m_client->isBusy() || summary.isRunning());
}

bool ClientSource::isRunning(const Summary &summary) const
{
    return hasCapability(m_connection, Capability::UnaskedRuns) ? m_pollingHint.agentIsAtWork
                                                                : isBusy(summary);
}

ThreadStatus ClientSource::statusOf(const Summary &summary, bool isRunning) const
{
    using Link = LinkState;
    if (hasCapability(m_connection, Capability::UnaskedRuns)) {
        if (summary.link.state == Link::None || summary.link.state == Link::Connecting)
            return ThreadStatus::Loading;
        if (summary.link.state != Link::Live)
            return ThreadStatus::Disconnected;
        // A run that is still open here only lacks the agent's word that its turn is over.
        if (!isRunning && summary.isRunning() && summary.questions.empty())
            return ThreadStatus::Idle;
    }
    if (!isRunning && !summary.questions.empty() && !breakpointAmong(summary.questions))
        return ThreadStatus::NeedsApproval;
    return EntrySource::statusOf(summary, isRunning);
}

void ClientSource::setPollingHint(const PollingHint &hint)
{
    if (std::exchange(m_pollingHint, hint) != hint && m_client && !m_isUnattended)
        m_client->setPollingHint(hint);
}

} // namespace sightglass
