#pragma once

#include "app/cli/answer_source.h"
#include "app/cli/recorder.h"
#include "app/cli/run_options.h"
#include "core/replay/replay.h"
#include "core/threads/thread_session.h"

namespace sightglass {

/// A conversation with nobody at the keyboard: each message in turn, and after it the answers that were
/// given beforehand, for as long as the agent asks and they last.
class RunSession : public QObject
{
    Q_OBJECT

public:
    explicit RunSession(RunOptions options);

    /// Unless this fails, finished() follows.
    Result<> start();

    /// For when the event loop has ended.
    const Replay &replay();
    size_t unusedAnswers() const { return m_answers.unusedCount(); }
    size_t unsentCount() const { return m_sentCount == 0 ? 0 : m_options.messages.size() - m_sentCount; }
    /// Whether the file of `--record` still holds what it held before.
    bool hasSparedRecording() const { return m_recorder.isWaiting(); }
    /// What went wrong on this side: an answer that was refused, or a recording that was not written.
    const std::optional<Error> &error() const { return m_error; }

signals:
    void finished();

private:
    void noteRecorded(const Result<> &written);
    Result<> attach();
    Result<> sendMessage();
    bool wantsFirstMessage() const;
    void proceed();
    void answerOrFinish();
    void finish();
    void check(const Result<> &command, const std::string &consequence);

    RunOptions m_options;
    ThreadSession m_thread;
    Recorder m_recorder;
    size_t m_sentCount = 0;
    bool m_isStopping = false;
    bool m_hasFinished = false;
    AnswerSource m_answers;
    AnswerSource::Origin m_origin = AnswerSource::Origin::Earlier; ///< Of the next request.
    std::optional<Error> m_error;
};

} // namespace sightglass
