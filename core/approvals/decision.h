#pragma once

#include "core/approvals/choice.h"

namespace sightglass {

/// How far an answer has got.
enum class DeliveryStage {
    None, ///< There is no answer yet.
    Saved, ///< It has not left.
    Sending,
    Accepted, ///< The agent has taken it up, and is still working.
    Done,
    NotSent, ///< It never left, or the server turned it away.
    Unknown, ///< It may have arrived.
    Failed, ///< It arrived, and the agent's run then failed.
    Elsewhere, ///< The request went away without an answer from here.
};

std::string_view nameOf(DeliveryStage delivery);
DeliveryStage deliveryNamed(std::string_view name);
bool isUnderWay(DeliveryStage delivery);

/// One entry of the log: what was decided about one part of a question. It stands without its thread.
struct Decision {
    int64_t id = 0;
    int64_t at = 0; ///< Unix milliseconds.
    std::string person; ///< Empty if a rule decided, or somebody elsewhere.
    std::string rule;
    std::string overruledRule; ///< The rule that denies what the person has let go ahead.
    std::string connectionId;
    std::string address;
    std::string agent;
    int64_t threadKey = 0;
    std::string threadId; ///< The agent's.
    std::string threadTitle;
    std::string runId; ///< Of the run that asked.
    std::string requestId;
    uint64_t row = 0; ///< The RowId of the request in its thread; 0 until the answer is sent.
    std::string tool;
    std::string prompt;
    Json asked; ///< The arguments, or else the question's details.
    std::optional<Choice> choice;
    Json response; ///< As sent, for the whole question.
    DeliveryStage delivery = DeliveryStage::None;
    std::string detail; ///< A sentence on the delivery.

    /// Those that the agent was told to go ahead with; absent if it was not.
    Json argumentsSent() const;
    bool operator==(const Decision &) const = default;
};

/// The form in which it is both stored and exported.
Json toJson(const Decision &decision);
Decision decisionFrom(const Json &json);

std::string csvHeader();
/// A cell that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csvLineOf(const Decision &decision);

} // namespace sightglass
