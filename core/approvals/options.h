#pragma once

#include "core/approvals/question.h"

namespace sightglass {

/// An answer that the agent suggests.
struct Option {
    Json value; ///< What is sent.
    std::string label;
};

/// Those that a question with no response schema lists under `options` or `choices`, as plain values or as
/// objects with a value and a label.
std::vector<Option> optionsOf(const Question &question);

/// The question's details, without what its form already shows in full; absent if that leaves nothing.
Json detailsBesideTheForm(const Question &question);

} // namespace sightglass
