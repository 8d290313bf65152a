#include "app/cli/run_session.h"

#include "app/cli/turn_end_detector.h"
#include "core/protocols/registry.h"

namespace sightglass {

RunSession::RunSession(RunOptions options, std::unique_ptr<Client> client)
    : m_options(std::move(options))
    , m_replay(journalProtocolOf(m_options.connection), {.strict = m_options.strict})
    , m_answers(m_options.answers, m_options.rules,
                {addressOf(m_options.connection.url), m_options.connection.agent.toStdString()})
    , m_client(std::move(client))
{
    connect(m_client.get(), &Client::entryMade, this, &RunSession::take);
    connect(m_client.get(), &Client::finished, this, &RunSession::proceed);
}

Result<> RunSession::start()
{
    if (!m_options.recordPath.isEmpty())
        noteRecorded(m_recorder.open(m_options.recordPath));
    noteRecorded(m_recorder.write(
        recordingHeaderLine(m_replay.summary().protocol, m_options.connection.name.toStdString())));
    if (m_error)
        return *m_error;
    if (hasCapability(m_options.connection, Capability::LastingLink))
        return attach();
    m_client->ignoreKeepAlives();
    return m_options.threadId.isEmpty() ? sendMessage() : m_client->load(m_options.threadId.toStdString());
}

Result<> RunSession::attach()
{
    const Connection &connection = m_options.connection;
    if (const QString reason = whyReadOnly(connection); !reason.isEmpty())
        return Error{reason.toStdString()};
    if (!m_options.threadId.isEmpty())
        return Error{"This agent has one conversation, so --thread does not apply."};
    auto *detector = new TurnEndDetector(m_replay, connection.idleTimeout, this);
    connect(m_client.get(), &Client::entryMade, detector, &TurnEndDetector::look);
    connect(
        detector, &TurnEndDetector::becameLive, this,
        [this] { check(sendMessage(), "The message was not sent. "); }, Qt::QueuedConnection);
    connect(detector, &TurnEndDetector::ended, this, [this] {
        m_client->disconnect();
        emit finished();
    });
    m_client->attach({});
    return {};
}

Result<> RunSession::sendMessage()
{
    m_hasSentMessage = true;
    m_origin = AnswerSource::Origin::OwnMessage;
    return m_client->send(m_replay.history(), m_options.message);
}

void RunSession::take(const Entry &entry)
{
    if (m_recorder.isOpen())
        noteRecorded(m_recorder.write(recordingLine(entry)));
    m_replay.push(entry);
    if (m_recorder.isWaiting() && std::ranges::any_of(m_replay.runs(), &Run::hasStarted))
        noteRecorded(m_recorder.stopWaiting());
}

void RunSession::noteRecorded(const Result<> &written)
{
    if (!written)
        m_error = written.error();
}

void RunSession::proceed()
{
    // Questions outlast a failed resume, but the next answer was not meant for them.
    const Summary summary = m_replay.summary();
    if (!m_hasSentMessage && summary.run.outcome != Outcome::Refused && !holdUpMessages(summary.questions))
        return check(sendMessage(), "The message was not sent. ");
    const bool isPaused =
        summary.run.outcome == Outcome::Interrupt || summary.run.outcome == Outcome::Success;
    if (!m_options.rules.empty())
        m_replay.takeChanges().applyTo(m_rows);
    const std::vector<Answer> answers =
        isPaused ? m_answers.take(summary, m_rows, m_origin) : std::vector<Answer>();
    if (answers.empty()) {
        if (!m_hasSentMessage && !summary.questions.empty())
            m_error = Error{"The message was not sent, because the thread is waiting for an --answer."};
        emit finished();
        return;
    }
    m_client->noteSecretsIn(m_replay.history(), answers);
    if (!m_hasSentMessage)
        m_origin = AnswerSource::Origin::OtherClient;
    check(m_client->answer(m_replay.history(), answers), "The answer was not sent. ");
}

void RunSession::check(const Result<> &command, const std::string &consequence)
{
    if (command)
        return;
    m_error = Error{consequence + command.error().message};
    emit finished();
}

} // namespace sightglass
