#pragma once

#include "core/approvals/json_schema.h"
#include "core/approvals/question.h"

// A question has one part for each of its actions, or a single one if it has none. Each part is decided
// by itself, and the choices together make the question's answer.
namespace sightglass {

struct Choice {
    enum class Kind { Approve, Edit, Reject, Respond, Dismiss, Continue, Step };

    Kind kind = Kind::Approve;
    Json value; ///< The edited arguments, the response, or a patch to the state at a breakpoint.
    std::string reason; ///< For rejecting.
    std::string tool; ///< Of an edit that calls another tool than the one asked about.
    bool operator==(const Choice &) const = default;
};

/// What the agent lets a person do about one part.
struct Offer {
    bool approve = false;
    bool edit = false;
    bool reject = false;
    bool respond = false;
    bool goOn = false; ///< Continue or step.
    bool takesReason = false; ///< Otherwise a reason for rejecting never reaches the agent.
    JsonSchema arguments;
    JsonSchema response;
};

/// The call that goes ahead if `choice` lets one.
Question::Action actionAfter(const Choice &choice, Question::Action asked);

size_t partCountOf(const Question &question);
Offer offerOf(const Question &question, size_t part);

/// Takes a choice for each part. Refuses what is not on offer, and what the agent could not read.
Result<Answer> answerOf(const Question &question, std::span<const Choice> choices);
/// What a payload says to each part.
std::vector<Choice> choicesIn(const Question &question, const Json &payload);
/// Empty if the answer is not fit to be sent.
std::vector<Choice> choicesIn(const Question &question, const Answer &answer);

} // namespace sightglass
