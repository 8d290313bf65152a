#pragma once

#include "core/approvals/question.h"
#include "core/result.h"

#include <set>

namespace sightglass {

/// Keeps rules from answering for ever an agent that is in a loop. Make a new one whenever a person answers.
class LoopGuard
{
public:
    /// Of pauses that bring no news. A new call within a run is news: that is how a long turn goes. A pause
    /// that ends its run never is, since its answer starts another run, with the agent's limits set afresh.
    static constexpr int mostRepeats = 10;
    static constexpr int mostPauses = 200;

    /// Counts a pause that rules would answer, or says why a person must.
    Result<> admit(const std::vector<Question> &questions);

private:
    std::set<size_t> m_calls; ///< Hashed. A collision only has a person asked sooner.
    int m_repeats = 0;
    int m_pauses = 0;
};

} // namespace sightglass
