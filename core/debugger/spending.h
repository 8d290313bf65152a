#pragma once

#include "core/debugger/prices.h"
#include "core/debugger/timeline.h"

namespace sightglass {

/// Tokens, and their cost as the agent has reported it or else by the user's prices.
struct Spending {
    Usage usage;
    bool isEstimate = false; ///< Some of the cost comes from prices.
    // Something was used that these leave out.
    bool lacksTokens = false;
    bool lacksCost = false;

    Spending &operator+=(const Spending &other);
};

Spending spendingOf(const ModelCallRecord &call, const Prices &prices);
Spending spendingOf(const Timeline &timeline, const Run &run, const Prices &prices);
/// Of the calls within a run, a step or a subagent. A call that lies in no step counts for its first output.
Spending spendingOf(const Timeline &timeline, const Span &span, const Prices &prices);
/// Of all runs. `reported` is the cost of the thread, as far as the agent has told it.
Spending spendingOfThread(const Timeline &timeline, const Cost &reported, const Prices &prices);

} // namespace sightglass
