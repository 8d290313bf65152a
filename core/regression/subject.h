#pragma once

#include "core/transcript/row.h"

namespace sightglass {

/// What one part of a question is about. An answer that was given to one is sent again only to its equal.
struct Subject {
    Question::Kind kind = Question::Kind::Approval;
    Json call; ///< Its `tool` and `arguments`, and the `changes` that a coding agent shows.
    // These three count unless the call says all that is being decided.
    std::string prompt;
    Json details;
    /// The calls that have no result yet, any of which a question that names none may be holding back.
    std::vector<Json> openCalls;

    /// For a sentence.
    std::string description() const;
    bool operator==(const Subject &other) const;
};

/// One for each part. `rows` are the conversation's while the question waits.
std::vector<Subject> subjectsOf(const Question &question, std::span<const Row> rows);
/// What the agent would have asked, had it asked about the call in this row.
Subject subjectOfCall(const Row &toolRow);
/// What a press of one of its buttons was about, which may be a decision as much as an approval is.
Json contentOf(const SurfaceRow &surface);

} // namespace sightglass
