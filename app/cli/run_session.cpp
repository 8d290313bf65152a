#include "app/cli/run_session.h"

namespace sightglass {

RunSession::RunSession(RunOptions options, std::unique_ptr<Client> client)
    : m_options(std::move(options))
    , m_replay(m_options.connection.protocol.toStdString(), {.strict = m_options.strict})
    , m_recording(m_options.recordPath)
    , m_client(std::move(client))
{
    connect(m_client.get(), &Client::entryMade, this, &RunSession::take);
    connect(m_client.get(), &Client::finished, this, &RunSession::proceed);
}

Result<> RunSession::start()
{
    // Unbuffered, so that the file holds all that came even if the program is interrupted.
    if (!m_options.recordPath.isEmpty() && !m_recording.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        failToRecord();
    const Connection &connection = m_options.connection;
    record(recordingHeaderLine(connection.protocol.toStdString(), connection.name.toStdString()));
    if (m_error)
        return *m_error;
    return m_client->send(m_replay.history(), m_options.message);
}

void RunSession::take(const Entry &entry)
{
    if (m_recording.isOpen())
        record(recordingLine(entry));
    m_replay.push(entry);
}

void RunSession::record(const std::string &line)
{
    if (m_recording.isOpen() && m_recording.write(line.data(), qint64(line.size())) != qint64(line.size()))
        failToRecord();
}

void RunSession::failToRecord()
{
    const QString sentence =
        QStringLiteral("%1 could not be written: %2.").arg(m_options.recordPath, m_recording.errorString());
    m_error = Error{sentence.toStdString()};
    m_recording.close();
}

void RunSession::proceed()
{
    // Questions outlast a failed resume, but the next answer was not meant for them.
    const Summary summary = m_replay.summary();
    const bool isPaused =
        summary.run.outcome == Outcome::Interrupt || summary.run.outcome == Outcome::Success;
    if (!isPaused || summary.questions.empty() || summary.questions.size() > unusedAnswers()) {
        emit finished();
        return;
    }
    std::vector<Answer> answers;
    for (const Question &question : summary.questions) {
        answers.push_back(m_options.answers[m_nextAnswer++]);
        answers.back().questionId = question.id;
    }
    if (const Result<> sent = m_client->answer(m_replay.history(), answers); !sent) {
        m_error = Error{"The answer was not sent. " + sent.error().message};
        emit finished();
    }
}

} // namespace sightglass
