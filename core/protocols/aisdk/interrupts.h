#pragma once

#include "core/json/json.h"

// Nothing in the stream marks a pause. It shows in the parts that a message ends with, and is answered by
// sending that message again with those parts changed.
namespace sightglass::aisdk {

enum class Asking { Approvals, ApprovalsAndResults };

/// The AG-UI interrupts for the parts that wait.
Json interruptsIn(const Json &message, Asking asking);

/// What a request's message answers, as a RunRequested has it.
struct Answers {
    Json resume; ///< Absent if there are none.
    std::vector<Json> results;
};
/// `asked` is the same message as it stood when its run ended.
Answers answersIn(const Json &message, const Json &asked, const std::string &runId);

/// The message with each approval that has been answered but has had no outcome as it stands in `asked`.
Json withApprovalsReopened(Json message, const Json &asked);

} // namespace sightglass::aisdk
