#include "app/cli/run_session.h"

#include "app/cli/terminal.h"
#include "app/cli/turn_end_detector.h"
#include "core/approvals/breakpoint.h"

namespace sightglass {

RunSession::RunSession(RunOptions options)
    : m_options(std::move(options))
    , m_thread(0, m_options.connection, nullptr, Unattended{m_options.strict})
    , m_answers(m_options.answers, m_options.rules,
                {addressOf(m_options.connection), m_options.connection.agent.toStdString()})
{
    connect(&m_thread, &ThreadSession::entryMade, this, [this](const Entry &entry) {
        if (m_recorder.isOpen())
            noteRecorded(m_recorder.write(recordingLine(entry)));
    });
    // Queued, so that the thread has finished announcing its state before it is given a command.
    connect(&m_thread, &ThreadSession::statusChanged, this, &RunSession::proceed, Qt::QueuedConnection);
}

Result<> RunSession::start()
{
    if (!m_options.recordPath.isEmpty())
        noteRecorded(m_recorder.open(m_options.recordPath));
    noteRecorded(m_recorder.write(
        recordingHeaderLine(m_thread.summary().protocol, m_options.connection.name.toStdString())));
    if (m_error)
        return *m_error;
    if (m_thread.has(Capability::UnaskedRuns))
        return attach();
    m_thread.attach();
    return m_options.threadId.isEmpty() ? sendMessage() : m_thread.loadFromServer(m_options.threadId);
}

const Replay &RunSession::replay()
{
    Replay &replay = m_thread.finishedReplay();
    // The links of a watched agent never end by themselves.
    if (replay.isObserved())
        replay.finish();
    return replay;
}

Result<> RunSession::attach()
{
    if (const QString reason = m_thread.whyReadOnly(); !reason.isEmpty())
        return Error{reason.toStdString()};
    if (!m_options.threadId.isEmpty())
        return Error{"This agent has one conversation, so --thread does not apply."};
    auto *detector = new TurnEndDetector(m_thread, m_options.connection.idleTimeout, this);
    const auto send = [this] { check(sendMessage(), "The message was not sent. "); };
    connect(detector, &TurnEndDetector::becameLive, this, send, Qt::QueuedConnection);
    connect(detector, &TurnEndDetector::ended, this, [this, detector, send] {
        if (m_hasFinished || unsentCount() == 0)
            return finish();
        if (detector->beginNextTurn())
            return void(QMetaObject::invokeMethod(this, send, Qt::QueuedConnection));
        m_error = Error{"Not every --message was sent, because the agent did not finish its turn."};
        finish();
    });
    m_thread.attach();
    const LinkStatus &link = m_thread.summary().link;
    return link.state == LinkState::Lost ? Error{link.reason} : Result<>();
}

Result<> RunSession::sendMessage()
{
    m_origin = AnswerSource::Origin::OwnMessage;
    return m_thread.send(m_options.messages.at(m_sentCount++));
}

void RunSession::noteRecorded(const Result<> &written)
{
    if (!written)
        m_error = written.error();
}

bool RunSession::wantsFirstMessage() const
{
    const Summary &summary = m_thread.summary();
    if (m_sentCount > 0 || m_options.messages.empty() || summary.run.outcome == Outcome::Refused)
        return false;
    // A message would drop the work that is left at a breakpoint, which an answer may be meant for.
    if (const Question *breakpoint = breakpointAmong(summary.questions); breakpoint && unusedAnswers() > 0)
        return !payloadFor(*breakpoint, m_options.answers[m_options.answers.size() - unusedAnswers()]);
    return !holdUpMessages(summary.questions);
}

void RunSession::proceed()
{
    const Summary &summary = m_thread.summary();
    if (m_recorder.isWaiting() && summary.run.hasStarted)
        noteRecorded(m_recorder.stopWaiting());
    const bool asks = summary.awaitsReply() && m_thread.canBeAnswered() && !m_isStopping;
    if (m_hasFinished || (!asks && (m_thread.isBusy() || m_thread.has(Capability::UnaskedRuns))))
        return;
    if (m_isStopping)
        finish();
    else if (wantsFirstMessage())
        check(sendMessage(), "The message was not sent. ");
    else
        answerOrFinish();
}

void RunSession::answerOrFinish()
{
    const Summary &summary = m_thread.summary();
    // Questions outlast a failed answer, but the next answer was not meant for them.
    const bool isAsking = !summary.run.brokeOff() && !summary.questions.empty()
                       && !(summary.awaitsReply() && summary.lastReply.hasFailed);
    const std::vector<Answer> answers =
        isAsking ? m_answers.take(summary, m_thread.rows(), m_origin) : std::vector<Answer>();
    if (!answers.empty()) {
        if (m_sentCount == 0)
            m_origin = AnswerSource::Origin::OtherClient;
        return check(m_thread.answerAll(answers), "The answer was not sent. ");
    }
    if (summary.awaitsReply()) {
        complain(isAsking ? "The agent needs an --answer before its run can go on, so the run was stopped."
                          : "The answer did not reach the agent, so the run was stopped. "
                                + summary.lastReply.failure);
        m_isStopping = true;
        return m_thread.stop();
    }
    const bool goesOn = unsentCount() > 0 && !summary.run.brokeOff();
    if (goesOn && !holdUpMessages(summary.questions) && !breakpointAmong(summary.questions))
        return check(sendMessage(), "The message was not sent. ");
    if (goesOn || (m_sentCount == 0 && !m_options.messages.empty() && !summary.questions.empty()))
        m_error = Error{"The message was not sent, because the thread is waiting for an --answer."};
    finish();
}

void RunSession::finish()
{
    if (!std::exchange(m_hasFinished, true))
        emit finished();
}

void RunSession::check(const Result<> &command, const std::string &consequence)
{
    if (command)
        return;
    m_error = Error{consequence + command.error().message};
    m_isStopping = m_thread.summary().awaitsReply();
    m_isStopping ? m_thread.stop() : finish();
}

} // namespace sightglass
