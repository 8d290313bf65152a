#pragma once

#include "app/cli/answer_source.h"
#include "app/cli/recorder.h"
#include "app/cli/run_options.h"
#include "core/clients/client.h"
#include "core/replay/replay.h"

namespace sightglass {

/// A conversation with nobody at the keyboard: one message, then the answers that were given
/// beforehand, for as long as the agent asks and they last.
class RunSession : public QObject
{
    Q_OBJECT

public:
    RunSession(RunOptions options, std::unique_ptr<Client> client);

    /// Unless this fails, finished() follows.
    Result<> start();

    const Replay &replay() const { return m_replay; }
    size_t unusedAnswers() const { return m_answers.unusedCount(); }
    /// Whether the file of `--record` still holds what it held before.
    bool hasSparedRecording() const { return m_recorder.isWaiting(); }
    /// What went wrong on this side: an answer that was refused, or a recording that was not written.
    const std::optional<Error> &error() const { return m_error; }

signals:
    void finished();

private:
    void take(const Entry &entry);
    void noteRecorded(const Result<> &written);
    Result<> attach();
    Result<> sendMessage();
    void proceed();
    void check(const Result<> &command, const std::string &consequence);

    RunOptions m_options;
    Replay m_replay;
    Recorder m_recorder;
    bool m_hasSentMessage = false;
    AnswerSource m_answers;
    AnswerSource::Origin m_origin = AnswerSource::Origin::Earlier; ///< Of the next request.
    std::vector<Row> m_rows; ///< Kept up only for the sake of rules.
    std::optional<Error> m_error;
    std::unique_ptr<Client> m_client;
};

} // namespace sightglass
