#pragma once

#include "core/clients/breakpoints.h"
#include "core/json/string_map.h"
#include "core/protocols/langgraph/client/state_writer.h"
#include "core/transcript/summary.h"

namespace sightglass::langgraph {

/// What to ask of the server, on either stream.
struct RunPlan {
    Json input = nullptr; ///< Null goes on from the checkpoint.
    Json resume; ///< Answers by interrupt id, in place of input.
    Json update; ///< In place of input too: the results of client-side tools, or an edit of the state.
    std::string checkpoint; ///< The one to start from, if that is not the thread's last.
    Breakpoints breakpoints;
    bool leavesBreakpoint = false;
    bool steps = false; ///< It stops before whatever node comes next.
    bool threadIsPaused = false;
};

/// Turns an intent into a plan by what the server holds now. The server takes a message for an answer,
/// and an unknown checkpoint for a new beginning, without a word; so both are looked into first.
///
/// An intent has the members of a RunRequested, and may have `restart`, the id of the user's message
/// whose turn is tried again, `checkpoint`, or `continues`. Beside the first it may have `stateUpdate`, with
/// new values by key, and beside the second `edit`, a JSON Patch. Any may have `breakpoints` and `steps`.
class RunPlanner : public QObject
{
    Q_OBJECT

public:
    explicit RunPlanner(Server &server);

    /// One of the signals follows, unless the server's questions are dropped.
    void plan(History history, Json intent, Breakpoints breakpoints);

signals:
    void planned(const sightglass::langgraph::RunPlan &plan);
    /// `isOutOfDate`: the server holds something else than is shown, and is worth reading again.
    void failed(const sightglass::ResponseEnd &why, bool isOutOfDate = false);

private:
    struct Checkpoint {
        std::string parent;
        bool holdsMessage = false;
        bool isInput = false;
    };

    void createThread();
    void planBy(const Json &state);
    void planAnswers(const Json &state);
    void planAtBreakpoint(const Json &state, const Question &breakpoint, const Json &answer);
    void planRestart();
    /// Reads the thread's checkpoints, newest first, until the one that brought `messageId` or the end.
    void search(const std::string &messageId, const std::string &before, const std::function<void()> &done);
    /// The checkpoint that first holds the message that was searched for, once its parent is known too.
    const std::string *firstHolder() const;
    /// Sends the new messages after `earlier`, which is what `checkpoint` holds. With no checkpoint, or
    /// no thread left on the server, those are sent again.
    void planAfter(const std::string &checkpoint, std::vector<Json> earlier);
    void planFrom(const std::string &checkpoint);
    void readCheckpoint(const std::string &checkpoint, const std::function<void(const Json &state)> &handle);
    void conclude();
    std::span<const Json> newMessages() const { return m_intent["newMessages"].items(); }

    Server &m_server;
    StateWriter m_writer{m_server};
    History m_history;
    Json m_intent;
    RunPlan m_plan;
    std::string m_head; ///< The thread's last checkpoint.
    bool m_threadIsEmpty = false;
    StringMap<Checkpoint> m_checkpoints;
    std::string m_oldestCheckpoint;
};

} // namespace sightglass::langgraph
