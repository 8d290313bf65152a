#pragma once

#include "core/protocols/a2a/task_progress.h"
#include "core/protocols/a2a/task_reader.h"

namespace sightglass::a2a {

/// What a run was asked to do. Our client notes it as an intent, and another's request implies it.
struct Turn {
    std::string contextId;
    std::string taskId; ///< Of the task that it answers or rejoins.
    Json message; ///< The user's, as A2A has it. Without one, the run rejoins or cancels its task.
    Json answer; ///< What the message means to a question in plain words, if its parts do not say.
    Json parentRunId;
    bool rejoins = false;
    bool isInferred = false; ///< From a capture, whose history may have more of the user's messages.

    static Turn of(const Json &intent);
    Json toJson() const;
};

/// The id of the task that a run of this id belongs to.
std::string taskOfRun(const std::string &runId);

/// Draws AG-UI's runs around the updates of tasks. A run lasts from a message until its task pauses or ends.
class RunModel
{
public:
    explicit RunModel(Checker &checker)
        : m_output(checker)
    {
    }

    bool isOpen() const { return m_isOpen; }
    TaskProgress &progress() { return m_progress; }
    State lastStateOf(const std::string &taskId) const;
    /// What must have been asked, for a capture that begins with `update`.
    Turn turnBefore(const Update &update) const;

    void request(Turn turn);
    void take(const Update &update);
    /// Ends the run as the state of its task says.
    void finish();
    void fail(const std::string &message, const std::string &code, bool isTaskGone);
    void abort(const ResponseEnd &end);

private:
    struct Task {
        TaskReader reader;
        Json waiting = Json::array(); ///< The AG-UI interrupts of its pause.
        size_t runCount = 0;
    };

    void start(const std::string &contextId);
    Json resumeEntriesFor(Task &task, Json &messages);
    Json interruptsOfPause();
    void withdrawQuestions();
    void close(const ResponseEnd &end);

    Output m_output;
    Speeches m_speeches{m_output};
    StringSet m_messageIds;
    StringMap<Task> m_tasks;
    size_t m_runCount = 0;

    // Of the run that is open.
    bool m_isOpen = false;
    Turn m_turn;
    Json m_usersMessage; ///< In AG-UI's form; absent if it was only an answer.
    TaskProgress m_progress;
    Task *m_task = nullptr; ///< Null until the run has started.
    std::string m_runId;
    Json m_error;
};

} // namespace sightglass::a2a
