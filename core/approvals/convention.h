#pragma once

#include "core/approvals/choice.h"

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
    Offer (*offer)(const Question &question, size_t part);
    /// The payload for choices that are on offer.
    Json (*compose)(const Question &question, std::span<const Choice> choices);
    Choice (*choiceIn)(const Json &payload, size_t part);
};

const Convention &conventionOf(const Json &interrupt);

/// The value that the agent paused with, which frameworks put under `metadata.<their name>.raw`.
const Json &pausedValueOf(const Json &interrupt);

/// What was typed: JSON if it parses, else a string.
Json typedValueOf(const Answer &answer);

/// A choice other than an edit, with its words as they are.
Answer plainAnswerOf(const Choice &choice);

/// For a response that is words and nothing else.
JsonSchema textSchema();

// The conventions, from the most particular to the one that takes anything.
extern const Convention atBreakpoint;
extern const Convention namedOptions;
extern const Convention batchedReview;
extern const Convention singleReview;
extern const Convention agentInbox;
extern const Convention approvedFlag;
extern const Convention yesOrNo;
extern const Convention freeForm;

} // namespace sightglass
