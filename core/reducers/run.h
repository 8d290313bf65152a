#pragma once

#include "core/events/usage.h"

#include <string>

namespace sightglass {

enum class Outcome {
    None,
    Running,
    Success,
    Interrupt,
    Cancelled,
    Error, ///< The agent reported a failure.
    Rejected, ///< The stream broke a rule that was not repaired.
    Truncated, ///< The stream ended before the run did.
    Refused, ///< There was no stream: no connection, an HTTP error, or a web page.
};

/// The name in the JSON result.
std::string_view nameOf(Outcome outcome);

struct Run {
    size_t number = 0; ///< Its place in the journal, counted from 1. Unlike its id, this never repeats.
    size_t parentNumber = 0; ///< 0 for a run that continues none.
    std::string id;
    /// What later requests call it. It is fixed by the request, since agents repeat ids or give none.
    std::string key;
    std::string parent; ///< The run that this one continues; empty for the first.
    std::string threadId; ///< The agent's name for the thread, which may differ between branches.
    Outcome outcome = Outcome::Running;
    std::string error; ///< A sentence, for a run that failed, was rejected, refused or cut short.
    bool hasStarted = false; ///< The agent has taken it up.
    bool stoppedByUser = false;
    /// A stretch of work of an agent that was only watched, and so nothing that can be asked for again.
    bool isObserved = false;
    /// Made from what a server has saved. Its times are the server's, and nothing in it was seen to stream.
    bool isRebuilt = false;
    Usage usage;
    UsageByModel models; ///< Its tokens again, for pricing.
    // Unix milliseconds; 0 if it has not happened or the journal has no times.
    double startedAt = 0;
    double firstTextAt = 0;
    double endedAt = 0;
    double retryAt = 0; ///< The server that refused it has asked not to be tried again before then.

    /// Over, and not because the agent had finished or paused.
    bool brokeOff() const { return outcome > Outcome::Interrupt; }
    bool operator==(const Run &) const = default;
};

/// The fate of the last answer that was given within a run.
struct LastReply {
    size_t number = 0; ///< Counts those whose fate is known.
    bool hasFailed = false;
    std::string failure;
};

} // namespace sightglass
