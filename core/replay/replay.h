#pragma once

#include "core/events/event.h"
#include "core/events/problem_log.h"
#include "core/reducers/activity_change.h"
#include "core/replay/files.h"
#include "core/transcript/change_set.h"
#include "core/transcript/summary.h"

#include <functional>
#include <memory>

namespace sightglass {

/// Follows a replay event by event, and may take its changes after each.
class ReplayObserver : public ProblemLog::Observer
{
public:
    /// `state` is that of the path that is shown. `changedBranch`: it is another path than before the event.
    virtual void eventReduced(const Event &event, const Run &run, const Json &state, bool changedBranch) = 0;
};

struct ReplayOptions {
    /// Repair nothing, and stop reading a response at its first fatal rule.
    bool strict = false;
    /// Is given each event that reaches the reducers, as valid AG-UI.
    std::function<void(const Json &event)> onEvent;
    ReplayObserver *observer = nullptr;
    /// Where the entries that are pushed come from. A change of branch reads them again there. Without one,
    /// the replay keeps a copy.
    SharedJournal journal;
    /// When a watched agent goes back, what it has abandoned stays until catchUp(). Each change of branch
    /// reads the journal again, and a session may hold hundreds.
    bool defersBranches = false;
};

/// The pipeline assembled: journal entries in, a conversation out. It reads no clock, and nothing but its
/// journal. It belongs to one thread at a time, so a live chat, a file and a test cannot disagree.
class Replay
{
public:
    /// `protocol` must be one that isKnownProtocol() accepts.
    explicit Replay(std::string_view protocol, ReplayOptions options = {});
    ~Replay();

    void push(const Entry &entry);
    /// Pushes every entry of ReplayOptions::journal.
    Result<> pushAll();
    /// The same, and then finish().
    Result<> playAll();
    /// Fails for good once a run has changed branch, and the journal could not be read again. Nothing more
    /// is taken then.
    const Result<> &soundness() const;
    /// Shows the branch that ReplayOptions::defersBranches has put off, if there is one. So does finish().
    void catchUp();
    /// The journal is over: links that are still open were cut short.
    void finish();
    /// Hands `onEvent` the ending of the last run, which is held back in case more events follow it.
    void flushEvents();
    /// Shows the path that ends in this run, in place of the newest.
    Result<> showRun(std::string_view id);
    /// The same by Run::number, since agents repeat ids. There must be such a run.
    Result<> showRunNumbered(size_t number);
    /// Shows the newest path through another attempt, counted from 1, at the turn whose row this is.
    Result<> showAttempt(RowId row, size_t number);

    /// How the rows have changed since the last call.
    ChangeSet takeChanges();
    Summary summary() const;
    History history() const;
    /// What has been pushed so far.
    SharedJournal journal() const;
    size_t entryCount() const;
    /// Those of every branch.
    const std::vector<Run> &runs() const;
    const std::vector<ActivityChange> &activityChanges() const;
    /// Whether its agents are watched rather than asked for runs.
    bool isObserved() const;
    /// For Client::attach().
    Json bookmark() const;

    /// The result of docs/command-line.md.
    Json result() const;
    /// The conversation for a terminal, with control characters made harmless.
    std::string plainText() const;

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

// As the result lists them.
Json toJson(const Run &run);
Json toJson(const Problem &problem);

bool isKnownProtocol(std::string_view protocol);

} // namespace sightglass
