#pragma once

#include "core/approvals/question.h"
#include "core/events/question_events.h"

namespace sightglass {

/// An answer that the agent suggests.
struct Option {
    Json value; ///< What is sent.
    std::string label;
};

/// Those of a QuestionAsked.
std::vector<extension::QuestionOption> namedOptionsOf(const Json &interrupt);

/// Its named options, but for the two that approving and rejecting choose. Or else those that a question with
/// no response schema lists under `options` or `choices`, as plain values or as objects with a value and a
/// label.
std::vector<Option> optionsOf(const Question &question);

/// The question's details, without what its form already shows in full; absent if that leaves nothing.
Json detailsBesideTheForm(const Question &question);

} // namespace sightglass
