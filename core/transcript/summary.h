#pragma once

#include "core/approvals/question.h"
#include "core/events/problem.h"
#include "core/reducers/known_agent.h"
#include "core/reducers/link_status.h"
#include "core/reducers/run.h"
#include "core/reducers/session_info.h"
#include "core/transcript/turn_start.h"

#include <algorithm>
#include <string>
#include <vector>

namespace sightglass {

/// Everything about a thread but its rows. Small enough to hand to the window once a frame.
struct Summary {
    std::string protocol;
    std::string threadId;
    std::string firstMessage; ///< The start of the first thing that the user said.
    Run run = {.outcome = Outcome::None}; ///< The last one.
    Usage threadUsage;
    Json state;
    std::vector<std::string> subagents; ///< The names of those of the last run.
    SessionInfo session;
    // These three are of a source that Sightglass stays attached to.
    LinkStatus link;
    std::vector<KnownAgent> agents;
    std::vector<std::string> recipients; ///< Whom a message can be addressed to; empty if there is no choice.
    std::vector<Question> questions; ///< What must be answered before the thread can go on.
    LastReply lastReply;
    std::vector<Problem> problems;
    bool canContinue = false; ///< The last run stopped with work left, as at a breakpoint.
    size_t eventCount = 0;
    double lastHeardAt = 0; ///< Unix milliseconds of the last entry.

    bool isRunning() const { return run.outcome == Outcome::Running; }
    /// The run is going, and waits for the answer to its one question.
    bool awaitsReply() const { return isRunning() && !questions.empty(); }
};

/// What a client needs to know of a thread in order to continue it.
struct History {
    std::string threadId;
    Run lastRun = {.outcome = Outcome::None};
    /// The journal has a newer run than `lastRun`, on another branch.
    bool isOlderBranch = false;
    /// The last run that reached the agent is not on this path, so the agent stands somewhere else.
    bool agentIsElsewhere = false;
    std::string checkpoint; ///< The agent's last on this path, if it keeps any.
    std::vector<TurnStart> turns;
    Json messages; ///< As the agent must get them back: no activities, each result behind its call.
    Json state;
    std::vector<Question> questions;
    Json lastInput; ///< The RunAgentInput of the last run, for trying it again.
    /// The history in the protocol's own form, where `messages` cannot hold all that must go back.
    Json native;

    /// Null if the user had said nothing by that row.
    const TurnStart *turnOf(RowId row) const
    {
        const auto found = std::ranges::find_if(
            turns, [row](const TurnStart &turn) { return std::ranges::count(turn.rows, row) > 0; });
        return found == turns.end() ? nullptr : &*found;
    }
};

} // namespace sightglass
