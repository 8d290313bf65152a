#pragma once

#include "core/regression/script.h"

#include <QObject>

#include <functional>

namespace sightglass {

class ThreadSession;

/// How a script fared when it was held again.
struct RerunResult {
    std::vector<std::string> failures;
    size_t turnCount = 0; ///< Of those that were begun.
    /// Every turn ran to its end, and each request had its counterpart in the recording.
    bool isComplete = false;
    bool hasIntents = false; ///< As for a Script.
};

/// Does in a fresh thread what the user did in a recording. It ends at the first run that fails, and at the
/// first request that the recording has no answer to, which it leaves waiting.
class Rerun : public QObject
{
    Q_OBJECT

public:
    /// May refuse answers that are about to be sent.
    using Veto = std::function<Result<>(const std::vector<Answer> &)>;

    /// Starts from the event loop. `script` must be prepared() for the thread's connection.
    Rerun(ThreadSession &thread, Script script, Veto veto = {});

signals:
    void finished(const sightglass::RerunResult &result);

private:
    enum class Stage { Choosing, Sending, Answering, Ending, Over };

    void proceed();
    Result<> step();
    Result<> send();
    Result<> answer();
    void endTurn();
    const Row *rowOf(const Script::Surface &surface) const;
    Json contentAfterEdits(const Row &row) const;
    void useSettings(const Json &settings);
    void noteFailure(const std::string &sentence);
    void finish();
    const Script::Turn &turn() const { return m_script.turns[m_result.turnCount - 1]; }

    ThreadSession &m_thread;
    Script m_script;
    Veto m_veto;
    Json m_ownSettings;
    Stage m_stage = Stage::Choosing;
    RecordedAnswers m_answers;
    RowId m_answeredRow = 0;
    bool m_isStopping = false;
    RerunResult m_result;
};

} // namespace sightglass
