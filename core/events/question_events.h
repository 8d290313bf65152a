#pragma once

#include "core/events/extension_format.h"

// A question within a run: the agent waits for its answer, and the run then goes on.
namespace sightglass::extension {

enum class OptionKind { Other, Approve, Reject };
constexpr auto namesOf(OptionKind)
{
    return std::to_array<std::string_view>({"", "approve", "reject"});
}

/// An answer that the agent names. It is no event, but is written and read like one.
struct QuestionOption {
    static constexpr Layout layout{"", "id", "label", "kind?"};
    std::string id;
    std::string label;
    OptionKind kind = OptionKind::Other; ///< Approving and rejecting choose the first of their kind.
};

/// It waits until it is settled, and lapses with its run.
struct QuestionAsked {
    static constexpr Layout layout{"sightglass.questionAsked", "id",    "message?", "toolCallId?", "options",
                                   "responseSchema",           "action"};
    std::string id;
    std::string message;
    std::string toolCallId; ///< The call that it is about, if any.
    Json options; ///< The valueOf() each QuestionOption.
    Json responseSchema; ///< For a question without options.
    Json action; ///< The `name` and `arguments` that are asked about, where those may differ from the call's.
};

/// In the form of an interrupt, so that every convention, card and rule serves both.
inline Json interruptOf(const QuestionAsked &asked)
{
    const Json own =
        Json::object({{"withinRun", true}, {"options", asked.options}, {"action", asked.action}});
    return Json::object({{"id", asked.id},
                         {"reason", "question"},
                         {"message", Json::unlessEmpty(asked.message)},
                         {"toolCallId", Json::unlessEmpty(asked.toolCallId)},
                         {"responseSchema", asked.responseSchema},
                         {"metadata", Json::object({{"sightglass", own}})}});
}

/// What the journal shows of an answer. One that is only `Sending` is followed by another of these, and after
/// `Failed` the question waits again.
struct QuestionSettled {
    static constexpr Layout layout{"sightglass.questionSettled", "id", "answer", "delivery", "reason?"};
    std::string id;
    Json answer; ///< As payloadFor() made it. Absent if the agent has withdrawn the question.
    DeliveryState delivery = DeliveryState::Delivered;
    std::string reason; ///< Of a failure.
};

} // namespace sightglass::extension
