#pragma once

#include "core/approvals/question.h"

namespace sightglass {

/// One way in which agents ask for a decision and expect it back. AG-UI fixes no shape for either,
/// so the convention is known by the shape of the request, whichever protocol carried it.
struct Convention {
    bool (*matches)(const Json &interrupt);
    /// Fills in what `question.interrupt` says.
    void (*describe)(Question &question);
    /// Is called only for an answer that the question allows.
    Result<Json> (*payload)(const Question &question, const Answer &answer);
    Answer::Kind (*verdict)(const Json &payload);
};

const Convention &conventionOf(const Json &interrupt);

/// The value that the agent paused with, which frameworks put under `metadata.<their name>.raw`.
const Json &pausedValueOf(const Json &interrupt);

/// What was typed: JSON if it parses, else a string.
Json typedValueOf(const Answer &answer);

// The conventions, from the most particular to the one that takes anything.
extern const Convention batchedReview;
extern const Convention singleReview;
extern const Convention agentInbox;
extern const Convention approvedFlag;
extern const Convention freeForm;

} // namespace sightglass
